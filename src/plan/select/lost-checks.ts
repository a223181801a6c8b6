// Cases that are still written as they were, and that the head would check less than the base does.

import { posix } from 'node:path';
import { groupBy } from '../../basics/group-by.js';
import { someOf } from '../../basics/phrases.js';
import { pathOnBase } from '../../changes/lineage.js';
import { readTextIfAble } from '../../files/read-text.js';
import { hasNamesake } from '../../skills/namesakes.js';
import { similarity, wordsOf } from '../../skills/wording.js';
import type { Case } from '../../suites/case.js';
import { singleChecks } from '../../suites/check.js';
import { ASSERTION_KEYS } from '../../suites/dialects/standard-schema.js';
import { casesOf, type SuiteCase } from '../../suites/suite-case.js';
import { disarmedChecks } from './disarmed-checks.js';
import type { Impact } from './impact.js';
import { type Dropped, sentenceOf, writtenIn } from './loss.js';
import { triggerOf } from './routing-catalogs.js';

const keysOnlyIn = ({ raw = {} }: Case, other: Case): string[] =>
  Object.keys(raw).filter((key) => !(key in (other.raw ?? {})));

/** What a case asks of a trial, as a number that falls when a check or its trigger is lost. */
function demandsOf({ checks, trigger, conversation }: Case): number {
  const turns = conversation?.kind === 'scripted' ? conversation.turns.flatMap(({ expect }) => expect).length : 0;
  const metrics = conversation?.kind === 'simulated' ? conversation.metrics.length : 0;
  return (
    singleChecks(checks).filter(({ kind }) => kind !== 'manual').length +
    turns +
    metrics +
    Number(!!trigger) +
    Number(!!conversation)
  );
}

/** Cases that lose checks, or go, for a reason that their suite warns of: what was lost is still written, and is not read. */
function unreadKeys(impact: Impact): Dropped[] {
  const { head, base, lineage } = impact;
  const [warnings, before] = [head, base].map(({ problems }) => groupBy(problems, ({ file }) => file));
  const removed = groupBy(lineage.removedCases, ({ suite }) => suite.path);
  return head.suites.flatMap((suite): Dropped[] => {
    const all = impact.touches(suite.path) ? (warnings?.get(suite.path) ?? []) : [];
    if (all.length === 0) return [];
    const path = pathOnBase(suite.path, suite.skill, lineage.skills);
    const known = new Set(before?.get(path)?.map(({ message }) => message));
    const fresh = all.filter(({ code, message }) => code !== 'duplicate-id' && !known.has(message));
    const isWritten = writtenIn(readTextIfAble(head.root, suite.path) ?? '');
    const isRead = writtenIn(suite.cases.map(({ prompt }) => prompt).join('\n'));
    const isStillWritten = ({ case: { prompt } }: SuiteCase): boolean => isWritten(prompt) && !isRead(prompt);
    const losses = (removed.get(path) ?? []).filter(isStillWritten).map((lost) => ({ lost, cause: fresh[0] }));
    for (const each of suite.cases) {
      const lost = lineage.cases.get(each);
      if (!lost || demandsOf(each) >= demandsOf(lost.case)) continue;
      // A key is warned about once in a file, so the base may have the same warning for another case.
      const added = keysOnlyIn(lost.case, each).length > 0 ? keysOnlyIn(each, lost.case) : [];
      const ofKey = all.find(({ message }) => added.some((key) => message.includes(`"${key}"`)));
      losses.push({
        lost,
        cause: ofKey ?? fresh.find(({ code, remedy }) => code !== 'unknown-key' || remedy?.startsWith('Did you')),
      });
    }
    const cases = losses.flatMap(({ lost, cause }) => (cause ? lost : []));
    const cause = losses.find((loss) => loss.cause)?.cause;
    if (!cause) return [];
    const ids = someOf(cases.map((entry) => entry.case.id));
    const message = `Part of ${suite.path} is no longer read, so less is checked than on the base (${ids}). ${sentenceOf(cause)}`;
    return [{ file: suite.path, line: cause.line, message, skill: cases[0]?.suite.skill, cases }];
  });
}

/** Cases to which the change gives checks or a trigger under a misspelt key, so that these would never run. */
function misspeltKeys({ head, lineage, touches }: Impact): Dropped[] {
  const meanings = [...ASSERTION_KEYS, 'should_trigger'];
  const warnings = groupBy(head.problems, ({ file }) => file);
  return head.suites.flatMap((suite) =>
    (touches(suite.path) ? (warnings.get(suite.path) ?? []) : []).flatMap((warning): Dropped[] => {
      const meant = meanings.find((key) => warning.remedy === `Did you mean "${key}"?`);
      if (!['unknown-key', 'unread-check'].includes(warning.code) || !meant) return [];
      const hasSlip = ({ raw = {} }: Partial<Case> = {}): boolean =>
        raw[meant] === undefined && Object.keys(raw).some((key) => warning.message.includes(`"${key}"`));
      const slipped = suite.cases.filter((each) => hasSlip(each) && !hasSlip(lineage.cases.get(each)?.case));
      if (slipped.length === 0) return [];
      const message = `Part of ${suite.path} is not read, so less is checked than is written (${someOf(slipped.map(({ id }) => id))}). ${sentenceOf(warning)}`;
      const cases = slipped.map((each) => ({ suite, case: each }));
      return [{ file: suite.path, line: slipped[0]?.line, message, skill: suite.skill, cases }];
    }),
  );
}

/** Cases that expect a skill by a name that the change has taken from it, or has mistyped. */
function staleNames({ head, base, lineage }: Impact): Dropped[] {
  const names = new Set(head.skills.map(({ name }) => name));
  const renamed = new Map(head.skills.map((skill) => [lineage.skills.get(skill.path)?.name, skill.name]));
  return casesOf(head).flatMap(({ suite, case: each }) => {
    const name = each.trigger?.expect === 'fire' ? each.trigger.skill : undefined;
    const before = lineage.cases.get(each);
    if (!name || !before?.case.trigger || names.has(name)) return [];
    const old = triggerOf(before).skill;
    const isMistyped = old !== name && (old === null || base.skills.some((skill) => skill.name === old));
    if (!renamed.has(name) && !isMistyped) return [];
    const absent = hasNamesake(head.skills, name)
      ? "has a namesake. A trial holds one skill of each name. Check its `plugin:`, or move the case to that skill's suite"
      : 'is not there. Correct the name';
    const fault = renamed.has(name) ? `is now ${renamed.get(name)}. Give it the new name` : absent;
    const message = `Case ${each.id} of ${suite.path} expects the skill ${name}, which ${fault}.`;
    return { file: each.file ?? suite.path, line: each.line, message, skill: suite.skill, cases: [before] };
  });
}

/** Cases in files of their own, of whose graders one that the base runs can no longer be run. */
function unrunGraders({ head, lineage }: Impact): Dropped[] {
  const unrunIn = ({ checks }: Case): string[] =>
    singleChecks(checks).flatMap((check) => (check.kind === 'manual' && check.why) || []);
  return casesOf(head).flatMap(({ suite, case: each }) => {
    const before = lineage.cases.get(each);
    const { id, file, line, fault } = each;
    if (!before || !file || file === suite.path || fault || demandsOf(each) >= demandsOf(before.case)) return [];
    const why = unrunIn(each).find((reason) => !unrunIn(before.case).includes(reason));
    const message = `Case ${id} of ${suite.path} checks less than on the base. ${why} Correct it, or remove it.`;
    return why ? { file, line, message, skill: before.suite.skill, cases: [before] } : [];
  });
}

/** Whether the change deletes graders that are files of their own, and keeps none of them under another name. */
function deletesGraders(before: Case, { head, files, trees }: Impact): boolean {
  const textAt = (file: string): string | undefined => readTextIfAble(head.root, file);
  const gone = (before.sources ?? []).filter((file) => file.includes('/graders/') && textAt(file) === undefined);
  const added = new Set(files.filter((file) => !trees.base.references.isListed(file)).map(textAt));
  return gone.length > 0 && !gone.some((file) => added.has(trees.base.references.textOf(file)));
}

/** Cases that lose checks with no edit to their own files, as when the file that defines those checks is renamed. */
function undefinedChecks(impact: Impact): Dropped[] {
  const { head, lineage, touches } = impact;
  return casesOf(head).flatMap(({ suite, case: each }) => {
    const before = lineage.cases.get(each);
    const { id, file } = each;
    if (!before || !file || file === suite.path || touches(file) || demandsOf(each) >= demandsOf(before.case))
      return [];
    if (deletesGraders(before.case, impact)) return [];
    const message = `Case ${id} of ${suite.path} has checks that are no longer defined. Restore the file that defined them, or take them out of ${file}.`;
    return { file, message, skill: before.suite.skill, cases: [before] };
  });
}

/** Hooks that the base runs, whose code is still in the tree and is no suite's. */
function strandedHooks({ head, lineage, files, trees }: Impact): Dropped[] {
  const used = new Set(head.suites.map(({ hooks }) => hooks));
  const bare = casesOf(head).flatMap(({ suite, case: each }) => {
    const before = lineage.cases.get(each);
    return before && posix.extname(suite.hooks ?? '') !== posix.extname(before.suite.hooks ?? '') ? before : [];
  });
  return [...groupBy(bare, ({ suite }) => suite.hooks)].flatMap(([hooks, cases]) => {
    if (!hooks) return [];
    const words = wordsOf(trees.base.references.textOf(hooks));
    const isIt = (file: string): boolean => {
      const text = used.has(file) ? undefined : readTextIfAble(head.root, file);
      return text !== undefined && (file === hooks || similarity(wordsOf(text), words) >= 0.8);
    };
    const file = [hooks, ...files.filter((each) => !trees.base.references.isListed(each))].find(isIt);
    if (!file) return [];
    const message = `The hooks in ${file} no longer run. Put them beside their suite as ${posix.basename(hooks)}, with no other hooks file, or delete them.`;
    return { file, message, skill: cases[0]?.suite.skill, cases };
  });
}

export function lostChecks(impact: Impact): Dropped[] {
  const unread = unreadKeys(impact);
  const misspelt = misspeltKeys(impact).filter(({ file }) => !unread.some((each) => each.file === file));
  const unrun = unrunGraders(impact);
  const lost = undefinedChecks(impact).filter(({ file }) => !unrun.some((each) => each.file === file));
  return [
    ...unread,
    ...misspelt,
    ...unrun,
    ...staleNames(impact),
    ...disarmedChecks(impact),
    ...lost,
    ...strandedHooks(impact),
  ];
}
