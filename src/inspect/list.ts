import { SetupError } from '../basics/problem.js';
import { loadSettings } from '../options/load.js';
import { type Listing, listProject } from '../suites/list-project.js';
import { loadProject } from '../suites/project.js';
import { scopeOf } from '../suites/scope.js';
import { type InspectOptions, settingsInputOf } from './inspect-options.js';

/** The skills and suites that a run would find. Rejects with `SetupError`, but not for a suite that does not load. */
export async function list(options: InspectOptions = {}): Promise<Listing> {
  const settings = await loadSettings(settingsInputOf(options));
  const project = await loadProject(settings.root, settings);
  const faults = project.problems.filter(({ level }) => level === 'error');
  if (faults.length > 0) throw new SetupError(faults);
  return listProject(project, scopeOf(project, settings));
}
