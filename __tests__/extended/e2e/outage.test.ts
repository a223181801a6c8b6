// The real Claude Code against a scripted model that goes down between runs which share a cache.
import pLimit from 'p-limit';
import { expect, test } from 'vitest';
import type { RunRecord } from '../../../src/record/run-record.js';
import { call, fire, type ModelRequest, type Script, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { errands } from '../../support/errands.js';
import { folder, skillFile, writeFiles } from '../../support/folders.js';

const LONG = 900_000;
const isSubagent = ({ prompt }: ModelRequest) => prompt.startsWith('HELP');
const retryIn = (status: number, seconds: number) => ({ status, headers: { 'retry-after': String(seconds) } });

/** Loads the skill and does what its body says. */
const healthy: Script = (request) => {
  if (isSubagent(request)) return say('Helped.');
  if (request.step === 0) return request.skills.errands?.includes('errand') ? fire('errands') : say('No.');
  if (request.raw.includes('BROKEN')) return say('No.');
  if (request.raw.includes('ENDLESS')) return { ...call('Bash', { command: `echo ${request.step}` }), delayMs: 300 };
  if (request.raw.includes('SLOW')) return call('Bash', { command: 'tail -f /dev/null' });
  if (request.step === 1) return call('Agent', { description: 'Help', prompt: 'HELP' });
  return say(request.results.join().includes('Helped.') ? 'Done' : 'My helper failed.');
};

const inSubagent =
  (fault: Script): Script =>
  (request) =>
    (isSubagent(request) ? fault : healthy)(request);

const OUTAGES: Record<string, Script> = {
  hangs: () => ({ hang: true }),
  'stalls in a stream': () => ({ text: 'Done', paceMs: 60_000 }),
  'answers 429': () => retryIn(429, 5),
  'is overloaded': () => retryIn(529, 5),
  'answers 503': () => retryIn(503, 5),
};

const headOf = ({ cases }: RunRecord) => cases.flatMap(({ trials }) => trials.filter(({ arm }) => arm === 'head'));
const endingsOf = (record: RunRecord) => [...new Set(headOf(record).map((each) => each.error?.kind ?? each.outcome))];

async function project(mode: string, own: object, { signIn = false, HOME = folder() } = {}) {
  const [root, model] = [errands([{ id: 'job', ...own }]), await scriptedModel(healthy)];
  const env = signIn ? { CLAUDE_CODE_OAUTH_TOKEN: 'made-up-sign-in', ANTHROPIC_BASE_URL: model.url } : model.env;
  const change = (description: string, body: string) =>
    writeFiles(root, { 'skills/errands/SKILL.md': skillFile('errands', description, body) });
  const runWith = async (script: Script, ...flags: string[]): Promise<RunRecord> => {
    model.script = script;
    const { record, stderr } = await run(root, ['--mode', mode, '--jobs', '2', ...flags], { ...env, HOME });
    expect(record, stderr).toBeDefined();
    return record;
  };
  return { change, runWith };
}

const SUBAGENT_FAULTS: Record<string, Script> = {
  "refuses a subagent's request": inSubagent(() => ({ status: 400, message: 'The service is degraded' })),
  "breaks off a subagent's reply": inSubagent(() => ({ text: 'Hel', paceMs: 20, cutAt: /message_delta/ })),
};

test.each([
  ['routing', { should_trigger: true, assertions: undefined }, OUTAGES, '8'],
  ['behavior', {}, { ...OUTAGES, ...SUBAGENT_FAULTS }, '15'],
])(
  'in %s, a harmless change is errored while the vendor is down, and passes afresh once it is back',
  async (mode, own, outages, seconds) => {
    const HOME = folder();
    const { change, runWith } = await project(mode, own, { HOME });
    const flags = ['--base', 'main', '--timeout', seconds];
    change('Use for nothing.', 'BROKEN');
    expect((await runWith(healthy, ...flags)).verdict).toBe('fail');
    // Each has a checkout of its own, so that they wait side by side.
    const endure = async ([name, outage]: [string, Script]) => {
      const checkout = await project(mode, own, { HOME });
      checkout.change(`Use to run an errand, also if it ${name}.`, 'Do the job.');
      return { name, checkout, during: await checkout.runWith(outage, ...flags) };
    };
    for (const { name, checkout, during } of await pLimit(4).map(Object.entries(outages), endure)) {
      expect.soft([during.verdict, endingsOf(during)], name).toEqual(['inconclusive', ['model']]);
      const after = await checkout.runWith(healthy, ...flags);
      expect.soft([after.verdict, headOf(after).some(({ cached }) => cached)], name).toEqual(['pass', false]);
    }
  },
  LONG,
);

test.each(['ENDLESS', 'SLOW'])(
  'a skill that is %s times out, also after a passing fault',
  async (body) => {
    const { change, runWith } = await project('behavior', { timeout: 10 });
    change('Use to run an errand.', body);
    let asked = 0;
    const record = await runWith((request) => (asked++ ? healthy(request) : retryIn(429, 0)));
    expect(endingsOf(record)).toEqual(['timeout']);
  },
  LONG,
);

test(
  'a limit on seconds is errored where back-off alone exceeds it, and fails where the agent does',
  async () => {
    const { runWith } = await project('behavior', { assertions: [{ max_seconds: 10 }] });
    let asked = 0;
    const backedOff = await runWith(() => (asked++ ? say('Done') : retryIn(503, 11)), '--no-cache');
    expect(headOf(backedOff).map((each) => each.error?.kind ?? each.outcome)).toEqual(['model', 'passed']);
    const slow = await runWith(({ step }) => (step ? say('Done') : call('Bash', { command: 'sleep 11' })));
    expect(endingsOf(slow)).toEqual(['failed']);
  },
  LONG,
);

test(
  'with a sign-in, which no gateway sees, an outage is still told from a slow skill',
  async () => {
    const { change, runWith } = await project('behavior', { timeout: 10 }, { signIn: true });
    for (const name of ['hangs', 'answers 503']) {
      expect.soft(endingsOf(await runWith(OUTAGES[name])), name).toEqual(['model']);
    }
    change('Use to run an errand.', 'SLOW');
    expect(endingsOf(await runWith(healthy))).toEqual(['timeout']);
  },
  LONG,
);
