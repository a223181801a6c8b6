import { lintProject } from '../../src/lint/lint.js';
import { type SettingsInput, settingsSchema } from '../../src/options/schema.js';
import { loadProject } from '../../src/suites/project.js';
import { type Files, folder, skillFile } from '../support/folders.js';

export const PDF = { 'skills/pdf/SKILL.md': skillFile('pdf', 'Fills in PDF forms.') };
export const ONE_CASE = { evals: [{ id: 'a', prompt: 'Fill it in', assertions: ['It is filled in'] }] };

export const skillAt = (path: string, description = `Helps with ${path.replaceAll('/', '')}.`) => ({
  [`${path}/SKILL.md`]: skillFile(path.split('/').at(-1) ?? '', description),
});

/** Loads and lints a folder, or a new one with these files. */
export async function load(files: Files | string, given: SettingsInput = {}) {
  const root = typeof files === 'string' ? files : folder(files);
  const settings = settingsSchema.parse({ root, ...given });
  const project = await loadProject(root, settings);
  const problems = lintProject(project, settings);
  return {
    ...project,
    problems,
    codes: problems.map(({ code }) => code),
    reasons: Object.fromEntries(project.leftOut.map(({ path, reason }) => [path, reason])),
    links: Object.fromEntries(project.suites.map(({ path, skill }) => [path, skill?.path])),
  };
}

/** Loads one eval file of the skill `pdf`. */
export async function loadFile(content: Files[string], name = 'evals.json', others: Files = {}, given = {}) {
  const project = await load({ ...PDF, [`skills/pdf/evals/${name}`]: content, ...others }, given);
  const [suite] = project.suites;
  return { ...project, suite, cases: suite?.cases ?? [] };
}

export const judged = (text: string, negate = false) => ({ kind: 'judged', text, negate });
