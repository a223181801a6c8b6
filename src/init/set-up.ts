import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { agentNamed, DEFAULT_AGENT } from '../agents/registry.js';
import { UNION_ATTRIBUTE } from '../journal/locations.js';
import { CONFIGURATION_FILES } from '../options/file.js';
import type { Settings } from '../options/schema.js';
import type { Skill } from '../skills/skill.js';
import type { Project } from '../suites/case.js';
import { addLine, createFile, type Written } from './create-file.js';
import { writeWorkflow } from './workflow.js';

function configuration({ model }: Settings): string {
  const pinned = model[0] ?? agentNamed(DEFAULT_AGENT, { env: {} }).defaultModel;
  return [
    '# Settings for skill-evals. Each has the name of its flag: see `skill-evals run --help`.',
    '',
    '# Pinned, so that a result changes when your skills do, and not when the default model does.',
    `model: ${JSON.stringify(pinned)}`,
    '',
  ].join('\n');
}

/** `validate` refuses each placeholder, so a suite that tests nothing cannot be left in by mistake. */
function starterSuite({ name }: Skill): string {
  const evals = [
    {
      id: 'does-the-job',
      prompt: '<TODO: what a user who needs this skill would type, without naming it>',
      should_trigger: true,
      assertions: ['<TODO: one thing that the agent must do, and would get wrong without the skill>'],
    },
    { id: 'other-words', prompt: '<TODO: the same need in other words>', should_trigger: true },
    {
      id: 'near-miss',
      prompt: "<TODO: a request that shares this skill's words and needs something else>",
      should_trigger: false,
    },
  ];
  return `${JSON.stringify({ skill_name: name, evals }, null, 2)}\n`;
}

/** Writes what a repository lacks, and a starter suite for each of `skills` that has no evals. */
export async function setUp(
  project: Project,
  skills: Skill[],
  settings: Settings,
  { forks = false } = {},
): Promise<Written[]> {
  const { root } = project;
  const configurationFile = CONFIGURATION_FILES.find((name) => existsSync(join(root, name))) ?? 'skill-evals.yaml';
  const written = [
    await writeWorkflow(root, 'check'),
    ...(forks ? [await writeWorkflow(root, 'forks')] : []),
    await createFile(root, configurationFile, configuration(settings)),
    await addLine(root, '.gitattributes', UNION_ATTRIBUTE, /^(?:\*\*\/)?runs\.jsonl\s.*merge=union/m),
  ];
  const tested = new Set([...project.suites, ...project.broken].map((suite) => suite.skill?.path));
  for (const skill of skills.filter(({ path }) => !tested.has(path))) {
    written.push(await createFile(root, posix.join(skill.path, 'evals/evals.json'), starterSuite(skill)));
  }
  return written;
}
