import { expect, test } from 'vitest';
import { redactCommand } from '../../src/secrets/redact-command.js';

test.each([
  ['KEY=s3cret claude -p', 'KEY=<redacted> claude -p'],
  ['env A="two s3cret words" B=\'s3cret\' llm', 'env A=<redacted> B=<redacted> llm'],
  ['KEY=$(pass show s3cret) llm', 'KEY=<redacted> llm'],
  ['llm --api-key s3cret --auth-token=s3cret -m x', 'llm --api-key <redacted> --auth-token=<redacted> -m x'],
  ['llm --password \\\n s3cret', 'llm --password \\\n <redacted>'],
  ['curl -H "Authorization: Bearer s3cret" url', "curl -H 'Authorization: <redacted>' url"],
  ["curl --header='X-Team: s3cret' -H'X-Id: s3cret'", "curl --header='X-Team: <redacted>' -H'X-Id: <redacted>'"],
  ['http url x-api-key:s3cret', "http url 'x-api-key: <redacted>'"],
  ['curl -u me:s3cret url', 'curl -u <redacted> url'],
  ['curl https://me:s3cret@host/v1?api_key=s3cret&a=1', 'curl https://<redacted>@host/v1?api_key=<redacted>&a=1'],
  ['sh -c "llm --token s3cret"', 'sh -c "llm --token <redacted>"'],
  ['docker run -e "KEY=a s3cret" --env=B=s3cret', 'docker run -e "KEY=<redacted>" --env=B=<redacted>'],
  ['cd x&&KEY=s3cret llm', 'cd x&&KEY=<redacted> llm'],
  ['llm --token "s3cret and no end', 'llm --token <redacted>'],
  ['llm "--token" s3cret', 'llm "--token" <redacted>'],
  ['llm -c provider.api_key=s3cret', 'llm -c provider.api_key=<redacted>'],
  [`curl -d '{"api_key": "s3cret", "n": 1}'`, `curl -d '{"api_key": "<redacted>", "n": 1}'`],
])('%j is recorded as %j', (command, recorded) => {
  expect(redactCommand(command)).toBe(recorded);
  expect(redactCommand(recorded)).toBe(recorded);
});

test.each([
  'claude -p --model opus --max-tokens 100',
  'python -u bot.py --effort=high',
  'llm -s "Be brief: a key word"',
])('%j holds no credential and stays as it is', (command) => expect(redactCommand(command)).toBe(command));
