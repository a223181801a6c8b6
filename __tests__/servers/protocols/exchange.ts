// What the protocols share: reading a conversation, and sending a reply whole or as a stream.

export interface Utterance {
  from: 'system' | 'user' | 'model' | 'result';
  parts: string[];
}

/** Text that an agent adds in the user's name. */
const ADDED =
  /^\s*(<(system-reminder|system_reminder|environment_context|session_context|skill-context|skill|turn_aborted)\b|Base directory for this skill|\[Request interrupted|# AGENTS\.md)/;
const isTyped = (text: string) => text.trim() !== '' && !ADDED.test(text);

function listedSkills(text: string): Record<string, string> {
  const claude = /available for use with the Skill tool:\n\n((?:- .*\n?)*)/.exec(text)?.[1] ?? '';
  const hits = [
    ...claude.matchAll(/^- (\S+?)(?:: (.*))?$/gm),
    ...text.matchAll(/^- ([^\s:]+):? (?:(.*) )?\(file: .*SKILL\.md\)$/gm),
    ...text.matchAll(/<skill>\s*<name>(.*?)<\/name>\s*(?:<description>(.*?)<\/description>)?/gs),
  ];
  return Object.fromEntries(hits.map((hit) => [hit[1], hit[2] ?? '']));
}

export function conversation(said: Utterance[], tools: { name?: string; type?: string; description?: string }[]) {
  const at = said.findLastIndex((each) => each.from === 'user' && each.parts.some(isTyped));
  const since = said.slice(at);
  const shown = said.filter((each) => each.from !== 'result').flatMap((each) => each.parts);
  return {
    prompt: said[at]?.parts.findLast(isTyped)?.replace(/^<current_datetime>.*\n\n/, '') ?? '',
    // One reply may be several items in a row.
    step: since.filter((each, index) => each.from === 'model' && since[index - 1]?.from !== 'model').length,
    results: said.filter((each) => each.from === 'result').map((each) => each.parts.join('\n')),
    skills: listedSkills([...shown, ...tools.map((tool) => tool.description ?? '')].join('\n')),
    tools: tools.map((tool) => tool.name ?? tool.type ?? ''),
  };
}

export const usageOf = (reply) => reply.usage ?? { input: 1000, output: 20 };

export function sendJson(response, reply, body) {
  if (reply.cut) return void response.destroy();
  response.writeHead(200, { 'content-type': 'application/json' });
  response.end(JSON.stringify(body));
}

/** Sends the first event, and returns the sender of the rest unless the reply is to be cut there. */
export function startStream(response, reply, first) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const send = (data, then?) =>
    response.write(`${data.type ? `event: ${data.type}\n` : ''}data: ${JSON.stringify(data)}\n\n`, then);
  if (reply.cut) return void send(first, () => response.destroy());
  send(first);
  return send;
}
