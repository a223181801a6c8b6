// What agents list a skill from. Each has its own YAML parser, and its own way to go on where that fails.
import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { sha256 } from '../basics/digest.js';
import { isObject } from '../basics/json.js';
import { isUnder, lineOfFolders } from '../basics/paths.js';
import { tryOr } from '../basics/try-or.js';
import type { Tree } from '../files/file-tree.js';
import { locate } from '../files/location.js';
import { parseCommonYaml } from '../files/parse-common-yaml.js';
import { readBytes } from '../files/read-text.js';
import type { Skill } from './skill.js';

/** Claude Code ends the frontmatter at the first three dashes, wherever they are. */
const FENCED = /^--- *\r?\n((?:(?!---)[\s\S])*\n)--- *(?:\r?\n|$)/;
const DOUBTFUL = [
  /[^\P{Cc}\n]|[\u2028\u2029\uFEFF\uFFFD-\uFFFF]/u,
  // An escape other than the usual ones, in double quotes.
  /(?:^|[:,[{-])\s*"(?:[^"\\]|\\["\\n])*\\[^"\\n]/m,
  // An anchor, an alias or a merge key.
  /(?:^ *-|^[ -]*[\w-]+:|[[{]) *[&*]\w|<<:/m,
  // A line at the margin that starts no key, item or comment.
  /^(?![\w-]+:(?: |$)|[ #]|- |$)/m,
];
/** Claude Code and Copilot CLI drop a skill at about four times this size. */
const SAFE_BYTES = 250_000;
/** Codex puts a plugin's name before the skill's. It and OpenCode also list a skill that lies inside another. */
const SIDECAR = /(?:^|\/)(?:plugin\.json|SKILL\.md)$/;
const CODEX_SETTINGS = 'agents/openai.yaml';

interface PlainFrontmatter {
  /** As written, with its dashes. */
  source: string;
  values: Record<string, unknown>;
}

/** The frontmatter of a `SKILL.md`, if it is written so plainly that every agent reads the same from it. */
export function plainFrontmatter(bytes: Buffer): PlainFrontmatter | undefined {
  const [source, written] = FENCED.exec(bytes.toString('utf8', 0, SAFE_BYTES)) ?? [];
  const yaml = written?.replaceAll('\r\n', '\n');
  if (!source || !yaml || DOUBTFUL.some((form) => form.test(yaml))) return undefined;
  const values = parseCommonYaml(yaml)?.value;
  return isObject(values) ? { source, values } : undefined;
}

/** Of the frontmatter alone where the body cannot matter, else of the whole file. */
export function listedDigest(bytes: Buffer, plain: PlainFrontmatter | undefined): string {
  const description = plain?.values.description;
  const isDescribed = typeof description === 'string' && description.trim() !== '';
  const isSafe = plain && isDescribed && bytes.length <= SAFE_BYTES && isUtf8(bytes);
  return sha256(isSafe ? plain.source : bytes);
}

/** Fills in each skill's `sidecars`, which only the whole tree shows. */
export function addSidecars(root: string, tree: Tree, skills: Skill[]): void {
  const byPath = new Map(skills.map((skill) => [skill.path, skill]));
  const ownerOf = (path: string): Skill | undefined =>
    byPath.get(lineOfFolders(posix.dirname(path)).find((folder) => byPath.has(folder)) ?? '');
  const files = tree.files.filter((file) => SIDECAR.test(file));
  const behindLinks = [...tree.links]
    .filter(([link]) => ownerOf(link))
    .flatMap(([link, to]) =>
      files.filter((file) => isUnder(file, to)).map((file) => posix.join(link, posix.relative(to, file))),
    );
  for (const file of new Set([...files, ...behindLinks])) {
    const skill = ownerOf(file);
    if (!skill) continue;
    const settings = file.endsWith('.md') ? [posix.join(file, '..', CODEX_SETTINGS)] : [];
    const own = posix.join(skill.path, 'SKILL.md');
    for (const path of [file, ...settings].filter((each) => each !== own && locate(root, each) === 'file')) {
      const bytes = tryOr(() => readBytes(root, path), Buffer.alloc(0));
      const digest = listedDigest(bytes, path.endsWith('.md') ? plainFrontmatter(bytes) : undefined);
      skill.sidecars = { ...skill.sidecars, [posix.relative(skill.path, path)]: digest };
    }
  }
}
