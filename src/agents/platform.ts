import { existsSync } from 'node:fs';

export function isMusl(): boolean {
  return process.platform === 'linux' && existsSync('/etc/alpine-release');
}

export function executable(name: string): string {
  return process.platform === 'win32' ? `${name}.exe` : name;
}
