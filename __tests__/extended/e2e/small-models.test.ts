// What small models and their servers get wrong, from a scripted one, to the real agents.

import { expect, test } from 'vitest';
import { serverOf } from '../../gateway/setting.js';
import { isJudging, judge } from '../../servers/judge.js';
import { call, type ModelReply, say } from '../../servers/model.js';
import { anonymous, isToolCheck, selfHosted } from '../../servers/self-hosted.js';
import { cli, run } from '../../support/cli.js';
import { folder } from '../../support/folders.js';
import { negative, skill, suite } from '../../support/library.js';

const NONSENSE: Record<string, (step: number) => ModelReply> = {
  'no-name': (step) => (step === 0 ? call('Skill', { args: 'pdf' }) : say('That failed.')),
  'call-as-text': () => say('<tool_call>{"name":"Skill","arguments":{"skill":"pdf"}}</tool_call>'),
  'only-thoughts': () => say('<think>Perhaps.</think>'),
  'cut-off': () => ({ text: 'Let me think about whi', cutOff: true }),
  empty: () => say(''),
};
const envOf = (agent: string, { url }) =>
  agent === 'claude-code' ? { ANTHROPIC_BASE_URL: url } : { OPENAI_BASE_URL: `${url}/v1` };

test.for([
  ['claude-code', ['no-name', 'call-as-text', 'only-thoughts']],
  ['opencode', ['cut-off', 'empty']],
  ['copilot', ['cut-off']],
] as const)('%s passes no should-not-trigger case on %j', { timeout: 300_000 }, async ([agent, ids]) => {
  const idIn = (raw: string) => /Play ([\w-]+)/.exec(raw)?.[1] ?? '';
  const server = await selfHosted(anonymous(), ({ raw, step }) => NONSENSE[idIn(raw)](step));
  const root = folder(skill('pdf', suite(...ids.map((id) => negative(id, `Play ${id}`)))));
  const { status, record, stderr } = await run(root, ['--agent', agent], envOf(agent, server));
  expect(status, stderr).toBe(3);
  expect(record.cases.map(({ outcome }) => outcome)).toEqual(ids.map(() => 'errored'));
});

test("a judge's draft, in its thoughts or in prose that was cut off, decides nothing", async () => {
  const server = await selfHosted(anonymous(), (request) => {
    if (!isJudging(request)) return say('Done.');
    const draft = judge(request).text;
    return request.raw.includes('Muse')
      ? say(`<think>${draft}</think>No.`)
      : { text: `Draft: ${draft} but`, cutOff: true };
  });
  const cases = ['Muse', 'Ramble'].map((id) => ({ id, prompt: id, assertions: ['It is polite.'] }));
  const { record } = await run(folder(skill('pdf', suite(...cases))), ['--mode', 'behavior'], server.keyless);
  expect(record.cases.map(({ outcome }) => outcome)).toEqual(['errored', 'errored']);
});

test("a server that passes the check and refuses the agent's requests is one set-up error", async () => {
  const server = await selfHosted(anonymous(), () => ({
    status: 400,
    message: "Input should be 'user' or 'assistant'",
  }));
  const { status, stderr } = await run(folder(skill('pdf', suite(negative('a'), negative('b')))), [], server.keyless);
  expect([status, stderr]).toEqual([2, expect.stringContaining('has refused every request')]);
  expect(server.requests.filter((request) => !isToolCheck(request)).length).toBeLessThanOrEqual(2);
});

test.for(['claude-code', 'codex'])('doctor tells %s that a server lacks its API', async (agent) => {
  const server = await serverOf(({ method }, response) =>
    method === 'GET'
      ? response.end(JSON.stringify(anonymous()['/v1/models']))
      : response.writeHead(404).end('{"detail":"Not Found"}'),
  );
  const { status, stdout } = await cli(folder(), ['doctor', '--agent', agent], envOf(agent, server));
  expect([status, stdout]).toEqual([2, expect.stringMatching(/does not serve this API.*--agent opencode/s)]);
});
