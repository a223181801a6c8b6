// `coverage` and `improve`, from the built CLI and Action. Claude Code is real, and the model is scripted.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, fire, type ModelRequest, say } from '../../servers/model.js';
import { cli, scriptedModel } from '../../support/cli.js';
import { folder, skillFile } from '../../support/folders.js';
import { byDescription, positive, skill, suite } from '../../support/library.js';
import { hostedRepository } from '../../support/runner.js';

const FILE = 'skills/menu/SKILL.md';
const PLUGIN = { '.claude-plugin/plugin.json': { name: 'kit' } };

/** Loads the skill, reads the file that it names, and says every word in capitals that it has met. */
function follows({ step, raw }: ModelRequest) {
  const path = /Base directory for this skill: ([^\\]+).*Read (notes\/\w+\.md)/.exec(raw);
  if (step === 0) return fire('kit:menu');
  if (step === 1 && path) return call('Read', { file_path: `${path[1]}/${path[2]}` });
  return say(raw.match(/DISH-\w+/g)?.join(' ') ?? 'Nothing.');
}

const says = (id: string) => ({ id, prompt: 'Cook.', assertions: [{ contains: `DISH-${id}` }] });
const COOKBOOK = {
  ...PLUGIN,
  ...skill(
    'menu',
    suite(says('soup'), says('bread')),
    '## Soup\n\nDISH-soup\n\n## History\n\nLong ago.\n\n## Bread\n\nRead notes/bread.md',
  ),
  'skills/menu/notes/bread.md': 'DISH-bread',
  'skills/menu/notes/old.md': 'Never read.',
};

test('a planted dead section is found, and a cap leaves parts unknown', { timeout: 400_000 }, async () => {
  const model = await scriptedModel(follows);
  const root = folder(COOKBOOK);
  const env = { ...model.env, SKILL_EVALS_CACHE: folder() };
  expect(await cli(root, ['coverage', 'menu'], env)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--yes'),
  });
  const capped = await cli(root, ['coverage', 'menu', '--yes', '--json', '--max-tokens', '600'], env);
  expect([capped.status, JSON.parse(capped.stdout).parts[1].result]).toEqual([3, 'unknown']);
  const { status, stdout } = await cli(root, ['coverage', 'menu', '--yes', '--json'], env);
  expect([
    status,
    JSON.parse(stdout).parts.map(({ name, result, guards, read }) => [name, result, ...guards, read]),
  ]).toEqual([
    0,
    [
      ['Soup', 'covered', 'soup', undefined],
      ['History', 'uncovered', undefined],
      ['Bread', 'covered', 'bread', undefined],
      ['notes/bread.md', 'covered', 'bread', true],
      ['notes/old.md', 'uncovered', false],
    ],
  ]);
  const asked = model.requests.length;
  const again = await cli(root, ['coverage', 'menu', '--yes'], env);
  expect([again.stdout, model.requests.length]).toEqual([
    expect.stringContaining('3 of 5 parts covered, 2 uncovered'),
    asked,
  ]);
});

const GOOD = 'Handles menu work. Handles dinner plans.';
const THIEF = `${GOOD} Handles wine too.`;
const dinners = [1, 2, 3, 4].map((at) => positive(`d${at}`, `dinner number ${at}`));
const KITCHEN = {
  ...PLUGIN,
  ...skill('menu', suite(positive('menu'), ...dinners)),
  ...skill('wine', suite(positive('red', 'wine please'))),
};

test("a candidate that steals a sibling's prompts is refused, and a good one is written", {
  timeout: 400_000,
}, async () => {
  const model = await scriptedModel(byDescription);
  const root = folder(KITCHEN);
  const flags = ['--candidate', THIEF, '--candidate', GOOD, '--write', '--yes', '--jobs', '2'];
  const { status, stdout } = await cli(root, ['improve', 'menu', ...flags], model.env);
  expect([status, readFileSync(join(root, FILE), 'utf8')], stdout).toEqual([0, skillFile('menu', GOOD)]);
  expect(stdout).toMatch(
    /Candidate 1 is out.*wine \/ red.*3 went better and 0 worse.*\+description: Handles menu work. Handles/s,
  );
});

test('in the Action, a routing regression gets one suggested change, whose text stays text', {
  timeout: 400_000,
}, async () => {
  const proposed = `${GOOD} \`\`\`\n@team <b>`;
  const script = (request: ModelRequest) =>
    request.tools.length > 0 ? byDescription(request) : say(JSON.stringify({ descriptions: [proposed] }));
  const long = `${GOOD} ${'It cooks. '.repeat(5)}`.trim();
  const { github, pullRequest, step } = await hostedRepository({ ...KITCHEN, [FILE]: skillFile('menu', long) }, script);
  const push = async (text: string, inputs: object = { suggest: 'true' }) => {
    const event = pullRequest({ [FILE]: text });
    github.files[FILE] = text;
    const first = await step(event, {
      services: true,
      inputs: { ...inputs, comment: 'false', 'journal-publish': 'artifact' },
    });
    return {
      ...(await step(event, { services: true, inputs: { command: 'publish' } })),
      sha: event.sha,
      log: first.log,
    };
  };
  const broken = '---\nname: menu\ndescription: >\n  Handles menu\n  work.\n---\nCook.\n';
  expect([(await push(broken, {})).status, github.reviewComments]).toEqual([1, []]);

  const { status, sha, log } = await push(`${broken}More.\n`);
  expect([status, github.reviewComments], log).toMatchObject([
    1,
    [{ commit_id: sha, path: FILE, start_line: 3, line: 5, side: 'RIGHT' }],
  ]);
  expect(github.reviewComments[0].body).toContain(
    `\`\`\`\`suggestion\ndescription: ${GOOD} \`\`\` @team <b>\n\`\`\`\`\n`,
  );
  expect(github.comments[0].body).toContain('A suggested description');

  github.isInDiff = () => false;
  expect([(await push(`${broken}Yet more.\n`)).status, github.reviewComments]).toEqual([1, []]);
  expect(github.comments[0].body).toContain(`+ ${GOOD}`);
});
