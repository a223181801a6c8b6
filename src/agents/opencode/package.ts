import { join } from 'node:path';
import type { AgentPackage } from '../install.js';
import { executable, isMusl } from '../install.js';

const { platform, arch } = process;

export const OPENCODE: AgentPackage = {
  name: 'opencode-ai',
  version: '1.19.5',
  command: 'opencode',
  // The binary is in a package per platform. The baseline build also runs on processors without AVX2.
  locate(modules: string): string {
    const parts = [platform === 'win32' ? 'windows' : platform, arch, arch === 'x64' && 'baseline', isMusl() && 'musl'];
    return join(modules, `opencode-${parts.filter(Boolean).join('-')}`, 'bin', executable('opencode'));
  },
};

/** OpenCode cannot load a skill without ripgrep, and would download it in every trial. */
export const RIPGREP: AgentPackage = {
  name: '@vscode/ripgrep',
  version: '1.18.0',
  command: 'rg',
  locate: (modules: string): string => join(modules, `@vscode/ripgrep-${platform}-${arch}`, 'bin', executable('rg')),
};
