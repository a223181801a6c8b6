import { readAssertions, readCheckLists } from '../assertions.js';
import type { Case, Seed, Trigger } from '../case.js';
import { idOf } from '../case-id.js';
import { type Preparation, readPreparation } from '../preparation.js';
import { readStaging } from '../seeds.js';
import type { Source } from '../source.js';
import { unreadChecks } from '../unread-checks.js';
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
import { readConversation } from './turns.js';

/** A category that says what `should_trigger: false` does. A bare "negative" is as often a case about bad input. */
const STAYS_OUT = /^(?:non?|(?:should[-_ ]?)?not|negative|anti)[-_ ]?(?:trigger|activat|invo[ck])\w*$/i;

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
export function readStandardCase(source: Source, shared: Shared): Case[] {
  const has = (key: string): boolean => Boolean(source.at(key).value);
  // Other tools have a `persona` as a note beside the prompt.
  const talks = has('turns') || (has('persona') && (has('success') || !PROMPT_KEYS.some(has)));
  const entry = source.read(talks ? conversationCaseSchema : caseSchema, CASE_NOTES);
  const opening = entry && openingOf(source, entry);
  if (!entry || !opening) return [];
  const id = idOf(entry.id, opening.prompt);
  const workspace = (entry.workspace ? source : shared.file).at('workspace');
  const staging = readStaging(workspace, source.at('files'), shared.folders);
  const [trigger, expectations] = [triggerOf(source, entry), expectationsOf(source, entry)];
  const couldPass = trigger || opening.conversation || expectations.checks.length > 0;
  const unread = couldPass ? unreadChecks(source, conversationCaseSchema.shape) : undefined;
  return [
    {
      id,
      line: source.line,
      trigger,
      ...expectations,
      ...(unread && { fault: unread }),
      ...staging,
      overlays: [...shared.overlaysOf(id), ...staging.overlays],
      ...readPreparation(source, shared.preparation),
      ...policyOf(source, entry, shared.defaults),
      ...opening,
      raw: { ...(source.value as object), ...entry },
    },
  ];
}

function openingOf(source: Source, entry: CaseEntry): Pick<Case, 'prompt' | 'conversation' | 'trials'> | undefined {
  const asked = PROMPT_KEYS.map((key) => entry[key]).find(Boolean);
  const talk = readConversation(entry);
  if (talk && 'fault' in talk) source.error('invalid-conversation', talk.fault);
  else if (talk && asked) source.error('invalid-conversation', 'This conversation has a "prompt" too.', 'Remove one.');
  else if (talk) return talk;
  else if (asked) return { prompt: [entry.state_prefix?.trimEnd(), asked.trim()].filter(Boolean).join('\n\n') };
  else source.error('missing-key', 'This case has no "prompt".', 'Add what the user asks.');
  return undefined;
}

function triggerOf(source: Source, { should_trigger: should, expected_skill: named }: CaseEntry): Trigger | undefined {
  const { skill } = source.context;
  const isOther = named && named !== skill?.name && named !== skill?.frontmatter.name;
  const staysOut = should === undefined && !named && STAYS_OUT.test(String(source.at('category').value));
  if (should === false || staysOut) return { expect: skill ? 'quiet' : 'none' };
  if (isOther) return { expect: 'fire', skill: named };
  if (should || named) return { expect: 'fire' };
  return source.at('expected_skill').value === undefined ? undefined : { expect: skill ? 'quiet' : 'none' };
}

function expectationsOf(source: Source, entry: CaseEntry): Pick<Case, 'checks' | 'reference'> {
  const checks = [
    ...ASSERTION_KEYS.flatMap((key) => (key in entry ? readAssertions(source.at(key)) : [])),
    ...readCheckLists(source, entry),
  ];
  const expected = (entry.expected_output ?? entry.ground_truth)?.trim();
  if (checks.length === 0 && expected) checks.push({ kind: 'judged', text: expected, negate: false });
  checks.push(...readAssertions(source.at('must_not'), true));
  const reference = [
    expected,
    entry.expected_script?.join('') && `Expected script: ${entry.expected_script.join(', ')}`,
    entry.expected_references?.join('') && `Expected references: ${entry.expected_references.join(', ')}`,
  ];
  return { checks, reference: reference.filter(Boolean).join('\n') || undefined };
}

/** Other tools grade cases as "high" or "low" under the same key, which must not keep them from running. */
function severityOf(source: Source): Case['severity'] {
  const { value } = source;
  if (value === undefined || value === null) return undefined;
  const { data } = ownCaseSchema.shape.severity.safeParse(typeof value === 'string' ? value.toUpperCase() : value);
  if (!data) source.warn('unknown-value', `The severity ${JSON.stringify(value)} has no effect.`, 'Use P0, P1 or P2.');
  return data;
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
    timeoutSeconds: entry.timeout ?? defaults.timeout,
    severity: severityOf(source.at('severity')) ?? defaults.severity,
    purpose: entry.purpose ?? defaults.purpose,
  };
}
