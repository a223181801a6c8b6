// What skillscope adds to AMD's format: the prerequisites in the `machine.yml` beside a dataset.
import { posix } from 'node:path';
import * as z from 'zod';
import { isObject } from '../../basics/json.js';
import { locate } from '../../files/location.js';
import { text } from '../../files/values.js';
import type { Case, Seed } from '../case.js';
import type { Source } from '../source.js';
import { commandOf, folderOf } from './peers/files.js';
import { contain, readKeys, refuseKey, sourceAt, variables, word } from './peers/reading.js';

/** What an installation builds has to outlast its command, and only the workspace does. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: the trial fills it in.
const CACHE = '${TRIAL_WORKSPACE}/.skill-cache';

const words = z.array(word).min(1);
const command = z.preprocess((value) => (isObject(value) ? (value.linux ?? value.default) : value), words);
const prerequisiteSchema = z.object({ name: text, check: command, install: command, env: variables.optional() });

function readPrerequisites(machine: Source): Required<Pick<Case, 'setup' | 'scripts' | 'env'>> {
  const scripts: Seed[] = [];
  const env: Record<string, string> = { SKILL_CACHE_DIR: CACHE };
  if (/SKILL_SOURCE_DIR/.test(JSON.stringify(machine.at('prerequisites').value))) {
    refuseKey(machine.at('prerequisites'), "uses SKILL_SOURCE_DIR, and a trial has no copy of the skill's source tree");
  }
  const setup = machine
    .at('prerequisites')
    .items()
    .flatMap((item) => {
      const entry = readKeys(item, prerequisiteSchema, [], true);
      if (!entry) return [];
      for (const [name, value] of Object.entries(entry.env ?? {}))
        env[name] = value.replace(/\$\{SKILL_CACHE_DIR\}/g, () => CACHE);
      const [check, install] = [entry.check, entry.install].map((each) =>
        commandOf(item, each, [folderOf(item)], scripts),
      );
      return `${check} || { mkdir -p "$SKILL_CACHE_DIR" && ${install} && ${check}; }`;
    });
  return { setup, scripts, env };
}

/** Has each case that runs in behavior check its prerequisites, and install those that it lacks. */
export function withPrerequisites(file: Source, cases: Case[]): Case[] {
  const path = posix.join(folderOf(file), 'machine.yml');
  if (locate(file.context.root, path, file.document.path) !== 'file') return cases;
  const { value, fault } = contain(file, 'unread-case', 'Its behavior cases cannot run.', (source) => {
    const machine = sourceAt(source, path);
    return machine.at('prerequisites').value ? readPrerequisites(machine) : undefined;
  });
  if (!value && !fault) return cases;
  const prepared = (each: Case): Case => ({
    ...each,
    ...(fault ? { fault: each.fault ?? fault } : value),
    sources: [path],
    setupIsForBehavior: true,
  });
  return cases.map((each) => (each.checks.length > 0 ? prepared(each) : each));
}
