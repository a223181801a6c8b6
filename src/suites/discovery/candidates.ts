import { posix } from 'node:path';
import { lineOfFolders, underAny } from '../../basics/paths.js';
import type { Tree } from '../../files/file-tree.js';
import { matchingGlobs } from '../../files/globs.js';
import { leaves } from '../../files/location.js';
import type { Settings } from '../../options/schema.js';
import { pluginEvalFolders } from '../dialects/plugin-eval/folders.js';
import { mayHoldMarkdownCases } from './prose-files.js';
import { isInInstalled } from './skill-folders.js';

/** A file or a folder that may be a suite. */
export interface CandidateFile {
  path: string;
  /** For a suite that is a folder: its files. */
  files?: string[];
  /** The user gave this very path, so it has to load or be an error. */
  named: boolean;
  /** It lies directly in a folder that the user gave, and that is no skill. */
  inNamedFolder?: boolean;
}

const DATA_FILE = /\.(?:jsonc?|ya?ml|[ct]sv)$|(?:eval|trigger).*(?<!\bruns)\.jsonl$/i;
const HINT = /eval|trigger|scenario|queries|prompts|cases|negatives|(?:^|\/)(?:_*tests?_*\/|manifest[^/]*\.ya?ml$)/i;
const MAGPIE_CASE = /^((?:.*\/)?fixtures)\/[^/]+\/report\.md$/;

/** Shape decides what a suite is. Names only spare us from parsing every data file of a large repository. */
export function suiteNameTest(settings: Settings, named: string[]): (path: string) => boolean {
  const globs = [...settings.include, ...Object.keys(settings.link)];
  const isIncluded = matchingGlobs(globs);
  const isWanted = underAny({ has: (path) => named.includes(path) || isIncluded(path) });
  const wantsMore = globs.length + named.length > 0;
  return (path) =>
    named.includes(path) ||
    mayHoldMarkdownCases(path) ||
    (DATA_FILE.test(path) && (HINT.test(path) || (wantsMore && isWanted(path))));
}

export function findCandidates(tree: Tree, settings: Settings, named: string[]): CandidateFile[] {
  const files = new Set(tree.files);
  const steps = magpieSteps(
    tree.files.filter((path) => path.endsWith('/report.md') && !isInInstalled(path, named)),
    files,
  );
  const maySuit = suiteNameTest(settings, named);
  const pluginEvals = pluginEvalFolders(tree.files.filter((path) => !isInInstalled(path, named)));
  const claimed = new Set([...pluginEvals.values()].flat());
  const candidates: CandidateFile[] = [];
  // A suite that links out of the repository is kept here, so that loading it reports the error.
  const escaping = [...tree.links].flatMap(([link, target]) => (leaves(target) && !files.has(link) ? [link] : []));
  for (const path of [...tree.files, ...escaping]) {
    if (isInInstalled(path, named) || claimed.has(path)) continue;
    const step =
      path.includes('fixtures/') &&
      lineOfFolders(path)
        .map((folder) => steps.get(folder))
        .find(Boolean);
    if (step) step.push(path);
    if (step || files.has(tree.links.get(path) ?? '') || path.startsWith('.github/workflows/')) continue;
    if (maySuit(path)) {
      const folder = posix.dirname(path);
      const inNamedFolder = folder !== '.' && named.includes(folder) && !files.has(`${folder}/SKILL.md`);
      candidates.push({ path, named: named.includes(path), inNamedFolder });
    }
  }
  return [
    ...candidates,
    ...[...steps, ...pluginEvals].map(([path, files]) => ({ path, files, named: named.includes(path) })),
  ];
}

function magpieSteps(paths: string[], files: Set<string>): Map<string, string[]> {
  const steps = new Map<string, string[]>();
  for (const path of paths) {
    const [, folder] = MAGPIE_CASE.exec(path) ?? [];
    if (!folder) continue;
    const signs = [`${folder}/step-config.json`, `${folder}/system-prompt.md`, `${posix.dirname(path)}/expected.json`];
    const [hasConfig, hasPrompt, hasAnswer] = signs.map((sign) => files.has(sign));
    if (hasConfig || hasPrompt || (hasAnswer && /(?:^|\/)evals\//.test(folder))) steps.set(folder, []);
  }
  return steps;
}
