import { loadSettings } from '../../options/load.js';
import type { SettingsInput } from '../../options/schema.js';
import { environment } from '../dot-env.js';
import { print, printJson } from '../print.js';
import { type Diagnosis, diagnose } from './diagnose.js';
import type { DoctorCheck } from './doctor-check.js';
import { NONE_NEEDED } from './keys.js';

const NAME_WIDTH = 13;

function section(title: string, checks: DoctorCheck[]): string[] {
  const lines = checks.flatMap(({ name, usable, detail, remedy }) => {
    const lead = `  ${usable ? 'ok' : 'no'}  ${name.padEnd(NAME_WIDTH)}`;
    return [lead + detail, ...(remedy ? [' '.repeat(lead.length) + remedy] : [])];
  });
  return [title, ...lines, ''];
}

function linesOf({ ready, blockers, agents, keys, servers, sandboxes }: Diagnosis): string[] {
  const bare = sandboxes.some(({ usable }) => usable) ? '' : ' Trials would run with no sandbox.';
  const untried = keys.some(({ usable, detail }) => usable && !detail.startsWith(NONE_NEEDED))
    ? ` ${servers.length > 0 ? 'No vendor was asked' : 'No model was called'}, so a key may still be refused.`
    : '';
  return [
    ...section('Agents', agents),
    ...section('Keys', keys),
    ...(servers.length > 0 ? section('Model servers', servers) : []),
    ...section('Sandboxes', sandboxes),
    ready ? `Ready to run.${bare}${untried}` : `Not ready to run. Mend: ${blockers.join(', ')}.`,
  ];
}

/** Resolves to whether a run could start. */
export async function doctor(given: SettingsInput, json: boolean): Promise<boolean> {
  const diagnosis = await diagnose(await loadSettings(given), environment(given));
  if (json) printJson(diagnosis);
  else print(linesOf(diagnosis));
  return diagnosis.ready;
}
