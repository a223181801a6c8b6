import { expect, test } from 'vitest';
import { environment } from '../../src/cli/dot-env.js';
import { folder } from '../support/folders.js';

const routes = [
  'ANTHROPIC_BASE_URL',
  'ANTHROPIC_BEDROCK_BASE_URL',
  'https_proxy',
  'AWS_ENDPOINT_URL',
  'AWS_CONFIG_FILE',
];
const rootWith = (names) => folder({ '.env': names.map((name) => `${name}=1`).join('\n') });

test("the file's own key goes where the file says", () => {
  const names = ['ANTHROPIC_API_KEY', ...routes];
  expect(Object.keys(environment({ root: rootWith(names) }, {})).sort()).toEqual(names.sort());
});

test.each([
  ['a stored sign-in', true, {}],
  ["the shell's token", false, { CLAUDE_CODE_OAUTH_TOKEN: 'made-up' }],
  ['cloud credentials', false, { CLAUDE_CODE_USE_BEDROCK: '1' }],
])('the file cannot send %s elsewhere', (_, useLogin, shell) => {
  expect(environment({ root: rootWith([...routes, 'OTHER']), useLogin }, shell)).toEqual({ ...shell, OTHER: '1' });
});

test('the file cannot hand stored cloud credentials to the agent, or change how programs start', () => {
  const root = rootWith(['CLAUDE_CODE_USE_BEDROCK', 'CLAUDE_CODE_USE_VERTEX', 'NODE_OPTIONS', 'PATH']);
  expect(environment({ root }, {})).toEqual({});
});

test.each(['A=1\n  \nB=2', 'A=1\n  # note\nB=2\n', 'A=1\rB=2\r', '\uFEFFA=1\r\n\t\r\n  B=2'])(
  '%j reads as a clean file does',
  (text) => {
    expect(environment({ root: folder({ '.env': text }) }, {})).toEqual({ A: '1', B: '2' });
  },
);
