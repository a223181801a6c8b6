import { join } from 'node:path';
import type { AgentPackage } from '../install.js';

export const GEMINI: AgentPackage = {
  name: '@google/gemini-cli',
  version: '0.72.0',
  command: 'gemini',
  locate: (modules: string): string => join(modules, '@google/gemini-cli/bundle/gemini.js'),
};
