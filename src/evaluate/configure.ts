import { isDeepStrictEqual } from 'node:util';
import { agentNamed, DEFAULT_AGENT } from '../agents/registry.js';
import { counted, someOf } from '../basics/phrases.js';
import { SetupError } from '../basics/problem.js';
import { addsFirstWorkflow } from '../changes/adoption.js';
import type { Change } from '../changes/change.js';
import { CONFIGURATION_FILES, readConfiguration } from '../options/file.js';
import { loadSettings, mergeSettings } from '../options/load.js';
import type { Settings, SettingsInput } from '../options/schema.js';
import { onBase } from '../plan/select/base-settings.js';
import type { Note } from '../record/run-record.js';
import type { Project } from '../suites/case.js';
import { sum } from '../verdict/tally.js';

interface Configuration {
  /** As the head's own configuration has them. */
  own: Settings;
  base: Settings;
  notes: Note[];
  /** The change sets skill-evals up. */
  adopts?: boolean;
}

/** Writing down the model that the default agent asks for anyway changes nothing. */
function pinsDefault(own: Settings, base: Settings): boolean {
  const isDefault = ({ agent, agentVersion }: Settings): boolean =>
    !agentVersion && agent.every((name) => name === DEFAULT_AGENT);
  const model = [agentNamed(DEFAULT_AGENT, { env: {} }).defaultModel];
  return isDefault(own) && isDefault(base) && base.model.length === 0 && isDeepStrictEqual(own.model, model);
}

/** A change must not loosen its own gate, so where it edits the configuration, the base's is read too. */
export async function configure(
  given: SettingsInput,
  defaults: SettingsInput,
  change?: Change,
): Promise<Configuration> {
  const own = await loadSettings(given, defaults);
  const adopts = change && (await addsFirstWorkflow(own.root, change));
  if (!change?.files.some((file) => CONFIGURATION_FILES.includes(file))) return { own, base: own, notes: [], adopts };
  const notes: Note[] = [];
  const inFile = await readConfiguration(await change.baseRoot()).catch((error: unknown) => {
    if (!(error instanceof SetupError)) throw error;
    // Else no change could ever mend it.
    notes.push({
      code: 'base-configuration',
      message: "The base's skill-evals.yaml does not load, so the defaults stand in for it.",
    });
    return {};
  });
  const base = mergeSettings(defaults, inFile, given, { root: own.root });
  // A base that was never evaluated has no agent or model to compare with. Its bar holds all the same.
  // The cap is the change's own: it was written to fit the cases that the change adds, and no cap makes a run pass.
  if (adopts && Object.keys(inFile).length === 0) {
    const { link, keys, checks } = base;
    return { own, base: { ...onBase(base, own), link, keys, checks, maxCost: own.maxCost }, notes, adopts };
  }
  return { own, base: pinsDefault(own, base) ? { ...base, model: own.model } : base, notes, adopts };
}

export function adoptionNote({ skills, suites }: Project): Note {
  const tested = new Set(suites.flatMap(({ skill, cases }) => (cases.length > 0 && skill) || []));
  const bare = skills.filter((skill) => !tested.has(skill)).map(({ name }) => name);
  const message = [
    `This change sets skill-evals up. It found ${counted(skills.length, 'skill')} and ${counted(sum(suites.map(({ cases }) => cases.length)), 'case')}.`,
    'From now on, a pull request runs the cases that it can affect, and fails if they do worse than on its base branch.',
    'After merging, run the workflow once by hand on the default branch: that gives each case a history, which makes later runs cheaper.',
    bare.length > 0 && `These skills have no evals yet: ${someOf(bare, 8)}.`,
  ];
  return { code: 'adoption', message: message.filter(Boolean).join(' ') };
}
