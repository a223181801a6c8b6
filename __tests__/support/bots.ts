import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { openBots } from '../../src/bots/bots.js';
import { startGateway } from '../../src/gateway/start.js';
import { settingsSchema } from '../../src/options/schema.js';
import { outcomeOfChecks } from '../../src/record/trial.js';
import { hostSandbox } from '../../src/sandbox/open-sandbox.js';
import { readCredentials } from '../../src/secrets/credentials.js';
import { createRedactor } from '../../src/secrets/redact.js';
import { loadProject } from '../../src/suites/project.js';
import { cleanEnv } from './cli.js';
import { type Files, folder } from './folders.js';
import { PROJECT } from './paths.js';

const BOT = join(PROJECT, '__tests__/servers/bot.mjs');

/** A manifest's `spawn` for the scripted bot. `{bot}` is its script. */
export const SPAWN = `'${process.execPath}' '${BOT}' {bot} --port {port}`;

/** Starts the scripted bot on a port of its own choice. `printed` grows with what it prints. */
export async function runningBot(script: object) {
  const file = join(folder({ 'bot.json': script }), 'bot.json');
  const child = spawn(process.execPath, [BOT, file, '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(child, 'close');
  onTestFinished(() => void child.kill('SIGKILL'));
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into each message's own shape
  const printed: any[] = [];
  createInterface({ input: child.stdout }).on('line', (line) => printed.push(JSON.parse(line)));
  const { port } = await vi.waitUntil(() => printed.find((entry) => entry.port), { timeout: 60_000, interval: 10 });
  return { url: `ws://127.0.0.1:${port}`, port, printed, exited };
}

/** A port that was free a moment ago. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as { port: number };
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export const jsonLines = (file: string) =>
  readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));

export function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, an ended process keeps its id as a zombie.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export const loadBotProject = (root: string, given: object) =>
  loadProject(root, settingsSchema.parse({ root, ...given }));

interface BotRunOptions {
  settings?: object;
  env?: Record<string, string>;
  waits?: object;
  attempts?: number;
  signal?: AbortSignal;
  files?: Files;
}

/** Loads a scenario file or a manifest, and runs all its cases at once through the real gateway and processes. */
export async function runBots(suite: object, { attempts = 1, files, waits, ...options }: BotRunOptions = {}) {
  const root = folder({ 'suite.yaml': stringify(suite), ...files });
  const output = folder();
  const env = cleanEnv(options.env);
  const settings = settingsSchema.parse({ root, paths: ['suite.yaml'], ...options.settings });
  const { suites, broken } = await loadProject(root, settings);
  expect(broken).toEqual([]);
  const credentials = await readCredentials(env, settings);
  const gateway = await startGateway({ credentials, settings, env, onHalt() {}, debug() {} });
  const sandbox = hostSandbox(settings, env);
  onTestFinished(async () => void (await Promise.all([gateway.close(), sandbox.close()])));
  const lines: string[] = [];
  const { cases } = suites.find(({ path }) => path === 'suite.yaml');
  const bots = openBots(cases, {
    ...{ settings, env, output, sandbox, gateway, redact: createRedactor(env), verbose: (line) => lines.push(line) },
    waits: { replyMs: 100, greetingMs: 300, ...waits },
  });
  const signal = options.signal ?? new AbortController().signal;
  const runs = await Promise.all(
    cases.flatMap((each, index) =>
      Array.from({ length: attempts }, async (_, attempt) => {
        const trial = join(output, `${index}-${attempt}`);
        const run = await bots.run(each, { folder: trial, attempt, signal });
        const failures = run.checks.flatMap((check) => check.failure ?? []);
        return { ...run, folder: trial, outcome: outcomeOfChecks(run.checks), failures };
      }),
    ),
  );
  await bots.close();
  return { run: runs[0], runs, root, output, lines };
}

/** Runs one scenario against a fresh running bot. `sent` is what the bot was sent. */
export async function callBot(script: object, scenario: object, options: BotRunOptions = {}) {
  const bot = await runningBot(script);
  const settings = { botUrl: bot.url, ...options.settings };
  const result = await runBots({ name: 'talk', ...scenario }, { ...options, settings });
  const sent = bot.printed.filter((entry) => entry.label);
  return { ...result, bot, sent, query: bot.printed.find((entry) => entry.query)?.query };
}

/** The user's sound as the bot got it, without the frames of silence. */
export const framesHeard = (sent) =>
  sent.flatMap(({ type, data }) => (type === 'raw-audio' && !/^A*=*$/.test(data.base64Audio) ? [data] : []));

export const answering = (...steps: unknown[]) => ({ rules: [{ when: '.', steps }] });
export const scenario = (name: string, expected: object, rest = {}) =>
  stringify({ name, turns: [{ user: 'Hi', expect: [{ event: 'response', ...expected }] }], ...rest });
export const outcomes = (record) => Object.fromEntries(record.cases.map(({ id, outcome }) => [id, outcome]));
