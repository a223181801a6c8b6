import { posix } from 'node:path';
import * as z from 'zod';
import { isObject } from '../../basics/json.js';
import type { Problem } from '../../basics/problem.js';
import { problemsOf } from '../../basics/problem.js';
import { MAX_CASES } from '../../files/limits.js';
import { cleanPath, locate } from '../../files/location.js';
import { parseDocument } from '../../files/read-document.js';
import { readText } from '../../files/read-text.js';
import { listOf, text } from '../../files/values.js';
import type { Case, SystemPrompt } from '../case.js';
import type { Check, Predicate } from '../check.js';
import type { ReadContext, SuiteContent } from '../dialect.js';
import { readSection } from '../section.js';
import { Source, tooManyCases } from '../source.js';
import { readPredicates } from './magpie-predicates.js';
import { userPrompt } from './magpie-prompt.js';

const configSchema = z.object({ skill_md: text, step_heading: text, also_include: listOf(text).default([]) });
const gradingSchema = z.object({ prose_fields: listOf(text).default([]) });
const metaSchema = z.object({ tags: listOf(text).default([]) });
const NOTES = ['description', 'comment', 'note', 'notes'];
const CASE_FILE = /^([^/]+)\/(?:report\.md|expected\.json)$/;

interface Folder {
  path: string;
  context: ReadContext;
  has(name: string): boolean;
  /** Undefined where the file is absent, or has a fault that was reported. */
  text(name: string): string | undefined;
  json(name: string): Source | undefined;
}

type ExpectedAnswer = Pick<Case, 'checks' | 'fault'>;

interface MagpieStep {
  system: SystemPrompt;
  template?: string;
  proseFields: string[];
  predicates?: Map<string, Predicate | string>;
}

/** Reads one step's `fixtures` folder. `files` are the files under it. */
export function readMagpie(path: string, files: string[], context: ReadContext): SuiteContent {
  const names = [...new Set(files.flatMap((file) => CASE_FILE.exec(file.slice(path.length + 1))?.[1] ?? []))];
  if (names.length > MAX_CASES) {
    context.report(tooManyCases(path, names.length));
    return { cases: [] };
  }
  const folder = openFolder(path, context);
  const assertions = folder.json('assertions.json');
  const step: MagpieStep = {
    system: readSystem(folder),
    template: folder.text('user-prompt-template.md'),
    proseFields: folder.json('grading-schema.json')?.read(gradingSchema, NOTES)?.prose_fields ?? [],
    predicates: assertions && readPredicates(assertions),
  };
  return { cases: names.map((name) => readCase(folder, step, name)) };
}

function openFolder(path: string, context: ReadContext): Folder {
  const has = (name: string): boolean => locate(context.root, `${path}/${name}`, path) !== 'missing';
  const read = <T>(name: string, parse: (file: string, content: string) => T): T | undefined => {
    const file = `${path}/${name}`;
    if (!has(name)) return undefined;
    return reporting(context, () => parse(file, readText(context.root, file, path)));
  };
  return {
    path,
    context,
    has,
    text: (name) => read(name, (_, content) => content),
    json: (name) => read(name, (file, content) => new Source(parseDocument(file, content), context)),
  };
}

function reporting<T>(context: ReadContext, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    problemsOf(error).forEach(context.report);
    return undefined;
  }
}

function readSystem(folder: Folder): SystemPrompt {
  const { context } = folder;
  const source = folder.json('step-config.json');
  const config = source?.read(configSchema, NOTES);
  if (config) {
    const included = config.also_include.map(cleanPath);
    const section = { file: cleanPath(config.skill_md), heading: config.step_heading, included };
    const located = {
      ...context,
      report: ({ code, message, remedy, file }: Problem) =>
        source?.error(code, code === 'missing-section' ? message : `${file}: ${message}`, remedy),
    };
    reporting(located, () => readSection(context.root, section.file, section.heading));
    for (const file of included) reporting(located, () => readText(context.root, file));
    return { section, suffix: folder.text('output-spec.md') ?? '' };
  }
  const own = folder.text('system-prompt.md');
  if (own === undefined && !folder.has('step-config.json')) {
    const message = 'This step has neither step-config.json nor system-prompt.md.';
    context.report({ level: 'error', code: 'missing-file', message, remedy: 'Add one.', file: folder.path });
  }
  return { text: own ?? '' };
}

function readCase(folder: Folder, step: MagpieStep, name: string): Case {
  const inherited = (file: string): Source | undefined => folder.json(`${name}/${file}`) ?? folder.json(file);
  const report = folder.text(`${name}/report.md`) ?? '';
  const expected = folder.json(`${name}/expected.json`);
  const { checks, fault: unread } = expected ? readExpected(expected, step) : withoutExpected(folder, name);
  const fault = folder.has(`${name}/report.md`) ? unread : 'report.md is missing.';
  const file = `${folder.path}/${name}/report.md`;
  if (fault)
    folder.context.report({
      level: 'warning',
      code: 'missing-fixture',
      message: `${fault} The case cannot run.`,
      file,
    });
  return {
    id: `${posix.basename(posix.dirname(folder.path))}/${name}`,
    file: expected?.document.path ?? file,
    prompt: userPrompt(step.template, report, inherited('corpus.json'), inherited('reporter-roster.json')),
    system: withContext(step.system, folder.text(`${name}/trusted-context.md`) ?? folder.text('trusted-context.md')),
    checks,
    overlays: [],
    fixtures: [],
    tags: folder.json(`${name}/case-meta.json`)?.read(metaSchema, NOTES)?.tags ?? [],
    fault,
  };
}

function withContext(system: SystemPrompt, trusted: string | undefined): SystemPrompt {
  if (!trusted) return system;
  const extended = (before: string): string =>
    [before, '## Trusted repository context', trusted].filter(Boolean).join('\n\n');
  return 'text' in system ? { text: extended(system.text) } : { ...system, suffix: extended(system.suffix) };
}

function withoutExpected(folder: Folder, name: string): ExpectedAnswer {
  const fault = folder.has(`${name}/expected.json`) ? undefined : 'expected.json is missing.';
  return { checks: [manual('')], fault };
}

function readExpected(source: Source, step: MagpieStep): ExpectedAnswer {
  const expected = source.value;
  if (typeof expected !== 'object' || expected === null) {
    source.error('invalid-value', 'The file must be an object or a list.', 'Write the answer that is expected.');
  }
  const structural = Object.keys(isObject(expected) ? expected : {}).filter((key) => /^(?:has|mention)_/.test(key));
  if (structural.length > 0 && !step.predicates?.size) return { checks: [manual(JSON.stringify(expected))] };
  const predicates: Record<string, Predicate | null> = {};
  let fault: string | undefined;
  for (const key of structural) {
    const predicate = step.predicates?.get(key) ?? null;
    if (typeof predicate === 'string')
      fault = `The predicate of ${key} has the type "${predicate}", which is not supported.`;
    else predicates[key] = predicate;
  }
  return { checks: [{ kind: 'answer', expected, proseFields: step.proseFields, predicates }], fault };
}

function manual(expected: string): Check {
  return { kind: 'manual', text: `The answer agrees with expected.json ${expected}`.trim() };
}
