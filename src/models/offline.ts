import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { sharedWords, wordsOf } from '../skills/wording.js';

/** One shared word is chance. */
const MIN_SHARED_WORDS = 2;

interface RequestMessage {
  role: string;
  content: string | { type: string; text?: string }[];
}

function textsOf({ content }: RequestMessage): string[] {
  return typeof content === 'string' ? [content] : content.flatMap((block) => block.text ?? []);
}

/** The listed skill whose description shares most words with the prompt. A skill that lost its description has none. */
function routeByWords(prompt: string, listing: string): string | undefined {
  const asked = wordsOf(prompt);
  const scored = [...listing.matchAll(/^- (\S+?)(?: \(\S+\))?: (.*)$/gm)].map(([, name = '', description = '']) => {
    const words = wordsOf(description);
    return { name, shared: sharedWords(asked, words), size: words.size };
  });
  const [best] = scored.sort((a, b) => b.shared - a.shared || a.size - b.size);
  return best && best.shared >= MIN_SHARED_WORDS ? best.name : undefined;
}

function decide(messages: RequestMessage[]): string | undefined {
  if (messages.some((message) => message.role === 'assistant')) return undefined;
  const typed = messages.filter((message) => message.role === 'user').flatMap(textsOf);
  const prompt = typed.findLast((each) => !each.startsWith('<system-reminder>')) ?? '';
  const all = messages.flatMap(textsOf).filter((each) => each !== prompt);
  const listing = /available for use with the Skill tool:\n\n((?:- .*\n?)*)/.exec(all.join('\n'))?.[1];
  return routeByWords(prompt, listing ?? '');
}

function reply(response: ServerResponse, skill: string | undefined): void {
  const [block, delta] = skill
    ? [
        { type: 'tool_use', id: 'toolu_offline', name: 'Skill', input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify({ skill }) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: 'No listed description shares enough words with this prompt.' },
      ];
  const usage = { input_tokens: 0, output_tokens: 0 };
  const events = [
    {
      type: 'message_start',
      message: { id: 'msg_offline', type: 'message', role: 'assistant', model: 'offline', content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: skill ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}

/** The `offline` model: a server on loopback that answers Claude Code by word overlap. Its results are estimates. */
export async function startOfflineModel(): Promise<{ url: string; close(): void }> {
  const server = createServer((request, response) => {
    text(request)
      .then((body) => reply(response, decide(JSON.parse(body).messages)))
      .catch(() => response.writeHead(400).end());
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
