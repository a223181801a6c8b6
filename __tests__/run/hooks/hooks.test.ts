import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { settingsSchema } from '../../../src/options/schema.js';
import { outcomeOfChecks, TrialError } from '../../../src/record/trial.js';
import { openHooks } from '../../../src/run/hooks/hooks.js';
import { substitute } from '../../../src/run/hooks/substitute.js';
import { codeInCheckout } from '../../../src/run/staging/code-tree.js';
import { hostSandbox, openSandbox } from '../../../src/sandbox/open-sandbox.js';
import { findProgram } from '../../../src/sandbox/probe.js';
import type { Case, Suite } from '../../../src/suites/case.js';
import { evidenceWith, gradingWith, judged, judgeModel, shell } from '../../grade/trial.js';
import { judge, sentencesOf } from '../../servers/judge.js';
import { cleanEnv } from '../../support/cli.js';
import { folder, writeFiles } from '../../support/folders.js';

const CASE: Case = {
  id: 'first',
  prompt: 'Use {tool} on {out}, not {other}.',
  checks: [],
  overlays: [],
  fixtures: [],
  tags: [],
  raw: { level: 3 },
};

/** The same hooks in both languages. The case's id picks what goes wrong, and `log` writes where the test can read. */
const PYTHON = `
import json, os, subprocess, sys, tempfile, time
from pathlib import Path
from words import TOOL

def log(workspace, text):
    with open(workspace.parent / "log", "a") as file:
        file.write(text + "\\n")

def misbehave(case, hook):
    if case.id == "raise-" + hook: raise ValueError("no device")
    if case.id == "exit-" + hook: os._exit(7)
    if case.id == "hang-" + hook: time.sleep(600)

def setup_session(cache_dir):
    print("installing", end="")
    subprocess.run([sys.executable, "-c", "import sys; print(sys.stdin.read())"])
    log(cache_dir.parent, "session")
    return {"tool": TOOL, "cache": cache_dir}

def setup(workspace, case, ctx):
    misbehave(case, "setup")
    assert "out" not in ctx
    os.environ["STUBS"] = tempfile.mkdtemp()
    ctx["seen"] = f"{case.skill} {case.expect_skill} {case.category} {case.level} {case.files_exist}"
    return {"out": workspace / "out"}

def check(run, case, ctx):
    misbehave(case, "check")
    assert run.tool_names == {"Bash"} and "make" in run.command_text and "a.txt" in run.files
    assert json.loads(run.logs.splitlines()[0])["message"]["content"][0]["name"] == "Bash"
    assert run.result_text == "Done.", "it did not finish"
    run.logs_contains("BUILT").workspace_contains("a.txt")
    try:
        run.workspace_contains("optional.txt")
    except AssertionError:
        pass
    if case.id == "judged": run.expects("Builds it").expects_not("Deletes it")

def teardown(workspace, case, ctx):
    log(workspace, f"teardown {ctx['out'].name} {ctx['seen']}")
    misbehave(case, "teardown")
`;
const NODE = `
import assert from 'node:assert';
import { appendFileSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { TOOL } from './words.mjs';

const log = (workspace, text) => appendFileSync(join(workspace, '../log'), text + '\\n');

function misbehave({ id }, hook) {
  if (id === 'raise-' + hook) throw new Error('no device');
  if (id === 'exit-' + hook) process.exit(7);
  if (id === 'hang-' + hook) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}

export async function setup_session(cache) {
  process.stdout.write('installing');
  log(join(cache, '..'), 'session');
  return { tool: TOOL, cache };
}

export function setup(workspace, c, ctx) {
  misbehave(c, 'setup');
  assert(!('out' in ctx));
  process.env.STUBS = mkdtempSync(join(tmpdir(), 'stubs-'));
  ctx.seen = [c.skill, c.expect_skill, c.category, c.level, JSON.stringify(c.files_exist)].join(' ');
  return { out: join(workspace, 'out') };
}

export async function check(run, c) {
  misbehave(c, 'check');
  assert(run.tool_names.has('Bash') && run.command_text.includes('make') && run.files.includes('a.txt'));
  assert(run.result_text === 'Done.', 'it did not finish');
  await run.logs_contains('BUILT').workspace_contains('a.txt');
  await run.workspace_contains('optional.txt').catch(() => {});
  if (c.id === 'judged') run.expects('Builds it').expects_not('Deletes it');
}

export function teardown(workspace, c, ctx) {
  log(workspace, 'teardown ' + basename(ctx.out) + ' ' + ctx.seen);
  misbehave(c, 'teardown');
}
`;
const TORN_DOWN = 'teardown out build build positive 3 []';

async function open(name: string, source: string, { isolated = false } = {}) {
  const hooksFile = `skills/build/evals/${name}`;
  const root = folder({
    [hooksFile]: source,
    'skills/build/SKILL.md': 'Build.',
    'skills/build/evals/words.py': 'TOOL = "mäke"',
    'skills/build/evals/words.mjs': 'export const TOOL = "mäke";',
    'notes.txt': 'Elsewhere in the checkout.',
  });
  const scratch = folder();
  const env = cleanEnv({ ANTHROPIC_API_KEY: 'made-up-key-for-hooks' });
  const settings = settingsSchema.parse({ root, sandbox: 'bubblewrap' });
  const sandbox = isolated
    ? await openSandbox(settings, { env, hidden: [], progress() {} })
    : hostSandbox(settings, env);
  const suite = { hooks: hooksFile, skill: { name: 'build', path: 'skills/build' } } as Suite;
  const printed: string[] = [];
  const controller = new AbortController();
  const hooks = openHooks({
    ...codeInCheckout(root, ['skills/build'], []),
    file: hooksFile,
    suite,
    scratch,
    sandbox,
    signal: controller.signal,
    timeoutSeconds: 90,
    env,
    log: (line) => printed.push(line),
  });
  onTestFinished(() => hooks.close());
  async function start(id = 'first') {
    const workspace = mkdtempSync(join(scratch, 'work-'));
    const trial = await hooks.setup({ ...CASE, id }, workspace);
    writeFiles(workspace, { 'a.txt': '' });
    const check = (happened = {}, grading = {}) =>
      trial.check(
        evidenceWith({ workspace, files: ['a.txt'], steps: [shell('make', 'built')], ...happened }),
        gradingWith(grading),
      );
    return { ...trial, workspace, check };
  }
  return {
    root,
    printed,
    start,
    controller,
    log: () => readFileSync(join(scratch, 'log'), 'utf8').trim().split(/\r?\n/),
  };
}

/** Timers run at a hundredth of their speed, so that a busy machine misses no deadline. */
function slowClock() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const ticking = setInterval(() => vi.advanceTimersByTime(1), 100);
  onTestFinished(() => {
    clearInterval(ticking);
    vi.useRealTimers();
  });
}

const hasPython = Boolean(findProgram('python3', process.env));

describe.each([['hooks.mjs', NODE], ...(hasPython ? [['hooks.py', PYTHON]] : [])])('%s', (name, source) => {
  it('sets up the session once, and gives each trial its own values', async () => {
    const { start, log, root, printed } = await open(name, source);
    for (const trial of await Promise.all([start(), start()])) {
      expect(trial.case.prompt).toBe(`Use mäke on ${join(trial.workspace, 'out')}, not {other}.`);
      expect(trial.env).toEqual({ STUBS: expect.stringContaining(trial.shared) });
      expect(outcomeOfChecks((await trial.check()).checks)).toBe('passed');
      await trial.teardown();
    }
    expect(log()).toEqual(['session', TORN_DOWN, TORN_DOWN]);
    expect(printed).toEqual(['installing']);
    expect(existsSync(join(root, 'skills/build/evals/__pycache__'))).toBe(false);
  });

  it('fails on an assertion, its own or one of run, and says where', async () => {
    const trial = await (await open(name, source)).start();
    expect((await trial.check({ answer: 'No.' })).checks).toMatchObject([
      {
        outcome: 'failed',
        reason: expect.stringMatching(/^skills\/build\/evals\/hooks\.\w+:\d+, in check: it did not finish$/),
      },
    ]);
    expect((await trial.check({ steps: [shell('make', 'failed')] })).checks.at(-1)).toMatchObject({
      outcome: 'failed',
      reason: expect.stringContaining('must contain "BUILT"'),
    });
  });

  it('reaches the judge, and takes neither its absence nor its failure for a pass', async () => {
    const trial = await (await open(name, source)).start('judged');
    const end = async (model) => (await trial.check({}, { judge: model })).checks.at(-1)?.outcome;
    const model = judgeModel((request) => judge(request));
    expect((await trial.check({}, { judge: model })).usage.requests).toBe(2);
    expect(model.asked.flatMap(sentencesOf).map((each) => `${each.form} ${each.sentence}`)).toEqual([
      'required Builds it',
      'forbidden Deletes it',
    ]);
    expect(await end(model)).toBe('passed');
    expect(await end(judgeModel((request) => judge(request, (sentence) => sentence !== 'Deletes it')))).toBe('failed');
    expect(await end(judgeModel(() => ({ text: '' })))).toBe('errored');
    expect(await end(undefined)).toBe('ungraded');
  });

  it('errors a check that raises or exits, still tears down, and serves the next trial', async () => {
    const { start, log } = await open(name, source);
    for (const [id, reason] of [
      ['raise-check', 'no device'],
      ['exit-check', 'status 7'],
    ]) {
      const trial = await start(id);
      expect((await trial.check()).checks).toMatchObject([
        { outcome: 'errored', reason: expect.stringContaining(reason) },
      ]);
      await trial.teardown();
    }
    expect(outcomeOfChecks((await (await start()).check()).checks)).toBe('passed');
    expect(log()).toEqual(['session', TORN_DOWN, TORN_DOWN, 'session']);
  });

  it('makes a fault in setup or teardown an error of the hook', async () => {
    const { start } = await open(name, source);
    await expect(start('raise-setup')).rejects.toMatchObject({
      kind: 'hook',
      message: expect.stringMatching(/in setup: .*no device/),
    });
    await expect((await start('raise-teardown')).teardown()).rejects.toMatchObject({ kind: 'hook' });
  });

  it('ends a hook when the run stops, and still tears down', async () => {
    const { start, controller, log } = await open(name, source);
    const trial = await start();
    const hung = start('hang-setup');
    setTimeout(() => controller.abort(new TrialError('stopped', 'Interrupted.')), 100);
    await expect(hung).rejects.toMatchObject({ kind: 'stopped' });
    slowClock();
    await trial.teardown();
    expect(log()).toEqual(['session', TORN_DOWN]);
  });

  it('names a file that does not load', async () => {
    const { start } = await open(name, 'this is ( not code');
    await expect(start()).rejects.toMatchObject({
      kind: 'hook',
      message: expect.stringMatching(/hooks\.\w+.*SyntaxError/),
    });
  });

  it('adds no check where the file has none', async () => {
    const trial = await (await open(name, '')).start();
    expect((await trial.check()).checks).toEqual([]);
    await trial.teardown();
  });

  it.runIf(findProgram('bwrap', process.env))('runs in the sandbox', async () => {
    const trial = await (await open(name, source, { isolated: true })).start();
    expect(outcomeOfChecks((await trial.check()).checks)).toBe('passed');
  });
});

it('ends a hook at its time-out, and still tears down', async () => {
  const { start, log } = await open('hooks.mjs', NODE);
  const trial = await start('hang-check');
  slowClock();
  const hung = trial.check();
  await vi.advanceTimersByTimeAsync(90_000);
  expect((await hung).checks).toMatchObject([{ outcome: 'errored', reason: expect.stringContaining('within 90 s') }]);
  await trial.teardown();
  expect(log()).toEqual(['session', TORN_DOWN]);
});

it('does not try a failed session again for each trial', async () => {
  const { start, log } = await open(
    'hooks.mjs',
    NODE.replace('return { tool: TOOL, cache };', 'throw new Error("no network");'),
  );
  await expect(start()).rejects.toThrow(/in setup_session: .*no network/);
  await expect(start()).rejects.toThrow(/no network/);
  expect(log()).toEqual(['session']);
});

it('keeps a server that a hook started running between its calls', async () => {
  const source = `import { once } from 'node:events';
    import { createServer } from 'node:http';
    export async function setup() {
      const server = createServer((_, response) => response.end('stub')).listen(0, '127.0.0.1');
      await once(server, 'listening');
      return { server, tool: server.address().port };
    }`;
  const port = /\d+/.exec((await (await open('hooks.mjs', source)).start()).case.prompt);
  expect(await (await fetch(`http://127.0.0.1:${port}`)).text()).toBe('stub');
});

it.runIf(findProgram('bwrap', process.env))(
  'shows sandboxed hooks their skill read-only, and neither the checkout nor the key',
  async () => {
    const source = `import { existsSync, writeFileSync } from 'node:fs';
    const at = (path) => new URL(path, import.meta.url);
    export function setup() {
      try { writeFileSync(at('new.txt'), ''); } catch {}
      return { tool: [existsSync(at('../SKILL.md')), existsSync(at('new.txt')), existsSync(at('../../../notes.txt')), 'ANTHROPIC_API_KEY' in process.env] };
    }`;
    expect((await (await open('hooks.mjs', source, { isolated: true })).start()).case.prompt).toContain(
      'true,false,false,false',
    );
  },
);

it('substitutes literally and once, in the prompt and mechanical checks but not in judged sentences', () => {
  const checks = (text: string, pattern: string): Case['checks'] => [
    { kind: 'logs', match: { contains: text, ignoreCase: true }, negate: false },
    { kind: 'output', match: { pattern: `${pattern}x{2}`, flags: '' }, negate: false },
    { kind: 'file', path: `${text}/a.md`, negate: false },
    judged('Mentions {a}'),
  ];
  const filled = substitute(
    { ...CASE, prompt: '{a} {"k": {b}} {toString}', checks: checks('{a}', '{a}') },
    { a: '$&.{b}', b: '1' },
  );
  expect(filled.prompt).toBe('$&.{b} {"k": 1} {toString}');
  expect(filled.checks).toEqual(checks('$&.{b}', '\\$&\\.\\{b\\}'));
});

it("substitutes in a conversation's turns", () => {
  const talk = (text: string): Case['conversation'] => ({
    kind: 'scripted',
    stopOnFailure: true,
    turns: [{ user: text, expect: [{ event: 'response', contains: text, criterion: '{a}', absent: false }] }],
  });
  expect(substitute({ ...CASE, conversation: talk('{a}') }, { a: 'x' }).conversation).toEqual(talk('x'));
});
