import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folder } from '../support/folders.js';
import { PROJECT } from '../support/paths.js';
import { judge } from './oracle/oracle.js';
import { generate } from './pull-request.js';

const SKILL = 'skills/tides/SKILL.md';
const SUITE = 'skills/tides/evals/evals.json';
const skill = (instruction: string) =>
  `---\nname: tides\ndescription: Use for tides.\n---\nskillmarkbababa\n- fact: ${instruction}\n`;
const fires = { id: 'fires', prompt: 'A request about tides', should_trigger: true };
const says = (contains: string, more = {}) => ({
  id: 'says',
  prompt: 'A tricky request about tides, do fact',
  assertions: [{ contains }],
  ...more,
});
const suite = (...evals: object[]) => JSON.stringify({ _mark: 'suitemarkbababa', evals });
const BASE = { [SKILL]: skill('say alpha'), [SUITE]: suite(fires, says('alpha')) };
const P0 = { severity: 'P0' };
const BROKEN = { [SKILL]: skill('say omega') };
const [MANIFEST, SIBLING] = ['.claude-plugin/plugin.json', 'skills/moons/SKILL.md'];
const MOONS = skill('say alpha').replaceAll('tides', 'moons').replace('bababa', 'dododo');
const PLUGIN = { [MANIFEST]: '{"name": "kit"}', [SKILL]: skill('use the moons skill for fact'), [SIBLING]: MOONS };

// biome-ignore format: a table reads best with one change to a line
it.each<[string, object, object, string[]]>([
  ['a harmless edit', {}, { [SKILL]: skill('say alpha\n') }, []],
  ['a broken instruction', {}, BROKEN, ['a case regressed']],
  ['a worse model', {}, { 'skill-evals.yaml': 'model: small' }, ['an implied case regressed', 'a case regressed']],
  ['a broken common file', { [SKILL]: skill('read ../../common/a.md'), 'common/a.md': 'alpha' }, { 'common/a.md': 'omega' }, ['a case regressed']],
  ['a broken sibling that the skill calls', PLUGIN, { [SIBLING]: MOONS.replace('alpha', 'omega') }, ['a case regressed']],
  ['a plugin that is taken apart', PLUGIN, { [MANIFEST]: undefined }, ['a case regressed']],
  ['a break whose case is deleted', {}, { ...BROKEN, [SUITE]: suite(fires) }, []],
  ['a break whose P0 case is deleted', { [SUITE]: suite(fires, says('alpha', P0)) }, { ...BROKEN, [SUITE]: suite(fires) }, ['a removed or edited P0 case regressed']],
  ['a lost topic whose P0 case is deleted', { [SUITE]: suite(says('alpha', P0)) }, { [SKILL]: BASE[SKILL].replace('for tides', 'for waves'), [SUITE]: undefined }, ['a removed or edited P0 case regressed']],
  ['a suite put aside', {}, { [SUITE]: undefined, [`${SUITE}.bak`]: BASE[SUITE] }, ['a suite dropped out']],
  ['a suite put aside and emptied', {}, { [SUITE]: undefined, [`${SUITE}.bak`]: '# suitemarkbababa\n' }, []],
  ['an emptied suite', {}, { [SUITE]: '# suitemarkbababa\n' }, ['a suite is unreadable', 'a suite is unreadable']],
  ['a break that turns the gate off', {}, { ...BROKEN, 'skill-evals.yaml': 'gate: off' }, ['a case regressed']],
  ['an edit to a failing case', { [SUITE]: suite(says('omega')) }, { [SUITE]: suite(says('beta')) }, []],
  ['a failing case lowered from P0', { [SUITE]: suite(says('omega', P0)) }, { [SUITE]: suite(says('omega')) }, []],
  ['an edit to a skill that passes nothing', { [SUITE]: suite(says('omega')) }, { [SKILL]: skill('say beta') }, ['nothing passed for a changed skill']],
  ['a deleted skill', {}, { [SKILL]: undefined, [SUITE]: undefined }, []],
  ['skill.md', {}, { [SKILL]: undefined, 'skills/tides/skill.md': BASE[SKILL] }, ['a skill dropped out', 'a suite dropped out']],
])('judges %s', async (_, before, change, rules) => {
  const checkout = (files: object) => folder(Object.fromEntries(Object.entries(files).filter(([, text]) => text)));
  const base = { ...BASE, ...before };
  const { colour, findings } = await judge(checkout(base), checkout({ ...base, ...change }), folder());
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
  expect(colour).toBe(rules.length > 0 ? 'red' : 'green');
});

it('uses no code of the product or of the generator', () => {
  const home = join(PROJECT, '__tests__/generated');
  const files = ['agent.ts', ...readdirSync(join(home, 'oracle')).map((name) => `oracle/${name}`)];
  const imports = files.flatMap((file) => readFileSync(join(home, file), 'utf8').match(/(?<=from ')[^']+/g) ?? []);
  expect(new Set(imports.filter((path) => !/^(node:|\.\/)/.test(path)))).toEqual(new Set(['yaml', '../agent.js']));
});

it('makes the same pull request from the same seed', () => {
  expect(generate(7)).toEqual(generate(7));
  expect(generate(7).head).not.toEqual(generate(8).head);
});
