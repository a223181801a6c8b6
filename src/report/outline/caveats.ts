import { groupsOf, uniqueBy } from '../../basics/group-by.js';
import { counted } from '../../basics/phrases.js';
import type { Problem } from '../../basics/problem.js';
import type { RunRecord, StopReason } from '../../record/run-record.js';
import { ownerOf } from '../format.js';
import { type Block, fold, heading, type Line, labelled, list, paragraph, prose, quoted, some } from './blocks.js';

/** Cases are held back for several reasons, and the message has the remedy. */
const REMEDIES: Record<Exclude<StopReason, 'held-back'>, string> = {
  'no-key':
    "give the run a model key, such as `ANTHROPIC_API_KEY` or the Action's `anthropic-api-key` input. A fork's pull " +
    "request gets no secrets: evaluate it by a maintainer's command, in the merge queue, or from a branch of this repository.",
  budget: 'raise `max-cost` or `max-tokens`, or select fewer cases, and run it again.',
  unavailable: "run it again later, or with fewer `jobs`, or raise the account's rate limit.",
  interrupted: 'run it again.',
  'missing-shard': 'run the missing shards again, then merge all the parts.',
  estimate: 'choose a real model in place of `offline`.',
  'set-up': 'mend the set-up, and run it again.',
};

function stopped({ stopped, reason }: RunRecord): Line[] {
  if (!stopped) return [];
  const why = reason.includes(stopped.message) ? [] : [labelled('Why', [prose(stopped.message)])];
  const cause = stopped.fault ?? stopped.cause;
  return cause === 'held-back' ? why : [...why, labelled('What to do', [REMEDIES[cause]])];
}

/** A change that breaks a skill can also take away the case that shows it. */
function hiddenRegressions({ cases }: RunRecord): Line[] {
  const regressed = cases.filter(({ former, standing }) => former && standing === 'regressed');
  return groupsOf(regressed, ({ former }) => former).map((same): Line => {
    const names = uniqueBy(same.map((result) => `${ownerOf(result)} / ${result.id.replace(/@base$/, '')}`));
    const what = names.length === 1 ? 'a case' : counted(names.length, 'case');
    const verb = same[0].former === 'removed' ? 'removes' : 'edits';
    const listed = some(names.map((name) => [quoted(name)]));
    return labelled(`This change ${verb} ${what} that it would have failed`, listed);
  });
}

/** What decides how far the verdict can be trusted. Even the shortest report says it. */
export function warningsOf(record: RunRecord): Line[] {
  const estimate =
    'no real model was asked. The offline one routes by the words that a prompt shares with a description.';
  const unsandboxed = "trials ran with the user's own access to the machine.";
  return [
    ...stopped(record),
    ...hiddenRegressions(record),
    ...(record.estimate ? [labelled('Estimate only', [estimate])] : []),
    ...(record.sandbox === 'none' ? [labelled('No sandbox', [unsandboxed])] : []),
    ...(record.reviewed ? [labelled('Reviewed', ["a reader's marks have been applied to this copy of the run."])] : []),
  ];
}

function caseChanges(record: RunRecord): Block[] {
  const items = (['removed', 'edited'] as const).flatMap((change) => {
    const changed = record.caseChanges.filter((each) => each.change === change);
    return groupsOf(changed, ({ suite }) => suite).map((same): Line => {
      const ids = same.map(({ id }) => [quoted(id)]);
      const what = `This change ${change} ${counted(same.length, 'case')}`;
      return [{ strong: what }, ' in ', quoted(same[0].suite, 200), ': ', ...some(ids, 30)];
    });
  });
  return list(items);
}

export function caveatsOf(record: RunRecord): Block[] {
  const { shard } = record;
  const part = shard
    ? [[`This is shard ${shard.index} of ${shard.count}. Only the merged run has a full verdict.`]]
    : [];
  const notes = record.notes.map((note) => [prose(note.message, 1000)]);
  return [...caseChanges(record), ...list([...part, ...notes])];
}

function problemLine({ file, line, message, remedy }: Problem): Line {
  const place = file ? [quoted(line === undefined ? file : `${file}:${line}`, 200), ' '] : [];
  return [...place, prose([message, remedy].filter(Boolean).join(' '))];
}

export function problemsOf(record: RunRecord): Block[] {
  const [errors = [], warnings = []] = (['error', 'warning'] as const).map((level) =>
    record.problems.filter((problem) => problem.level === level).map(problemLine),
  );
  const title = heading({ tone: 'bad' }, ` ${counted(errors.length, 'error')} in the files`);
  return [
    ...(errors.length > 0 ? [title, ...list(errors)] : []),
    ...fold(`${counted(warnings.length, 'warning')} about the files`, list(warnings)),
  ];
}

export function selectionOf(record: RunRecord): Block[] {
  const { mode, ...lists } = record.filters;
  const filters = Object.entries({ ...lists, mode: mode === 'both' ? [] : [mode] }).flatMap(([name, values]) =>
    values.map((value) => [`${name} `, quoted(value)]),
  );
  return fold('What was selected, and why', [
    ...list(record.skills.map(({ name, why }) => [quoted(name), ': ', prose(why)])),
    ...(filters.length > 0 ? [paragraph('Filtered by ', ...some(filters), '.')] : []),
  ]);
}
