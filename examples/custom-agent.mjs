// An agent of your own: a small tool loop on OpenAI's Chat Completions API that can load skills and write files.
//
//   import { evaluate } from 'skill-evals';
//   import { myAgent } from './custom-agent.mjs';
//   const record = await evaluate({ agent: [myAgent, 'codex'] });
import { readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';

const MODEL = 'gpt-6.1-sol';
const MAX_STEPS = 20;

const tool = (name, description, ...keys) => {
  const properties = Object.fromEntries(keys.map((key) => [key, { type: 'string' }]));
  return { type: 'function', function: { name, description, parameters: { type: 'object', properties } } };
};
const TOOLS = [
  tool('load_skill', 'Read the instructions of a skill.', 'name'),
  tool('save_file', 'Write a file, by its name alone.', 'path', 'content'),
];
/** The common names, so that routing sees a firing and a `tool` check means what it does for any agent. */
const COMMON_NAMES = { load_skill: 'skill', save_file: 'write' };

const readSkill = ({ workspace }, name) => readFile(join(workspace, 'skills', basename(name), 'SKILL.md'), 'utf8');

async function systemPrompt(setting) {
  const entries = setting.skills.map(async (name) => {
    const description = /^description: (.*)$/m.exec(await readSkill(setting, name))?.[1] ?? '';
    return `<skill><name>${name}</name><description>${description}</description></skill>`;
  });
  const listing = (await Promise.all(entries)).join('\n');
  return `Load a skill when one fits the task.\n<available_skills>\n${listing}\n</available_skills>`;
}

/** `access` is the gateway, which holds the real key, retries, and counts tokens and cost. */
async function ask({ access, mode, model = MODEL }, messages, { signal, log }) {
  const response = await fetch(`${access.baseUrl}/v1/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${access.token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ model, messages, tools: mode === 'answer' ? undefined : TOOLS }),
    signal,
  });
  const body = await response.text();
  log(body);
  if (!response.ok) throw new Error(`The model answered with status ${response.status}.`);
  return JSON.parse(body).choices[0].message;
}

async function execute(setting, { name, input }) {
  if (name === 'skill') return readSkill(setting, input.name);
  if (name !== 'write') throw new Error('There is no such tool.');
  await writeFile(join(setting.workspace, basename(input.path)), input.content);
  return 'Saved.';
}

async function respond(setting, messages, turn) {
  const steps = [];
  for (let step = 0; step < MAX_STEPS; step++) {
    const message = await ask(setting, messages, turn);
    messages.push(message);
    if (message.content) steps.push({ kind: 'assistant', text: message.content });
    if (!message.tool_calls?.length) return { steps, answer: message.content ?? '' };
    for (const { id, function: asked } of message.tool_calls) {
      const name = COMMON_NAMES[asked.name] ?? asked.name;
      const call = { kind: 'tool', name, nativeName: asked.name, input: JSON.parse(asked.arguments) };
      steps.push(call);
      // In routing, skill-evals rules on each call before it runs.
      const ruling = turn.supervise?.(call) ?? 'allow';
      if (ruling === 'stop') return { steps, answer: '' };
      const outcome = ruling === 'allow' ? execute(setting, call) : Promise.reject(new Error('It is not allowed.'));
      const content = await outcome.catch((error) => {
        call.failed = true;
        return error.message;
      });
      // A skill's body stays out of the transcript, where a check could take it for the agent's work.
      if (name !== 'skill') call.output = content;
      messages.push({ role: 'tool', tool_call_id: id, content });
    }
  }
  throw new Error(`The agent did not finish in ${MAX_STEPS} steps.`);
}

/** @type {import('skill-evals').Agent} */
export const myAgent = {
  name: 'my-agent',
  version: '1.0.0',
  skillsFolder: 'skills',
  vendors: ['openai'],
  defaultModel: MODEL,
  async open(setting) {
    const messages = [{ role: 'system', content: setting.system ?? (await systemPrompt(setting)) }];
    return {
      send(turn) {
        messages.push({ role: 'user', content: turn.prompt });
        return respond(setting, messages, turn);
      },
      async close() {},
    };
  },
};
