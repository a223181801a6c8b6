import { plainText } from '../basics/plain-text.js';
import { SetupError } from '../basics/problem.js';
import { nearest } from '../basics/suggest.js';
import { startGateway } from '../gateway/start.js';
import type { Written } from '../init/create-file.js';
import { draftSuite } from '../init/draft-suite.js';
import { setUp } from '../init/set-up.js';
import { WORKFLOWS } from '../init/workflow.js';
import { chooseJudge, openModel } from '../models/open-model.js';
import { loadSettings } from '../options/load.js';
import type { Settings, SettingsInput } from '../options/schema.js';
import { judgeOnServer } from '../plan/columns.js';
import { OFFLINE } from '../plan/plan.js';
import { findServers } from '../plan/servers.js';
import { TrialError } from '../record/trial.js';
import { missingCredential, readCredentials } from '../secrets/credentials.js';
import type { Skill } from '../skills/skill.js';
import type { Project } from '../suites/case.js';
import { loadProject } from '../suites/project.js';
import { environment } from './dot-env.js';

function skillNamed(typed: string, { skills }: Project): Skill {
  const wanted = typed.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '');
  const [skill, duplicate] = skills.filter(({ name, path }) => name === wanted || path === wanted);
  if (skill && duplicate)
    throw SetupError.of('no-match', `Two skills are called ${typed}.`, `Give its path, such as ${skill.path}.`);
  if (skill) return skill;
  const known = skills.flatMap(({ name, path }) => [name, path]);
  const meant = nearest(wanted, known);
  const remedy = meant ? `Did you mean ${meant}?` : '`skill-evals list` shows them.';
  throw SetupError.of('no-match', `There is no skill called ${typed}.`, remedy);
}

/** `model` is the flag's own value: the configuration's is the agent's, and may cost far more than a draft needs. */
async function draft(skill: Skill, project: Project, settings: Settings, model: string | undefined): Promise<Written> {
  const env = environment(settings);
  const drafting = { ...settings, judgeModel: model ?? settings.judgeModel };
  const asked = model === OFFLINE ? undefined : chooseJudge(drafting, undefined, env);
  if (!asked) throw missingCredential('anthropic', env);
  const credentials = await readCredentials(env, settings);
  const api = asked.upstream ? 'judge' : asked.vendor;
  const servers = await findServers(new Set([api]), { settings: drafting, env, credentials });
  const choice = judgeOnServer(asked, undefined, { settings: drafting, servers });
  const controller = new AbortController();
  const gateway = await startGateway({
    credentials,
    settings,
    env,
    onHalt: (halt) => controller.abort(halt.cause === 'setup' ? halt.error : new TrialError('budget', halt.message)),
    debug: () => {},
  });
  try {
    console.error(plainText(`Asking ${choice.id} to draft cases for ${skill.name}.`));
    return await draftSuite(skill, project, openModel(choice, gateway), controller.signal);
  } catch (error) {
    throw error instanceof TrialError ? SetupError.of('init', error.message, 'Nothing was written. Try again.') : error;
  } finally {
    await gateway.close();
  }
}

function nextSteps(written: Written[], drafted: boolean, forks: boolean): string[] {
  const created = written.filter(({ action }) => action === 'created').map(({ path }) => path);
  const workflows = Object.values(WORKFLOWS).flatMap(({ path }) =>
    created.some((each) => each.endsWith(path)) ? path : [],
  );
  return [
    drafted && 'Read the drafted cases, which a model wrote, and mend or delete the weak ones.',
    created.filter((path) => path.endsWith('evals.json')).length > Number(drafted) &&
      'Fill in each <TODO: …> of the starter suites, or delete a suite. `skill-evals validate` refuses them until then.',
    workflows.length > 0 &&
      `In ${workflows.join(' and ')}, replace OWNER with the account whose copy of skill-evals you use.`,
    'Add the secret that the workflow reads: `gh secret set ANTHROPIC_API_KEY`.',
    'Commit the files and open a pull request. `skill-evals plan` shows what a run costs.',
    "In the repository's branch rules, make the `skill-evals` job a required status check.",
    !forks &&
      "If you take pull requests from forks, `skill-evals init --forks` adds a maintainer's command to evaluate them.",
  ].filter((step) => step !== false);
}

export async function init(flags: SettingsInput, draftFor: string | undefined, forks = false): Promise<void> {
  const settings = await loadSettings(flags);
  const project = await loadProject(settings.root, settings);
  if (project.skills.length === 0) {
    throw SetupError.of(
      'no-skills',
      `There is no skill in ${settings.root}.`,
      'Add a folder with a SKILL.md first, or name the repository with --root.',
    );
  }
  const named = settings.skill.map((name) => skillNamed(name, project));
  const subject = draftFor === undefined ? undefined : skillNamed(draftFor, project);
  const drafted = subject ? [await draft(subject, project, settings, flags.model?.[0])] : [];
  const starters = (named.length > 0 || subject ? named : project.skills).filter((skill) => skill !== subject);
  const written = [...(await setUp(project, starters, settings, { forks })), ...drafted];
  for (const { action, path } of written) console.log(`${action.padEnd(8)} ${plainText(path)}`);
  console.log('\nNext:');
  for (const [index, step] of nextSteps(written, drafted.length > 0, forks).entries())
    console.log(`${index + 1}. ${step}`);
}
