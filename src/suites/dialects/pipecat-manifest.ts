import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { isObject } from '../../basics/json.js';
import { kept } from '../../basics/memoize.js';
import { fromRoot } from '../../basics/paths.js';
import { formatProblem } from '../../basics/problem.js';
import { splitCommand } from '../../basics/split-command.js';
import type { Document } from '../../files/document.js';
import { flag, numeric } from '../../files/values.js';
import type { BotLaunch } from '../conversation.js';
import type { Dialect, ReadContext } from '../dialect.js';
import { mapping, readKeys } from './pipecat-keys.js';
import { type BotCase, readScenarios, unloadedScenario } from './pipecat-scenario.js';
import { refuse, sentence } from './turns.js';

const runnerBody = z.preprocess(
  (value) => (typeof value === 'string' ? { path: value } : value),
  mapping({ path: sentence.optional(), data: z.record(z.string(), z.unknown()).optional() }).superRefine(
    refuse(({ path, data }) => (!path === !data ? 'A body has either `path` or `data`' : undefined)),
  ),
);

const entrySchema = mapping({
  bot: sentence,
  name: sentence.optional(),
  scenarios: z.array(sentence),
  runner_body: runnerBody.optional(),
  concurrency: numeric(z.int().min(1)).optional(),
});

const manifestSchema = mapping({
  suite: z.array(entrySchema).min(1),
  bots_dir: sentence.default('.'),
  scenarios_dir: sentence.default('scenarios'),
  concurrency: numeric(z.int().min(1)).default(4),
  repeat: numeric(z.int().min(1).max(1000)).default(1),
  base_port: numeric(z.int().min(1).max(65_535)).default(7900),
  record: flag.default(false),
  cache_dir: sentence.optional(),
  python: sentence.optional(),
  spawn: sentence.default('{python} {bot} -t eval --port {port}'),
});
type Manifest = z.infer<typeof manifestSchema>;
type ManifestEntry = Manifest['suite'][number];
type ManifestCases = { cases: BotCase[]; owns: string[] };

/** Paths in a manifest start at its folder, and those in flags at the root. */
function launchOf(
  entry: ManifestEntry,
  manifest: Manifest,
  folder: string,
  { root, settings }: ReadContext,
): BotLaunch {
  const bots = settings.botsDir ? resolve(root, settings.botsDir) : resolve(folder, manifest.bots_dir);
  const near = (path?: string): string | undefined => path && fromRoot(root, resolve(folder, path));
  return {
    name: entry.bot,
    label: entry.name,
    path: fromRoot(root, resolve(bots, entry.bot)),
    spawn: splitCommand(settings.spawn ?? manifest.spawn),
    python: settings.python ?? manifest.python,
    runnerBody: near(entry.runner_body?.path),
    runnerData: entry.runner_body?.data,
    basePort: settings.basePort ?? manifest.base_port,
    concurrency: settings.jobs ?? manifest.concurrency,
    entryConcurrency: entry.concurrency,
    repeat: settings.repeat ?? manifest.repeat,
    record: manifest.record,
    cacheFolder: near(manifest.cache_dir),
  };
}

function scenarioFile(name: string, manifest: Manifest, folder: string, { root, settings }: ReadContext): string {
  const asPath = resolve(folder, name);
  if (/\.ya?ml$/.test(name)) return asPath;
  const { scenariosDir } = settings;
  const scenarios = scenariosDir ? resolve(root, scenariosDir) : resolve(folder, manifest.scenarios_dir);
  const named = resolve(scenarios, `${name}.yaml`);
  // Older manifests give a path with no ending in this way.
  return /[/\\]/.test(name) && !existsSync(named) && existsSync(asPath) ? asPath : named;
}

/** A file that does not load costs only its own cases. */
function loadScenarios(name: string, path: string, manifest: string, context: ReadContext): ManifestCases {
  const { cases, problems, owns } = readScenarios(context.root, path, manifest);
  for (const problem of problems) context.report({ ...problem, level: 'warning' });
  const errors = problems.filter(({ level }) => level === 'error');
  return { cases: errors.length > 0 ? [unloadedScenario(name, errors.map(formatProblem).join(' '))] : cases, owns };
}

function readManifest(manifest: Manifest, document: Document, context: ReadContext): ManifestCases {
  const folder = dirname(resolve(context.root, document.path));
  const loaded = new Map<string, ManifestCases>();
  const cases = manifest.suite.flatMap((entry, index) => {
    const launch = launchOf(entry, manifest, folder, context);
    return entry.scenarios.flatMap((name, position) => {
      const path = fromRoot(context.root, scenarioFile(name, manifest, folder, context));
      const scenarios = kept(loaded, path, () => loadScenarios(name, path, document.path, context));
      return scenarios.cases.map(({ id, conversation, ...rest }) => ({
        ...rest,
        id: `${entry.name ?? entry.bot}::${id}`,
        trials: launch.repeat > 1 ? launch.repeat : rest.trials,
        line: document.lineOf(['suite', index, 'scenarios', position]),
        conversation: { ...conversation, bot: { ...conversation.bot, launch } },
      }));
    });
  });
  return { cases, owns: [...loaded.values()].flatMap((each) => each.owns) };
}

export const pipecatManifest: Dialect = {
  name: 'pipecat-manifest',

  recognises: ({ value }) =>
    isObject(value) && Array.isArray(value.suite) && value.suite.some((entry) => isObject(entry) && 'bot' in entry),

  read(document, context) {
    const manifest = readKeys(manifestSchema, document.value, document, context.report);
    return { ...(manifest ? readManifest(manifest, document, context) : { cases: [] }), target: { kind: 'bot' } };
  },
};
