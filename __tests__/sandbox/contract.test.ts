import { describeContract } from './contract.js';
import { NO_BUBBLEWRAP } from './setting.js';

const NO_SHELL = process.platform === 'win32' ? 'these tests need a POSIX shell' : undefined;

describeContract('none', { kind: 'none', unavailable: NO_SHELL, env: () => ({}) });

describeContract('bubblewrap', { kind: 'bubblewrap', unavailable: NO_BUBBLEWRAP, env: () => ({}) });
