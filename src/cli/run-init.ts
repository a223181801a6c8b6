import { counted } from '../basics/phrases.js';
import { plainText } from '../basics/plain-text.js';
import { problemsOf, SetupError } from '../basics/problem.js';
import { nearest } from '../basics/suggest.js';
import { startGateway } from '../gateway/start.js';
import { estimateCosts, LEAST_CAP } from '../init/costs.js';
import type { Written } from '../init/create-file.js';
import { draftSuite } from '../init/draft-suite.js';
import { costLines, nextSteps } from '../init/next-steps.js';
import { setUp, writeStarter } from '../init/set-up.js';
import { withPlaceholder } from '../init/workflow.js';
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
import { skillsMeantBy } from '../suites/discovery/by-hand.js';
import { loadProject } from '../suites/project.js';
import { environment } from './dot-env.js';
import { print } from './print.js';

function skillNamed(typed: string, project: Project, settings: Settings): Skill {
  const wanted = typed.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '');
  const [skill, duplicate] = skillsMeantBy(settings, wanted, project);
  if (skill && duplicate)
    throw SetupError.of('no-match', `Two skills are called ${typed}.`, `Give its path, such as ${skill.path}.`);
  if (skill) return skill;
  const known = project.skills.flatMap(({ name, path }) => [name, path]);
  const meant = nearest(wanted, known);
  const remedy = meant ? `Did you mean ${meant}?` : '`skill-evals list` shows them.';
  throw SetupError.of('no-match', `There is no skill called ${typed}.`, remedy);
}

/** `model` is the flag's own value: the configuration's is the agent's, and may cost far more than a draft needs. */
async function draft(skill: Skill, project: Project, settings: Settings, model: string | undefined): Promise<Written> {
  const env = environment(settings);
  const drafting = { ...settings, judgeModel: model ?? settings.judgeModel };
  if (model === OFFLINE) {
    const remedy = `Name a real model, or write the cases yourself: \`skill-evals init --skill ${skill.name}\` starts a file.`;
    throw SetupError.of('init', 'The offline model cannot draft cases.', remedy);
  }
  const asked = chooseJudge(drafting, undefined, env);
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

/** A repository with no suite at all gets one starter, to show where cases go. */
function startersFor(named: Skill[], { skills, suites, broken }: Project): Skill[] {
  const tested = new Set([...suites, ...broken].map(({ skill }) => skill));
  return named.length > 0 || tested.size > 0 ? named.filter((skill) => !tested.has(skill)) : skills.slice(0, 1);
}

export async function init(flags: SettingsInput, draftFor: string[], forks = false): Promise<void> {
  const settings = await loadSettings(flags);
  const project = await loadProject(settings.root, settings);
  if (project.skills.length === 0) {
    throw SetupError.of(
      'no-skills',
      `There is no skill in ${settings.root}.`,
      'Add a folder with a SKILL.md first, or name the repository with --root.',
    );
  }
  const [named = [], subjects = []] = [settings.skill, draftFor].map((names) => [
    ...new Set(names.map((name) => skillNamed(name, project, settings))),
  ]);
  const written: Written[] = [];
  const note = (...files: Written[]): void => {
    written.push(...files);
    print(files.map(({ action, path }) => `${action.padEnd(8)} ${path}`));
  };
  for (const skill of subjects) note(await draft(skill, project, settings, flags.model?.[0]));
  const costs = await estimateCosts(settings).catch((error: unknown) => problemsOf(error));
  const cap = Array.isArray(costs) ? undefined : costs.cap;
  note(...(await setUp(settings, { forks, cap })));
  const starters = subjects.length > 0 && named.length === 0 ? [] : startersFor(named, project);
  for (const skill of starters.filter((each) => !subjects.includes(each))) {
    const starter = await writeStarter(settings.root, skill);
    if (starter) note(starter);
    else print([`skipped  a suite for ${skill.name}, since git ignores each place for one`]);
  }

  const tested = new Set(
    [...project.suites.filter(({ cases }) => cases[0]), ...project.broken].map(({ skill }) => skill),
  );
  const bare = project.skills
    .filter((skill) => !tested.has(skill) && !subjects.includes(skill))
    .map(({ name }) => name);
  const { maxCost = LEAST_CAP } = await loadSettings(flags);
  const isTight = !Array.isArray(costs) && (costs.full.costUsd ?? 0) > maxCost;
  const steps = nextSteps({
    written,
    drafted: subjects.length > 0,
    forks,
    bare,
    emptyBesideDraft: project.suites
      .filter(({ skill, cases }) => skill && subjects.includes(skill) && cases.length === 0)
      .map(({ path }) => path),
    ownerless: await withPlaceholder(settings.root, written),
    raiseCapTo: isTight ? cap : undefined,
  });
  const estimate = Array.isArray(costs)
    ? [
        `No cost can be given yet: the suites have ${counted(costs.length, 'error')}. \`skill-evals validate\` shows where.`,
      ]
    : costLines(costs);
  print([
    ...(estimate[0] ? ['', ...estimate] : []),
    '',
    'Next:',
    ...steps.map((step, index) => `${index + 1}. ${step}`),
  ]);
}
