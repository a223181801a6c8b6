import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import type { RunRecord } from '../../src/record/run-record.js';
import { NO_USAGE } from '../../src/record/usage.js';
import { renderMarkdown } from '../../src/report/markdown.js';
import { reproduceCommand } from '../../src/report/reproduce.js';
import {
  ALREADY_FAILING,
  behavior,
  COLUMN,
  cutShort,
  fullRecord,
  gate,
  judged,
  REGRESSED,
  record,
  routing,
  trial,
} from './records.js';

const render = (run: RunRecord) => renderMarkdown(run, { maxBytes: 60_000 });
const unfolded = (run: RunRecord) => render(run).replace(/<details>.*?<\/details>\n\n/gs, '');
const full = render(fullRecord());

describe('the layout', () => {
  test('a run where all is well is a verdict, a table, what it would catch and a closing line', () => {
    expect(
      unfolded(record([behavior('a'), behavior('b')]))
        .split('\n')
        .filter(Boolean),
    ).toEqual([
      '### ✅ Skill evals passed',
      'No regression was found, and 2 of 2 cases passed.',
      '| Skill | Behavior cases passed | Findings |',
      '| --- | --- | --- |',
      '| ✅ `notes` | 2 of 2 | all passing |',
      expect.stringMatching(/^On a pull request these cases would catch a broken case 9 times in 10, /),
      '<sub>2 trials · $0.42 · 12,345 tokens · 1m 23s · claude-code 2.1.0 with `model-a`, judged by `judge-a` · base `aaaaaaa`</sub>',
    ]);
  });

  test.each([
    [1, /\. Catching more would take a history from scheduled runs, and many more cases/],
    [12, /\. The cheapest way to catch more is a history.*: then the fall \d times in 10\./],
  ])('with %i cases, the advice says what it would improve', (length, advice) => {
    expect(render(record(Array.from({ length }, (_, at) => behavior(`c${at}`))))).toMatch(advice);
  });

  test('the verdict leads, then removed cases, the table, the failures, the passes and the cost', () => {
    const parts = ['2 cases regressed', 'removed 1 case', '| Skill |', '#### ❌', '<summary>5 cases passed', '$0.42'];
    const places = parts.map((part) => full.indexOf(part));
    expect(places).not.toContain(-1);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
  });

  test('edited cases are named near the top too', () => {
    const run = record([behavior('a')], { caseChanges: [{ suite: 'evals.json', id: 'a', change: 'edited' }] });
    expect(render(run).split('| Skill')[0]).toContain('**This change edited 1 case** in `evals.json`: `a`');
  });

  test('two skills of one name are told apart by path', () => {
    const markdown = render(record([behavior('a'), behavior('a', {}, { skillPath: 'other/notes' })]));
    expect(markdown).toContain('| ✅ `skills/notes` |');
    expect(markdown).toContain('| ✅ `other/notes` |');
  });

  test('a run with nothing to evaluate says so', () => {
    expect(render(record([]))).toMatch(/^### ⚪ No skill evals to run\n\nThere was nothing to evaluate\./);
  });
});

describe('a failure', () => {
  test("in routing has the counts, its past, who took the prompt, the description's change and its command", () => {
    expect(full).toContain(`#### ❌ Regressed: \`notes\` / \`changelog\` (routing)

Trials passed at first: 0 of 1. Tried again on both sides: base 8 of 8, this change 0 of 8. In earlier runs on the base branch it passed 19 of 20.

- **Prompt:** \`Write the release notes for 2.0\`
- **Expected:** \`notes\` fires
- **Happened (every trial):** \`deploy\` took the prompt

The description of \`notes\` changed: Writes <del>release notes and changelogs.</del> <ins>text.</ins>

\`\`\`sh
skill-evals run skills/notes/evals/evals.json --only changelog --mode routing --model model-a
\`\`\``);
  });

  test("in behavior has the check, the judge's reason and its quotation", () => {
    expect(full).toContain(`- **Expected:** The notes name every breaking change
- **Happened (every trial):** The removed flag is not named.
- **The judge quoted:** \`Nothing breaks in 2.0.\``);
  });

  test('in a conversation has the failed turn, its kind, the ending and every turn', () => {
    expect(full).toContain('turn 2: It asks before deleting (`judge_no`)');
    expect(full).toContain(`- **Ended:** The second turn failed.
- **Turn 1, passed:** the user said \`Clean up\`; it replied \`Which folder?\`
- **Turn 2, failed:** the user said \`All of it\`; it called \`shell\`; it replied \`Deleted.\`
- **Turn 3, not run**`);
  });

  test('that does not block is folded away, unless it is why the run failed', () => {
    const cases = [routing('old', ALREADY_FAILING), routing('fine')];
    expect(render(record(cases))).toContain('Already failing: `notes` / `old`');
    expect(unfolded(record(cases))).not.toContain('`old`');
    const floor = { policy: { ...gate('regression').policy, minAccuracy: 0.9 } };
    expect(unfolded(record(cases, floor))).toContain('Already failing: `notes` / `old`');
  });

  test('that errored many cases is said once, and an attempt that was retried is not said at all', () => {
    const errored = render(record(['a', 'b', 'c'].map((id) => behavior(id, { planned: 'E' }))));
    expect(errored.match(/exited with status 1/g)).toHaveLength(1);
    expect(errored).toContain('3 cases errored');
    const retried = [...behavior('a', { planned: 'E' }).trials, ...behavior('a', { planned: 'F' }).trials];
    expect(render(record([behavior('a', {}, { trials: retried })], gate('strict')))).not.toContain('exited');
  });

  test.skipIf(process.platform === 'win32')('has a command that a shell splits into the same words', () => {
    const id = `it's "$(echo no)" \`x\` ; & !`;
    const run = record([behavior(id, {}, { suite: '-my evals/é.json' })], { columns: [{ ...COLUMN, agent: 'codex' }] });
    const command = reproduceCommand(run.cases[0] as never, run).replace('skill-evals', "printf '%s\\n'");
    expect(execFileSync('sh', ['-c', command], { encoding: 'utf8' }).trimEnd().split('\n')).toEqual([
      'run',
      './-my evals/é.json',
      '--only',
      id,
      '--mode',
      'behavior',
      '--agent',
      'codex',
      '--model',
      'model-a',
    ]);
  });

  test('names no agent and no model in its command where a command was evaluated', () => {
    const run = record([behavior('a')], {
      columns: [{ ...COLUMN, agent: 'command', agentVersion: null, cli: 'llm -m x' }],
    });
    expect(reproduceCommand(run.cases[0] as never, run)).toMatch(/--mode behavior --cli 'llm -m x'$/);
  });

  test('has a wildcard in its command for what cannot be printed', () => {
    const run = record([behavior('a,b\nc')]);
    expect(reproduceCommand(run.cases[0] as never, run)).toContain("--only 'a,b*c'");
  });
});

describe('the figures', () => {
  test('pass@k and pass^k come together, explained, with intervals and with errors beside them', () => {
    const cases = [
      behavior('a', { planned: 'PPF' }),
      behavior('b', { planned: 'PPP' }),
      behavior('c', { planned: 'EEE' }),
    ];
    const markdown = render(record(cases, gate('strict')));
    expect(markdown).toContain('| `notes` | behavior | 3 | 83% (44–97%) | 100% (34–100%) | 50% (9–91%) | 3 errored |');
    expect(markdown).toContain('`pass@k` is the chance that at least one of k tries passes.');
    expect(markdown).toContain('`pass^k` is the chance that all k tries pass.');
  });

  test('follow-up trials do not make a run one of repeated trials', () => {
    expect(render(record([behavior('a', REGRESSED)]))).not.toContain('pass@k');
  });

  test("routing has its accuracy, who took whose prompts, and each skill's precision and recall", () => {
    expect(full).toContain('**Routing accuracy:** 86% (6 of 7 trials, 95% interval 49% to 97%): 1 wrong skill.');
    expect(full).toContain('- `deploy` took 1 prompt from `notes`');
    expect(full).toContain('| `deploy` | 75% (3 of 4) | 100% (3 of 3) |');
  });

  test('a baseline gives the lift, its price and the checks that prove nothing', () => {
    expect(full).toContain('| `notes` | 100% | 50% | +50 points (−26 to +93), from 4 pairs | +0 tokens, +0.0s |');
    expect(full).toMatch(/1 check passed with and without the skill.*\n\n- `notes` \/ `idle`/);
  });

  test('several columns are side by side with rate, cost and time, and are never pooled', () => {
    const cases = [routing('a', { planned: 'PP' }), routing('a', { planned: 'PF' }, { column: 1 })];
    const markdown = render(record(cases, { ...gate('strict'), columns: [COLUMN, { ...COLUMN, agent: 'codex' }] }));
    expect(markdown).toContain('| Skill | `claude-code / model-a` | `codex / model-a` |');
    expect(markdown).toContain('| `notes` | ✅ 100% · $0.02 · 4.0s | ❌ 50% · $0.02 · 4.0s |');
    expect(markdown.match(/Routing accuracy:\*\* \d+%/g)).toEqual([
      'Routing accuracy:** 100%',
      'Routing accuracy:** 50%',
    ]);
  });

  test('a sweep has a rate per case with errors outside it, and lists every trial that went wrong', () => {
    const tried = behavior('bot::greets', { planned: 'PFEFP' }, { rule: { kind: 'pass@k' } });
    tried.trials[3] = trial({ index: 3, outcome: 'failed', checks: [judged('failed', { reason: 'It hung up.' })] });
    const markdown = unfolded(record([tried], gate('off')));
    expect(markdown).toContain('| `notes` / `bot::greets` | behavior | 2 of 4 | 50% (15–85%) | 1 errored |');
    expect(markdown).toContain('**Happened (trial 2):** The removed flag is not named.');
    expect(markdown).toContain('**Happened (trial 4):** It hung up.');
    expect(markdown).toContain('**Error (trial 3):** The agent exited with status 1.');
  });

  test('a skill has its trend', () => {
    expect(full).toMatch(/\| ❌ `notes` .*\| 100% → 80% → 100% → 100% \|/);
  });
});

describe('what limits a result', () => {
  test.each([
    ['running with no sandbox', '**No sandbox:**'],
    ['what came from the cache', '1 of 77 trials from the cache'],
    ['a P0 failure', 'severity P0 failed: notes/breaking'],
    ["the judge's disagreement", '`The notes name every breaking change`, 2 for and 1 against'],
    ['a fault in a file', '`skills/notes/SKILL.md:12` It links to a missing file. Add it.'],
    ['why a skill was selected', '`notes`: its description changed'],
  ])('%s is said', (_, words) => {
    expect(full).toContain(words);
    expect(render(record([behavior('a')]))).not.toContain(words);
  });

  test('an ungraded check is called out even in a case that passed', () => {
    const checks = [judged('passed'), judged('ungraded', { text: 'The tone is warm' })];
    expect(unfolded(record([behavior('a', {}, { trials: [trial({ checks })] })]))).toContain(
      'Left ungraded\n\nIt needs a judge.\n\n- `notes` / `a` (behavior): `The tone is warm`',
    );
  });

  test('cases that a stopped run never reached are counted, and a long list of names is folded', () => {
    const trials = [trial({ outcome: 'errored', error: { kind: 'stopped', message: 'The run stopped.' } })];
    const cases = Array.from({ length: 11 }, (_, index) => [
      behavior(`late-${index}`, {}, { trials }),
      behavior(`manual-${index}`, { planned: 'U' }),
    ]);
    const markdown = render(record(cases.flat(), { stopped: { cause: 'budget', message: 'It reached $10.' } }));
    expect(markdown).toContain('The run stopped before 11 cases could finish');
    expect(markdown).not.toContain('late-');
    expect(markdown).toMatch(/<summary>11 cases<.*manual-10/s);
  });

  test('a case that was failing when the run stopped is named, with only the trials that ran', () => {
    const markdown = unfolded(record([cutShort('a')], { stopped: { cause: 'budget', message: 'It reached $10.' } }));
    expect(markdown).toContain('Failing when the run stopped: `notes` / `a` (behavior)\n\nTrials passed: 0 of 2.');
    expect(markdown).toContain('**Happened (every trial):** The removed flag is not named.');
    expect(markdown).toContain('<sub>2 trials · ');
    expect(markdown).not.toContain('**Error');
  });

  test('a pass that never loaded the skill is flagged', () => {
    const trials = [trial({ checks: [judged('passed')], skillLoaded: false })];
    expect(unfolded(record([behavior('a', {}, { trials })]))).toContain('never loaded the skill');
  });

  test('an unknown price is unknown, and not nothing', () => {
    const markdown = render(record([behavior('a')], { usage: { ...NO_USAGE, input: 5, costUsd: null } }));
    expect(markdown).toContain('cost unknown · 5 tokens');
  });

  test('the offline model is an estimate in the title, the table, the accuracy and the closing line', () => {
    const markdown = render(record([routing('a')], { estimate: true }));
    expect(markdown).toMatch(/^### ⚪ .*\(offline estimate\)/);
    for (const label of [
      'Estimate only',
      'Routing cases passed (estimate)',
      'accuracy, estimated',
      'offline estimate, no cost',
    ]) {
      expect(markdown).toContain(label);
    }
  });

  test('with no key it says "Not evaluated", why, and what to do, even with little room', () => {
    const stopped = { cause: 'no-key', message: 'A fork has no secrets.' } as const;
    const markdown = renderMarkdown(record([routing('a')], { estimate: true, stopped }), { maxBytes: 800 });
    expect(markdown).toMatch(/^### ⚠️ Not evaluated\n/);
    expect(markdown).toContain('**Why:** A fork has no secrets.');
    expect(markdown).toMatch(/\*\*What to do:\*\* .*`ANTHROPIC_API_KEY`/);
  });
});
