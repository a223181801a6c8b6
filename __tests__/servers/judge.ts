// A scripted judge. It answers the product's real request, and knows nothing of whether a sentence is true.
import type { ModelReply, ModelRequest } from './model.js';

export interface JudgedSentence {
  id: number;
  form: 'required' | 'forbidden' | 'score';
  sentence: string;
}

/** Whether the check passes (for a "must not" sentence too), a score from 1 to 5, or nothing to leave it out. */
export type Decide = (sentence: string, context: { form: string; evidence: string }) => boolean | number | undefined;

type Asked = Pick<ModelRequest, 'prompt'>;

const CHECKS = /^CHECKS\n((?:\{.*\n?)+)/m;

export const isJudging = ({ prompt }: Asked) => /^EVIDENCE$/m.test(prompt) && CHECKS.test(prompt);

export const sentencesOf = ({ prompt }: Asked): JudgedSentence[] =>
  (CHECKS.exec(prompt)?.[1].trim().split('\n') ?? []).map((line) => JSON.parse(line));

/** What the judge was shown of the trial: lines of JSON. */
export const evidenceOf = ({ prompt }: Asked) => /^EVIDENCE\n((?:\{.*\n)*)/m.exec(prompt)?.[1] ?? '';

/** The start of the last thing that the agent said, or else did. */
function quotationFrom(evidence: string) {
  const pieces = evidence.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
  const last = (types: RegExp) => pieces.findLast(({ type, text }) => types.test(type) && text.trim());
  return (last(/^(final answer|agent)$/) ?? last(/tool call|made or changed/))?.text.match(/^.{1,200}\S*/s)[0] ?? '';
}

export function judge(request: Asked, decide: Decide = () => true): ModelReply & { text: string } {
  const evidence = evidenceOf(request);
  const checks = sentencesOf(request).flatMap(({ id, form, sentence }) => {
    const value = decide(sentence, { form, evidence });
    if (value === undefined) return [];
    const decision = form === 'score' ? { passed: true, score: value } : { passed: value };
    return [{ id, evidence: quotationFrom(evidence), reason: `Scripted as ${value}.`, ...decision }];
  });
  return { text: JSON.stringify({ checks }) };
}
