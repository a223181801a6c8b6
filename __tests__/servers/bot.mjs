// A scripted RTVI bot, run as a process: node bot.mjs SCRIPT.json --port N. It prints all that it is sent, as JSON lines.
// The script is {greeting?, rules?: [{when, steps}], fault?, sessions?}. With `sessions` it serves as Pipecat 1.13 does.
// With `lagMs` it takes that long to notice a text turn, and goes on with its last reply meanwhile.
// `when` is a pattern for the user's words, and a step is
// {say}, {call, args?, open?}, {cancel}, {pause}, {send}, {together}, {raw}, {floodMb}, {hangUp} or {crash}.
// A string stands for {say}.
import { execFileSync, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { WebSocketServer } from 'ws';

const options = { port: { type: 'string' }, 'runner-body': { type: 'string' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const script = JSON.parse(readFileSync(positionals[0], 'utf8'));
const print = (entry) => console.log(JSON.stringify(entry));
const library_version = script.sessions ? '1.13.0' : '1.9.0';
const idle = () => setInterval(() => {}, 1000);

const helper = script.helper && spawn(process.execPath, ['-e', `(${idle})()`], { stdio: 'ignore' });
const body = values['runner-body'];
const data = body && JSON.parse(readFileSync(body, 'utf8'));
print({ started: Date.now(), pid: process.pid, helper: helper?.pid, cwd: process.cwd(), body, data });
console.error(`log: starting with ${process.env.BOT_KEY ?? 'no key'}`);
if (script.fault === 'deaf') process.on('SIGTERM', () => {});

/** Real speech where the script asks for it, else a tone that lasts 10 ms for each character. */
function voice(text) {
  if (script.espeak) return { pcm: execFileSync('espeak-ng', ['--stdout', text]).subarray(44), rate: 22050 };
  const samples = Int16Array.from({ length: text.length * 240 }, (_, at) => 8000 * Math.sin(at / 10));
  return { pcm: Buffer.from(samples.buffer), rate: 24000 };
}

function serve(socket, query) {
  const send = (type, data) => socket.send(JSON.stringify({ label: 'rtvi-ai', type, data }));
  const heard = [...(script.hears ?? [])];
  let [level, reply, audioTimer] = ['none', 0, undefined];

  async function say(text, wordMs, current) {
    send('bot-llm-started');
    for (const word of text.match(/\s*\S+/g) ?? []) {
      send('bot-llm-text', { text: word });
      if (wordMs) await sleep(wordMs);
      if (!current()) return;
    }
    send('bot-llm-stopped');
    if (query.has('skip_tts') || !text) return;
    const { pcm, rate } = voice(text);
    send('bot-started-speaking');
    send('bot-tts-text', { text });
    for (let at = 0; at < pcm.length && query.has('capture_bot_audio'); at += 4800) {
      send('eval-bot-audio', { audio: pcm.subarray(at, at + 4800).toString('base64'), sampleRate: rate });
    }
    send('bot-stopped-speaking');
  }

  const about = (name) => ({ tool_call_id: `id-${name}`, function_name: level === 'none' ? undefined : name });

  async function act(steps) {
    const mine = ++reply;
    for (const written of steps) {
      const step = typeof written === 'string' ? { say: written } : written;
      if (mine !== reply) return;
      if ('say' in step) await say(step.say, step.wordMs, () => mine === reply);
      if (step.call) {
        send('llm-function-call-in-progress', {
          ...about(step.call),
          arguments: level === 'full' ? step.args : undefined,
        });
        if (!step.open)
          send('llm-function-call-stopped', { ...about(step.call), cancelled: false, result: 'backend row' });
      }
      if (step.cancel) send('llm-function-call-stopped', { ...about(step.cancel), cancelled: true });
      if (step.pause) await sleep(step.pause);
      if (step.send) send(step.send, step.data);
      if (step.together) {
        socket._socket.cork();
        for (const each of step.together) send(each.send, each.data);
        socket._socket.uncork();
      }
      if (step.raw) socket.send(step.raw);
      for (let sent = 0; sent < step.floodMb; sent++) socket.send(Buffer.alloc(2 ** 20, 'x'));
      if (step.hangUp) socket.close(1000, step.hangUp);
      if (step.crash) process.exit(1);
    }
  }

  const answer = (text) => act(script.rules?.find(({ when }) => new RegExp(when, 'i').test(text))?.steps ?? []);
  const transcribed = (text) => {
    send('user-transcription', { text: 'interim', final: false });
    send('user-transcription', { text, final: true });
    answer(text);
  };

  const handlers = {
    'client-ready'() {
      if (script.fault === 'mute') return;
      send('bot-ready', { version: '2.1.0', about: { library: 'pipecat-ai', library_version } });
      if (script.greeting) act([script.greeting].flat());
    },
    async 'send-text'({ content }) {
      if (script.lagMs) await sleep(script.lagMs);
      send('bot-interrupted');
      answer(content);
    },
    dtmf: ({ buttons }) => transcribed(`DTMF: ${buttons.join('')}`),
    // It cannot recognise speech: the script says what each utterance is taken for.
    'raw-audio'({ base64Audio }) {
      if (/^A*=*$/.test(base64Audio)) return;
      if (!audioTimer) send('user-started-speaking');
      clearTimeout(audioTimer);
      audioTimer = setTimeout(() => {
        audioTimer = undefined;
        send('user-stopped-speaking');
        transcribed(heard.shift() ?? '');
      }, 150);
    },
    'client-message'({ t, d }) {
      if (t === 'eval-configure') level = d.function_call_report_level?.['*'] ?? level;
      if (t === 'eval-cancel' && script.fault !== 'deaf' && !script.sessions)
        process.stdout.write('', () => process.exit(0));
    },
  };
  socket.on('message', (frame) => {
    const message = JSON.parse(String(frame));
    print({ at: Date.now(), ...message });
    if (message.label === 'rtvi-ai' && typeof message.id === 'string') handlers[message.type]?.(message.data);
  });
}

if (script.fault === 'exits') {
  console.error('ModuleNotFoundError: no such module');
  process.exitCode = 3;
} else if (script.fault === 'never-listens') idle();
else {
  const verifyClient = ({ req }, answer) => answer(!script.sessions || req.url.startsWith('/ws?'), 403);
  const server = new WebSocketServer({ host: '127.0.0.1', port: Number(values.port), verifyClient });
  server.on('listening', () => print({ port: server.address().port }));
  server.on('connection', (socket, request) => {
    if (server.clients.size > 1) return socket.close(1013);
    const query = new URL(request.url, 'ws://bot').searchParams;
    print({ query: Object.fromEntries(query) });
    serve(socket, query);
  });
}
