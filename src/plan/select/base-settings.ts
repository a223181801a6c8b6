import { isDeepStrictEqual } from 'node:util';
import { kebab } from '../../options/option-list.js';
import type { Settings } from '../../options/schema.js';
import type { Note } from '../../record/run-record.js';
import type { Case } from '../../suites/case.js';

/** The options that decide what runs, how hard it is to pass, and what a trial may spend and reach. */
const POLICY = [
  'gate',
  'minAccuracy',
  'trials',
  'mode',
  'routingScope',
  'exclude',
  'companion',
  'exact',
  'maxToolCalls',
  'maxInspectionCalls',
  'judgeVotes',
  'timeout',
  'maxCost',
  'maxBudgetUsd',
  'maxTokens',
  'prices',
  'sandbox',
  'sandboxImage',
  'network',
  'mount',
  'device',
  'passEnv',
  'hostCommands',
  'speech',
  'transcription',
  'runners',
  'journal',
] as const satisfies (keyof Settings)[];

/** The options that say what is evaluated, and by what. */
const SUBJECT = [
  'agent',
  'agentVersion',
  'model',
  'effort',
  'bundledSkills',
  'judgeModel',
] as const satisfies (keyof Settings)[];

function differing<K extends keyof Settings>(keys: readonly K[], head: Settings, base: Settings): K[] {
  return keys.filter((key) => !isDeepStrictEqual(head[key], base[key]));
}

/**
 * The head's settings, with the base's values for the `POLICY` options. Flags are merged into both, so a flag wins.
 * `shared` and `include` can only add cases, so both sides' lists are joined.
 */
export function withBasePolicy(head: Settings, base: Settings): { settings: Settings; notes: Note[] } {
  const held = differing(POLICY, head, base);
  const settings: Settings = {
    ...head,
    ...Object.fromEntries(held.map((key) => [key, base[key]])),
    shared: [...new Set([...head.shared, ...base.shared])],
    include: [...new Set([...head.include, ...base.include])],
  };
  if (held.length === 0) return { settings, notes: [] };
  const keys = held.map(kebab).join(', ');
  const message = `This change edits ${keys} in the configuration. The base's values apply until it is merged.`;
  return { settings, notes: [{ code: 'bar-from-base', message }] };
}

/** Why a change of configuration runs everything, if it does. */
export function subjectChange(head: Settings, base: Settings | undefined): string | undefined {
  const keys = base ? differing(SUBJECT, head, base) : [];
  return keys.length > 0 ? `the configuration changes ${keys.map(kebab).join(', ')}` : undefined;
}

/** The parts of a case that say how hard it is to pass and what a failure costs. */
export function casePolicyOf(entry: Case): Pick<Case, 'severity' | 'purpose' | 'rule' | 'trials'> {
  return { severity: entry.severity, purpose: entry.purpose, rule: entry.rule, trials: entry.trials };
}
