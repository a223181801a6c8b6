import { messageOf } from '../basics/problem.js';
import { log } from '../github/log.js';
import { fetchDataBranch } from '../journal/data-branch.js';
import { readSharedResults, type SharedResult } from '../journal/shared-results.js';
import type { Settings } from '../options/schema.js';
import type { ActionContext } from './action-context.js';

/** Without the data branch a run only costs more, so it goes on if that cannot be fetched. */
export async function fetchHistory({ inputs }: ActionContext, { root, journal }: Settings): Promise<void> {
  if (journal === false) return;
  await fetchDataBranch(root, inputs['github-token']).catch((error: unknown) =>
    log('info', `The published history was not fetched: ${messageOf(error)}`),
  );
}

export async function sharedResults({ root, journal }: Settings): Promise<Map<string, SharedResult>> {
  if (journal === false) return new Map();
  return readSharedResults(root).catch((error: unknown) => {
    log('info', `The results of earlier runs were not read: ${messageOf(error)}`);
    return new Map();
  });
}
