import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { agentNamed, DEFAULT_AGENT } from '../agents/registry.js';
import { UNION_ATTRIBUTE } from '../journal/locations.js';
import { CONFIGURATION_FILES } from '../options/file.js';
import type { Settings } from '../options/schema.js';
import type { Skill } from '../skills/skill.js';
import { addLine, createFile, type Written } from './create-file.js';
import { freePlace } from './suite-path.js';
import { writeWorkflow } from './workflow.js';

function configuration({ model }: Settings, cap: number | undefined): string {
  const pinned = model[0] ?? agentNamed(DEFAULT_AGENT, { env: {} }).defaultModel;
  return [
    '# Settings for skill-evals. Each has the name of its flag: see `skill-evals run --help`.',
    '',
    '# Pinned, so that a result changes when your skills do, and not when the default model does.',
    `model: ${JSON.stringify(pinned)}`,
    '',
    ...(cap
      ? ['# A run stops at this many dollars. It leaves room for a run of every case.', `max-cost: ${cap}`, '']
      : []),
  ].join('\n');
}

/** Its examples are comments, so every command works until they are filled in, and no made-up case passes or fails. */
function starterSuite({ name }: Skill): string {
  return `# The cases of this skill. Take out the [] and the # before each example, and put in your own words.
skill_name: ${JSON.stringify(name)}
evals: []
#  - id: does-the-job
#    prompt: What a user who needs this skill would type, without naming it.
#    should_trigger: true
#    assertions:
#      - One thing that the agent must do, and would get wrong without the skill.
#  - id: near-miss
#    prompt: A request that shares this skill's words and needs something else.
#    should_trigger: false
`;
}

/** Writes the workflows and the configuration, where the repository lacks them. */
export async function setUp(settings: Settings, { forks, cap }: { forks: boolean; cap?: number }): Promise<Written[]> {
  const { root } = settings;
  const configurationFile = CONFIGURATION_FILES.find((name) => existsSync(join(root, name))) ?? 'skill-evals.yaml';
  return [
    await writeWorkflow(root, 'check'),
    ...(forks ? [await writeWorkflow(root, 'forks')] : []),
    await createFile(root, configurationFile, configuration(settings, cap)),
    await addLine(root, '.gitattributes', UNION_ATTRIBUTE, /^(?:\*\*\/)?runs\.jsonl\s.*merge=union/m),
  ];
}

/** Undefined where git would ignore it. */
export async function writeStarter(root: string, skill: Skill): Promise<Written | undefined> {
  const path = await freePlace(root, skill, ['evals.yaml']);
  return path === undefined ? undefined : createFile(root, path, starterSuite(skill));
}
