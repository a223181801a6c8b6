import { isObject } from '../../basics/json.js';
import { readAssertions, readCheckLists } from '../assertions.js';
import type { Case, Seed, Trigger } from '../case.js';
import { idOf } from '../case-id.js';
import { type Preparation, readPreparation } from '../preparation.js';
import { readStaging } from '../seeds.js';
import type { Source } from '../source.js';
import { type Inherited, respellCase } from '../spelling/case.js';
import { linesToPaste, meaningOf } from '../spelling/meanings.js';
import { choicesFor, skillMeantBy } from '../spelling/skill-name.js';
import { isSlipFor, reportUnread, unreadChecks } from '../unread-checks.js';
import {
  ASSERTION_KEYS,
  CASE_NOTES,
  type CaseEntry,
  caseSchema,
  conversationCaseSchema,
  type FileEntry,
  ownCaseSchema,
  PROMPT_KEYS,
} from './standard-schema.js';
import { type ConversationCase, readConversation } from './turns.js';

/** What the cases of one file have in common. */
export interface Shared {
  file: Source;
  defaults: FileEntry;
  preparation: Preparation;
  /** Where relative paths may start. */
  folders: string[];
  /** What is staged under a case's own `workspace`. */
  overlaysOf(id: string): Seed[];
}

/** Reads one case of the standard or of a relative. */
export function readStandardCase(written: Source, shared: Shared, inherited: Inherited): Case[] {
  const respelt = respellCase(written, inherited, schemaFor(written).shape, shared.folders);
  const { source } = respelt;
  const entry = source.read(schemaFor(source), CASE_NOTES);
  const opening = entry && openingOf(written, entry, respelt.context);
  if (!entry || !opening) return [];
  const id = idOf(entry.id, opening.prompt);
  const workspace = (entry.workspace ? source : shared.file).at('workspace');
  const staging = readStaging(workspace, source.at('files'), shared.folders);
  const preparation = readPreparation(source, shared.preparation);
  const unread = [reportUnread(respelt.unread, conversationCaseSchema.shape), unreadChecks(source)];
  const fault = [...unread, staging.fault, preparation.fault].filter(Boolean).join(' ');
  return [
    {
      id,
      line: source.line,
      trigger: triggerOf(source, entry),
      ...expectationsOf(source, entry, respelt.checks),
      ...staging,
      overlays: [...shared.overlaysOf(id), ...staging.overlays],
      ...preparation,
      ...(fault && { fault }),
      ...(respelt.sources.length > 0 && { sources: respelt.sources }),
      ...policyOf(source, entry, shared.defaults),
      ...opening,
      raw: { ...(isObject(written.value) ? written.value : {}), ...entry },
    },
  ];
}

function schemaFor(source: Source): typeof caseSchema | typeof conversationCaseSchema {
  const has = (key: string): boolean => Boolean(source.at(key).value);
  // Other tools have a `persona` as a note beside the prompt, and a number of `turns`.
  const hasTurns = has('turns') && typeof source.at('turns').value !== 'number';
  const talks = hasTurns || (has('persona') && (has('success') || !PROMPT_KEYS.some(has)));
  return talks ? conversationCaseSchema : caseSchema;
}

/** The key of a case with no prompt that is most likely to hold it. */
function promptRemedy({ value, context }: Source): string {
  const isFree = (key: string): boolean =>
    key === 'scenario' ||
    (['category', 'context', undefined].includes(meaningOf(key, context.settings.keys)) &&
      !isSlipFor(key, caseSchema.shape));
  const [longest] = Object.entries(isObject(value) ? value : {})
    .flatMap(([key, text]) => (isFree(key) && typeof text === 'string' && /\s/.test(text) ? [{ key, text }] : []))
    .sort((a, b) => b.text.length - a.text.length);
  return longest ? `If "${longest.key}" holds it, ${linesToPaste(longest.key, 'prompt')}` : 'Add what the user asks.';
}

function openingOf(
  source: Source,
  entry: CaseEntry,
  context: string[],
): Pick<Case, 'prompt' | 'conversation' | 'trials'> | undefined {
  const asked = PROMPT_KEYS.map((key) => entry[key]).find(Boolean);
  const talk = readConversation(entry);
  if (talk && 'fault' in talk) source.error('invalid-conversation', talk.fault);
  else if (talk && asked) source.error('invalid-conversation', 'This conversation has a "prompt" too.', 'Remove one.');
  else if (talk) return withContext(talk, context);
  else if (asked)
    return { prompt: [entry.state_prefix?.trimEnd(), ...context, asked.trim()].filter(Boolean).join('\n\n') };
  else source.error('missing-key', 'This case has no "prompt".', promptRemedy(source));
  return undefined;
}

/** A simulated user is told the context. In a script it opens the first message. */
function withContext(talk: ConversationCase, context: string[]): ConversationCase {
  const { conversation } = talk;
  if (context.length === 0) return talk;
  const told = (text = ''): string => [...context, text].join('\n\n');
  if (conversation.kind === 'simulated')
    return { ...talk, conversation: { ...conversation, persona: told(conversation.persona) } };
  const turns = conversation.turns.map((turn, index) => (index === 0 ? { ...turn, user: told(turn.user) } : turn));
  return { ...talk, prompt: told(talk.prompt), conversation: { ...conversation, turns } };
}

function expectedSkill(source: Source, written: string): { skill: string; path?: string } {
  const meant = skillMeantBy(source.context, written) ?? { skill: written };
  const choices = meant.path === undefined ? choicesFor(source.context, meant.skill, source.document.path) : [];
  if (choices.length < 2) return choices[0] ? { ...meant, path: choices[0].skill.path } : meant;
  const names = choices.map(({ plugin }) => `${plugin}:${meant.skill}`);
  const message = `Several plugins have a skill called ${meant.skill}, and this case is put to ${names[0]}.`;
  source.warn('ambiguous-skill', message, `Write ${names.join(' or ')}.`);
  return meant;
}

function triggerOf(source: Source, { should_trigger: should, expected_skill: named }: CaseEntry): Trigger | undefined {
  const { skill } = source.context;
  const meant = named ? expectedSkill(source, named) : undefined;
  const isOther = meant && meant.skill !== skill?.name && named !== skill?.frontmatter.name;
  if (should === false) return { expect: skill ? 'quiet' : 'none' };
  if (isOther) return { expect: 'fire', ...meant };
  if (should || named) return { expect: 'fire' };
  return source.at('expected_skill').value === undefined ? undefined : { expect: skill ? 'quiet' : 'none' };
}

function expectationsOf(source: Source, entry: CaseEntry, others: Source): Pick<Case, 'checks' | 'reference'> {
  const checks = [
    ...ASSERTION_KEYS.flatMap((key) => (key in entry ? readAssertions(source.at(key)) : [])),
    ...readCheckLists(source, entry),
  ];
  const expected = (entry.expected_output ?? entry.ground_truth)?.trim();
  if (checks.length === 0 && expected) checks.push({ kind: 'judged', text: expected, negate: false });
  checks.push(...readAssertions(source.at('must_not'), true), ...readAssertions(others));
  const distinct = [...new Map(checks.map((check) => [JSON.stringify(check), check])).values()];
  const reference = [
    expected,
    entry.expected_script?.join('') && `Expected script: ${entry.expected_script.join(', ')}`,
    entry.expected_references?.join('') && `Expected references: ${entry.expected_references.join(', ')}`,
  ];
  return { checks: distinct, reference: reference.filter(Boolean).join('\n') || undefined };
}

/** Other tools grade cases as "high" or "low" under the same key, which must not keep them from running. */
function severityOf(source: Source): Case['severity'] {
  const { value } = source;
  if (value === undefined || value === null) return undefined;
  const { data } = ownCaseSchema.shape.severity.safeParse(typeof value === 'string' ? value.toUpperCase() : value);
  if (!data) source.warn('unknown-value', `The severity ${JSON.stringify(value)} has no effect.`, 'Use P0, P1 or P2.');
  return data;
}

/** Other harnesses count milliseconds under the same key, and nobody gives one trial three hours or more. */
function inSeconds(timeout: number | undefined, source: Source): number | undefined {
  if (timeout === undefined || timeout < 10_000) return timeout;
  const message = `The timeout ${timeout} is taken for milliseconds.`;
  source.at('timeout').warn('unknown-value', message, `Write it in seconds, as ${timeout / 1000}.`);
  return timeout / 1000;
}

function policyOf(
  source: Source,
  entry: CaseEntry,
  defaults: FileEntry,
): Pick<Case, 'tags' | 'trials' | 'rule' | 'timeoutSeconds' | 'severity' | 'purpose'> {
  const metric = entry.success_metric ?? defaults.success_metric;
  return {
    tags: [...new Set([...(defaults.tags ?? []), ...(entry.tags ?? [])])],
    trials: entry.trials ?? defaults.trials,
    rule: metric && { kind: metric },
    timeoutSeconds: inSeconds(entry.timeout ?? defaults.timeout, source),
    severity: severityOf(source.at('severity')) ?? defaults.severity,
    purpose: entry.purpose ?? defaults.purpose,
  };
}
