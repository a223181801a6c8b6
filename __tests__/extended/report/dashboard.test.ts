import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fire, say } from '../../servers/model.js';
import { cleanEnv, scriptedModel } from '../../support/cli.js';
import { folder, skillFile } from '../../support/folders.js';
import { CLI } from '../../support/paths.js';

const ROWS = 16;
const WAIT = { timeout: 90_000, interval: 100 };
const ids = Array.from({ length: 24 }, (_, index) => `a-case-with-a-name-too-long-for-a-narrow-terminal-${index}`);
const [MISSED, HELD] = [ids[1], ids[23]];

/** A command in a tmux server of its own. */
function terminal(command: string[], cwd: string, columns: number, env: Record<string, string>) {
  const home = folder({ 'tmux.conf': 'set -g remain-on-exit on\nset -g status off\n' });
  const server = ['-u', '-S', join(home, 'socket'), '-f', join(home, 'tmux.conf')];
  const tmux = (...args: string[]) =>
    execFileSync('tmux', [...server, ...args], { env: { ...env, LANG: 'C.UTF-8' }, encoding: 'utf8' });
  tmux('new-session', '-d', '-x', String(columns), '-y', String(ROWS), '-c', cwd, ...command);
  onTestFinished(() => void tmux('kill-server'));
  return {
    screen: (...flags: string[]) => tmux('capture-pane', '-p', ...flags),
    resize: (width: number) => tmux('resize-window', '-x', String(width), '-y', String(ROWS)),
  };
}

test.each([
  [60, 200],
  [200, 60],
])(
  'the dashboard of a real run fits %i columns, survives a resize to %i and leaves the failures',
  async (first, second) => {
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    const model = await scriptedModel(async ({ prompt }) => {
      if (prompt.endsWith(`${HELD}.`)) await released;
      return prompt.endsWith(`${MISSED}.`) ? say('No.') : fire('notes');
    });
    const root = folder({
      'skills/notes/SKILL.md': skillFile('notes', 'Writes release notes.'),
      'skills/notes/evals/evals.json': {
        evals: ids.map((id) => ({ id, prompt: `Notes for ${id}.`, should_trigger: true })),
      },
    });
    const command = [process.execPath, CLI, 'run', '--yes', '--jobs', '2', '--no-journal'];
    const { screen, resize } = terminal(command, root, first, cleanEnv(model.env));

    for (const columns of [first, second, first]) {
      resize(columns);
      // The running row is whole on one line, with as much of its name as fits.
      const name = columns > 100 ? `notes / ${HELD}` : '….*-23';
      const running = new RegExp(
        `^[⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏] ${name} \\(routing\\) +• +[\\d.m ]+s\\n.*and \\d+ more\\n23/24 trials · 22 passed · 1 failed\\n.* left$`,
        'm',
      );
      await expect.poll(() => screen(), WAIT).toMatch(running);
      const frame = screen().trimEnd();
      expect(frame.match(/\/24 trials/g)).toHaveLength(1);
      expect(frame).toMatch(/^✗ .*-1 \(routing\) +✗ +0% /m);
      const rows = frame.split('\n').filter((line) => line.includes('(routing)'));
      expect(rows).toHaveLength(ROWS - 6);
      expect(rows.filter((row) => !/^\S .*\ds$/.test(row))).toEqual([]);
    }

    release();
    await expect.poll(() => screen('-J', '-S', '-'), WAIT).toContain('report.html');
    const all = screen('-J', '-S', '-');
    expect(all).toContain(`Failing: notes / ${MISSED} (routing)`);
    expect(all).toContain('Skill evals failed');
    expect(all).not.toContain('/24 trials');
  },
);
