import { join } from 'node:path';
import type { AgentPackage } from '../install.js';
import { executable, isMusl } from '../install.js';

export const CLAUDE_CODE: AgentPackage = {
  name: '@anthropic-ai/claude-code',
  version: '2.1.358',
  command: 'claude',
  // The binary is in a package per platform. Taking it from there needs no install script.
  locate(modules: string): string {
    const musl = isMusl() ? '-musl' : '';
    const folder = `@anthropic-ai/claude-code-${process.platform}-${process.arch}${musl}`;
    return join(modules, folder, executable('claude'));
  },
};
