import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { formatProblem, messageOf } from '../../problem.js';
import { splitCommand } from '../../split-command.js';
import type { BotLaunch } from '../conversation.js';
import type { Dialect, Document, ReadContext } from '../dialect.js';
import { type BotCase, isMapping, problemsOf, readScenarios, unloadedScenario } from './pipecat-scenario.js';
import { flag, mapping } from './pipecat-schema.js';
import { fromRoot } from './pipecat-yaml.js';
import { sentence } from './turns.js';

const manifestSchema = mapping({
  suite: z.array(mapping({ bot: sentence, scenarios: z.array(sentence), runner_body: sentence.optional() })).min(1),
  bots_dir: sentence.default('.'),
  scenarios_dir: sentence.default('scenarios'),
  concurrency: z.int().min(1).default(4),
  repeat: z.int().min(1).max(1000).default(1),
  base_port: z.int().min(1).max(65_535).default(7900),
  record: flag.default(false),
  cache_dir: sentence.optional(),
  python: sentence.optional(),
  spawn: sentence.default('{python} {bot} -t eval --port {port}'),
});
type Manifest = z.infer<typeof manifestSchema>;
type Entry = Manifest['suite'][number];

/** Paths in a manifest start at its folder, and those in flags at the root. */
function launchOf(entry: Entry, manifest: Manifest, folder: string, { root, settings }: ReadContext): BotLaunch {
  const bots = settings.botsDir ? resolve(root, settings.botsDir) : resolve(folder, manifest.bots_dir);
  const near = (path?: string): string | undefined => path && fromRoot(root, resolve(folder, path));
  return {
    name: entry.bot,
    path: fromRoot(root, resolve(bots, entry.bot)),
    spawn: splitCommand(settings.spawn ?? manifest.spawn),
    python: settings.python ?? manifest.python,
    runnerBody: near(entry.runner_body),
    basePort: settings.basePort ?? manifest.base_port,
    concurrency: settings.jobs ?? manifest.concurrency,
    repeat: settings.repeat ?? manifest.repeat,
    record: manifest.record,
    cacheFolder: near(manifest.cache_dir),
  };
}

function scenarioFile(name: string, manifest: Manifest, folder: string, { root, settings }: ReadContext): string {
  if (/[/\\]|\.ya?ml$/.test(name)) return resolve(folder, name);
  const { scenariosDir } = settings;
  return resolve(scenariosDir ? resolve(root, scenariosDir) : resolve(folder, manifest.scenarios_dir), `${name}.yaml`);
}

function loadScenarios(root: string, name: string, file: string): { cases: BotCase[]; owns: string[] } {
  const path = fromRoot(root, file);
  try {
    if (!existsSync(file)) throw new Error(`${path} does not exist.`);
    const read = readScenarios(root, { path, text: readFileSync(file, 'utf8'), lineOf: () => undefined });
    if (read.problems.length > 0) throw new Error(read.problems.map(formatProblem).join(' '));
    return { cases: read.cases, owns: [path, ...read.owns] };
  } catch (error) {
    return { cases: [unloadedScenario(name, messageOf(error))], owns: [] };
  }
}

function readManifest(manifest: Manifest, document: Document, context: ReadContext): ReturnType<Dialect['read']> {
  const folder = dirname(resolve(context.root, document.path));
  const loaded = new Map<string, ReturnType<typeof loadScenarios>>();
  const cases = new Map<string, BotCase>();
  for (const [index, entry] of manifest.suite.entries()) {
    const launch = launchOf(entry, manifest, folder, context);
    for (const [position, name] of entry.scenarios.entries()) {
      const file = scenarioFile(name, manifest, folder, context);
      const scenarios = loaded.get(file) ?? loadScenarios(context.root, name, file);
      loaded.set(file, scenarios);
      const line = document.lineOf(['suite', index, 'scenarios', position]);
      for (const each of scenarios.cases) {
        // A bot may be listed twice, with another `runner_body`.
        let id = `${entry.bot}::${each.id}`;
        for (let copy = 2; cases.has(id); copy++) id = `${entry.bot}::${each.id}#${copy}`;
        const conversation = { ...each.conversation, bot: { ...each.conversation.bot, launch } };
        cases.set(id, { ...each, id, line, conversation });
      }
    }
  }
  const owns = new Set([document.path, ...[...loaded.values()].flatMap((each) => each.owns)]);
  return { cases: [...cases.values()], owns: [...owns], target: { kind: 'bot' } };
}

export const pipecatManifest: Dialect = {
  name: 'pipecat-manifest',

  recognises: ({ value }) =>
    isMapping(value) && Array.isArray(value.suite) && value.suite.some((entry) => isMapping(entry) && 'bot' in entry),

  read(document, context) {
    const parsed = manifestSchema.safeParse(document.value);
    if (parsed.success) return readManifest(parsed.data, document, context);
    for (const problem of problemsOf(document, parsed.error)) context.report(problem);
    return { cases: [], target: { kind: 'bot' } };
  },
};
