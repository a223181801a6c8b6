// Vally's own graders and ours, on the corpus's stimuli. Each trial is made of words that the stimulus's graders look for.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { type Action, bothGraders, installVally, ourCases } from '../support/vally.js';

const CORPUS = process.env.CORPUS ?? '';
/** Other people's commands are never run, and Vally's time for one turn comes from events that are not made here. */
const COMPARED = /^(?:(?:output|transcript|file)-.*|skill-invocation|tool-calls|completed|exit-success)$/;

const wordsOf = (pattern: unknown): string[] =>
  String(pattern ?? '')
    .replace(/\\[a-z]|\(\?[ims]+\)|\\/g, '')
    .match(/[\w@.][\w .@/-]*/g) ?? [];

/** `keeps` picks which of the words, calls and files there are. */
function trialFor(graders, keeps: (index: number) => boolean) {
  const configs = graders.map(({ config }) => config ?? {});
  const kept = <T>(all: T[]): T[] => all.filter((_, index) => keeps(index));
  const text = kept(configs.flatMap((each) => each.substring ?? each.value ?? wordsOf(each.pattern))).join(' ');
  const calls = graders.flatMap(({ type, config }) =>
    [config?.required ?? [], config?.disallowed ?? []].flat().map((entry): Action => {
      if (type === 'skill-invocation') return { tool: 'skill', args: { skill: entry }, result: '' };
      const [command, path] = [entry.command, entry.path].map((each) => wordsOf(each).join(' ') || 'none');
      const tool = wordsOf(entry.name ?? entry)[0] ?? 'bash';
      return { tool, args: { command, path, ...(tool === 'skill' && { skill: 'none' }) }, result: text };
    }),
  );
  const paths = configs.flatMap(({ path }) => path?.replace(/\*+/g, 'x').replace(/\{([^,}]*)[^}]*\}/g, '$1') ?? []);
  const files = kept<string>(paths).filter(
    (path) =>
      /^[\w.][\w./-]*\w$/.test(path) && !path.includes('..') && !paths.some((other) => other.startsWith(`${path}/`)),
  );
  const actions: Action[] = [{ user: 'Go' }, ...kept<Action>(calls), { say: `${text}.` }];
  return {
    actions,
    seeded: {},
    made: Object.fromEntries(files.map((path) => [path, text])),
    tokens: 1,
    seconds: 1,
    score: 1,
  };
}

test("Vally's graders and ours agree on the corpus's stimuli", { timeout: 1_800_000 }, async () => {
  const vally = await installVally();
  const texts = globSync('**/*eval*.{yaml,yml}', { cwd: CORPUS, dot: true }).map((file) =>
    readFileSync(join(CORPUS, file), 'utf8'),
  );
  const stimuli = texts
    .filter((text) => /^stimuli:/m.test(text))
    .flatMap((text) => parse(text, { maxAliasCount: -1 }).stimuli);
  const counts = { stimuli: 0, passed: 0, failed: 0, onlyVallyErrs: 0 };
  for (const { graders = [] } of stimuli) {
    const compared = graders.filter(({ type, turn, scope }) => COMPARED.test(type) && turn === undefined && !scope);
    if (compared.length === 0) continue;
    counts.stimuli++;
    // Beside another grader, one of skills is not left to routing.
    const singles = compared.map((grader) => ({ prompt: 'Go', graders: [grader, { type: 'completed' }] }));
    const cases = await ourCases(singles);
    for (const keeps of [() => true, (index: number) => index % 2 === 1]) {
      const gradeBoth = await bothGraders(vally, trialFor(compared, keeps));
      for (const [index, stimulus] of singles.entries()) {
        const { ours, theirs, why } = await gradeBoth(stimulus, cases[index]);
        if (theirs.outcome !== 'errored') expect.soft(ours.outcome, why).toBe(theirs.outcome);
        counts[theirs.outcome === 'errored' ? 'onlyVallyErrs' : theirs.outcome]++;
      }
    }
  }
  console.log(counts);
  expect(Math.min(counts.passed, counts.failed)).toBeGreaterThan(counts.onlyVallyErrs);
});
