import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findUnsupported } from '../../src/bots/find-unsupported.js';
import { loadSettings } from '../../src/options/load.js';
import { loadBotProject } from '../support/bots.js';
import { folder, skillFile } from '../support/folders.js';
import { PROJECT } from '../support/paths.js';

const [CONVERSATIONS, BOTS] = readFileSync(join(PROJECT, 'docs/conversations.md'), 'utf8').split('## Pipecat bots');

/** Each example names its file in its first line. */
function examplesIn(text: string) {
  return [...text.matchAll(/```yaml\n# (\S+)\n(.*?)```/gs)].map(([, path, content]) => [path, content]);
}

test('the examples of conversations load without a warning', async () => {
  const kinds = [];
  for (const [path, content] of examplesIn(CONVERSATIONS)) {
    const root = folder({ 'skills/tidy/SKILL.md': skillFile('tidy', 'Tidies.'), [path]: content });
    const { suites, broken, problems } = await loadBotProject(root, {});
    expect([broken, problems]).toEqual([[], []]);
    kinds.push(suites[0].cases[0].conversation.kind);
  }
  expect(kinds).toEqual(['scripted', 'simulated']);
});

test('the examples of bots load without a warning, and their mapping serves an audio scenario', async () => {
  const root = folder(Object.fromEntries(examplesIn(BOTS)));
  const { suites, broken, problems } = await loadBotProject(root, { paths: ['manifest.yaml'] });
  expect([broken, problems]).toEqual([[], []]);
  const [{ id, conversation }] = suites.find(({ path }) => path === 'manifest.yaml').cases;
  expect(id).toBe('weather.py::weather');
  const bot = { ...conversation.bot, speech: { service: 'kokoro' }, transcription: { service: 'whisper' } };
  expect(
    findUnsupported([{ ...conversation, bot }], { settings: await loadSettings({ root }), env: {} }, true),
  ).toEqual([]);
});
