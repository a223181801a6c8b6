import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { findProgram } from '../../src/sandbox/probe.js';
import { isJudging, judge } from '../servers/judge.js';
import { call, say } from '../servers/model.js';
import { run, scriptedModel } from '../support/cli.js';
import { folder, skillFile } from '../support/folders.js';
import { PROJECT } from '../support/paths.js';

const HOOKS = `
import os, tempfile
from pathlib import Path

def setup_session(cache_dir):
    (cache_dir / "trace.txt").write_text("from the cache")
    return {"trace": cache_dir / "trace.txt"}

def setup(workspace, case, ctx):
    stub = Path(tempfile.mkdtemp()) / "device-info"
    stub.write_text("#!/bin/sh\\necho stub device")
    stub.chmod(0o755)
    os.environ["PATH"] = f"{stub.parent}:{os.environ['PATH']}"
    return {"report": workspace / "report.txt"}

def check(run, case, ctx):
    assert ctx["report"].read_text() == "stub device\\nfrom the cache", "the report is wrong"
    run.expects("It looked at the device")
`;

it.runIf(findProgram('python3', process.env) && process.platform !== 'win32')(
  "gives a real agent what AMD's hooks set up, and fails the case on their assertion",
  async () => {
    const evaluation = (id: string, command: string) => ({
      id,
      prompt: `Run: ${command} > {report}`,
      skill_should_trigger: true,
      files_exist: ['{report}'],
    });
    const root = folder({
      'skills/probe/SKILL.md': skillFile('probe', 'Describes the device.'),
      'skills/probe/evals/hooks.py': HOOKS,
      'skills/probe/evals/evals.json': {
        evaluations: [evaluation('right', '(device-info; cat {trace})'), evaluation('wrong', 'echo guess')],
      },
    });
    const model = await scriptedModel((request) => {
      if (isJudging(request)) return judge(request, (_, { evidence }) => evidence.includes('stub device'));
      return request.step ? say('Done.') : call('Bash', { command: /Run: (.*)/.exec(request.prompt)?.[1] });
    });
    const { status, record } = await run(root, ['--mode', 'behavior'], model.env);
    const checksOf = (id) => record.cases.find((each) => each.id === id).trials[0].checks;
    expect(checksOf('right').map((check) => `${check.kind} ${check.outcome}`)).toEqual([
      'file passed',
      'judged passed',
      'hook passed',
    ]);
    expect(checksOf('wrong')).toMatchObject([
      { outcome: 'passed' },
      { outcome: 'failed', reason: expect.stringContaining('the report is wrong') },
    ]);
    expect(status).toBe(1);
  },
);

it("runs the manual's hooks.mjs, whose server the agent reaches", async () => {
  const root = folder({
    'skills/deploy/SKILL.md': skillFile('deploy', 'Deploys the app.'),
    'skills/deploy/evals/hooks.mjs':
      /```js\n(.*?)```/s.exec(readFileSync(join(PROJECT, 'docs/writing-evals.md'), 'utf8'))?.[1] ?? '',
    'skills/deploy/evals/evals.json': {
      evals: [{ prompt: 'Deploy the app through {api}.', assertions: [{ contains: 'Done' }] }],
    },
  });
  const model = await scriptedModel((request) => {
    if (isJudging(request)) return judge(request);
    const api = /http:[/\d.]+:\d+/.exec(request.prompt);
    return request.step ? say('Done.') : call('Bash', { command: `node -e "fetch('${api}/deploy')"` });
  });
  const { status, record } = await run(root, ['--mode', 'behavior'], model.env);
  expect(record.cases[0].trials[0].checks.map((check) => `${check.kind} ${check.outcome}`)).toEqual([
    'output passed',
    'judged passed',
    'hook passed',
  ]);
  expect(status).toBe(0);
});

it('redacts a token that a hook sets, and no other variable of its', async () => {
  const hooks = `export function setup() {
    Object.assign(process.env, { SHOP_TOKEN: 'made-up-' + 4 * 1234, SHOP_REGION: 'north-pole-1' });
  }`;
  const root = folder({
    'skills/probe/SKILL.md': skillFile('probe', 'Describes the shop.'),
    'skills/probe/evals/hooks.mjs': hooks,
    'skills/probe/evals/evals.json': { evals: [{ prompt: 'Look.', assertions: [{ contains: 'made-up-49' }] }] },
  });
  const model = await scriptedModel(({ step, results }) =>
    step ? say(String(results[0])) : call('Bash', { command: 'echo $SHOP_TOKEN in $SHOP_REGION | tee seen.txt' }),
  );
  const { record, output } = await run(root, [], model.env);
  expect(record.cases[0].outcome).toBe('passed');
  const files = readdirSync(output, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const written = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join('\n');
  expect(written).toContain('[redacted] in north-pole-1');
  expect(written).not.toContain('made-up-4936');
});

it.for([
  ['hooks.mjs', "export function setup_session() { throw new Error((process.env.SHOP_TOKEN = 'made-up-' + 4936)); }"],
  [
    'hooks.py',
    "import os\ndef setup(*_):\n    os.environ['SHOP_TOKEN'] = t = f'made-up-{4936}'\n    raise ValueError(t)",
  ],
])('redacts a token that %s sets before it fails', async ([file, hooks], { skip }) => {
  skip(file.endsWith('.py') && !findProgram('python3', process.env));
  const root = folder({
    'skills/probe/SKILL.md': skillFile('probe', 'Describes the shop.'),
    [`skills/probe/evals/${file}`]: hooks,
    'skills/probe/evals/evals.json': { evals: [{ prompt: 'Look.', assertions: [{ contains: 'Done' }] }] },
  });
  const { record, stdout, stderr } = await run(root, [], (await scriptedModel(() => say('Done.'))).env);
  expect(record.cases[0].trials[0].error.message).toMatch(/Error: \[redacted\]$/);
  expect(stdout + stderr).not.toContain('made-up-4936');
});
