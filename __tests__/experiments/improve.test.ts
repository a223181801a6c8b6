// `improve`, with an agent that has no model and fires the first skill that "Handles" a word of the prompt.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { improve } from '../../src/index.js';
import { setDescription } from '../../src/skills/set-description.js';
import { say } from '../servers/model.js';
import { scriptedModel } from '../support/cli.js';
import { type Files, repository, skillFile } from '../support/folders.js';
import { negative, positive, skill, suite } from '../support/library.js';
import { literalAgent, optionsFor } from '../support/literal-agent.js';
import { BETTER, measureImprove, NO_BETTER } from './simulations.js';

const FILE = 'skills/menu/SKILL.md';
const GOOD = 'Handles menu work. Handles dinner plans.';
const THIEF = `${GOOD} Handles wine too.`;
const dinners = (count: number) => Array.from({ length: count }, (_, at) => positive(`d${at}`, `dinner number ${at}`));
const kitchen = (misses = 6, files: Files = {}) =>
  repository({
    ...skill(
      'menu',
      suite(positive('m1', 'menu one'), positive('m2', 'menu two'), negative('quiet'), ...dinners(misses)),
    ),
    ...skill('wine', suite({ id: 'red', prompt: 'wine for fish', assertions: [{ contains: 'red' }] })),
    ...files,
  });
const read = (root: string) => readFileSync(join(root, FILE), 'utf8');

test("a candidate that takes a sibling's prompt is out, and the good one is confirmed and written", async () => {
  const root = kitchen();
  const before = read(root);
  const found = await improve('menu', {
    ...optionsFor(root),
    candidates: [THIEF, 'Cooks.', 'x'.repeat(1025), GOOD],
    write: true,
  });
  expect(found).toMatchObject({
    result: 'improved',
    description: GOOD,
    written: true,
    confirmation: { better: 3, worse: 0 },
  });
  expect(found.candidates.map(({ refusal }) => refusal)).toEqual([
    "It takes another skill's prompt: wine / red.",
    undefined,
    expect.stringContaining('1,024'),
    undefined,
  ]);
  expect(read(root)).toBe(before.replace('Handles menu work.', GOOD));
  execFileSync('git', ['apply', '--reverse'], { cwd: root, input: found.diff });
  expect(read(root)).toBe(before);
});

test.each([
  ['nothing-better', 6, ['Handles menu jobs.', 'Cooks.']],
  ['nothing-better', 0, [GOOD]],
  ['nothing-better', 6, [THIEF]],
  ['too-few-prompts', 2, [GOOD]],
])('the result is %s with %i misses for %j, and nothing is written', async (result, misses, candidates) => {
  const root = kitchen(misses);
  const before = read(root);
  const found = await improve('menu', { ...optionsFor(root), candidates, write: true });
  expect([found.result, found.description, found.written, read(root)]).toEqual([result, undefined, false, before]);
});

test('a candidate that would cost a sibling its place in the listing is out', async () => {
  const long = (text: string) => `${text} ${'It cooks. '.repeat(90)}`.trim();
  const root = kitchen(6, { 'skills/wine/SKILL.md': skillFile('wine', long('Handles wine work.')) });
  const found = await improve('menu', { ...optionsFor(root), candidates: [long(GOOD)] });
  expect(found.candidates[0].refusal).toMatch(/listing budget: wine would/);
});

test('the proposer never sees a held-out prompt, and is asked once', async () => {
  const model = await scriptedModel(() => say(JSON.stringify({ descriptions: [THIEF, `\u001b[1m${GOOD}\n`] })));
  const options = optionsFor(kitchen(), model.env);
  const found = await improve('menu', options);
  expect([found.description, found.written]).toEqual([GOOD, false]);
  const isShown = (id: string) => model.requests[0].raw.includes(`dinner number ${id.slice(1)}`);
  const shownIn = (ids: string[]) => ids.filter((id) => id.startsWith('d')).map(isShown);
  expect([shownIn(found.prompts.choosing), shownIn(found.prompts.heldOut)]).toEqual([
    Array(3).fill(true),
    Array(3).fill(false),
  ]);
  const again = await improve('menu', options);
  expect([again.description, again.cached, model.requests.length]).toEqual([GOOD, found.trials, 1]);
});

test('a proposer that gives nothing is no finding', async () => {
  const model = await scriptedModel(() => say('I would rather not.'));
  expect(await improve('menu', optionsFor(kitchen(), model.env))).toMatchObject({
    result: 'inconclusive',
    reason: expect.stringContaining('rather not'),
  });
});

test('with no model to ask and no candidate, it is refused before any trial', async () => {
  const prompts: string[] = [];
  const agent = watched((prompt) => void prompts.push(prompt));
  await expect(improve('menu', { ...optionsFor(kitchen()), agent })).rejects.toThrow('--candidate');
  expect(prompts).toEqual([]);
});

test.each([
  ['description: Old  # why\n', 'New one', 'description: New one  # why\n'],
  ["description: 'Old'\n", 'New', 'description: "New"\n'],
  ['description: >-\n  Old\n\n  text\n\n', 'Use: "x" #1', 'description: "Use: \\"x\\" #1"\n\n'],
  ['description: Use when: old\n  and more\n', 'yes', 'description: "yes"\n'],
  ['description:\n  Old\n', '$& é', 'description:\n  "$& é"\n'],
  ['description: >- # why\n  Old\n', 'New', 'description: New # why\n'],
  ['description:\n', 'New', 'description: New\n'],
])('%j takes %j and keeps every other byte', (before, description, after) => {
  for (const saved of [(text: string) => text, (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
    const file = (entry: string) =>
      saved(`---\nname: a\nmetadata:\n  description: inner\n${entry}x:   1\n---\ndescription: body \n`);
    expect(setDescription(FILE, file(before), description).text).toBe(file(after));
  }
});

test.each(['description: "Old\nUse: when asked"\n', 'description: &text Old\nsummary: *text\n'])(
  '%j is refused, since more than the description would change',
  (entry) => {
    expect(() => setDescription(FILE, `---\nname: a\n${entry}---\n`, 'New')).toThrow('by itself');
  },
);

test.each([
  '\uFEFF---\r\ndescription: Handles menu work.\r\nname: menu\r\n---\r\nCook.\r\n',
  '---\nname: menu\ndescription:\n  Handles menu work.\n---',
])('git applies the diff for %j', async (text) => {
  const root = kitchen(3, { [FILE]: text });
  const { diff } = await improve('menu', { ...optionsFor(root), candidates: [GOOD] });
  execFileSync('git', ['apply'], { cwd: root, input: diff, stdio: 'pipe' });
  expect(read(root)).toBe(text.replace('Handles menu work.', GOOD));
});

/** The agent, with `before` called on each prompt and the number of times that it has been asked. */
function watched(before: (prompt: string, times: number, turn) => object | undefined) {
  const asked = new Map<string, number>();
  const open = async (setting) => {
    const session = await literalAgent.open(setting);
    const send = async (turn) => {
      asked.set(turn.prompt, (asked.get(turn.prompt) ?? 0) + 1);
      return before(turn.prompt, asked.get(turn.prompt) ?? 0, turn) ?? session.send(turn);
    };
    return { ...session, send };
  };
  return { ...literalAgent, open };
}

test('an outage while confirming is no finding', async () => {
  const agent = watched((prompt, times) => {
    if (prompt.startsWith('dinner') && times > 1) throw new Error('Down.');
    return undefined;
  });
  const found = await improve('menu', { ...optionsFor(kitchen(3)), agent, candidates: [GOOD] });
  expect([found.result, found.reason]).toEqual(['inconclusive', expect.stringContaining('Down.')]);
});

test("a sibling's prompt that the skill once took by chance still puts a thief out", async () => {
  const agent = watched((prompt, times, { supervise }) => {
    if (!prompt.startsWith('wine') || times > 1) return undefined;
    const call = { kind: 'tool', name: 'skill', nativeName: 'skill', input: { name: 'menu' } };
    supervise(call);
    return { steps: [call], answer: '' };
  });
  const found = await improve('menu', { ...optionsFor(kitchen()), agent, candidates: [THIEF] });
  expect(found.candidates[0].refusal).toMatch(/wine \/ red/);
});

test("a sibling's prompt that is also written as one to leave counts once", async () => {
  const wines = ['wine one', 'wine two'];
  const root = kitchen(0, {
    [FILE]: skillFile('menu', 'Handles menu work. Handles wine too.'),
    'skills/menu/evals/evals.json': suite(positive('menu'), ...wines.map((each) => negative(`not ${each}`, each))),
    ...skill('wine', suite(...wines.map((each) => positive(each)))),
  });
  const found = await improve('menu', { ...optionsFor(root), candidates: ['Handles menu work.'] });
  expect([found.result, found.confirmation?.better]).toEqual(['too-few-prompts', 2]);
});

test('a sibling whose prompts cannot be read stops the search, and one that has none is named', async () => {
  const withEvals = (text: string | null) =>
    improve('menu', { ...optionsFor(kitchen(3, { 'skills/wine/evals/evals.json': text })), candidates: [THIEF] });
  await expect(withEvals('{ broken')).rejects.toThrow('skills/wine/evals/evals.json');
  expect((await withEvals(null)).reason).toMatch(/It may take prompts of wine, of which none was tried\.$/);
});

test('what is written is what was tried, though it looks like a secret', async () => {
  const root = kitchen(3);
  const candidate = `${GOOD} Reads postgres://user:pass@host.`;
  await improve('menu', { ...optionsFor(root), candidates: [candidate], write: true });
  expect(read(root)).toBe(skillFile('menu', JSON.stringify(candidate)));
});

test('an edit made during the search is kept', async () => {
  const editing = (root: string, text: string) => {
    const agent = watched(() => void writeFileSync(join(root, FILE), text));
    return improve('menu', { ...optionsFor(root), agent, jobs: 1, candidates: [GOOD], write: true });
  };
  const [one, other] = [kitchen(3), kitchen(3)];
  await editing(one, skillFile('menu', 'Handles menu work.', 'Stir.'));
  expect(read(one)).toBe(skillFile('menu', GOOD, 'Stir.'));
  await expect(editing(other, skillFile('menu', 'Mine.'))).rejects.toThrow('edited meanwhile');
  expect(read(other)).toBe(skillFile('menu', 'Mine.'));
});

test('in simulation it seldom recommends what is no better, and mostly what is', async () => {
  for (const candidate of Object.values(NO_BETTER))
    expect(await measureImprove('tau-bench', candidate, [20, 4], 300)).toBeLessThanOrEqual(0.05);
  expect(await measureImprove('tau-bench', BETTER['Mends every prompt'], [20, 4], 50)).toBeGreaterThan(0.9);
});

test('when_to_use counts towards the listing budget', async () => {
  const long = (text: string) => `${text} ${'It cooks. '.repeat(90)}`.trim();
  const root = kitchen(6, {
    'skills/wine/SKILL.md': `---\nname: wine\ndescription: Handles wine work.\nwhen_to_use: ${long('Pours.')}\n---\nPour.\n`,
  });
  const found = await improve('menu', { ...optionsFor(root), candidates: [long(GOOD)] });
  expect(found.candidates[0].refusal).toMatch(/listing budget: wine would/);
});

test('a cost that is not confirmed is refused with advice that fits the command', async () => {
  const model = await scriptedModel(() => say('Unasked.'));
  const options = { ...optionsFor(kitchen(60), model.env), agent: 'claude-code', confirm: async () => false };
  await expect(improve('menu', options)).rejects.toThrow(/was not confirmed\. Pass --yes .* for a cap\.$/);
});

test('a repeated or refused candidate costs the only other one no held-out prompt', async () => {
  const found = await improve('menu', { ...optionsFor(kitchen(3)), candidates: [GOOD, '', ` ${GOOD}\n`] });
  expect(found).toMatchObject({ result: 'improved', description: GOOD, confirmation: { better: 3 } });
});

test('the proposer is shown when_to_use', async () => {
  const model = await scriptedModel(() => say(JSON.stringify({ descriptions: [''] })));
  const text = '---\nname: menu\ndescription: Handles menu work.\nwhen_to_use: Before a banquet.\n---\nCook.\n';
  await improve('menu', optionsFor(kitchen(6, { [FILE]: text }), model.env));
  expect(model.requests[0].raw).toContain('Before a banquet.');
});

test("a plugin's name counts towards the listing budget", async () => {
  // Loose, the two skills leave 14 characters. `bistro:` takes 7 of each line, and `kitchen:` 8.
  const refusalIn = async (name: string) => {
    const root = kitchen(0, {
      '.claude-plugin/plugin.json': { name },
      'skills/wine/SKILL.md': skillFile('wine', 'w'.repeat(518)),
    });
    return (await improve('menu', { ...optionsFor(root), candidates: ['m'.repeat(1000)] })).candidates[0].refusal;
  };
  expect(await refusalIn('bistro')).toBeUndefined();
  expect(await refusalIn('kitchen')).toMatch(/listing budget: wine would/);
});

test("from inside the skill's folder it is refused, since a thief would meet none of the skills beside it", async () => {
  const start = process.cwd();
  onTestFinished(() => process.chdir(start));
  const inside = (top: string, root?: string) => {
    process.chdir(join(top, 'skills/menu'));
    return improve('.', { ...optionsFor(top), root, candidates: [THIEF], write: true });
  };
  const top = kitchen(3);
  const before = read(top);
  await expect(inside(top)).rejects.toThrow(/prompts of wine unnoticed/);
  expect(read(top)).toBe(before);
  expect((await inside(top, '.')).result).toBe('improved');
  expect((await inside(repository(skill('menu', suite(...dinners(3)))))).result).toBe('improved');
});

test.each([
  ['wine', 'improved', { candidates: [THIEF] }, 3],
  ['menu', 'nothing-better', { candidates: [GOOD] }, 0],
])('a prompt of %s that cannot run is named in a result of %s', async (name, result, more, misses) => {
  const runs = positive('own', name === 'menu' ? 'menu one' : 'a good red');
  const cannot = positive('list', `${name} list`, { files: ['gone.csv'] });
  const root = kitchen(misses, { [`skills/${name}/evals/evals.json`]: suite(runs, cannot) });
  const found = await improve('menu', { ...optionsFor(root), ...more });
  expect([found.result, found.reason]).toEqual([result, expect.stringContaining(`not tried: ${name} / list.`)]);
});

test.each([
  ['for choosing', ['menu one', 'lunch now'], 'choosing'],
  ['held out', ['lunch now', 'menu one'], 'heldOut'],
])('a prompt that the confirmed description would break is named, though it is %s', async (_, prompts, part) => {
  const root = repository({
    ...skill('menu', suite(...prompts.map((each) => positive(each)), ...dinners(16))),
    [FILE]: skillFile('menu', 'Handles menu work. Handles lunch too.'),
  });
  const found = await improve('menu', { ...optionsFor(root), candidates: [GOOD] });
  expect(found.prompts[part]).toContain('lunch now');
  expect(found).toMatchObject({ result: 'improved', reason: expect.stringMatching(/regression: menu \/ lunch now\./) });
});

/** It takes the names of the attached files for words of the prompt. */
const seesFiles = {
  ...literalAgent,
  async open(setting) {
    const session = await literalAgent.open(setting);
    const names = readdirSync(setting.workspace).join(' ');
    return { ...session, send: (turn) => session.send({ ...turn, prompt: `${turn.prompt} ${names}` }) };
  },
};
const attaching = (path: string, more = {}) =>
  positive(path, 'Read this.', { files: [{ path, content: '' }], ...more });

test("a sibling's cases that share a prompt and differ in their files are each tried", async () => {
  const root = kitchen(6, skill('wine', suite(attaching('wine'), attaching('port'))));
  const found = await improve('menu', { ...optionsFor(root), agent: seesFiles, candidates: [THIEF] });
  expect(found.candidates[0].refusal).toBe("It takes another skill's prompt: wine / wine.");
});

test("so are the skill's own, while a true copy counts once and no held-out wording is proposed from", async () => {
  const model = await scriptedModel(() => say(JSON.stringify({ descriptions: [GOOD] })));
  const own = [attaching('dinner'), attaching('lunch'), attaching('menu', { id: 'copy' }), attaching('menu')];
  const root = kitchen(0, skill('menu', suite(...own)));
  const { prompts } = await improve('menu', { ...optionsFor(root, model.env), agent: seesFiles });
  expect([...prompts.choosing, ...prompts.heldOut].sort()).toEqual(['dinner', 'lunch', 'menu']);
  expect(model.requests.map(({ raw }) => raw.includes('Read this.'))).toEqual([false]);
});
