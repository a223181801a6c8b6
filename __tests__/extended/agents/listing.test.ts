// Where one of the five real CLIs lists two versions of a skill differently, so must we. The model is scripted.
import { describe, expect, it } from 'vitest';
import { listingOf } from '../../../src/skills/skill.js';
import { say } from '../../servers/model.js';
import { inFolder, VARIANTS } from '../../skills/skill-variants.js';
import { load } from '../../suites/load.js';
import { run, scriptedModel } from '../../support/cli.js';
import { folder, skillFile } from '../../support/folders.js';
import { openSession } from './open-session.js';
import { install, REAL_AGENTS, type RealAgent } from './real-agents.js';

const PER_PROCESS = 48;
const ALL = [...VARIANTS].map(([label, filesOf], index) => ({ label, filesOf, name: `zq${100 + index}` }));

/** Lifts the listing's budget, and has Codex send descriptions as it can be set to. */
const listInFull = (real: RealAgent) => (command) => ({
  ...command,
  args: real.name === 'codex' ? [...command.args, '--disable', 'omit_skill_descriptions'] : command.args,
  env: { ...command.env, SLASH_COMMAND_TOOL_CHAR_BUDGET: '100000' },
});

const textsOf = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsOf);

/** By label, each entry of the first request that names the variant. */
async function listedBy(real: RealAgent) {
  const agent = await install(real);
  const listed = new Map<string, string>();
  for (let start = 0; start < ALL.length; start += PER_PROCESS) {
    const batch = ALL.slice(start, start + PER_PROCESS);
    const staged = batch.map(({ name, filesOf }) => inFolder(`${agent.skillsFolder}/${name}`, filesOf(name)));
    const { model, send, session, workspace } = await openSession(agent, {
      vendor: real.vendor,
      skills: batch.map(({ name }) => name),
      files: Object.assign({}, ...staged),
      alter: listInFull(real),
    });
    await send('Go.', undefined, AbortSignal.timeout(120_000));
    await session.close();
    const entries = textsOf(model.requests[0].body)
      .flatMap(
        (text) =>
          text.replaceAll(workspace, '').match(/<skill>\s*<name>[\s\S]*?<\/skill>|^- .*(?:\n(?!- |<|#).+)*/gm) ?? [],
      )
      .sort();
    for (const { label, name } of batch) {
      const own = entries.filter((entry) => entry.includes(name));
      listed.set(label, own.join('\n').replaceAll(name, 'probe'));
    }
  }
  return listed;
}

describe.each(REAL_AGENTS)('$name', (real) => {
  it('lists alike whatever we list alike', { timeout: 600_000 }, async () => {
    const theirs = await listedBy(real);
    expect(theirs.get('clean')).toContain('Tides.');
    expect(theirs.get('a blank line first')).not.toContain('Tides.');
    const firstWith = new Map<string, string>();
    const missed: string[] = [];
    for (const { label, filesOf } of ALL) {
      const [skill] = (await load(inFolder('probe', filesOf('probe')))).skills;
      const twin = firstWith.get(listingOf(skill)) ?? label;
      firstWith.set(listingOf(skill), twin);
      if (theirs.get(twin) !== theirs.get(label)) missed.push(`${label}: listed unlike "${twin}"`);
      // The flag is Claude Code's, and not every agent heeds it.
      if (real.name === 'claude-code' && !skill.modelInvocable && theirs.get(label)) missed.push(`${label}: listed`);
    }
    expect(missed).toEqual([]);
  });

  it('fails the routing of a skill that it cannot read', { timeout: 300_000 }, async () => {
    const model = await scriptedModel(({ skills, prompt, raw }) => {
      const name = /Use (\w+)/.exec(prompt)?.[1] ?? '';
      // Codex sends no descriptions, so there the model goes by the name.
      const isListed = real.name === 'codex' ? name in skills : raw.includes(`Predicts ${name}`);
      return isListed ? real.actions.fire(name) : say('I cannot.');
    });
    const files = Object.entries({ clean: '', blank: '\n', hidden: '\n' }).flatMap(([name, start]) => {
      const flag = name === 'hidden' ? '\ndisable-model-invocation: true' : '';
      return [
        [`${name}/SKILL.md`, start + skillFile(name, `Predicts ${name}.${flag}`)],
        [`${name}/evals/evals.json`, { evals: [{ id: name, prompt: `Use ${name}.`, should_trigger: true }] }],
      ];
    });
    const args = ['--agent', real.name, '--mode', 'routing', '--sandbox', 'bubblewrap', '--network', 'none'];
    const { status, record } = await run(folder(Object.fromEntries(files)), args, model.envOf[real.vendor]);
    const outcomes = Object.fromEntries(record.cases.map(({ id, outcome }) => [id, outcome]));
    expect([status, outcomes]).toEqual([1, { clean: 'passed', blank: 'failed', hidden: 'failed' }]);
  });
});
