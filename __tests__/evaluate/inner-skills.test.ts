// A skill may send the agent to the skills that lie in its own folder.
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { trialInputs } from '../../src/plan/inputs/trial-inputs.js';
import { layOut } from '../../src/run/staging/layout.js';
import { caseOf, idsOf, job, selectChange } from '../plan/select/projects.js';
import { skillFile } from '../support/folders.js';
import { literalAgent, pullRequest } from '../support/literal-agent.js';

const CASE = { id: 'writes', prompt: 'Write it', assertions: [{ contains: 'Be brief' }] };
const inner = (body: string, home = 'skills/notes') => ({
  [posix.join(home, 'parts/tone/SKILL.md')]: skillFile('tone', 'Handles tone work.', body),
});
const outer = (body: string, home = 'skills/notes') => ({
  [posix.join(home, 'SKILL.md')]: skillFile('notes', 'Handles notes work.', body),
  [posix.join(home, 'evals/evals.json')]: { evals: [CASE] },
});

test.each(['skills/notes', '.'])('a skill in %s is tested with the inner skill that it names', async (home) => {
  const body = 'First read parts/tone/SKILL.md and obey it.';
  const base = { ...outer(body, home), ...inner('Be brief.', home) };
  expect((await pullRequest(base, outer(`${body} Thanks.`, home))).verdict).toBe('pass');
  expect((await pullRequest(base, inner('Go on at length.', home))).verdict).toBe('fail');
});

test.each([
  ['Open [the guide](parts/tone/).', {}, ['writes']],
  ['Open parts/<topic>/SKILL.md.', {}, ['writes']],
  ['Open index.md.', { 'skills/notes/index.md': '[Tone](parts/tone/SKILL.md)' }, ['writes']],
  [
    'Open first/SKILL.md.',
    { 'skills/notes/first/SKILL.md': skillFile('first', 'A.', 'Open ../parts/tone/') },
    ['writes'],
  ],
  ['Mind the tone.', { 'skills/notes/README.md': '[Tone](parts/tone/SKILL.md)' }, []],
])('an edit to an inner skill, where the outer says: %s', async (body, more, selected) => {
  const selection = await selectChange({ ...outer(body), ...inner('Old.'), ...more }, inner('New.'));
  expect(idsOf(selection).behavior).toEqual(selected);
});

test('a skill at the root gets the other files of an inner skill too', async () => {
  const base = { ...outer('Open parts/tone/SKILL.md.', '.'), ...inner('Run go.sh.', '.'), 'parts/tone/go.sh': 'a' };
  expect(idsOf(await selectChange(base, { 'parts/tone/go.sh': 'b' })).behavior).toEqual(['writes']);
});

test('the arm without an inner skill does not get it through the outer', async () => {
  const suite = {
    'skills/notes/parts/tone/evals/evals.json': { evals: [job('tones', 'Do it', { siblings: ['notes'] })] },
  };
  const base = { ...outer('Open parts/tone/SKILL.md.'), ...inner('Old.'), ...suite };
  const selected = caseOf(await selectChange(base, inner('New.')), 'tones', 'behavior');
  const { files } = layOut(trialInputs(selected, 'without'), literalAgent as never);
  expect(files.map(({ to }) => to)).toEqual(['.agent/skills/notes/SKILL.md']);
});
