// One entry of a file, with what its list and the file say of all their cases, in the keys of our own format.
import { isObject } from '../../basics/json.js';
import { namesRubrics } from '../rubric.js';
import type { Source } from '../source.js';
import { mayHold, type Unread } from '../unread-checks.js';
import { type Meaning, mappedMeaningOf, meaningOf } from './meanings.js';
import { Respelling } from './respell.js';
import { saysItStaysOut } from './trigger.js';

const FOR_ALL = /^(?:common|global|shared|universal|default|general)_/;
const SHARED_CHECKS = /^(?:assertions|failures|must_.*)$/;
const SHARED_SET_UP: unknown[] = ['files', 'workspace', 'setup'];
const PREAMBLE = /^(?:preamble|prompt_(?:prefix|preamble)|(?:common|global|shared)_context)$/;
const OPENINGS = ['prompt', 'question', 'query', 'task', 'input'];

/** A key beside a list of cases that gives each of them checks or set-up. */
export interface SharedKey {
  source: Source;
  meaning?: Meaning;
}

/** What a list says of each of its cases. */
export interface Inherited {
  keys: SharedKey[];
  fires?: boolean;
}

export interface RespeltCase {
  source: Source;
  /** More checks, as a list in our own keys. */
  checks: Source;
  /** What the agent is told before the prompt. */
  context: string[];
  unread: Unread[];
  /** The files that checks were read from. */
  sources: string[];
}

/** Of these keys beside a list of cases, those that concern each case. */
export function sharedKeys(holder: Source, keys: string[]): SharedKey[] {
  const mapping = holder.context.settings.keys;
  return keys.flatMap((key): SharedKey[] => {
    const source = holder.at(key);
    const mapped = mappedMeaningOf(key, mapping);
    const meaning = mapped ?? meaningOf(key.replace(FOR_ALL, ''), mapping);
    if (!mapped && namesRubrics(source)) return [{ source, meaning: 'assertions' }];
    if (!mapped && PREAMBLE.test(key) && typeof source.value === 'string') return [{ source, meaning: 'context' }];
    if (meaning === 'note' || meaning === 'skill' || meaning === 'evals') return [];
    // Prose or an object here mostly says how results are scored, or what the skill needs installed.
    const isChecks = SHARED_CHECKS.test(meaning ?? '') && Array.isArray(source.value) && key !== 'requirements';
    if (mapped || isChecks || SHARED_SET_UP.includes(meaning)) return [{ source, meaning }];
    return /assert|checks|criteria|rubric|fixture|setup/i.test(key) && mayHold(source) ? [{ source }] : [];
  });
}

/** Routing shows which skill fires first, so one that is expected rules out the others. */
function settleRouting(respelling: Respelling, fires?: boolean): void {
  const { own, otherSkills, unread, routing, impliedTrigger, isNegative } = respelling;
  const isStated = (): boolean => (own.should_trigger ?? own.expected_skill) !== undefined;
  if (fires !== undefined) own.should_trigger ??= fires;
  // Some files give every case the skill under test, whichever way it should go.
  if (isNegative && own.expected_skill && routing.own.includes(own.expected_skill)) own.should_trigger ??= false;
  if (!isStated()) own.should_trigger = impliedTrigger ?? (saysItStaysOut(own.expected_output) ? false : undefined);
  for (const source of otherSkills) {
    const isOwn = [source.value].flat().some((name) => routing.own.includes(name));
    if (isOwn && !own.expected_skill) own.should_trigger ??= false;
    if (!isStated()) unread.push({ source, holds: 'checks' });
  }
  if (own.should_trigger === undefined) delete own.should_trigger;
}

function isRoutingOnly({ own, checks }: Respelling): boolean {
  const hasChecks =
    checks.length > 0 ||
    Object.keys(own).some((key) => /^(?:assertions|expected_output)$/.test(meaningOf(key, {}) ?? ''));
  return own.should_trigger === false || (!hasChecks && ('should_trigger' in own || 'expected_skill' in own));
}

function takeShared(respelling: Respelling, keys: SharedKey[]): void {
  const { own } = respelling;
  const takesChecks = !isRoutingOnly(respelling);
  for (const { source, meaning } of keys) {
    if (meaning === 'workspace' && 'workspace' in own) continue;
    if (!takesChecks && !SHARED_SET_UP.includes(meaning)) continue;
    if (meaning) respelling.take(source, meaning);
    else respelling.unread.push({ source, holds: mayHold(source) ?? 'checks' });
  }
}

/** `known` has the keys that the case's schema reads, and `folders` says where relative paths may start. */
export function respellCase(entry: Source, inherited: Inherited, known: object, folders: string[]): RespeltCase {
  const isPrompt = typeof entry.value === 'string' && inherited.fires !== undefined;
  const source = isPrompt ? entry.withValue({ prompt: entry.value }) : entry;
  const respelling = new Respelling(source, known, folders);
  const { own, checks, context, unread, followUps, sources } = respelling;
  respelling.takeAll(source);
  settleRouting(respelling, inherited.fires);
  takeShared(respelling, inherited.keys);
  if (!isRoutingOnly(respelling))
    unread.push(...respelling.prose.map((each): Unread => ({ source: each, holds: 'set-up' })));
  const opening = OPENINGS.find((key) => own[key]);
  if (opening && followUps.length > 0) {
    own.turns = [[...context.splice(0), own[opening]].join('\n\n'), ...followUps];
    delete own[opening];
  }
  const value = isObject(source.value) ? { ...own } : source.value;
  return { source: source.withValue(value), checks: source.withValue(checks), context, unread, sources };
}
