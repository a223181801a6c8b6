import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { afterEach, describe, expect, test, vi } from 'vitest';
import type { Forecast } from '../../src/record/run-events.js';
import { NO_USAGE } from '../../src/record/usage.js';
import { frameOf } from '../../src/report/terminal/frame.js';
import { colorsFor } from '../../src/report/terminal/paint.js';
import { Progress } from '../../src/report/terminal/progress.js';
import { renderForecast, type TerminalOptions, terminalReporter } from '../../src/report/terminal.js';
import { eventsOf, forecastOf } from './events.js';
import { commandsIn, HOSTILE, hostileText } from './hostile.js';
import { behavior, facts, fullRecord, poisoned, REGRESSED, record, routing, trial } from './records.js';

const TERMINAL = { isTTY: true, columns: 100, rows: 30 };

function watch(options: Partial<Omit<TerminalOptions, 'stream'>> = {}, screen = {}) {
  const seen = { text: '' };
  const write = (text: string) => {
    seen.text += text;
  };
  return { seen, report: terminalReporter({ stream: { write, ...screen }, env: {}, ...options }) };
}

function outputOf(run = fullRecord(), ...how: Parameters<typeof watch>): string {
  const { seen, report } = watch(...how);
  for (const event of eventsOf(run)) report(event);
  return seen.text;
}

afterEach(() => void vi.useRealTimers());

describe('piped', () => {
  test('there is a line per result, then every failure, and the verdict last', () => {
    const [results = '', summary = ''] = outputOf().split(/(?=✗ Regressed: notes \/ changelog)/);
    expect(results.match(/^[✓✗!○] /gm)).toHaveLength(77);
    expect(results).toContain('✗ notes / changelog (routing, 2.0s) failed: deploy took the prompt\n');
    expect(results).toContain('✓ notes / changelog (routing, base, follow-up 8, 2.0s)\n');
    expect(results).toContain('✓ notes / split (behavior, cached)\n');
    expect(summary).toMatch(/old-fault.*asks-first.*crashes.*pass\^k.*✗ Skill evals failed.*\$0\.42.*report\.html\n$/s);
  });

  test('a case that cannot be staged and the faults in files are named before the run, within bounds', () => {
    const fault = { message: 'Its fixture is missing.', onBase: false };
    const problems = Array.from(
      { length: 30 },
      (_, line) => ({ level: 'warning', code: 'c', message: 'Odd.', file: 'a.md', line }) as const,
    );
    const [before = ''] = outputOf(record([behavior('a', {}, { fault })], { problems })).split('1 case ×');
    expect(before).toMatch(/^Warning: notes \/ a cannot run: Its fixture is missing\.\nWarning: a\.md:0: Odd\./);
    expect(before).toMatch(/a\.md:18: Odd\.\n… and 11 more/);
  });

  test('a fault in a file is printed once, whether or not anything runs', () => {
    const { problems } = fullRecord();
    for (const cases of [[], [behavior('a')]])
      expect(outputOf(record(cases, { problems })).match(/missing file/g)).toHaveLength(1);
  });

  test('quiet leaves the verdict, its limits and what failed', () => {
    const output = outputOf(fullRecord(), { quiet: true });
    expect(output).toMatch(/Regressed: notes \/ changelog.*Skill evals failed.*No sandbox/s);
    expect(output).not.toMatch(/✓|accuracy|tokens/);
  });

  test('each result of the offline model is labelled', () => {
    expect(outputOf(record([routing('a')], { estimate: true }))).toContain('✓ notes / a (routing, estimate, 2.0s)');
  });

  test.each([
    [{}, 'info\nWarning: warning\n'],
    [{ verbose: true }, 'info\nWarning: warning\nconversation\n'],
    [{ debug: true }, 'debug\ninfo\nWarning: warning\n'],
    [{ quiet: true }, ''],
  ])('messages follow the flags %o', (options, expected) => {
    const { seen, report } = watch(options);
    for (const level of ['debug', 'info', 'warning', 'conversation'] as const)
      report({ type: 'message', level, text: level });
    expect(seen.text).toBe(expected);
  });

  test("others' text issues no terminal or workflow command", () => {
    const run = fullRecord();
    for (const piece of [...HOSTILE.filter((each) => commandsIn(each).length > 0), ':', '##']) {
      expect(commandsIn(outputOf(poisoned(run, () => piece)))).toEqual([]);
      const { seen, report } = watch();
      report({ type: 'message', level: 'info', text: piece });
      expect(commandsIn(seen.text)).toEqual([]);
    }
  });
});

describe('the forecast', () => {
  const forecast: Forecast = {
    ...forecastOf([]),
    cases: 100,
    trials: 300,
    followUps: 40,
    cached: 20,
    tokens: 1_200_000,
    costUsd: 4.2,
  };

  test('has cases × trials, the model, tokens, cost, the cache and why each skill runs', () => {
    expect(renderForecast(forecast).split('\n')).toEqual([
      '100 cases × 3 trials on claude-code / model-a, 20 from the cache',
      'About 1,200,000 tokens, $4.20, with about 40 more trials for cases that fail.',
      '  • notes: its description changed',
    ]);
  });

  test('says when the price is unknown, and when the model is the offline one', () => {
    expect(renderForecast({ ...forecast, costUsd: null })).toContain('tokens, at an unknown price');
    expect(renderForecast({ ...forecast, estimate: true })).toContain('an estimate, not an evaluation');
  });
});

describe('in a terminal', () => {
  const run = record([behavior('a')]);
  const COLOR = new RegExp(`${'\x1b'}\\[\\d+m`);

  /** A run with a warning, and time for a frame between any two events. */
  function liveOutput(env: NodeJS.ProcessEnv): string {
    vi.useFakeTimers();
    const { seen, report } = watch({ env }, TERMINAL);
    for (const event of eventsOf(run).toSpliced(2, 0, { type: 'message', level: 'warning', text: 'Slow.' })) {
      report(event);
      vi.advanceTimersByTime(100);
    }
    return seen.text;
  }

  test('NO_COLOR takes the colours away and leaves the dashboard', () => {
    expect(liveOutput({})).toMatch(COLOR);
    const plain = liveOutput({ NO_COLOR: '1' });
    expect(plain).not.toMatch(COLOR);
    expect(plain).toContain('0/1 trials');
  });

  test('the summary breaks between words, and never so that a line starts a workflow command', () => {
    const notes = [{ code: 'n', message: `${'some words '.repeat(12)}${'::error::x '.repeat(9)}` }];
    const output = outputOf(
      record([behavior('a')], { notes }),
      { env: { CI: '1', NO_COLOR: '1' } },
      { ...TERMINAL, columns: 40 },
    );
    expect(output).toContain('  • some words some words some words\n    some words');
    expect(commandsIn(output)).toEqual([]);
  });

  test('a message shows at once, and stays when the screen is given back', () => {
    const [during, after] = liveOutput({ NO_COLOR: '1' }).split('\x1b[?1049l');
    expect(during).toContain('Warning: Slow.');
    expect(after).toMatch(/^Warning: Slow\.\n.*Skill evals passed/s);
  });

  test.each([{ CI: 'true' }, { TERM: 'dumb' }])('%o gives a line per result', (env) => {
    const output = outputOf(run, { env: { ...env, NO_COLOR: '1' } }, TERMINAL);
    expect(output).toContain('✓ notes / a (behavior, 2.0s)\n');
    expect(output).not.toContain('\x1b');
  });

  test('nothing is redrawn before the first trial, while a question may be open, or after closing', () => {
    vi.useFakeTimers();
    const { seen, report } = watch({}, TERMINAL);
    const redraws = () => {
      const before = seen.text;
      vi.advanceTimersByTime(500);
      return seen.text !== before;
    };
    const [planned, started] = eventsOf(run);
    report(planned as never);
    expect(redraws()).toBe(false);
    report(started as never);
    expect(redraws()).toBe(true);
    report.close();
    expect(redraws()).toBe(false);
  });
});

describe('a frame of the dashboard', () => {
  const colors = colorsFor({ write() {} }, { FORCE_COLOR: '1' });
  const slot = { arm: 'head', stage: 'planned', index: 0 } as const;
  const frame = (progress: Progress, columns: number, rows: number) =>
    frameOf(progress, { columns, rows, colors, now: 10_000 }).map(stripVTControlCharacters);
  const progressOf = (cases: ReturnType<typeof facts>[]) => new Progress(cases, forecastOf(cases));

  test('has a row per case with its trials by arm, rate and clock, and a footer with tally, cost and time left', () => {
    const progress = progressOf([facts('a', { plannedTrials: 4 }), facts('b')]);
    const spent = { ...NO_USAGE, costUsd: 0.25 };
    const finished = [trial(), trial({ index: 1, outcome: 'failed' }), trial({ arm: 'base', stage: 'follow-up' })];
    for (const each of finished) progress.apply({ type: 'trial-finished', case: 0, trial: each, spent }, 4000);
    progress.apply({ type: 'trial-started', case: 0, ...slot, index: 2 }, 5000);
    expect(frame(progress, 60, 20)).toEqual([
      'skill-evals · claude-code / model-a',
      '⠋ notes / a (behavior)  ✓✗•· base ✓        50%    6.0s',
      '  notes / b (behavior)  ·',
      '',
      '3/6 trials · 1 passed · 1 failed',
      '$0.25 · 6.0s · about 6.0s left',
    ]);
  });

  test('shows counts where there is no room for a mark per trial', () => {
    const regressed = behavior('a', REGRESSED);
    const progress = progressOf([regressed]);
    for (const each of regressed.trials)
      progress.apply({ type: 'trial-finished', case: 0, trial: each, spent: NO_USAGE }, 0);
    expect(frame(progress, 60, 20)[1]).toContain('  ✗9 base ✓8  ');
    expect(frame(progress, 200, 20)[1]).toContain('  ✗✗✗✗✗✗✗✗✗ base ✓✓✓✓✓✓✓✓  ');
  });

  test('counts a retried trial once', () => {
    const progress = progressOf([facts('a')]);
    for (const outcome of ['errored', 'passed'] as const) {
      progress.apply({ type: 'trial-finished', case: 0, trial: trial({ outcome }), spent: NO_USAGE }, 0);
    }
    expect(frame(progress, 80, 20)).toContain('1/1 trials · 1 passed');
  });

  test('keeps the running rows in view, then the failed ones', () => {
    const progress = progressOf(Array.from({ length: 200 }, (_, index) => facts(`case-${index}`)));
    for (let index = 0; index < 150; index++) {
      const result = trial({ outcome: index === 3 ? 'failed' : 'passed' });
      progress.apply({ type: 'trial-finished', case: index, trial: result, spent: NO_USAGE }, index);
    }
    for (const index of [150, 199]) progress.apply({ type: 'trial-started', case: index, ...slot }, 200);
    const shown = frame(progress, 80, 10).join('\n');
    expect(shown.match(/case-\d+/g)).toEqual(['case-3', 'case-149', 'case-150', 'case-199']);
    expect(shown).toContain('and 196 more');
  });

  test('is narrower and lower than any screen, whatever the names', () => {
    const name = fc.oneof(
      hostileText,
      fc.string({ unit: fc.constantFrom('漢', '🎉', 'é', 'w', '👩‍💻'), maxLength: 90, size: 'max' }),
    );
    const sizes = [
      fc.integer({ min: 5, max: 200 }),
      fc.integer({ min: 3, max: 14 }),
      fc.integer({ min: 1, max: 60 }),
    ] as const;
    fc.assert(
      fc.property(fc.array(name, { minLength: 1, maxLength: 6 }), ...sizes, (ids, columns, rows, plannedTrials) => {
        const progress = progressOf(ids.map((id) => facts(id, { plannedTrials })));
        progress.apply({ type: 'trial-finished', case: 0, trial: trial(), spent: NO_USAGE }, 0);
        const lines = frame(progress, columns, rows);
        expect(lines.length).toBeLessThan(rows);
        expect(lines.filter((line) => stringWidth(line) >= columns || line.includes('\n'))).toEqual([]);
      }),
      { seed: 4, numRuns: 80 },
    );
  });
});
