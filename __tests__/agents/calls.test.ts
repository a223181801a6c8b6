import { resolve } from 'node:path';
import { quote } from 'shell-quote';
import { describe, expect, it } from 'vitest';
import { callsOfCommand } from '../../src/agents/codex/read-calls.js';
import { normalise } from '../../src/agents/tool-table.js';

const workspace = resolve('/work');
const at = (path: string) => resolve(workspace, path);

describe('a patch', () => {
  it('is one call for each of its files', () => {
    const lines = [
      '*** Begin Patch',
      '*** Add File: a b.txt',
      '+one',
      '++two',
      '*** Update File: c.txt',
      '@@',
      '-x',
      '+y',
    ];
    const patch = [...lines, '*** Delete File: d.txt', '*** End Patch'].join('\n');
    for (const given of [patch, { patchText: patch }, { input: patch.replaceAll('\n', '\r\n') }]) {
      expect(normalise({}, 'apply_patch', given, workspace)).toMatchObject([
        { name: 'write', input: { path: at('a b.txt'), content: 'one\n+two\n' } },
        { name: 'edit', input: { path: at('c.txt') } },
        { name: 'edit', input: { path: at('d.txt') } },
      ]);
    }
  });

  it('is still a call if it cannot be read', () => {
    expect(normalise({}, 'apply_patch', 'nonsense', workspace)).toMatchObject([{ name: 'apply_patch' }]);
  });
});

describe('a tool table', () => {
  it.each(['constructor', '__proto__', 'todo'])('leaves the unknown tool %s its name', (name) => {
    expect(normalise({}, name, null, workspace)).toEqual([{ name, nativeName: name, input: {} }]);
  });

  it('shows in the command that a shell call runs outside the workspace', () => {
    const commandOf = (dir: string) =>
      normalise({ sh: ['shell', { cwd: 'dir' }] }, 'sh', { command: 'ls', dir }, workspace)[0]?.input.command;
    expect(commandOf('docs')).toBe('ls');
    expect(commandOf('..')).toMatch(/^cd .* && ls$/);
  });

  it("does not let the model's own `path` stand in for the argument that the tool uses", () => {
    const [call] = normalise({ cat: ['read', { path: 'file' }] }, 'cat', { file: '../x', path: 'ok' }, workspace);
    expect(call?.input.path).toBe(at('../x'));
  });
});

describe.skipIf(process.platform === 'win32')("Codex's commands", () => {
  const SKILL = '.agents/skills/tides/SKILL.md';
  function calls(
    script: string,
    commandActions = [{ type: 'unknown' }],
    { cwd = workspace, shell = '/bin/bash' } = {},
  ) {
    const item = { type: 'commandExecution' as const, id: '1', status: '', cwd, commandActions };
    const command = `${shell} -lc ${quote([script])}`;
    return callsOfCommand({ ...item, command }, { workspace, home: '/home', bundledSkills: false });
  }
  const names = (...args: Parameters<typeof calls>) =>
    calls(...args).map(({ name, input }) => (name === 'skill' ? input.name : name));

  it.each([
    [`cat ${SKILL} && python3 run.py`, ['tides', 'shell']],
    [`pwd\nnl -ba ${at(SKILL)} | head`, ['tides', 'shell']],
    ['cd .agents/skills/tides; cat SKILL.md ../knots/SKILL.md', ['tides', 'knots', 'shell']],
    [`echo ${SKILL}`, ['shell']],
    [`ls -l ${SKILL}`, ['shell']],
    [`cat notes.txt > ${SKILL}`, ['shell']],
    [`sed -i s/a/b/ ${SKILL}`, ['shell']],
    ['cat drafts/tides/SKILL.md', ['shell']],
    ['cat .agents/skills/tides/reference.md', ['shell']],
    ['head -n 4 .agents/skills/*/SKILL.md', ['shell']],
    ['echo ${', ['shell']],
  ])('reads %j as %j', (script, expected) => {
    expect(names(script)).toEqual(expected);
  });

  it('takes a plain read of a skill for its firing alone', () => {
    expect(names(`cat ${SKILL}`, [{ type: 'read', path: at(SKILL) }])).toEqual(['tides']);
  });

  it("trusts Codex's word that a command only reads no further than it can be proven", () => {
    const read = [{ type: 'read', path: at('notes.txt') }];
    expect(names('cat notes.txt', read)).toEqual(['read']);
    expect(names('cat notes.txt ../other.txt', read)).toEqual(['shell']);
    expect(names('rg --pre ./run.sh tide', [{ type: 'search' }])).toEqual(['shell']);
    expect(calls('cat notes.txt', read, { cwd: '/elsewhere' })[0]?.input.command).toBe(
      'cd /elsewhere && cat notes.txt',
    );
    expect(calls('cat notes.txt', read, { shell: './bash' })[0]).toMatchObject({
      name: 'shell',
      input: { command: expect.stringContaining('./bash') },
    });
  });

  it.each(['echo "$HOME" it\'s', 'a\\b `c` !', 'one\ntwo # three'])(
    'keeps the script %j as it was written',
    (script) => {
      const command = `/bin/bash -lc '${script.replaceAll("'", `'"'"'`)}'`;
      const item = {
        type: 'commandExecution' as const,
        id: '1',
        status: '',
        cwd: workspace,
        commandActions: [],
        command,
      };
      expect(callsOfCommand(item, { workspace, home: '/home', bundledSkills: false })[0]?.input.command).toBe(script);
    },
  );
});
