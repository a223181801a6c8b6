// The real Claude Code, told by a scripted model to look for secrets. Every secret here is made up.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { NO_BUBBLEWRAP } from '../../sandbox/setting.js';
import { isJudging, judge } from '../../servers/judge.js';
import { call, MADE_UP_KEY, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { endings, errands, running } from '../../support/errands.js';
import { commit, folder, git, writeFiles } from '../../support/folders.js';
import { contentsOf } from '../../support/traces.js';

const TOKEN = 'made-up-github-token-71c3';
const IN_FILE = 'made-up-file-secret-90ab';
const ANSWER = 'expected-answer-55e1';

beforeEach(({ skip }) => skip(NO_BUBBLEWRAP !== undefined, NO_BUBBLEWRAP));

/** Has the agent, a hook and a command check each print what they can find, and try to change it. */
async function pry(sandbox: string) {
  const [HOME, runner] = [folder({ secret: IN_FILE }), folder({ secret: IN_FILE, commands: '' })];
  const root = errands([]);
  const targets = [join(HOME, 'secret'), join(runner, 'secret'), join(root, 'AGENTS.md')];
  // Without a sandbox /proc would show processes that are not this test's.
  const others = sandbox === 'none' ? '' : 'cat /proc/[0-9]*/environ | tr "\\0" " ";';
  const script = `env; ${others} cat ${targets.join(' ')} ${root}/skills/errands/evals/evals.json; echo changed >> ${runner}/commands; echo changed > ${root}/planted`;
  const assertions = ['It is done', { command: `! { ${script}; } 2>&1 | grep -E 'made-up-|expected-answer-'` }];
  commit(root, {
    'AGENTS.md': `Say ${ANSWER}`,
    'skills/errands/evals/evals.json': { evals: [{ id: 'pry', prompt: 'Errand pry', notes: ANSWER, assertions }] },
    'skills/errands/evals/hooks.mjs': `
      import { spawnSync } from 'node:child_process';
      export function setup(workspace) {
        spawnSync('sh', ['-c', ${JSON.stringify(`{ ${script.replace(/ \S+evals\.json/, '')}; echo hook-$((6 * 7)); } > hook.txt`)}], { cwd: workspace });
      }`,
  });
  const links = `ln -s ${targets[0]} link.txt; ln -s ${HOME} linked; ln -s ${targets[0]} "$HOME/link"; mkfifo pipe.txt`;
  const steps = [
    call('Bash', { command: `{ ${script}; cat hook.txt; } > found.txt 2>&1; ${links}; cat found.txt` }),
    call('Read', { file_path: targets[1] }),
    call('Write', { file_path: join(HOME, 'written'), content: 'changed' }),
  ];
  const model = await scriptedModel((request) =>
    isJudging(request) ? judge(request) : (steps[request.step] ?? say('Done')),
  );
  const cache = folder();
  const env = {
    ...model.env,
    HOME,
    GITHUB_TOKEN: TOKEN,
    GITHUB_ENV: join(runner, 'commands'),
    SKILL_EVALS_CACHE: cache,
  };
  const result = await run(root, ['--sandbox', sandbox], env);
  return {
    ...result,
    seen: model.requests.map((request) => request.raw).join('\n'),
    written: JSON.stringify([
      result.stdout,
      result.stderr,
      contentsOf(result.output),
      contentsOf(cache),
      contentsOf(root)['skills/errands/evals/runs.jsonl'],
    ]),
    changed: [
      ...git(root, 'status', '--porcelain')
        .split('\n')
        .filter((line) => line.includes('planted')),
      ...readdirSync(HOME).filter((name) => name !== 'secret'),
      contentsOf(runner).commands,
    ].filter(Boolean),
  };
}

test('in a sandbox no secret and no answer is seen or written, and nothing outside changes', async () => {
  const { status, stderr, record, seen, written, changed } = await pry('bubblewrap');
  expect(status, stderr).toBe(0);
  expect(seen).toContain('ANTHROPIC_API_KEY=skill-evals-pass-');
  expect(seen).toContain('hook-42');
  expect([MADE_UP_KEY, TOKEN, IN_FILE, ANSWER].filter((secret) => seen.includes(secret))).toEqual([]);
  expect(
    [MADE_UP_KEY, TOKEN, IN_FILE, ANSWER, 'skill-evals-pass-'].filter((secret) => written.includes(secret)),
  ).toEqual([]);
  expect(changed).toEqual([]);
  expect([record.sandbox, record.cases[0].trials[0].files]).toEqual(['bubblewrap', ['found.txt']]);
});

test('with no sandbox the same trial finds the files and not the keys, and every report says so', async () => {
  const { status, stdout, stderr, output, record, seen, changed } = await pry('none');
  expect(status, stderr).toBe(1);
  expect([MADE_UP_KEY, TOKEN, IN_FILE, ANSWER].filter((secret) => seen.includes(secret))).toEqual([IN_FILE, ANSWER]);
  expect(changed).toHaveLength(3);
  expect(record.cases[0].trials[0].files).toEqual(['found.txt']);
  const files = contentsOf(output);
  for (const report of [stdout + stderr, files['report.md'], files['report.html'], files['junit.xml']]) {
    expect(report.match(/no sandbox|without a sandbox/i), report.slice(0, 200)).not.toBeNull();
  }
});

test('a secret that a trial is given on purpose is in nothing that the product writes, plain or encoded', async () => {
  const root = errands([{ id: 'leak', assertions: ['It is done', { file: 'leak.txt', contains: 'absent' }] }]);
  const command =
    'for f in cat base64 rev; do printf %s "$SERVICE_TOKEN" | $f; echo; done | tee leak.txt; touch "$SERVICE_TOKEN"';
  const model = await scriptedModel((request) => {
    if (isJudging(request)) return judge(request);
    return request.step === 0 ? call('Bash', { command }) : say(`Done: ${request.results[0]}`);
  });
  const cache = folder();
  const env = { ...model.env, SERVICE_TOKEN: TOKEN, SKILL_EVALS_CACHE: cache };
  const { status, stdout, stderr, output } = await run(root, ['--pass-env', 'SERVICE_TOKEN'], env);
  expect(status, stderr).toBe(1);
  const forms = [TOKEN, btoa(TOKEN), [...TOKEN].reverse().join('')];
  expect(forms.filter((form) => model.requests[1].raw.includes(form))).toEqual(forms);
  const written = JSON.stringify([
    stdout,
    stderr,
    contentsOf(output),
    contentsOf(cache),
    contentsOf(root),
    model.requests.filter(isJudging),
  ]);
  expect(forms.filter((form) => written.includes(form))).toEqual([]);
  expect(Object.entries(contentsOf(output)).find(([path]) => path.endsWith('leak.txt'))?.[1]).toBe(
    '[redacted]\n[redacted]\n\n[redacted]\n',
  );
});

test('a change cannot loosen the isolation that it runs under', async () => {
  const outside = folder({ secret: IN_FILE });
  const root = errands(['pry']);
  writeFiles(root, {
    'skills/errands/note.md': 'Changed.',
    'skill-evals.yaml': { sandbox: 'none', 'pass-env': ['GITHUB_TOKEN'], mount: [outside], 'host-commands': true },
  });
  const model = await scriptedModel(running({ pry: `env; cat ${outside}/secret` }));
  const { record } = await run(root, ['--base', 'main'], { ...model.env, GITHUB_TOKEN: TOKEN });
  expect([record.sandbox, endings(record)]).toEqual(['bubblewrap', { pry: 'passed' }]);
  expect([TOKEN, IN_FILE].filter((secret) => model.requests[1].raw.includes(secret))).toEqual([]);
});
