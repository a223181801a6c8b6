import { posix } from 'node:path';
import * as z from 'zod';
import { isObject } from '../../../basics/json.js';
import { flag, listOf, numeric, text } from '../../../files/values.js';
import type { Skill } from '../../../skills/skill.js';
import type { Case, Seed } from '../../case.js';
import { idOf } from '../../case-id.js';
import { type Check, singleChecks } from '../../check.js';
import type { Dialect } from '../../dialect.js';
import { Source } from '../../source.js';
import { scriptOf, sentencesAt } from '../peers/cases.js';
import { copyOf, folderOf } from '../peers/files.js';
import { called, copilotTool, notCalled, rubricOf } from '../peers/graders.js';
import { type CaseParts, contain, duration, later, readKeys, readPeerCase, runs } from '../peers/reading.js';
import { requirementsOf } from '../peers/servers.js';
import { commonest, fired, siblingsOf, skillNamed, skillsChecked } from '../peers/skills.js';
import { type Configuration, readConfiguration, withParams } from './configuration.js';
import { type Environment, readEnvironment, readFiles } from './environment.js';
import { GRADING_FOLDER, readGraders } from './graders.js';
import { readSimulation } from './simulation.js';

const DEFAULT_SECONDS = 120;
const DEFAULT_NOTES = [
  'model',
  'reasoning_effort',
  'executor',
  'judge_model',
  'judge_reasoning_effort',
  'judge_provider',
];
const STIMULUS_NOTES = [
  'name',
  'artifacts',
  'supported_executors',
  ...['patch', 'trajectory', 'custom_metrics', 'command'].map((key) => `golden_${key}`),
];

const names = listOf(text).optional();
const environments = { environment: later, agent_environment: later, grading_environment: later };
const fileSchema = z.object({ ...environments, defaults: later, config: later, scoring: later, stimuli: later });
const defaultsSchema = z.object({ runs: runs.optional(), timeout: duration.optional() });
const scoringSchema = z.object({
  threshold: numeric(z.number().min(0).max(1)).optional(),
  weights: z.record(z.string(), numeric(z.number().min(0))).optional(),
});
const stimulusSchema = z.object({
  ...environments,
  prompt: text.optional(),
  turns: z.array(text).min(1).optional(),
  attachments: names,
  rubric: later,
  expect_activation: flag.optional(),
  graders: later,
  constraints: later,
  simulation: later,
  config: later,
});
const constraintsSchema = z.object({
  max_duration: duration.optional(),
  max_agent_duration: duration.optional(),
  expect_skills: names,
  reject_skills: names,
  expect_tools: names,
  reject_tools: names,
});

type Scoring = z.output<typeof scoringSchema>;

/** What the stimuli of a file have in common. */
interface Shared extends z.output<typeof defaultsSchema> {
  configuration: Configuration;
  environment: Environment;
  gradingFiles: Seed[];
  scoring: Scoring;
  tags: unknown;
}

/** A case before its file's skill is known, with the skills that it installs. */
type Stimulus = { case: Case; skills: Skill[] };

/** Vally's `{stimuli: […]}`. */
export const vally: Dialect = {
  name: 'vally',
  recognises: ({ value }) => isObject(value) && 'stimuli' in value,
  read(document, context) {
    const file = new Source(document, context);
    const { value: shared, fault } = contain(file, 'unread-case', 'No case of this file can run.', readShared);
    const stimuli = file
      .at('stimuli')
      .cases()
      .map((item): Stimulus => {
        const skills: Skill[] = [];
        const id = idOf(text.safeParse(item.at('name').value).data, String(item.at('prompt').value));
        const read = readPeerCase(item, id, (source) => ({
          ...(shared && readStimulus(source, shared, skills)),
          fault,
        }));
        return { case: read, skills };
      });
    const tagged = skillNamed(context, String(file.at('tags', 'skill').value));
    const subject = context.skill ?? tagged ?? commonest(stimuli.flatMap(({ skills }) => skills));
    if (!subject && stimuli.length > 0 && context.skills.length > 0) {
      const remedy = 'If it tests one, name that under "link" in skill-evals.yaml.';
      file.warn('no-skill', 'This suite names no skill, so it runs with none installed.', remedy);
    }
    return { cases: stimuli.map((each) => forSkill(each, subject)), subject: subject ?? null };
  },
};

function optionalKeys<T extends z.ZodObject>(source: Source, schema: T, notes: string[] = []): Partial<z.output<T>> {
  return (source.value ? readKeys(source, schema, notes) : undefined) ?? {};
}

function gradingFilesOf(owner: Source): Seed[] {
  optionalKeys(owner.at('grading_environment'), z.object({ files: later }));
  return readFiles(owner.at('grading_environment', 'files'), [folderOf(owner)], GRADING_FOLDER);
}

function readShared(written: Source): Shared {
  const configuration = readConfiguration(written);
  const file = withParams(written, configuration);
  readKeys(file, fileSchema, ['name', 'version', 'type']);
  return {
    ...optionalKeys(file.at(file.at('defaults').value ? 'defaults' : 'config'), defaultsSchema, DEFAULT_NOTES),
    configuration,
    environment: readEnvironment(file, configuration),
    gradingFiles: gradingFilesOf(file),
    scoring: optionalKeys(file.at('scoring'), scoringSchema),
    tags: file.at('tags').value,
  };
}

/** Each of a map's values is a tag, as `tier=smoke`. */
function tagsOf(...maps: unknown[]): string[] {
  const merged: Record<string, unknown> = Object.assign({}, ...maps.filter(isObject));
  const listed = maps.filter(Array.isArray).flat().map(String);
  return [
    ...Object.entries(merged).flatMap(([key, value]) => [value].flat().map((each) => `${key}=${each}`)),
    ...listed,
  ];
}

/** A type's weight is shared among its graders. Without a threshold, every grader must pass. */
function scored(graders: { type: string; check: Check }[], { threshold, weights = {} }: Scoring): Check[] {
  const checks = graders.map(({ check }) => check);
  if (threshold === undefined || graders.length === 0) {
    return checks.flatMap((check) => (check.kind === 'group' && !check.within ? check.checks : check));
  }
  const weightOf = ({ type }: { type: string }): number =>
    Object.keys(weights).length === 0
      ? 1
      : (Object.hasOwn(weights, type) ? (weights[type] ?? 0) : 0) / graders.filter((each) => each.type === type).length;
  return [{ kind: 'group', rule: { threshold, weights: graders.map(weightOf) }, checks }];
}

function readStimulus(written: Source, shared: Shared, skills: Skill[]): CaseParts | undefined {
  const source = withParams(written, shared.configuration);
  const { context } = source;
  const entry = readKeys(source, stimulusSchema, STIMULUS_NOTES);
  if (!entry) return undefined;
  const messages = (entry.turns ?? (entry.prompt ? [entry.prompt] : [])).map((each) => each.trim());
  if (messages.length === 0) source.error('missing-key', 'This stimulus has no prompt.', 'Add "prompt" or "turns".');
  const { skills: installed, ...environment } = readEnvironment(source, shared.configuration, shared.environment);
  const scripts = [...shared.gradingFiles, ...gradingFilesOf(source)];
  const rubric = sentencesAt(source.at('rubric'));
  const graders = readGraders(source.at('graders'), {
    rubric,
    turns: messages.length,
    hasGradingFiles: scripts.length > 0,
    scripts,
  });
  const limits = optionalKeys(source.at('constraints'), constraintsSchema, ['max_turns', 'max_tokens']);
  const own = { ...shared, ...optionalKeys(source.at('config'), defaultsSchema, DEFAULT_NOTES) };
  const checks: Check[] = [
    ...scored(graders, shared.scoring),
    ...(graders.length === 0 && rubric.length > 0 ? [{ kind: 'scale', text: rubricOf(rubric), min: 3 } as const] : []),
    ...(limits.expect_skills ?? []).map((name) => fired(context, name)),
    ...(limits.reject_skills ?? []).map((name) => fired(context, name, true)),
    ...(limits.expect_tools ?? []).map((name) => called(copilotTool(name))),
    ...(limits.reject_tools ?? []).map((name) => notCalled(copilotTool(name))),
  ];
  skills.push(...installed, ...skillsChecked(context, checks));
  const mocks = readSimulation(source.at('simulation'), Object.keys(environment.servers));
  const real = Object.entries(environment.servers).filter(([name]) => !mocks?.mcp[name]);
  return {
    ...environment,
    ...scriptOf(messages),
    checks,
    mocks,
    scripts,
    verbatim: true,
    requires: requirementsOf(Object.fromEntries(real)),
    fixtures: (entry.attachments ?? []).flatMap((path) => copyOf(source.at('attachments'), path, posix.basename(path))),
    sources: shared.configuration.sources,
    tags: tagsOf(shared.tags, source.at('tags').value),
    trials: own.runs,
    timeoutSeconds:
      limits.max_duration ?? limits.max_agent_duration ?? own.timeout ?? context.settings.timeout ?? DEFAULT_SECONDS,
  };
}

/** A stimulus that asks only whether one skill fires is a routing case, which ends as soon as that is known. */
function forSkill({ case: each, skills }: Stimulus, subject: Skill | undefined): Case {
  const [only, other] = singleChecks(each.checks);
  const isRouting = only?.kind === 'fired' && !other && !each.conversation && !each.fault;
  const skill = isRouting ? skills.find(({ name }) => name === only.name) : undefined;
  const isOwn = skill?.name === subject?.name;
  if (isRouting && skill?.modelInvocable && (isOwn || !only.negate)) {
    const trigger = only.negate
      ? ({ expect: 'quiet' } as const)
      : ({ expect: 'fire', ...(!isOwn && { skill: skill.name }) } as const);
    return { ...each, trigger, checks: [] };
  }
  const siblings = siblingsOf(skills, subject);
  return siblings.length > 0 ? { ...each, siblings } : each;
}
