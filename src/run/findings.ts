import * as z from 'zod';
import type { Transcript } from '../agents/transcript.js';
import { JUDGE_ERROR } from '../grade/decision.js';
import { type CheckResult, outcomeOfChecks, type Trial, type TrialError, trialSchema } from '../record/trial.js';
import { NO_USAGE, type Usage } from '../record/usage.js';

const MAX_RAW_CHARS = 8 * 1024 * 1024;
const MAX_ANSWER_CHARS = 2_000;

export const findingsSchema = z.object({
  result: trialSchema.omit({ arm: true, stage: true, index: true, folder: true }),
  transcript: z.custom<Transcript>(),
  raw: z.string(),
  /** The bytes of the files that the agent made or changed, one character to a byte. */
  files: z.array(z.tuple([z.string(), z.string()])),
  /** Present if the seeds, `files` and this are enough to rebuild the workspace. */
  deleted: z.array(z.string()).optional(),
  /** In routing: the skills that took the prompt, by their names on this arm, and whether each is one of the catalog's. */
  decision: z
    .object({ fired: z.array(z.object({ name: z.string(), ours: z.boolean() })), unknown: z.array(z.string()) })
    .optional(),
  model: z.string().optional(),
  effort: z.string().optional(),
  undescribed: z.array(z.string()),
});

/** All that one trial found, before it is given a place in a run. */
export type Findings = z.infer<typeof findingsSchema>;

/** Why a trial with these checks is errored, if it is. `cutShort` is what ended its conversation early. */
export function errorOf(checks: CheckResult[], cutShort: TrialError | undefined): Trial['error'] {
  if (outcomeOfChecks(checks) !== 'errored') return undefined;
  if (cutShort) return { kind: cutShort.kind, message: cutShort.message };
  const errored = checks.filter((check) => check.outcome === 'errored' && !check.informational);
  const byJudge = errored.find((check) => check.failure === JUDGE_ERROR);
  return {
    kind: byJudge ? 'judge' : errored[0]?.kind === 'hook' ? 'hook' : 'crash',
    message: (byJudge ?? errored[0])?.reason ?? 'A check could not be decided.',
  };
}

/** What is gathered while an agent works, so that a trial that ends in an error still has it. */
export class Observation {
  readonly transcript: Transcript = { steps: [], answer: '' };
  readonly undescribed = new Set<string>();
  usage: Usage = NO_USAGE;
  model: string | undefined;
  effort: string | undefined;
  stderrTail: string | undefined;
  /** The time that the agent worked, without waiting for its turn and without grading. */
  durationMs = 0;
  /** In behavior, once the agent has finished: its files. */
  work: Pick<Findings, 'files' | 'deleted'> = { files: [] };
  private raw = '';
  private dropped = 0;

  log(line: string): void {
    if (this.dropped === 0 && this.raw.length + line.length < MAX_RAW_CHARS) this.raw += `${line}\n`;
    else this.dropped++;
  }

  /** Starts from what an earlier trial observed. */
  resume({ transcript, result: { metrics }, raw, model, effort, undescribed }: Findings): void {
    Object.assign(this.transcript, transcript);
    Object.assign(this, {
      raw,
      model,
      effort,
      usage: metrics.usage,
      durationMs: metrics.durationMs,
      stderrTail: metrics.stderrTail,
    });
    for (const name of undescribed) this.undescribed.add(name);
  }

  findings(result: Pick<Findings['result'], 'outcome'> & Partial<Findings['result']>, judgeUsage?: Usage): Findings {
    const { transcript, usage, model, effort, durationMs } = this;
    const toolCalls = new Map<string, number>();
    for (const step of transcript.steps) {
      if (step.kind === 'tool') toolCalls.set(step.name, (toolCalls.get(step.name) ?? 0) + 1);
    }
    const metrics = {
      durationMs: Math.round(durationMs),
      steps: transcript.steps.filter((step) => step.kind !== 'user').length,
      toolCalls: Object.fromEntries(toolCalls),
      usage,
      judgeUsage: judgeUsage?.requests ? judgeUsage : undefined,
      stderrTail: this.stderrTail?.slice(-MAX_ANSWER_CHARS) || undefined,
    };
    const answer = transcript.answer.slice(0, MAX_ANSWER_CHARS) || undefined;
    const raw = this.dropped ? `${this.raw}${JSON.stringify({ linesLeftOut: this.dropped })}\n` : this.raw;
    const undescribed = [...this.undescribed];
    return {
      result: { checks: [], answer, metrics, ...result },
      transcript,
      raw,
      ...this.work,
      model,
      effort,
      undescribed,
    };
  }

  errored({ kind, message }: TrialError): Findings {
    return this.findings({ outcome: 'errored', error: { kind, message } });
  }
}
