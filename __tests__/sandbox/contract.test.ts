import { delimiter } from 'node:path';
import { describeContract } from './contract.js';
import { NO_BUBBLEWRAP, programs } from './setting.js';

const ENGINE = process.env.CONTAINER_ENGINE;
const NO_SHELL = process.platform === 'win32' ? 'these tests need a POSIX shell' : undefined;

describeContract('none', { kind: 'none', unavailable: NO_SHELL, env: () => ({}) });

describeContract('bubblewrap', { kind: 'bubblewrap', unavailable: NO_BUBBLEWRAP, env: () => ({}) });

// It downloads an image, so it runs only where it is asked for.
describeContract('a real container engine', {
  kind: 'docker',
  unavailable: ENGINE ? undefined : 'CONTAINER_ENGINE is not set to docker or podman',
  env() {
    const otherFails = programs({ [ENGINE === 'docker' ? 'podman' : 'docker']: 'exit 1' });
    return { ...process.env, PATH: [otherFails, process.env.PATH].join(delimiter) };
  },
});
