// The speech and transcription services that the settings put in place of those that a scenario names.

import { withDeadline } from '../basics/deadline.js';
import { describeHttpError, HttpClient } from '../basics/http-client.js';
import { fillWords, splitCommand } from '../basics/split-command.js';
import { ConversationError } from '../conversation/conversation-log.js';
import { withTempFolder } from '../files/temp-folder.js';
import type { Settings } from '../options/schema.js';
import { runToEnd } from '../sandbox/run-to-end.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import type { Service } from '../suites/conversation.js';

export type SpeechTask = 'speech' | 'transcription';
export type ConfiguredSpeech = Settings[SpeechTask][string];

/** Where bots and speech commands run. */
export interface Host {
  settings: Settings;
  env: NodeJS.ProcessEnv;
  sandbox: Sandbox;
}

const SECONDS = 120;

/** A Python factory takes the place of the service, and is mapped by its own name. */
export function speechServiceFor(
  job: SpeechTask,
  named: Service,
  { settings, env }: Host,
): ConfiguredSpeech | undefined {
  const service = named.factory ?? named.service;
  if (Object.hasOwn(settings[job], service)) return settings[job][service];
  if (service === 'openai')
    return { url: env.OPENAI_BASE_URL || 'https://api.openai.com/v1', 'key-env': 'OPENAI_API_KEY' };
  if (job === 'speech' && service === 'espeak-ng') return { command: 'espeak-ng --stdin -v {voice} -w {output}' };
  return undefined;
}

/** Gives `work` a folder and a time limit. Whatever goes wrong costs the trial, and is not held against the bot. */
export async function attempt<T>(
  job: SpeechTask,
  { service, factory }: Service,
  signal: AbortSignal,
  work: (folder: string, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const failed = (why: string): ConversationError =>
    new ConversationError('model', 'harness_error', `The ${job} service ${factory ?? service} failed: ${why}`);
  return withTempFolder(async (folder) => {
    try {
      return await withDeadline(SECONDS, signal, failed(`no answer in ${SECONDS} s`), (inner) => work(folder, inner));
    } catch (error) {
      if (signal.aborted || error instanceof ConversationError) throw error;
      throw failed(describeHttpError(error));
    }
  });
}

export async function post(
  configured: ConfiguredSpeech,
  route: string,
  body: Blob | FormData,
  host: Host,
  signal: AbortSignal,
): Promise<Buffer> {
  const key = configured['key-env'] && host.env[configured['key-env']];
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};
  const url = new URL(`${configured.url?.replace(/\/+$/, '')}/${route}`);
  const http = new HttpClient(host.env);
  try {
    const response = await http.fetch(url, { method: 'POST', headers, body, signal });
    if (!response.ok) throw new Error(`HTTP ${response.status} ${(await response.text()).slice(0, 300)}`);
    return Buffer.from(await response.arrayBuffer());
  } finally {
    await http.close();
  }
}

interface Invocation {
  command: string;
  values: Record<string, string>;
  input: string;
  folder: string;
}

/** Runs without a shell, so the user's words cannot become a command. Resolves to its standard output. */
export async function runCommand(
  { command, values, input, folder }: Invocation,
  host: Host,
  signal: AbortSignal,
): Promise<string> {
  signal.throwIfAborted();
  const [file = '', ...args] = fillWords(splitCommand(command), values);
  const { root } = host.settings;
  const child = host.sandbox.launch({ file, args, cwd: root, home: folder, writable: [folder], readable: [root] });
  const lines: string[] = [];
  const { code } = await runToEnd(child, input, signal, (line) => lines.push(line));
  if (code === 0) return lines.join('\n');
  throw new Error(`${file} ${code === null ? 'did not run' : `exited with ${code}`}. ${child.stderrTail()}`.trim());
}
