import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Agent, SessionSetting, Turn } from '../../../src/agents/agent.js';
import type { Vendor } from '../../../src/basics/vendor.js';
import { startGateway } from '../../../src/gateway/start.js';
import { settingsSchema } from '../../../src/options/schema.js';
import { openSandbox } from '../../../src/sandbox/open-sandbox.js';
import type { Command } from '../../../src/sandbox/sandbox.js';
import { readCredentials } from '../../../src/secrets/credentials.js';
import { say } from '../../servers/model.js';
import { cleanEnv, scriptedModel } from '../../support/cli.js';
import { type Files, folder, skillFile } from '../../support/folders.js';

export const BODY = 'BODY-OF-THE-SKILL';
export const DESCRIPTIONS = { tides: 'Predicts high and low tides.', knots: 'Explains how to tie knots.' };

type Options = Partial<SessionSetting> & { vendor: Vendor; files?: Files; alter?(command: Command): Command };

/** A session behind the real gateway, in a sandbox with no network unless it has servers. Its workspace is writable in every mode. */
export async function openSession(agent: Agent, { vendor, files, alter = (command) => command, ...given }: Options) {
  const model = await scriptedModel(() => say('Done.'));
  const env = cleanEnv(model.envOf[vendor]);
  const network = given.servers ? undefined : 'none';
  const settings = settingsSchema.parse({ root: folder(), sandbox: 'bubblewrap', network });
  const credentials = await readCredentials(env, settings);
  const gateway = await startGateway({ credentials, settings, env, onHalt: () => {}, debug: () => {} });
  const sandbox = await openSandbox(settings, { env, gatewayPort: gateway.port, hidden: [], progress: () => {} });
  const skills = given.skills ?? Object.keys(DESCRIPTIONS);
  const { plugins = [] } = given;
  const loose = skills.filter((name) => !plugins.some((plugin) => plugin.skills.includes(name)));
  const staged = loose.map((name) => [
    `${agent.skillsFolder}/${name}/SKILL.md`,
    skillFile(name, DESCRIPTIONS[name] ?? 'Our own version.', BODY),
  ]);
  const workspace = folder({ 'notes.txt': 'harbour\n', ...Object.fromEntries(staged), ...files });
  const home = folder();
  const token = gateway.issueToken({ vendor, skills });
  onTestFinished(async () => {
    await sandbox.close();
    await gateway.close();
  });
  const session = await agent.open({
    mode: 'routing',
    bundledSkills: false,
    ...given,
    workspace,
    home,
    skills,
    access: token.access,
    replyEnded: token.replyEnded,
    launch: ({ readable = [], ...command }) =>
      sandbox.launch({
        ...alter(command),
        cwd: workspace,
        home,
        writable: [workspace],
        readable: [...readable, ...plugins.map((plugin) => plugin.folder)],
      }),
  });
  const log: string[] = [];
  const send = (prompt: string, supervise?: Turn['supervise'], signal = AbortSignal.timeout(60_000)) =>
    session.send({ prompt, supervise, signal, log: (line) => log.push(line) });
  return { model, session, send, token, log, workspace, home, at: (path: string) => join(workspace, path) };
}
