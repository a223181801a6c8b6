import { join } from 'node:path';
import type { AgentPackage } from '../install.js';
import { executable } from '../install.js';

const SYSTEMS: Record<string, string> = { darwin: 'apple-darwin', win32: 'pc-windows-msvc' };

export const CODEX: AgentPackage = {
  name: '@openai/codex',
  version: '0.177.3',
  command: 'codex',
  locate(modules: string): string {
    const { platform, arch } = process;
    const target = `${arch === 'arm64' ? 'aarch64' : 'x86_64'}-${SYSTEMS[platform] ?? 'unknown-linux-musl'}`;
    const folder = join(modules, `@openai/codex-${platform}-${arch}`, 'vendor', target, 'bin');
    return join(folder, executable('codex'));
  },
};
