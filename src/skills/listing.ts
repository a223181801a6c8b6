// What agents list a skill from. Each has its own YAML parser, and its own way to go on where that fails.
import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { sha256 } from '../basics/digest.js';
import { isObject } from '../basics/json.js';
import { isUnder, lineOfFolders } from '../basics/paths.js';
import { tryOr } from '../basics/try-or.js';
import type { Tree } from '../files/file-tree.js';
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
/** Codex reads the first two kinds. It and OpenCode also list a skill that lies inside another. */
const SIDECAR = /(?:^|\/)(?:agents\/openai\.yaml|plugin\.json|SKILL\.md)$/;
const SIDECAR_NAMES = ['/openai.yaml', '/plugin.json', '/SKILL.md'];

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
  const files = tree.files.filter((file) =>
    SIDECAR_NAMES.some((name) => file.endsWith(name) || file === name.slice(1)),
  );
  const linked = [...tree.links].flatMap(([link, target]) =>
    ownerOf(link)
      ? files
          .filter((file) => isUnder(file, target))
          .map((file) => [posix.join(link, posix.relative(target, file)), file])
      : [],
  );
  for (const [path = '', file = path] of [...files.map((each) => [each]), ...linked]) {
    const skill = ownerOf(path);
    const name = skill && (skill.path === '.' ? path : path.slice(skill.path.length + 1));
    if (!name || name === 'SKILL.md' || !SIDECAR.test(name)) continue;
    const bytes = tryOr(() => readBytes(root, file), Buffer.alloc(0));
    skill.sidecars = {
      ...skill.sidecars,
      [name]: listedDigest(bytes, name.endsWith('.md') ? plainFrontmatter(bytes) : undefined),
    };
  }
}
