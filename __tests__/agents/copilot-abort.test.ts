import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copilotEvents } from '../../src/agents/copilot/events.js';
import { TurnLog } from '../../src/agents/turn-log.js';
import { folder } from '../support/folders.js';

test("Copilot CLI's hook is answered for a call that starts just after the turn was cancelled", async () => {
  const home = folder();
  const rulings = join(home, '.copilot/rulings');
  mkdirSync(rulings, { recursive: true });
  const setting = { mode: 'routing', home, workspace: folder(), skills: ['knots', 'tides'] } as never;
  const turnLog = new TurnLog(setting, { supervise: () => 'stop' } as never);
  const listener = (await copilotEvents(setting)).listen(turnLog, { id: 'one', prompt: 'Go.', isOpening: true });
  const tell = (type: string, data: object) => listener.handle({ params: { type, data } });
  const fire = (skill: string) =>
    tell('tool.execution_start', { toolCallId: skill, toolName: 'skill', arguments: { skill } });
  const posted = () => readdirSync(rulings).map((name) => JSON.parse(readFileSync(join(rulings, name), 'utf8')));

  fire('knots');
  expect(posted()).toEqual([]);
  tell('abort', {});
  fire('tides');
  expect(
    posted()
      .map(({ toolArgs, allow }) => `${toolArgs.skill} ${allow}`)
      .sort(),
  ).toEqual(['knots false', 'tides false']);
});
