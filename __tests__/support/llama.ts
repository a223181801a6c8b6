// A real llama.cpp with a small open-weights model. `install_model` in .ci/model.sh sets both up.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const { LLAMA_SERVER = '', MODEL_FILE = '' } = process.env;
/** Why its tests cannot run here, if they cannot. */
export const NO_MODEL = LLAMA_SERVER && MODEL_FILE ? undefined : 'MODEL_FILE is not set: see .ci/model.sh';
export const MODEL = basename(MODEL_FILE, '.gguf');

async function listen(server: ReturnType<typeof createServer>) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as { port: number }).port;
}

/** Resolves as soon as it listens, which is before it has loaded the model. */
export async function startLlama(context: number, ...more: string[]) {
  const placeholder = createServer();
  const port = await listen(placeholder);
  await once(placeholder.close(), 'close');
  const settings = ['--ctx-size', context, '--parallel', 1, '--flash-attn', 'on', '--temp', 0, ...more].map(String);
  const args = ['--model', MODEL_FILE, '--alias', MODEL, '--port', String(port), ...settings];
  // Spinning threads would starve the agent on a small machine.
  const child = spawn(LLAMA_SERVER, args, { env: { OMP_WAIT_POLICY: 'passive' }, stdio: 'ignore' });
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/health`).catch(() => undefined))) {
    if (child.exitCode !== null) throw new Error(`llama-server exited with ${child.exitCode}.`);
    await sleep(50);
  }
  return { url, stop: () => void child.kill('SIGKILL') };
}

/**
 * Stands between the product and a server, and keeps what was asked and what the server really answered.
 * So that the same prompt gets the same reply, it sets the temperature to 0 and gives every workspace and home one name.
 */
export async function startRecorder(target: string) {
  const exchanges: { body: { messages: object[] }; reply: string }[] = [];
  const server = createServer(async (incoming, response) => {
    const { method } = incoming;
    const given = (await text(incoming)).replace(/skill-evals-\w{6}\/(workspace|home)-\w{6}/g, '$1');
    const body = given && JSON.stringify({ ...JSON.parse(given), temperature: 0 });
    const headers = { ...incoming.headers, 'content-length': Buffer.byteLength(body) };
    const onward = request(`${target}${incoming.url}`, { method, headers, agent: false }, (answer) => {
      const exchange = { body: JSON.parse(body || '{}'), reply: '' };
      if (method === 'POST' && !incoming.url?.includes('count_tokens')) exchanges.push(exchange);
      answer.on('data', (chunk) => {
        exchange.reply += chunk;
      });
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    onward.on('error', () => response.destroy()).end(body);
    response.on('close', () => onward.destroy());
  });
  const url = `http://127.0.0.1:${await listen(server)}`;
  return { url, exchanges, stop: () => server.close().closeAllConnections() };
}

/** The server's own counts in these replies, whichever API they came by. */
export function reportedTokens(exchanges: { reply: string }[]) {
  const sum = (names: string) =>
    exchanges.reduce((total, { reply }) => {
      const counts = [...reply.matchAll(new RegExp(`"(?:${names})":(\\d+)`, 'g'))];
      return total + Number(counts.at(-1)?.[1] ?? 0);
    }, 0);
  const prompt = sum('input_tokens|prompt_tokens') + sum('cache_read_input_tokens');
  return { requests: exchanges.length, prompt, output: sum('output_tokens|completion_tokens') };
}

/** The same three figures from a run record's usage. */
export const countedTokens = ({ requests, input, cacheRead, cacheWrite, output }) => ({
  requests,
  prompt: input + cacheRead + cacheWrite,
  output,
});
