import * as z from 'zod';

/** A fault in the user's files or set-up: where it is, what is wrong, and what to do. */
export const problemSchema = z.object({
  level: z.enum(['error', 'warning']),
  /** A stable kebab-case name for the kind of fault. */
  code: z.string(),
  message: z.string(),
  remedy: z.string().optional(),
  /** Relative to the root, with forward slashes. */
  file: z.string().optional(),
  line: z.number().optional(),
  column: z.number().optional(),
  /** The path of the skill that the fault belongs to. */
  skill: z.string().optional(),
  caseId: z.string().optional(),
});
export type Problem = z.infer<typeof problemSchema>;

export function formatProblem(problem: Problem): string {
  const place = [problem.file, problem.line, problem.column].filter((part) => part !== undefined).join(':');
  return [place && `${place}:`, problem.message, problem.remedy].filter(Boolean).join(' ');
}

/** Bad input or set-up, which is exit status 2. It holds every fault that was found, not only the first. */
export class SetupError extends Error {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    super(problems.map(formatProblem).join('\n'));
    this.name = 'SetupError';
    this.problems = problems;
  }

  static of(code: string, message: string, remedy: string): SetupError {
    return new SetupError([{ level: 'error', code, message, remedy }]);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The faults behind a `SetupError`. Anything else is a bug, and is thrown on. */
export function problemsOf(error: unknown): Problem[] {
  if (error instanceof SetupError) return error.problems;
  throw error;
}
