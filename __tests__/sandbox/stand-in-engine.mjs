// Stands in for `docker` and `podman`: it logs each call, and carries out `run` with bubblewrap. It shows that our
// arguments ask for the right thing, and nothing about how a real engine takes them. Its containers
// never have a way out to the network.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { parse as parseCsv } from 'csv-parse/sync';

const [state, verb, ...args] = process.argv.slice(2);
const fileOf = (name) => join(state, encodeURIComponent(name));
appendFileSync(join(state, 'calls'), `${JSON.stringify({ args: [verb, ...args], env: process.env })}\n`);

function mountArguments(text) {
  const fields = Object.fromEntries(parseCsv(text)[0].map((field) => /^(\w+)=?(.*)$/s.exec(field).slice(1)));
  if (fields.type === 'tmpfs') return ['--tmpfs', fields.target];
  return ['readonly' in fields ? '--ro-bind' : '--bind', fields.source, fields.target];
}

function run() {
  const image = args.findIndex((arg) => existsSync(fileOf(`image ${arg.slice(0, 60)}`)));
  const valued =
    'log-driver name user userns http-proxy cap-drop security-opt tmpfs network device mount workdir entrypoint';
  const options = Object.fromEntries([
    ...valued.split(' ').map((name) => [name, { type: 'string', multiple: true, default: [] }]),
    ...['rm', 'interactive', 'init', 'read-only'].map((name) => [name, { type: 'boolean' }]),
  ]);
  const { values } = parseArgs({ args: args.slice(0, image), options });
  const node = dirname(process.execPath);
  const container = spawn(
    process.env.DOCKER_STAND_IN_BWRAP,
    [
      ...['--unshare-pid', '--unshare-net', '--proc', '/proc', '--dev', '/dev'],
      ...['/usr', '/bin', '/lib', '/lib64'].flatMap((path) => ['--ro-bind-try', path, path]),
      ...['--ro-bind', dirname(node), '/node', '--ro-bind-try', join(state, 'installed'), '/installed'],
      ...values['cap-drop'].flatMap((capability) => ['--cap-drop', capability]),
      ...values.tmpfs.flatMap((text) => ['--tmpfs', text.split(':')[0]]),
      ...values.device.flatMap((path) => ['--dev-bind', path, path]),
      ...values.mount.flatMap(mountArguments),
      ...(values['read-only'] ? ['--remount-ro', '/'] : []),
      ...['--chdir', ...values.workdir, ...values.entrypoint, ...args.slice(image + 1)],
    ],
    // Like a real container, it outlives its client.
    { detached: true, stdio: 'inherit', env: { PATH: '/installed:/node/bin:/usr/bin:/bin' } },
  );
  writeFileSync(fileOf(values.name[0]), String(container.pid));
  container.on('exit', (code) => process.exit(code ?? 137));
}

function remove() {
  const file = fileOf(args.at(-1));
  const pid = Number(readFileSync(file, 'utf8'));
  rmSync(file);
  process.kill(-pid, 'SIGKILL');
}

const verbs = {
  info: () => console.log(readFileSync(join(state, 'info'), 'utf8')),
  image: () => console.log(readFileSync(fileOf(`image ${args[1]}`), 'utf8')),
  build() {
    const recipe = readFileSync(join(args[2], 'Dockerfile'));
    writeFileSync(fileOf(`image ${args[1]}`), recipe);
    writeFileSync(join(state, 'Dockerfile'), recipe);
  },
  run,
  rm: remove,
};
verbs[verb]();
