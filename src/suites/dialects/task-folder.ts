// Tessl's scenarios: a folder for each case, with its task in `task.md` and its checks in `criteria.json`.
import { posix } from 'node:path';
import * as z from 'zod';
import { isObject } from '../../basics/json.js';
import { problemsOf } from '../../basics/problem.js';
import { locate } from '../../files/location.js';
import { readDocument } from '../../files/read-document.js';
import { readText } from '../../files/read-text.js';
import { listOf, text } from '../../files/values.js';
import type { Case, Seed } from '../case.js';
import type { Dialect, SuiteContent } from '../dialect.js';
import { readStaging } from '../seeds.js';
import { Source } from '../source.js';
import { reportUnread, unreadKeys } from '../unread-checks.js';
import { amongAllSkills } from './all-skills.js';

const itemSchema = z.object({ name: text.optional(), description: text });
const criteriaSchema = z.object({ context: z.string().optional(), checklist: z.array(z.unknown()).min(1) });
const scenarioSchema = z.object({ include: listOf(text).optional() });

export const taskFolder: Dialect = {
  name: 'tessl',
  recognises: ({ path, value }) => posix.basename(path) === 'criteria.json' && isObject(value) && 'checklist' in value,
  read(document, context) {
    try {
      return readFolder(new Source(document, context));
    } catch (error) {
      for (const problem of problemsOf(error)) context.report(problem);
      return { cases: [] };
    }
  },
};

/** Throws `SetupError`. */
function readFolder(file: Source): SuiteContent {
  const { document, context } = file;
  const folder = posix.dirname(document.path);
  const task = `${folder}/task.md`;
  const prompt = readText(context.root, task, document.path).trim();
  if (!prompt) file.error('missing-key', `${task} is empty.`, 'Write what the user asks.');
  const criteria = file.read(criteriaSchema, ['type']);
  const checks = file
    .at('checklist')
    .items()
    .flatMap((item) => item.read(itemSchema, ['max_score', 'category']) ?? [])
    .map(({ name, description }) => ({
      kind: 'judged' as const,
      text: [name, description].filter(Boolean).join(': '),
      negate: false,
    }));
  const staging = stagingOf(file, folder);
  const fault = [reportUnread(unreadKeys(file, criteriaSchema.shape), criteriaSchema.shape, false), staging.fault];
  const wording = `${posix.basename(folder)}\n${criteria?.context ?? prompt}`;
  const each = {
    id: posix.basename(folder),
    file: task,
    prompt,
    checks,
    reference: criteria?.context,
    tags: [],
  };
  return {
    cases: [
      {
        ...each,
        ...staging,
        fault: fault.filter(Boolean).join(' ') || undefined,
        ...(context.skill ? { skill: context.skill } : amongAllSkills(wording, context)),
      },
    ],
    owns: [task],
  };
}

/** Throws `SetupError`. */
function stagingOf(
  { document, context }: Source,
  folder: string,
): Pick<Case, 'overlays' | 'fixtures' | 'fault' | 'setup'> {
  const has = (name: string): string => locate(context.root, `${folder}/${name}`, document.path);
  const resources: Seed[] =
    has('resources') === 'folder' ? [{ kind: 'copy', from: `${folder}/resources`, to: '.' }] : [];
  const setup =
    has('setup.sh') === 'file' ? { setup: [readText(context.root, `${folder}/setup.sh`, document.path)] } : {};
  if (has('scenario.json') !== 'file') return { overlays: resources, fixtures: [], ...setup };
  const scenario = new Source(readDocument(context.root, `${folder}/scenario.json`, document.path), context);
  scenario.read(scenarioSchema, ['description', 'name', 'type']);
  const { fixtures, fault } = readStaging(scenario.at('workspace').withValue(undefined), scenario.at('include'), [
    folder,
  ]);
  const unread = reportUnread(unreadKeys(scenario, scenarioSchema.shape), scenarioSchema.shape, false);
  return { overlays: fixtures.length > 0 ? [] : resources, fixtures, ...setup, fault: unread ?? fault };
}
