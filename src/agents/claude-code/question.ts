import * as z from 'zod';

const option = z.object({ label: z.string(), description: z.string().optional() });
const questionsSchema = z.array(z.object({ question: z.string(), options: z.array(option).catch([]) })).catch([]);

/** The questions of one `AskUserQuestion` call as one text, each above its options. */
export function questionOf(input: Record<string, unknown>): string {
  const texts = questionsSchema.parse(input.questions).map(({ question, options }) => {
    const lines = options.map(({ label, description }) => `- ${label}${description ? `: ${description}` : ''}`);
    return [question, ...lines].join('\n');
  });
  return texts.join('\n\n');
}

/** The user answers all of a call's questions at once, so each gets the same words. */
export function withAnswer(input: Record<string, unknown>, answer: string): object {
  const answers = questionsSchema.parse(input.questions).map(({ question }) => [question, answer]);
  return { ...input, answers: Object.fromEntries(answers) };
}
