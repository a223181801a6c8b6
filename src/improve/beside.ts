import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { someOf } from '../basics/phrases.js';
import { SetupError } from '../basics/problem.js';
import { tryOr } from '../basics/try-or.js';
import { checkoutOf } from '../git/checkout-of.js';

/** Where the root is one skill's folder in a larger repository: the skills next to it, which no catalog then holds. */
function skillsBeside(root: string): string[] {
  const [own, parent] = [resolve(root), resolve(root, '..')];
  if (!existsSync(join(own, 'SKILL.md')) || checkoutOf(own) === own) return [];
  const names = tryOr(() => readdirSync(parent), []);
  return names.filter((name) => name !== basename(own) && existsSync(join(parent, name, 'SKILL.md')));
}

/** Throws `SetupError` where there are such skills. */
export function requireNoneBeside(root: string): void {
  const unseen = skillsBeside(root);
  if (unseen.length === 0) return;
  const message = `From inside the skill's folder, a candidate could take prompts of ${someOf(unseen)} unnoticed.`;
  throw SetupError.of(
    'no-match',
    message,
    "Run this from the repository's root, or pass --root . to try the skill alone.",
  );
}
