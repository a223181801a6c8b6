// Puts a hand-written case into the keys of our own format, and names what it could not place.

import { posix } from 'node:path';
import { stringify } from 'yaml';
import { isObject } from '../../basics/json.js';
import { isUnder } from '../../basics/paths.js';
import { readTextIfAble } from '../../files/read-text.js';
import { commandsIn } from '../preparation.js';
import { namesRubrics, rubricsNamedBy } from '../rubric.js';
import { fixtureAt } from '../seeds.js';
import type { Source } from '../source.js';
import { isEmpty, isSlipFor, mayBeContext, mayHold, type Unread } from '../unread-checks.js';
import { checksUnder, isKeyOfCheck, respellCheck } from './checks.js';
import { inSnakeCase, type Meaning, mappedMeaningOf, meaningOf } from './meanings.js';
import { folderNameOf } from './skill-name.js';
import { type RoutingContext, routingIn, TRIGGER_LIST } from './trigger.js';
import { respellTurn } from './turns.js';

/** Reads one key's value into the case. False means that the value is not of a kind that the meaning takes. */
type Reader = (respelling: Respelling, source: Source, meaning: Meaning) => boolean;

const TEXT_FILE = /^[\w.-]+\/[\w./-]+\.(?:md|txt)$/;
const keyOf = (source: Source): string => String(source.pointer.at(-1));
const isText = (value: unknown): value is string => typeof value === 'string';
const isTextList = (value: unknown): boolean => [value].flat().every(isText);

/** One case while its keys are read. */
export class Respelling {
  /** In our own keys, with the keys that nothing claims left in for their warnings. */
  readonly own: Record<string, unknown> = Object.create(null);
  /** Checks beside those of `own`. */
  readonly checks: unknown[] = [];
  /** What is said to the agent before the prompt. */
  readonly context: string[] = [];
  readonly followUps: string[] = [];
  readonly otherSkills: Source[] = [];
  readonly unread: Unread[] = [];
  /** Prose under unknown keys, which the agent may be meant to know. */
  readonly prose: Source[] = [];
  /** The files that checks were read from. */
  readonly sources: string[] = [];
  /** What a category implies, where no key says it outright. */
  impliedTrigger?: boolean;
  /** A category says in so many words that the skill stays out. */
  isNegative = false;
  readonly routing: RoutingContext;

  /** `known` has the keys that the case's schema reads, and `folders` says where relative paths may start. */
  constructor(
    { context, document }: Source,
    private readonly known: object,
    readonly folders: string[],
  ) {
    const own = context.skill ? [context.skill.name, context.skill.frontmatter.name] : [];
    this.routing = {
      skills: context.byName,
      folderNameOf: (name) => folderNameOf(context, name),
      own,
      isTriggerList: TRIGGER_LIST.test(document.path),
    };
  }

  /** Reads each key of an object. In one that holds expectations, a key with no other meaning is one more of them. */
  takeAll(source: Source, holdsExpectations = false): boolean {
    if (!isObject(source.value)) return false;
    const isKnown = (key: string): number => Number(Object.hasOwn(this.known, key));
    const keys = Object.keys(source.value).sort((a, b) => isKnown(b) - isKnown(a));
    for (const key of keys) {
      const meaning = holdsExpectations ? meaningAmongExpectations(source.at(key)) : undefined;
      this.take(source.at(key), meaning);
    }
    return true;
  }

  take(source: Source, given?: Meaning): void {
    const [key, { value }, mapping] = [keyOf(source), source, source.context.settings.keys];
    const mapped = mappedMeaningOf(key, mapping) ?? given;
    if (mapped !== 'note' && !key.startsWith('_') && namesRubrics(source)) {
      this.takeRubrics(source);
      return;
    }
    const isKnown = !mapped && Object.hasOwn(this.known, key) && !(key in this.own);
    if (isKnown && takeOwn(this, source)) return;
    const usual = mapped ?? meaningOf(key, mapping) ?? meaningByShape(source);
    const isSlip =
      !mapped && !isKnown && (!usual || (usual === 'described' && key.includes('_'))) && isSlipFor(key, this.known);
    const meaning = isSlip ? undefined : usual;
    const isRouting = meaning === 'expected_skill' || (meaning === 'expected' && this.routing.isTriggerList);
    if (meaning === 'note' || (meaning && !isRouting && isEmpty(value))) return;
    if (meaning && (READERS[meaning] ?? readChecks)(this, source, meaning)) return;
    const holds = mayHold(source, meaning);
    if (holds) this.unread.push({ source, holds });
    else this.own[key] ??= value;
    if (!holds && !meaning && !isSlip && !isKnown && mayBeContext(source)) this.prose.push(source);
  }

  private takeRubrics(source: Source): void {
    const rubrics = rubricsNamedBy(source, this.folders);
    if (!rubrics) this.unread.push({ source, holds: 'checks' });
    this.checks.push(...(rubrics ?? []).map(({ check }) => check));
    this.sources.push(...(rubrics ?? []).map(({ path }) => path));
  }

  /** Sets a key that has one value. */
  set(key: string, value: unknown): boolean {
    if (key in this.own && this.own[key] !== null) return this.own[key] === value;
    this.own[key] = value;
    return true;
  }

  add(key: string, items: unknown[]): boolean {
    this.own[key] = [this.own[key] ?? [], items].flat();
    return true;
  }

  /** A value's text, or that of the file that it names. */
  textOf(source: Source): string | undefined {
    const { value, context, document } = source;
    if (!isText(value)) return undefined;
    const isPath = /_(?:file|path)$/.test(keyOf(source));
    const file = isPath || TEXT_FILE.test(value) ? fixtureAt(source, value, this.folders) : undefined;
    const isMeant = file?.isFile && (isPath || isUnder(file.from, posix.dirname(document.path)));
    return isMeant ? readTextIfAble(context.root, file.from) : isPath ? undefined : value;
  }
}

/** Sentences under a key that speaks of checks go to the judge with that key. Steps to carry out are no such thing. */
function meaningByShape(source: Source): Meaning | undefined {
  const [name, { value }] = [inSnakeCase(keyOf(source)), source];
  const isSentence = (item: unknown): boolean => isText(item) && /^\p{Lu}\S* \S+ \S/u.test(item);
  const isSentences = Array.isArray(value) && value.every(isSentence);
  if (name === 'judge' && (isSentences || isSentence(value))) return 'assertions';
  const isOfChecks =
    /(?:^|_)(?:check|assert|criteri|expect|(?:must|should)(?:_|$))/.test(name) &&
    !/step|command|script|manual|human|skip|disabled|optional/.test(name);
  return isSentences && isOfChecks ? 'described' : undefined;
}

/** Under `expected`, `files` are what the agent makes and `message` is what it says. */
function meaningAmongExpectations(source: Source): Meaning {
  const key = keyOf(source);
  const meaning = meaningOf(key, {});
  if (meaning === 'files') return 'files_exist';
  if (meaning === 'skill') return 'expected_skill';
  if (meaning === 'note' && /^(?:_|notes?$|comments?$|reason$|rationale$|why$)/.test(key)) return 'note';
  const isOfChecks = meaning && !READERS[meaning] && meaning !== 'note';
  return meaning && (isOfChecks || /^(?:should_|expected_|assertions|other_skills)/.test(meaning))
    ? meaning
    : 'described';
}

/** Keeps a key of our own format as it is, unless another tool's kind of value stands under it. */
function takeOwn(respelling: Respelling, source: Source): boolean {
  const [key, { value }] = [keyOf(source), source];
  const meaning = meaningOf(key, {});
  if (key === 'turns' && Array.isArray(value)) {
    const turns = value.map((turn) =>
      isObject(turn) && 'user' in turn && Object.keys(turn).every((each) => /^(?:user|expect)$/.test(each))
        ? turn
        : (respellTurn(turn) ?? turn),
    );
    return respelling.set(key, turns);
  }
  if (value !== null) {
    if (meaning === 'prompt' && (isObject(value) || (key === 'input' && hasOpening(respelling)))) return false;
    if (meaning === 'prompt' && isText(value)) return respelling.set(key, respelling.textOf(source));
    if (meaning === 'assertions' && isSection(value)) return false;
    if (meaning === 'assertions' && Array.isArray(value)) return respelling.set(key, value.flatMap(respellCheck));
    if (meaning === 'should_trigger' || meaning === 'expected_skill') {
      const routing = routingIn(meaning, value, respelling.routing);
      if (routing) return Boolean(Object.assign(respelling.own, routing));
    }
    if (meaning === 'setup' || meaning === 'files' || (meaning === 'workspace' && !isText(value))) return false;
    if (key === 'tags' && isObject(value)) return false;
    if (meaning === 'timeout' && isText(value) && /[a-z]$/.test(value)) return false;
  }
  return respelling.set(key, value);
}

function hasOpening({ own }: Respelling): boolean {
  return ['prompt', 'question', 'query', 'task'].some((key) => own[key]);
}

/** An object of several kinds of check, as against one check. */
function isSection(value: unknown): boolean {
  if (!isObject(value)) return false;
  const keys = Object.keys(value);
  return keys.length > 0 && !keys.some((key) => isKeyOfCheck(key) && !Array.isArray(value[key]));
}

const readChecks: Reader = (respelling, source, meaning) => {
  // `should_ask_first: true` says something to test, and `expected: true` does not.
  if (
    typeof source.value === 'boolean' &&
    (meaning !== 'described' || /^(?:required?|must|should)$/.test(keyOf(source)))
  )
    return false;
  respelling.checks.push(...checksUnder(keyOf(source), source.value, meaning));
  return true;
};

const readRouting: Reader = (respelling, source, meaning) => {
  const routing = routingIn(meaning, source.value, respelling.routing);
  return routing !== undefined && Object.entries(routing).every(([key, value]) => respelling.set(key, value));
};

/** Routing shows only the first skill to fire, so several are checked in a behavior trial that has them all. */
const readExpectedSkills: Reader = (respelling, source, meaning) => {
  if (readRouting(respelling, source, meaning)) return true;
  if (typeof source.value === 'boolean') return readRouting(respelling, source, 'should_trigger');
  const { skills, isTriggerList } = respelling.routing;
  const names = [source.value].flat();
  if (isTriggerList || names.length < 2 || !names.every((name) => isText(name) && skills.has(name))) return false;
  respelling.checks.push(...names.map((name) => ({ skill_fired: name })));
  return respelling.add('siblings', names);
};

/** Beside a flag that says whether the skill fires, a route that is no skill's name is one inside the skill. */
function mayNameSkill({ own, routing }: Respelling, source: Source): boolean {
  return /rout/i.test(keyOf(source)) && (own.should_trigger !== true || routing.skills.has(String(source.value)));
}

const readFlag: Reader = (respelling, source, meaning) => {
  const isBare = /^(?:negative|positive)s?$/.test(keyOf(source));
  const isNegative = meaning === 'should_not_trigger';
  if (!Array.isArray(source.value))
    return (!isBare || respelling.routing.isTriggerList) && readRouting(respelling, source, meaning);
  // In a case, a list under `negative` is of checks, and one under `should_not_trigger` is of skills.
  if (isBare) return readChecks(respelling, source, isNegative ? 'must_not' : 'assertions');
  return isNegative ? readOtherSkills(respelling, source, meaning) : readRouting(respelling, source, meaning);
};

const readOtherSkills: Reader = (respelling, source) => {
  respelling.otherSkills.push(source);
  return true;
};

const readContext: Reader = (respelling, source) => {
  const { value } = source;
  respelling.context.push((respelling.textOf(source) ?? stringify(value, { lineWidth: 0 })).trim());
  return true;
};

const readExpectedOutput: Reader = (respelling, source) => {
  const text = respelling.textOf(source);
  return (text !== undefined && respelling.set('expected_output', text)) || readChecks(respelling, source, 'described');
};

const readFiles: Reader = (respelling, { value }) => {
  if (isObject(value) && !('path' in value)) {
    const files = Object.entries(value).map(([path, content]) => ({ path, content }));
    return files.every(({ content }) => isText(content)) && respelling.add('files', files);
  }
  const withPath = (file: unknown): unknown => {
    if (!isObject(file) || 'path' in file) return file;
    const { name, filename, ...rest } = file;
    return { ...rest, path: filename ?? name };
  };
  return respelling.add('files', [value].flat().map(withPath));
};

const readWorkspace: Reader = (respelling, source, meaning) => {
  const { value } = source;
  if (isObject(value) && 'files' in value) return respelling.takeAll(source);
  if (Array.isArray(value)) return readFiles(respelling, source, meaning);
  // A folder that a script is first to fill is not the fixture itself.
  const isBuilt = isObject(value) && Object.keys(value).some((key) => /script|command|invocation|generat/.test(key));
  const path = isObject(value) && !isBuilt ? (value.path ?? value.dir) : value;
  if (!isText(path)) return false;
  // `scaffold: api` may be short for `scaffolds/api`.
  const place = [path, `${keyOf(source)}s/${path}`].find((each) => fixtureAt(source, each, respelling.folders));
  if (place === undefined) return !/\s/.test(path) && respelling.set('workspace', path);
  const isFile = fixtureAt(source, place, respelling.folders)?.isFile;
  return isFile ? respelling.add('files', [place]) : respelling.set('workspace', place);
};

/** Skills to install, each by its name or its folder. */
const readInstalled: Reader = (respelling, { value }) => {
  const { skills, own } = respelling.routing;
  const nameOf = (item: unknown): string =>
    posix.basename(String(isObject(item) ? (item.path ?? item.source ?? item.name) : item));
  const names = [value].flat().map(nameOf);
  const others = names.filter((name) => !own.includes(name));
  return others.every((name) => skills.has(name)) && (others.length === 0 || respelling.add('siblings', others));
};

const READERS: Partial<Record<Meaning, Reader>> = {
  prompt(respelling, source, meaning) {
    if (isObject(source.value) && !hasOpening(respelling)) return respelling.takeAll(source);
    if (hasOpening(respelling) || respelling.own.input || respelling.own.turns) {
      const isSame = Object.values(respelling.own).includes(source.value);
      return isSame || (/input/i.test(keyOf(source)) && readContext(respelling, source, meaning));
    }
    const text = respelling.textOf(source);
    return text !== undefined && respelling.set('prompt', text);
  },
  context: readContext,
  should_trigger: readFlag,
  should_not_trigger: readFlag,
  expected_skill: readExpectedSkills,
  other_skills: readOtherSkills,
  category(respelling, { value }, meaning) {
    respelling.impliedTrigger ??= routingIn(meaning, value, respelling.routing)?.should_trigger;
    const plain = routingIn(meaning, value, { ...respelling.routing, isTriggerList: false });
    respelling.isNegative ||= plain?.should_trigger === false;
    return true;
  },
  // The reader of the list has taken the first for the one under test.
  skill(respelling, { value }) {
    const names = [value].flat().filter((name) => isText(name) && respelling.routing.skills.has(name));
    const others = names.filter((name) => !respelling.routing.own.includes(name));
    return names.length < 2 || respelling.add('siblings', others);
  },
  id({ own }, { value }) {
    own.id ??= value;
    return true;
  },
  timeout(respelling, { value }) {
    const [, amount, unit] = /^([\d.]+) *(?:(m)(?:in\w*)?|s(?:ec\w*)?)?$/.exec(String(value)) ?? [];
    return respelling.set('timeout', amount ? Number(amount) * (unit ? 60 : 1) : value);
  },
  timeout_ms: (respelling, { value }) => respelling.set('timeout', Number(value) / 1000),
  assertions: (respelling, source, meaning) =>
    isSection(source.value) ? respelling.takeAll(source, true) : readChecks(respelling, source, meaning),
  expected_output: readExpectedOutput,
  expected: (respelling, source, meaning) =>
    respelling.takeAll(source, true) ||
    readRouting(respelling, source, meaning) ||
    (isText(source.value) && /\s|\./.test(source.value)
      ? readExpectedOutput(respelling, source, meaning)
      : readChecks(respelling, source, 'assertions')),
  described: (respelling, source, meaning) =>
    (mayNameSkill(respelling, source) && readRouting(respelling, source, meaning)) ||
    readChecks(respelling, source, meaning),
  section: (respelling, source, meaning) =>
    respelling.takeAll(source) ||
    (keyOf(source) === 'inputs' && isTextList(source.value) && readFiles(respelling, source, meaning)),
  files: readFiles,
  workspace: readWorkspace,
  setup(respelling, source) {
    const commands = commandsIn(source.value);
    if (commands || !isObject(source.value)) return commands !== undefined && respelling.add('setup', commands);
    for (const key of Object.keys(source.value)) {
      const meaning = /^(?:commands?|run|script)$/.test(key) ? 'setup' : meaningOf(key, source.context.settings.keys);
      const isRead = meaning && ['setup', 'files', 'workspace', 'context', 'note'].includes(meaning);
      if (isRead) respelling.take(source.at(key), meaning);
      else if (!(meaning === 'skill' && readInstalled(respelling, source.at(key), meaning)))
        respelling.unread.push({ source: source.at(key), holds: 'set-up' });
    }
    return true;
  },
  messages(respelling, { value }) {
    const turns = [value].flat().map(respellTurn);
    if (turns.includes(undefined) || hasOpening(respelling)) return false;
    if (!turns.every(isText)) return respelling.set('turns', turns);
    respelling.followUps.push(...turns.slice(1));
    return respelling.set('prompt', turns[0]);
  },
  follow_ups(respelling, { value }) {
    const turns = [value].flat().map(respellTurn);
    if (turns.every(isText)) respelling.followUps.push(...turns);
    return turns.every(isText);
  },
  evals: () => false,
};
