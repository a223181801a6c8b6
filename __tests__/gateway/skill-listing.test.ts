import { expect, test } from 'vitest';
import { say } from '../servers/model.js';
import { scriptedModel } from '../support/cli.js';
import { ask, gatewayTo, MESSAGE } from './setting.js';

const CLAUDE = 'The following skills are available for use with the Skill tool:\n\n';
const element = (name: string, description: string) => `<skill>\n  <name>${name}</name>\n  ${description}\n</skill>`;
const elements = (...all: string[]) => `<available_skills>\n${all.join('\n')}\n</available_skills>`;
const ALPHA = element('alpha', '<description>Does alpha.</description>');

test.each([
  [`${CLAUDE}- alpha: Does alpha things.\n- beta\n- bundled`, ['beta']],
  [`${CLAUDE}- alpha: Not for:\n- beta\n- beta: Does beta.`, []],
  [`${CLAUDE}- alpha\n- beta`, ['alpha', 'beta']],
  ['### Available skills\n- alpha: Does alpha. (file: r0/alpha/SKILL.md)\n- beta: (file: r0/beta/SKILL.md)', ['beta']],
  [elements(ALPHA, element('beta', '<description></description>')), ['beta']],
  [elements(ALPHA, element('beta', '<location>project</location>')), ['beta']],
  ['Compare these:\n- alpha\n- beta', []],
])('in %j the skills with no description are %j', async (content, undescribed) => {
  const token = (await gatewayTo((await scriptedModel(() => say('Hi'))).env)).issueToken({
    skills: ['alpha', 'beta', 'unlisted'],
  });
  await ask(token);
  await ask(token, {
    ...MESSAGE,
    messages: [...MESSAGE.messages, { role: 'system', content: [{ type: 'text', text: content }] }],
  });
  await ask(token);
  expect(token.read().undescribed).toEqual(undescribed);
});
