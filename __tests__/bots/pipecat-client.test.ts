// Pipecat's own client against the scripted bot, so that the tests' protocol is not only our reading of it.
import { once } from 'node:events';
import { PipecatClient, RTVIMessage, Transport } from '@pipecat-ai/client-js';
import { expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { callBot, runningBot } from '../support/bots.js';

/** Carries the client's frames unchanged. It has no devices. */
class SocketTransport extends Transport {
  #socket: WebSocket;
  initialize(options, onMessage) {
    this._callbacks = options.callbacks;
    this._onMessage = onMessage;
  }
  async initDevices() {}
  _validateConnectionParams = (params) => params;
  async _connect({ url }) {
    this.#socket = new WebSocket(url).on('message', (frame) => this._onMessage(JSON.parse(String(frame))));
    await once(this.#socket, 'open');
    this.state = 'connected';
  }
  async _disconnect() {
    this.#socket.close();
  }
  sendReadyMessage() {
    this.state = 'ready';
    this.sendMessage(RTVIMessage.clientReady());
  }
  sendMessage(message) {
    this.#socket.send(JSON.stringify(message));
  }
  get state() {
    return this._state;
  }
  set state(state) {
    this._state = state;
  }
}

test("Pipecat's own client completes a handshake and a turn, with the frames that we send", async () => {
  const script = {
    rules: [{ when: 'weather', steps: [{ call: 'forecast', args: { city: 'Oslo' } }, 'It is sunny.'] }],
  };
  const bot = await runningBot(script);
  const seen = [];
  const callbacks = {
    onLLMFunctionCallInProgress: (call) => seen.push([call.function_name, call.arguments]),
    onBotLlmStarted: () => seen.push('started'),
    onBotLlmText: ({ text }) => seen.push(text),
    onBotLlmStopped: () => seen.push('stopped'),
  };
  // The client looks for a browser, only to name it in its greeting.
  vi.stubGlobal('window', {});
  const client = new PipecatClient({ transport: new SocketTransport(), enableMic: false, enableCam: false, callbacks });
  client.setLogLevel(0);
  expect(await client.connect({ url: `${bot.url}?skip_tts=true` })).toMatchObject({ version: '2.1.0' });
  client.sendClientMessage('eval-configure', { function_call_report_level: { '*': 'full' } });
  await client.sendText('The weather?', { run_immediately: true, audio_response: false });
  await vi.waitUntil(() => seen.includes('stopped') && bot.printed.at(-1).type === 'send-text', 30_000);
  await client.disconnect();
  expect(seen).toEqual([['forecast', { city: 'Oslo' }], 'started', 'It', ' is', ' sunny.', 'stopped']);

  const turns = [{ user: 'The weather?', expect: [{ event: 'function_call', args: { city: 'Oslo' } }] }];
  const { sent } = await callBot(script, { turns });
  // Past `eval-connect`, which that client does not send. Versions agree if their major numbers do.
  const shapeOf = ({ label, type, data }) => ({ label, type, data: data.version?.[0] ?? data });
  expect(sent.slice(1).map(shapeOf)).toEqual(bot.printed.filter((entry) => entry.label).map(shapeOf));
});
