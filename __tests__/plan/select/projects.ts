import { mergeSettings } from '../../../src/options/load.js';
import type { FileSettings } from '../../../src/options/schema.js';
import { Contents } from '../../../src/plan/inputs/contents.js';
import { onBase, withBasePolicy } from '../../../src/plan/select/base-settings.js';
import { select } from '../../../src/plan/select.js';
import type { Selection } from '../../../src/plan/selection.js';
import { loadProject } from '../../../src/suites/project.js';
import { type Files, folder, skillFile } from '../../support/folders.js';

export const evals = (...cases: object[]) => ({ evals: cases });
export const fires = (id: string, prompt: string) => ({ id, prompt, should_trigger: true });
export const job = (id: string, prompt: string, more = {}) => ({ id, prompt, assertions: ['It is done.'], ...more });

export const PDF = 'skills/pdf/evals/evals.json';
export const PDF_FIRES = fires('p1', 'Merge these PDFs');
export const PDF_JOB = job('p2', 'Split the report', { files: ['evals/files/report.txt'], should_trigger: true });

export const PROJECT: Files = {
  'README.md': 'Our skills.\n',
  'skills/pdf/SKILL.md': skillFile('pdf', 'Merge and split PDF documents.', 'Use qpdf for pages, then verify them.'),
  'skills/pdf/scripts/split.py': 'print(1)\n',
  'skills/pdf/evals/files/report.txt': 'A report.\n',
  [PDF]: evals(PDF_FIRES, PDF_JOB),
  'skills/csv/SKILL.md': skillFile('csv', 'Clean up spreadsheets.', 'Sniff delimiters before parsing columns.'),
  'skills/csv/evals/evals.json': evals(
    fires('c1', 'Tidy this sheet'),
    job('c2', 'Drop blank rows', { tags: ['slow'] }),
  ),
  'eval/negatives.json': { evaluations: [{ id: 'n1', prompt: 'Tell a joke', skill_should_trigger: false }] },
};

export const describedAs = (name: string, description: string) => ({
  [`skills/${name}/SKILL.md`]: skillFile(name, description),
});

export const marketplace = (plugins: Record<string, string[]>) => ({
  '.claude-plugin/marketplace.json': {
    plugins: Object.entries(plugins).map(([name, skills]) => ({
      name,
      source: './',
      skills: skills.map((skill) => `./skills/${skill}`),
    })),
  },
});

/** The edits that move a folder. */
export function moved(files: Files, from: string, to: string): Files {
  const inside = Object.entries(files).filter(([path]) => path.startsWith(`${from}/`));
  return Object.fromEntries(
    inside.flatMap(([path, content]) => [
      [path, null],
      [to + path.slice(from.length), content],
    ]),
  );
}

const present = (files: Files) => Object.fromEntries(Object.entries(files).filter(([, content]) => content !== null));

export async function selectAll(files: Files, given: FileSettings = {}) {
  const settings = mergeSettings(given, { root: folder(files) });
  return select({ head: new Contents(await loadProject(settings.root, settings), settings) });
}

export async function selectChange(base: Files, edits: Files, given: FileSettings = {}, before = given) {
  const root = folder(present({ ...base, ...edits }));
  const [own, configured] = [given, before].map((each) => mergeSettings(each, { root }));
  const { settings } = withBasePolicy(own, configured);
  const baseSettings = onBase(settings, configured);
  const old = new Contents(await loadProject(folder(base), baseSettings, { committed: true }), baseSettings);
  const head = new Contents(await loadProject(root, settings), settings);
  return select({ head, change: { files: Object.keys(edits), base: old, exclude: [] } });
}

export const idsIn = ({ cases }: Selection, mode: string) =>
  cases
    .filter(({ facts }) => facts.mode === mode)
    .map(({ facts }) => facts.id)
    .sort();

export const idsOf = (selection: Selection) => ({
  routing: idsIn(selection, 'routing'),
  behavior: idsIn(selection, 'behavior'),
});

export function caseOf({ cases }: Selection, id: string, mode: string) {
  const found = cases.find(({ facts }) => facts.id === id && facts.mode === mode);
  if (!found) throw new Error(`${id} was not selected for ${mode}.`);
  return found;
}

export const noteOf = ({ notes }: Selection, code: string) => notes.find((note) => note.code === code)?.message;

export const MAGPIE: Files = {
  'skills/triage/SKILL.md': skillFile('triage', 'Triage issues.'),
  'docs/rules.md': '## Classify\n\nAnswer in JSON.\n',
  'tools/evals/triage/step-1/fixtures/step-config.json': { skill_md: 'docs/rules.md', step_heading: '## Classify' },
  'tools/evals/triage/step-1/fixtures/case-1/report.md': 'It crashes.\n',
  'tools/evals/triage/step-1/fixtures/case-1/expected.json': { kind: 'bug' },
};
