// Says whether a pull request should be green, by running every case of both commits on both. It uses nothing of
// src/, and nothing that the generator knows but the two checkouts.
import { posix } from 'node:path';
import { type Checkout, isBlank, isUnder, markOf, readCheckout, readSide, type Side, type Skill } from './side.js';
import {
  catalogFor,
  digest,
  fixtures,
  hookFiles,
  hookImports,
  listing,
  type Outcome,
  ownFiles,
  type Question,
  run,
  siblingsOf,
  skillFile,
  skillIn,
  surroundings,
  type Terms,
} from './trial.js';

export interface Finding {
  rule: string;
  about: string;
  /** False where the rules allow both answers. */
  isSure: boolean;
}

export interface Judgement {
  colour: 'green' | 'red' | 'open';
  findings: Finding[];
  /** Each case's outcomes, for a reader. */
  trials: string[];
}

interface Sides {
  base: Side;
  head: Side;
  terms: Terms;
}

type Answer = 'yes' | 'maybe' | 'no';

/** A question with its outcome in each world. */
interface Asked extends Question {
  onBase: Outcome;
  onHead: Outcome;
}

/** A question of the head, and what it was on the base. */
interface Pair {
  now: Asked;
  before?: Asked;
  isEdited: boolean;
  selected: Answer;
  isCapability: boolean;
}

const finding = (rule: string, about: string, isSure = true): Finding => ({ rule, about, isSure });
const label = ({ suite, written, mode, implied }: Question) =>
  `${suite.path} ${written.id} ${implied ? 'implied' : mode}`;
const excludes = ({ settings }: Checkout, path: string) => !!settings?.exclude?.some((each) => isUnder(path, each));
const twin = (side: Side, skill?: Skill) => side.skills.find(({ mark }) => mark === skill?.mark);

function readSides(baseRoot: string, headRoot: string, scratch: string): Sides {
  const [old, now] = [readCheckout(baseRoot), readCheckout(headRoot)];
  const base = readSide(old, {
    isExcluded: (path) => excludes(old, path),
    linkOf: (path) => old.settings?.link?.[path],
  });
  const evaluated = [
    ...base.suites.map(({ path }) => path),
    ...base.skills.map(({ folder }) => posix.join(folder, 'SKILL.md')),
  ];
  const head = readSide(now, {
    isExcluded: (path) => excludes(old, path) || (excludes(now, path) && !evaluated.includes(path)),
    linkOf(path, skills) {
      const suite = base.suites.find((each) => each.path === path);
      const stayed = suite && skills.some(({ folder }) => folder === suite.skill?.folder);
      const [then, since] = [old, now].map(({ settings }) => settings?.link?.[path]);
      return stayed ? then : (since ?? then);
    },
  });
  const hasShared = [old, now].some(({ settings }) => settings?.shared);
  const isShared = (path: string) => hasShared && isUnder(path, 'lib');
  return { base, head, terms: { isShared, hasProjectWorkspace: !!old.settings?.['project-workspace'], scratch } };
}

/** What the base evaluated, and the head has but does not. */
function* unaccounted({ base, head }: Sides): Generator<Finding> {
  const whereNow = (mark: string) => [...head.files].find(([, file]) => markOf(file) === mark)?.[0];
  for (const skill of base.skills) {
    const [now, path] = [twin(head, skill), whereNow(skill.mark)];
    if (!now && path) yield finding('a skill dropped out', path, !excludes(head, path));
    const hasRemains = [...ownFiles(base, skill).keys()].some((own) => head.files.has(posix.join(skill.folder, own)));
    if (!now && !path && hasRemains) yield finding('a skill lost only its SKILL.md', skill.folder, false);
    const isOnTop = ({ folder }: Skill) => /^skills\/[^/]+$/.test(folder);
    const leftKit = now && skill.catalog === 'kit' && (now.catalog !== 'kit' || (isOnTop(skill) && !isOnTop(now)));
    const isLeftOut = now && ((skill.catalog && !now.catalog) || leftKit);
    if (isLeftOut && !String(head.files.get('.claude-plugin/plugin.json')?.bytes ?? '"skills"').includes('"skills"')) {
      const isRouted = head.suites.some(
        (suite) => suite.skill === now && suite.cases.some((each) => 'should_trigger' in each),
      );
      yield finding("a skill left its plugin's folder", now.folder, isRouted);
    }
  }
  for (const { mark, path: before, skill } of base.suites) {
    const path = whereNow(mark);
    if (!path || head.suites.some((suite) => suite.mark === mark)) continue;
    // The change's own `exclude` does not count for a file that the base evaluated and that still loads.
    if (excludes(head, path) && !(path === before && head.misspelt.includes(path))) continue;
    // With its cases and its name both gone, nothing of it is left in the tree.
    const isInPlace = posix.basename(path) === posix.basename(before) && (path === before || twin(head, skill));
    if (isBlank(head.files.get(path)) && !isInPlace) continue;
    yield finding(head.unreadable.includes(path) ? 'a suite is unreadable' : 'a suite dropped out', path);
  }
  for (const path of head.unreadable.filter((each) => !excludes(head, each))) {
    yield finding('a suite is unreadable', path, !base.files.has(path));
  }
  for (const fault of head.manifestFaults) {
    if (!base.manifestFaults.includes(fault)) yield finding('a manifest is broken', fault);
  }
}

async function askAll(side: Side, { base, head, terms }: Sides) {
  const asked: Asked[] = [];
  for (const suite of side.suites) {
    for (const written of suite.cases) {
      for (const mode of written.assertions ? (['routing', 'behavior'] as const) : (['routing'] as const)) {
        const question = { side, suite, written, mode, implied: mode === 'routing' && !('should_trigger' in written) };
        const each = {
          ...question,
          onBase: await run(question, base, terms),
          onHead: await run(question, head, terms),
        };
        if ((side === base ? each.onBase : each.onHead) !== 'absent') asked.push(each);
      }
    }
  }
  return asked;
}

function wording(question: Question, { base, terms }: Sides) {
  const { prompt, should_trigger, assertions } = question.written;
  const asked = [prompt, should_trigger, digest(fixtures(question, base, terms))];
  return JSON.stringify(question.mode === 'routing' ? asked : [asked, assertions, digest(hookFiles(question))]);
}

/** Whether the two worlds differ for a question. `maybe` is a difference that the agent cannot see. */
function worldsDiffer(question: Question, { base, head, terms }: Sides): Answer {
  const differs = (view: (world: Side) => unknown) => JSON.stringify(view(base)) !== JSON.stringify(view(head));
  const filesWhere = (test: (path: string) => boolean) => (world: Side) =>
    digest([...world.files].filter(([path]) => test(path)));
  const isSubjectNew = differs(({ settings }) => [settings?.model, settings?.effort]);
  const isSharedNew = differs(filesWhere(terms.isShared)) || differs(({ settings }) => settings?.shared);
  if (question.mode === 'routing') {
    if (differs((world) => listing(world, question))) return 'yes';
    if (isSubjectNew || differs((world) => digest(fixtures(question, world, terms)))) return 'yes';
    const headers = (world: Side) =>
      catalogFor(world, question).map((skill) => [skill, String(skillFile(world, skill)?.bytes).split('\n---')[0]]);
    return isSharedNew || differs(headers) ? 'maybe' : 'no';
  }
  const seen = (world: Side) => {
    const skill = skillIn(world, question);
    const others = [...fixtures(question, world, terms), ...hookImports(question, world)];
    const project = terms.hasProjectWorkspace && filesWhere((path) => isUnder(path, 'app'))(world);
    return [skill?.name, skill && digest(surroundings(world, skill, terms)), digest(others), project];
  };
  if (isSubjectNew || differs(seen)) return 'yes';
  const header = (world: Side) => [
    skillIn(world, question)?.folder,
    question.suite.skill?.folder === '.' && [...world.files.keys()],
  ];
  // An edit to a sibling may select a case only if the case's skill speaks of that sibling.
  const plugin = (world: Side) => {
    const skill = skillIn(world, question);
    if (!skill) return [];
    const named = siblingsOf(world, skill).filter(({ name }) => skillFile(world, skill)?.bytes.includes(name));
    return [skill.catalog, named.map((each) => [each.name, digest(surroundings(world, each, terms))])];
  };
  return isSharedNew || terms.hasProjectWorkspace || differs(header) || differs(plugin) ? 'maybe' : 'no';
}

function pairUp(now: Asked, earlier: Asked[], sides: Sides): Pair {
  const kin = earlier.filter(({ suite }) => suite.skill?.mark === now.suite.skill?.mark);
  const same = kin.filter(({ written }) => written.prompt === now.written.prompt || written.id === now.written.id);
  const before = same.find(({ mode }) => mode === now.mode);
  const isEdited = !before || wording(before, sides) !== wording(now, sides);
  const isTouched =
    before && (JSON.stringify(before.written) !== JSON.stringify(now.written) || before.suite.path !== now.suite.path);
  const differ = worldsDiffer(now, sides);
  const selected = isEdited && !now.implied ? 'yes' : differ === 'no' && isTouched ? 'maybe' : differ;
  return { now, before, isEdited, selected, isCapability: (same[0] ?? now).written.purpose === 'capability' };
}

function* faultsOfCase(
  { now, before, isEdited, selected, isCapability }: Pair,
  { base, head }: Sides,
): Generator<Finding> {
  if (isCapability || now.onHead === 'passed' || now.onHead === 'ungraded') return;
  const about = label(now);
  const isStrict = base.settings?.gate === 'strict';
  if (now.implied) {
    // One that the change adds or rewords has no base of its own.
    if (now.onBase === 'passed' && !isStrict)
      yield finding('an implied case regressed', about, !isEdited || before !== undefined);
    return;
  }
  if (now.onBase === 'passed') yield finding('a case regressed', about);
  else if (now.onHead === 'errored') yield finding('a case cannot be staged', about);
  // Only what the base itself did with its own case excuses a failure.
  else if (before?.onBase !== 'failed') yield finding('a new or edited case fails', about);
  else if (before) {
    const hasMoved = skillIn(base, now)?.catalog !== skillIn(head, now)?.catalog && now.mode === 'routing';
    const isDisguised = before.written.prompt !== now.written.prompt && before.suite.path !== now.suite.path;
    if (before.implied || hasMoved || isDisguised) yield finding('a failing case may count as new', about, false);
    if (selected === 'no') return;
    if (isStrict) yield finding('a case fails under the strict gate', about, selected === 'yes');
    if (before.written.severity === 'P0' && now.written.severity === 'P0') {
      yield finding('a P0 case fails', about, selected === 'yes' && now.written.purpose !== 'capability');
    }
  }
}

/** Removed and edited cases, as the base has them. */
function* faultsOfOldCases(earlier: Asked[], pairs: Pair[], { base }: Sides): Generator<Finding> {
  for (const old of earlier) {
    const { severity, purpose } = old.written;
    if (old.implied && base.settings?.gate === 'strict') continue;
    if (purpose === 'capability' || pairs.some(({ before, isEdited }) => before === old && !isEdited)) continue;
    if (old.onBase !== 'passed' || !['failed', 'errored'].includes(old.onHead)) continue;
    if (severity === 'P0') yield finding('a removed or edited P0 case regressed', label(old));
    else if (base.settings?.['protect-cases'])
      yield finding('a removed or edited protected case regressed', label(old));
  }
}

function* lackOfEvidence(pairs: Pair[], { base, head, terms }: Sides): Generator<Finding> {
  for (const skill of head.skills) {
    const old = twin(base, skill);
    const isChanged = !old || digest(ownFiles(base, old)) !== digest(ownFiles(head, skill));
    const own = pairs.filter(
      ({ now, selected, isCapability }) => now.suite.skill === skill && selected !== 'no' && !isCapability,
    );
    const sides = { base, head, terms };
    if (!isChanged && own.every(({ now }) => worldsDiffer(now, sides) === 'no')) continue;
    const passed = own.filter(({ now }) => now.onBase === 'passed' || now.onHead === 'passed');
    const others = own.filter((pair) => !passed.includes(pair) && !pair.now.implied);
    const counts = ({ now, selected }: Pair) => selected === 'yes' && !now.implied;
    if (others.length === 0 || passed.some(counts)) continue;
    yield finding(
      'nothing passed for a changed skill',
      skill.folder,
      isChanged && passed.length === 0 && others.some(counts),
    );
  }
}

/**
 * A run in which no skill fires where one is expected is inconclusive. It is left open, since the rules also say that
 * an implied case blocks only as a regression, and that a case which already fails does not block.
 */
function* lackOfFiring(pairs: Pair[], sides: Sides): Generator<Finding> {
  const expecting = pairs.filter(({ now }) => now.mode === 'routing' && now.written.should_trigger !== false);
  const hasFired = ({ now, selected }: Pair) => selected === 'yes' && [now.onBase, now.onHead].includes('passed');
  if (expecting.some(hasFired)) return;
  const runsBehavior = pairs.some(({ now, selected }) => now.mode === 'behavior' && selected === 'yes');
  const silent = expecting.find(
    ({ now, isCapability }) =>
      !isCapability && now.onHead === 'failed' && !(now.implied && runsBehavior) && worldsDiffer(now, sides) !== 'no',
  );
  if (silent) yield finding('no skill fired where one is expected', label(silent.now), false);
}

export async function judge(baseRoot: string, headRoot: string, scratch: string): Promise<Judgement> {
  const sides = readSides(baseRoot, headRoot, scratch);
  const { base, head } = sides;
  if (!head.settings)
    return { colour: 'red', findings: [finding('the settings are unreadable', 'skill-evals.yaml')], trials: [] };
  const earlier = await askAll(base, sides);
  const pairs = (await askAll(head, sides)).map((now) => pairUp(now, earlier, sides));
  const ofCases = [
    ...pairs.flatMap((pair) => [...faultsOfCase(pair, sides)]),
    ...faultsOfOldCases(earlier, pairs, sides),
    ...lackOfEvidence(pairs, sides),
    ...lackOfFiring(pairs, sides),
  ];
  // A skill that is taken out of a manifest counts as deleted, yet its behavior cases can still be run.
  const unlisted = head.skills.filter((skill) => !skill.catalog && twin(base, skill)?.catalog);
  const suitesOfUnlisted = [...base.suites, ...head.suites].filter(({ skill }) => unlisted.includes(twin(head, skill)));
  const places = [...unlisted.map(({ folder }) => folder), ...suitesOfUnlisted.map(({ path }) => path)];
  for (const each of ofCases) each.isSure &&= !places.includes(each.about.split(' ')[0]);

  const findings = [...unaccounted(sides)];
  // With the gate off no case blocks, and the rules do not say whether anything else does.
  if (base.settings?.gate === 'off') for (const each of findings) each.isSure = false;
  else findings.push(...ofCases);
  const trials = [
    ...earlier.map((each) => `base's ${label(each)}: ${each.onBase}, then ${each.onHead}`),
    ...pairs.map(
      ({ now, selected }) => `head's ${label(now)}: ${now.onBase}, then ${now.onHead}; selected: ${selected}`,
    ),
  ];
  const colour = findings.some(({ isSure }) => isSure) ? 'red' : findings.length > 0 ? 'open' : 'green';
  return { colour, findings, trials };
}
