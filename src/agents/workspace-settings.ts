import { readTextIfAble } from '../files/read-text.js';
import { TrialError } from '../record/trial.js';
import type { SessionSetting } from './agent.js';

/** A key in JSON or TOML. */
const KEY = /(?:"([^"\n]{1,200})"|([\w-]{1,200}))\s*[:=\]]/g;

export function overrideError(file: string, name: string): TrialError {
  const message = `The workspace's ${file} sets "${name}", which would take the place of the trial's own mock or server.`;
  return new TrialError('fixture', `${message} Take it out of that file.`);
}

/** An agent prefers its workspace's settings to ours. Throws `TrialError` if these could get it past a mock. */
export function refuseOverrides({ workspace, servers = [], hasMockedPrograms }: SessionSetting, files: string[]): void {
  const ours = [...servers.map(({ name }) => name), ...(hasMockedPrograms ? ['PATH'] : [])];
  for (const file of ours.length > 0 ? files : []) {
    const keys = [...(readTextIfAble(workspace, file) ?? '').matchAll(KEY)].map(([, quoted, bare]) => quoted ?? bare);
    const name = ours.find((each) => keys.includes(each));
    if (name !== undefined) throw overrideError(file, name);
  }
}
