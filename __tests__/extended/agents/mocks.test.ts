// One contract for mocks, held by the five real CLIs through the built CLI. The model is scripted.
import { describe, expect, it } from 'vitest';
import { call, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { endings, errands } from '../../support/errands.js';
import { notesOf, trialOf } from '../../support/mocks.js';
import { inScript, install, REAL_AGENTS } from './real-agents.js';

const FIND = {
  'claude-code': (input: object) => call('mcp__tracker__find', input),
  codex: (input: object) => inScript('mcp__tracker__find', input),
  gemini: (input: object) => call('mcp_tracker_find', input),
  copilot: (input: object) => call('tracker-find', input),
  opencode: (input: object) => call('tracker_find', input),
};

const mocks = {
  commands: {
    gh: [
      { args: 'pr list*', stdout: '41 Fix the export' },
      { args: ['pr', 'merge', '*'], stderr: 'Not allowed', exit: 4 },
    ],
    // The machine has this one, so a shell that lost our folder would find the real program.
    uname: [{ args: '-s', stdout: 'MockOS' }],
  },
  mcp: {
    tracker: {
      find: [
        { args: { state: 'open' }, returns: 'BUG-7' },
        { args: { state: 'lost' }, error: 'The tracker is down.' },
      ],
    },
  },
};

describe.each(REAL_AGENTS)('$name', (real) => {
  it.each(['bubblewrap', 'none'])('gets the same answers and failures with the sandbox %s', async (sandbox) => {
    await install(real);
    const steps = [
      real.actions.shell(`gh pr list --limit 3; uname -s; bash -lc 'uname -s'; sh -lc 'uname -s'`),
      real.actions.shell('gh pr merge 41; echo merge $?; uname -m; echo uname $?'),
      ...['open', 'lost', 'closed'].map((state) => FIND[real.name]({ state })),
    ];
    const model = await scriptedModel(({ step }) => steps[step] ?? say('Done'));
    const assertions = [{ tool: 'mcp__tracker__find', args: { state: 'open' } }];
    const isolation = ['--sandbox', sandbox, ...(sandbox === 'none' ? [] : ['--network', 'none'])];
    const root = errands([{ id: 'triage', mocks, assertions }]);
    const result = await run(root, ['--agent', real.name, ...isolation], model.envOf[real.vendor]);

    expect(endings(result.record), result.stdout).toEqual({ triage: 'passed' });
    const [first, second, ...finds] = trialOf(result, 'triage').calls;
    expect(first.output).toMatch(/41 Fix the export\s+MockOS\s+MockOS\s+MockOS/);
    for (const line of ['Not allowed', 'merge 4', 'No mock matches this call: uname -m', 'uname 1'])
      expect(second.output).toContain(line);
    expect(finds.map(({ name, output, failed }) => [name, output, failed])).toEqual([
      ['mcp__tracker__find', 'BUG-7', undefined],
      ['mcp__tracker__find', expect.stringContaining('The tracker is down.'), true],
      ['mcp__tracker__find', expect.stringContaining('No mock matches'), true],
    ]);
    expect(notesOf(result, 'unmatched-calls')).toEqual([expect.stringMatching(/closed.*uname -m/)]);
  });

  it('has the mocked server in each routing trial of a warm process, and in each turn of a conversation', async () => {
    await install(real);
    const model = await scriptedModel(({ step, prompt }) => {
      if (step > 0) return say('Done');
      return prompt.includes('Route') ? real.actions.fire('errands') : FIND[real.name]({ state: 'open' });
    });
    const routed = ['a', 'b'].map((id) => ({ id, prompt: `Route ${id}`, should_trigger: true, assertions: [], mocks }));
    const turns = ['One', 'Two'].map((user) => ({ user }));
    const root = errands([...routed, { id: 'talk', prompt: undefined, turns, mocks }]);
    const result = await run(root, ['--agent', real.name, '--jobs', '1'], model.envOf[real.vendor]);

    expect(endings(result.record), result.stdout).toEqual({ a: 'passed', b: 'passed', talk: 'passed' });
    const routing = model.requests.filter(({ prompt, step }) => prompt.includes('Route') && step === 0);
    expect(routing.map(({ raw }) => raw.includes('tracker'))).toEqual([true, true]);
    expect(trialOf(result, 'talk').calls.map(({ output }) => output)).toEqual(['BUG-7', 'BUG-7']);
  });
});
