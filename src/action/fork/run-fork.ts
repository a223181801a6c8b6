import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { leaves } from '../../files/location.js';
import { blameCheckout } from '../../github/checkout.js';
import { CONFIGURATION_FILES } from '../../options/file.js';
import { loadSettings } from '../../options/load.js';
import { OPTIONS } from '../../options/option-list.js';
import type { Settings, SettingsInput } from '../../options/schema.js';
import { givenPath } from '../../suites/discovery/by-hand.js';
import type { UndecidedRecord } from '../../verdict/decide.js';
import { type ActionContext, type Evaluated, jobFolder } from '../action-context.js';
import { NO_CACHE, run } from '../commands/run.js';
import { fetchHistory } from '../history.js';
import { isolatingOptions, refuseHostCases } from './isolation.js';
import { mergedCopy } from './merged-copy.js';

/** The base's settings cannot show what another agent, model or set of files would do, so such an edit cannot pass. */
function withIgnoredEdits(draft: UndecidedRecord, asked: Settings, used: Settings): UndecidedRecord {
  const edited = OPTIONS.filter(({ key }) => key !== 'root' && !isDeepStrictEqual(asked[key], used[key]));
  if (edited.length === 0) return draft;
  const names = edited.map(({ name }) => name).join(', ');
  const message = `This change edits ${names} in the configuration. A fork is evaluated with the base's values.`;
  if (!edited.some(({ arm, from, key }) => arm || from === 'both' || key === 'checks' || key === 'link')) {
    return { ...draft, notes: [...draft.notes, { code: 'bar-from-base', message }] };
  }
  const remedy = 'To evaluate that edit, push it to a branch of this repository.';
  return { ...draft, stopped: draft.stopped ?? { cause: 'held-back', message: `${message} ${remedy}` } };
}

/** A path that the copy lacks would be tried from the working folder, and so the base would be evaluated for the fork. */
function pathsIn(copy: string, checkout: Settings, { paths, evals }: SettingsInput): SettingsInput {
  const moved = (written: string): string => {
    const path = givenPath(checkout, written);
    if (leaves(path)) return resolve(checkout.root, path);
    return existsSync(resolve(copy, path)) ? path : resolve(copy, path);
  };
  return { paths: paths && checkout.paths.map(moved), evals: evals && moved(evals) };
}

/** `command: run`, for the commit of a fork that a maintainer has asked for. */
export async function runFork(context: ActionContext, commit: string, baseBranch: string): Promise<Evaluated> {
  const { inputs, env, trigger } = context;
  const checkout = await loadSettings(context.given);
  const { root } = checkout;
  const source = { root, commit, baseBranch, token: inputs['github-token'] };
  const copy = await mergedCopy(await jobFolder(context), source).catch((error: unknown) => blameCheckout(root, error));
  const given = { ...context.given, ...pathsIn(copy.root, checkout, context.given), root: copy.root, base: undefined };
  const asked = await loadSettings(given);
  await copy.restore(CONFIGURATION_FILES);
  const used = await loadSettings(given);
  const isolated: ActionContext = {
    ...context,
    given: { ...given, ...(await isolatingOptions(used, env)) },
    trigger: { ...trigger, change: { kind: 'merge-group', baseSha: copy.base } },
  };
  // The run adds to no journal, and would so fetch none.
  await fetchHistory(context, used);
  return run(isolated, NO_CACHE, { check: refuseHostCases, amend: (draft) => withIgnoredEdits(draft, asked, used) });
}
