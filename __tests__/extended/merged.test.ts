// A pull request's head arm is what its branch runs once it is merged. Nothing is run: the two plans are compared.
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { SetupError } from '../../src/basics/problem.js';
import { readChange } from '../../src/changes/change.js';
import { findAndSelect } from '../../src/evaluate/find-and-select.js';
import { loadSettings } from '../../src/options/load.js';
import type { SelectedCase } from '../../src/plan/selection.js';
import { ArmInputs } from '../../src/run/staging/arm-inputs.js';
import { seedsFrom } from '../generated/campaign.js';
import { checkOut, generate, type PullRequest } from '../generated/pull-request.js';
import { Random } from '../generated/random.js';
import { folder } from '../support/folders.js';

const SEEDS = seedsFrom(1, 300);

const nameOf = ({ facts }: SelectedCase) => `${facts.suite} ${facts.id} ${facts.mode}`;

function headArm(selected: SelectedCase) {
  const { skills, plugins, digest, gradingDigest } = new ArmInputs().of(selected as never, 'head');
  const members = [...plugins].map(([{ plugin }, paths]) => [plugin.name, [...paths]]);
  return { skills: skills.map(({ path }) => path), members, digest, gradingDigest };
}

/** Undefined where the run would stop before any trial. */
const unlessRefused = <T>(work: Promise<T>) =>
  work.catch((error) => (error instanceof SetupError ? undefined : Promise.reject(error)));

/** Adds what the oracle has no rule for: a case that expects another skill, and a draft that the change excludes. */
function widened(pullRequest: PullRequest, random: Random): PullRequest {
  const { base, head } = pullRequest;
  const homes = Object.keys(base).flatMap((path) => /^(.+)\/SKILL\.md$/.exec(path)?.[1] ?? []);
  const [own, other] = homes.filter((home) => `${home}/SKILL.md` in head);
  if (other && random.chance(50)) {
    const text = JSON.stringify([{ id: 'across', question: random.word(), expected_skill: posix.basename(other) }]);
    for (const files of [base, head]) files[`${own}/evals/across.json`] = { text };
  }
  if (own && !head['skill-evals.yaml'] && random.chance(30)) {
    const draft = posix.join(own, '..', random.word());
    head[`${draft}/SKILL.md`] = { text: '---\nname: draft\ndescription: Not ready.\n---\n' };
    head['skill-evals.yaml'] = { text: `exclude: [${draft}]\n` };
  }
  return pullRequest;
}

/** The cases that both runs have, as each would give them to the head arm. */
async function armsOf(seed: number) {
  const { base, head: root } = checkOut(widened(generate(seed), new Random(seed, 'merged')), folder());
  const change = await readChange(root, 'main');
  try {
    const pull = await unlessRefused(findAndSelect({ root }, {}, change));
    const before = await unlessRefused(findAndSelect({ root: base }, {}));
    if (!pull || !before) return [];
    // A change does not set its own bar, so the merged run is held to the same. Its `exclude` counts for what is new.
    const { link, shared, projectWorkspace } = pull.settings;
    const evaluated = [...before.head.project.skills, ...before.head.project.suites].map(({ path }) => path);
    const added = (await loadSettings({ root }, {})).exclude.filter((path) => !evaluated.includes(path));
    const held = { link, shared, projectWorkspace: projectWorkspace ?? false };
    const exclude = [...before.settings.exclude, ...added];
    const merged = await unlessRefused(findAndSelect({ root, ...held, exclude }, {}));
    if (!merged) return [];
    const onceMerged = new Map(merged.selection.cases.map((each) => [nameOf(each), each]));
    return pull.selection.cases
      .filter(({ facts }) => !(facts.former || facts.implied || facts.inOtherPlugin || facts.fault))
      .map((each) => {
        const twin = onceMerged.get(nameOf(each));
        return { name: `seed ${seed}: ${nameOf(each)}`, pull: headArm(each), merged: twin && headArm(twin) };
      });
  } finally {
    await change.dispose();
  }
}

test('each case of a generated pull request has the skills and the digest that it has once merged', async () => {
  const arms: Awaited<ReturnType<typeof armsOf>> = [];
  for (const seed of SEEDS) arms.push(...(await armsOf(seed)));
  expect(arms.length).toBeGreaterThan(SEEDS.length);
  expect(arms.filter(({ pull, merged }) => !isDeepStrictEqual(pull, merged))).toEqual([]);
}, 1_200_000);
