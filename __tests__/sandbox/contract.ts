// What every sandbox promises.
import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { settingsSchema } from '../../src/options/schema.js';
import { say } from '../servers/model.js';
import { scriptedModel } from '../support/cli.js';
import { folder } from '../support/folders.js';
import { PROJECT } from '../support/paths.js';
import { open, outputOf, pulse, pulsing, shell, untilPulsing } from './setting.js';

interface Mode {
  kind: 'none' | 'bubblewrap' | 'docker';
  /** Why it cannot be tested here, if it cannot. */
  unavailable: string | undefined;
  env(): NodeJS.ProcessEnv;
  sandboxImage?: string;
}

function opener(mode: Mode): typeof open {
  beforeEach(({ skip }) => skip(mode.unavailable !== undefined, mode.unavailable));
  return (settings, surroundings) =>
    open(
      { sandbox: mode.kind, sandboxImage: mode.sandboxImage, ...settings },
      { ...surroundings, env: { ...mode.env(), ...surroundings?.env } },
    );
}

const reach = (url: string) => ({
  file: process.execPath,
  args: ['-e', 'fetch(process.argv[1]).then((reply) => console.log(reply.status), () => console.log("no way"))', url],
});

function runsProcesses(mode: Mode) {
  const start = opener(mode);

  test('a process gets its input, arguments and workspace, and gives back its lines, errors and status', async () => {
    const sandbox = await start({});
    const script = 'read -r line; printf "%s\\r\\n%s" "$line" "$1"; echo made > made; echo oops >&2; exit 7';
    const stderr: string[] = [];
    const started = shell(sandbox, '', {
      args: ['-c', script, 'sh', `--a "b" $c`],
      onStderr: (text) => stderr.push(text),
    });
    started.child.stdin.write('héllo\n');
    expect(await started.child.exited).toEqual({ code: 7, signal: null });
    expect(await outputOf(started)).toBe('héllo\n--a "b" $c');
    expect([sandbox.kind, started.child.stderrTail(), stderr.join('')]).toEqual([mode.kind, 'oops\n', 'oops\n']);
    expect(readFileSync(join(started.cwd, 'made'), 'utf8')).toBe('made\n');
    started.child.stdin.write('dropped\n');
  });

  test('a process has a home of its own and only the variables that were asked for', async () => {
    const env = { ANTHROPIC_API_KEY: 'made-up-key', INPUT_TOKEN: 'made-up-token', WANTED: "it's\nthere" };
    const started = shell(await start({ passEnv: ['WANTED'] }, { env }), 'env; touch "$TMPDIR/file"', {
      env: { OWN: '1' },
    });
    const printed = await outputOf(started);
    expect(printed).not.toContain('made-up');
    for (const line of ["WANTED=it's\nthere", 'OWN=1', `HOME=${started.home}`]) expect(printed).toContain(line);
    expect(readdirSync(join(started.home, 'tmp'))).toEqual(['file']);
  });

  test('a program that does not exist is an exit with a reason, and no exception', async () => {
    const { child } = shell(await start({}), '', { file: 'no-such-program' });
    expect((await child.exited).code).not.toBe(0);
    expect(child.stderrTail()).toContain('no-such-program');
  });

  test('stop, close and a plain exit each end what a process started, in its group or out of it', async () => {
    const sandbox = await start({});
    const leave = process.platform === 'linux' ? 'setsid' : '';
    const script = `${pulse('child')} & (${leave} ${pulse('orphan')} &); read -r _`;
    const all = [0, 1, 2].map(() => shell(sandbox, script));
    const files = all.map(({ cwd }) => [join(cwd, 'child'), join(cwd, 'orphan')]);
    await untilPulsing(files.flat());
    all[0].child.stdin.end('\n');
    await Promise.all([all[0].child.exited, all[1].child.stop(), all[1].child.stop()]);
    expect(await pulsing([...files[0], ...files[1]])).toEqual([]);
    await expect.poll(() => pulsing(files[2]), { timeout: 20_000 }).toEqual(files[2]);
    await sandbox.close();
    expect(await pulsing(files[2])).toEqual([]);
    expect((await shell(sandbox, 'true').child.exited).code).toBeNull();
  });

  test('a process ends when ours is killed', async () => {
    const cwd = folder();
    const env = { PATH: process.env.PATH, HOME: folder(), ...mode.env(), TMPDIR: folder() };
    const settings = settingsSchema.parse({ root: folder(), sandbox: mode.kind, sandboxImage: mode.sandboxImage });
    const launch = { file: 'sh', args: ['-c', `${pulse('pulse')} & wait`], cwd, home: cwd, writable: [], readable: [] };
    const script = `
      const { openSandbox } = await import(${JSON.stringify(pathToFileURL(join(PROJECT, 'src/sandbox/open-sandbox.ts')))});
      const sandbox = await openSandbox(${JSON.stringify(settings)}, { env: process.env, hidden: [], progress() {} });
      sandbox.launch(${JSON.stringify(launch)});`;
    const ours = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script], {
      cwd: PROJECT,
      env,
    });
    onTestFinished(() => void ours.kill());
    await untilPulsing([join(cwd, 'pulse')]);
    ours.kill('SIGKILL');
    await expect.poll(() => pulsing([join(cwd, 'pulse')]), { timeout: 20_000 }).toEqual([]);
  });

  test('an endless line stops the process and costs its reader an error', async () => {
    await expect(outputOf(shell(await start({}), 'cat /dev/zero'))).rejects.toMatchObject({
      kind: 'crash',
      message: expect.stringContaining('a line of more than 16 MB'),
    });
  });

  test('output that comes faster than it is read arrives whole after a request to the gateway', async () => {
    const { url } = await scriptedModel(() => say(''));
    const network = mode.kind === 'bubblewrap' ? 'none' : 'open';
    const sandbox = await start({ network }, { gatewayPort: Number(new URL(url).port) });
    const script = `node -e 'fetch("${url}")' >/dev/null 2>&1; head -c 10000000 /dev/zero`;
    expect((await outputOf(shell(sandbox, script))).length).toBe(10_000_000);
  });

  test('the gateway is within reach', async () => {
    const { url } = await scriptedModel(() => say(''));
    const sandbox = await start({}, { gatewayPort: Number(new URL(url).port) });
    expect(await outputOf(shell(sandbox, '', reach(url)))).toBe('404');
  });
}

function isolates(mode: Mode) {
  const start = opener(mode);

  test("it cannot see the checkout, the user's home, another trial, the runner's files or our process", async () => {
    const [root, other, runner] = [0, 1, 2].map(() => folder({ secret: 'made-up-secret' }));
    const HOME = folder({ secret: 'made-up-secret' });
    const sandbox = await start({ root }, { env: { HOME, GITHUB_ENV: join(runner, 'secret') } });
    const files = [root, other, runner, HOME].map((path) => join(path, 'secret'));
    const script = `cat ${files.join(' ')}; for f in ${files.join(' ')}; do echo x >> $f; done; cat /proc/${process.pid}/cmdline; echo end`;
    expect(await outputOf(shell(sandbox, script))).toBe('end');
    for (const file of files) expect(readFileSync(file, 'utf8')).toBe('made-up-secret');
  });

  test('it can write its workspace, its home and a private /tmp, and nothing else', async () => {
    const readable = folder({ file: 'text' });
    const name = `private-${process.pid}-${Date.now()}`;
    const script = `for p in . "$HOME" /tmp / /usr ${readable} ${readable}/file; do [ -w "$p" ] && echo yes || echo no; done; : > /tmp/${name}; grep CapEff /proc/self/status`;
    const printed = await outputOf(shell(await start({}), script, { readable: [readable] }));
    expect(printed.split(/\s+/)).toEqual(['yes', 'yes', 'yes', 'no', 'no', 'no', 'no', 'CapEff:', '0'.repeat(16)]);
    expect(existsSync(`/tmp/${name}`)).toBe(false);
  });

  test('a mount is read-only unless it says otherwise, and the checkout stays hidden inside it', async () => {
    const data = folder({
      'a, "b"/file': 'data\n',
      'checkout/answers': 'answer\n',
      'checkout/hooks/hook': 'hook\n',
      env: 'answer\n',
    });
    const scratch = folder();
    const settings = { root: join(data, 'checkout'), mount: [data, `${scratch}:rw`, `${data}/a, "b":rw`] };
    const sandbox = await start(settings, { env: { GITHUB_ENV: join(data, 'env') } });
    const script = `cd ${data}; cat a*/file checkout/answers checkout/hooks/hook env; touch new a*/new ${scratch}/new`;
    const printed = await outputOf(shell(sandbox, script, { readable: [join(data, 'checkout/hooks')] }));
    expect(printed).toBe('data\nhook');
    expect([existsSync(join(data, 'new')), existsSync(join(scratch, 'new'))]).toEqual([false, true]);
  });

  test('a path that is a link works under its own name, and shows nothing hidden', async () => {
    const target = folder({ file: 'linked\n', 'checkout/answers': 'answer\n' });
    const link = join(folder(), 'link');
    symlinkSync(target, link);
    const sandbox = await start({ root: join(target, 'checkout') });
    expect(await outputOf(shell(sandbox, `cat ${link}/file ${link}/checkout/answers`, { readable: [link] }))).toBe(
      'linked',
    );
  });

  test('a link that an earlier process left in the workspace is not mounted', async () => {
    const [cwd, outside] = [folder(), folder({ secret: 'made-up-secret' })];
    symlinkSync(outside, join(cwd, 'skills'));
    const started = shell(await start({}), 'cat skills/secret; echo end', { cwd, readable: [join(cwd, 'skills')] });
    expect(await outputOf(started)).toBe('end');
  });

  test('a workspace that another process has swapped for a link is not mounted', async () => {
    const [scratch, outside] = [folder({ 'one/file': '', 'two/file': 'own\n' }), folder({ file: 'made-up-secret' })];
    const sandbox = await start({});
    await outputOf(shell(sandbox, `rm -r one; ln -s ${outside} one`, { cwd: scratch }));
    expect(await outputOf(shell(sandbox, 'cat file', { cwd: join(scratch, 'one') }))).toBe('');
    // A folder that stayed open would lead out by way of its parent.
    const script = 'cat file; for open in /proc/*/fd/*; do [ -d $open ] && echo $open; done';
    expect(await outputOf(shell(sandbox, script, { cwd: join(scratch, 'two') }))).toBe('own');
  });

  test('with no network it reaches the gateway and no other server', async () => {
    const [gateway, other] = [await scriptedModel(() => say('')), await scriptedModel(() => say(''))];
    const sandbox = await start({ network: 'none' }, { gatewayPort: Number(new URL(gateway.url).port) });
    expect(await outputOf(shell(sandbox, '', reach(gateway.url)))).toBe('404');
    expect(await outputOf(shell(sandbox, '', reach(other.url)))).toBe('no way');
    expect(await outputOf(shell(sandbox, 'tail -n +2 /proc/net/route; echo end'))).toBe('end');
  });
}

export function describeContract(name: string, mode: Mode) {
  describe(name, () => runsProcesses(mode));
  if (mode.kind !== 'none') describe(`${name} isolates`, () => isolates(mode));
}
