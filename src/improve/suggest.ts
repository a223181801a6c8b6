import { messageOf } from '../basics/problem.js';
import type { EvaluateOptions } from '../evaluate/evaluate-options.js';
import type { Settings } from '../options/schema.js';
import type { RunRecord } from '../record/run-record.js';
import { addUsage, tokensOf } from '../record/usage.js';
import { improveWith } from './improve.js';

/** Of the skills whose description the change edits, the one that the most routing regressions concern. */
function culpritOf({ cases, skills }: RunRecord): RunRecord['skills'][number] | undefined {
  const regressed = cases.filter(({ mode, standing }) => mode === 'routing' && standing === 'regressed');
  const blame = (name: string): number =>
    regressed.filter(
      ({ trigger, trials }) =>
        trigger?.skill === name || trials.some(({ arm, routing }) => arm === 'head' && routing?.fired === name),
    ).length;
  const edited = skills.filter(({ name, description, why }) => (description || why === 'it is new') && blame(name) > 0);
  return edited.sort((a, b) => blame(b.name) - blame(a.name))[0];
}

/**
 * After a routing regression, looks for a description that mends it, with the run's own settings and what is left of its
 * caps. The base's description is one candidate. The verdict stays as it is, whatever happens.
 */
export async function withSuggestion(
  record: RunRecord,
  settings: Settings,
  options: EvaluateOptions,
): Promise<RunRecord> {
  const skill = record.shard || record.stopped || record.estimate ? undefined : culpritOf(record);
  if (!skill) return { ...record, suggestions: [] };
  const without = (why: string): RunRecord => ({
    ...record,
    suggestions: [],
    notes: [
      ...record.notes,
      { code: 'no-suggestion', message: `No description is suggested for ${skill.name}. ${why}` },
    ],
  });
  // The search would read the change's own configuration.
  if (record.notes.some(({ code }) => ['bar-from-base', 'base-configuration'].includes(code))) {
    return without('The change also edits what judges it.');
  }
  const maxCost =
    settings.maxCost && settings.maxCost - (record.usage.costUsd ?? settings.maxCost * Number(!settings.maxTokens));
  const maxTokens = settings.maxTokens && settings.maxTokens - tokensOf(record.usage);
  if ([maxCost, maxTokens].some((left) => left !== undefined && left <= 0))
    return without('Nothing is known to be left of the cap.');
  const { checks: _, ...judging } = settings;
  const { env, signal, agent = judging.agent } = options;
  const given = { ...judging, agent, only: [], tag: [], output: undefined, maxCost, maxTokens, env, signal };
  try {
    const found = await improveWith(skill.path, given, skill.description ? [skill.description.before] : []);
    const usage = addUsage(record.usage, found.usage);
    if (!found.description) return { ...without(found.reason), usage };
    return {
      ...record,
      usage,
      suggestions: [{ skillPath: skill.path, description: found.description, reason: found.reason }],
    };
  } catch (error) {
    return without(messageOf(error));
  }
}
