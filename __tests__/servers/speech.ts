// OpenAI's speech and transcription routes on loopback. It knows nothing of what a sound says.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { writeWav } from '../../src/bots/wav.js';

export const tone = (seconds: number, rate: number) => ({
  rate,
  samples: Int16Array.from({ length: seconds * rate }, (_, at) => 9000 * Math.sin((at / rate) * 2 * Math.PI * 440)),
});

export async function speechServer({ heard = '', status = 200, seconds = 1.5 } = {}) {
  const spoken: { authorization?: string; body: object }[] = [];
  const transcribed: { fields: object; wav: Buffer }[] = [];
  const server = createServer(async (request, response) => {
    const bytes = await buffer(request);
    if (status !== 200) return void response.writeHead(status).end('scripted failure');
    if (request.url === '/v1/audio/speech' && request.headers['content-type'] === 'application/json') {
      spoken.push({ authorization: request.headers.authorization, body: JSON.parse(String(bytes)) });
      return void response.end(writeWav(tone(seconds, 24_000)));
    }
    if (request.url !== '/v1/audio/transcriptions') return void response.writeHead(404).end();
    const form = await new Response(bytes, { headers: { 'content-type': request.headers['content-type'] } }).formData();
    const { file, ...fields } = Object.fromEntries(form);
    transcribed.push({ fields, wav: Buffer.from(await (file as File).arrayBuffer()) });
    response.end(JSON.stringify({ text: heard }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as { port: number }).port}/v1`, spoken, transcribed };
}
