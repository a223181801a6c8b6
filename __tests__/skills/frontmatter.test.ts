import { expect, it } from 'vitest';
import { load } from '../suites/load.js';

const read = (content: string | Uint8Array) => load({ 'pdf/SKILL.md': content });
const CLEAN = '---\nname: pdf\ndescription: "Use when: it\'s a form"\n---\nBody\n';

it.each([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n'), undefined],
  ['a block scalar and no last line end', "---\nname: pdf\ndescription: >\n  Use when:\n  it's a form\n---", undefined],
  ['a byte-order mark', `\uFEFF${CLEAN}`, 1],
  ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'), 1],
  ['an unquoted colon', CLEAN.replaceAll('"', ''), 3],
  ['an unquoted colon on a later line', "---\nname: pdf\ndescription: Use\n  When: it's a form\n---\n", 3],
  ['a blank line first', `\n${CLEAN}`, 1],
])('reads a SKILL.md with %s as the clean one, and warns if some agent does not', async (_, content, line) => {
  const { skills, problems } = await read(content);
  expect(skills[0].description.toLowerCase()).toBe("use when: it's a form");
  expect(problems).toMatchObject(line ? [{ level: 'warning', code: 'skill-frontmatter', line }] : []);
});

it('keeps the other keys when one is not YAML, and says where', async () => {
  const { skills, problems } = await read('---\nname: pdf\nargument-hint: [a] [b]\ndescription: |\n  Forms\n---\n');
  expect(skills[0].frontmatter).toEqual({ name: 'pdf', 'argument-hint': '[a] [b]', description: 'Forms\n' });
  expect(problems).toMatchObject([{ level: 'warning', code: 'syntax', file: 'pdf/SKILL.md', line: 3, skill: 'pdf' }]);
});

it.each([
  ['true', false],
  ['"yes"', false],
  ['"false"', true],
])('reads disable-model-invocation: %s', async (value, modelInvocable) => {
  const { skills } = await read(`---\nname: pdf\ndescription: Forms\ndisable-model-invocation: ${value}\n---\n`);
  expect(skills).toMatchObject([{ modelInvocable }]);
});
