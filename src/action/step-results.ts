import * as core from '@actions/core';
import { messageOf } from '../basics/problem.js';
import { log } from '../github/log.js';
import type { OUTPUTS } from './inputs-and-outputs.js';

export const setOutput: (name: keyof typeof OUTPUTS, value: unknown) => void = core.setOutput;

export async function writeSummary(markdown: string): Promise<void> {
  await core.summary
    .emptyBuffer()
    .addRaw(markdown)
    .write({ overwrite: true })
    .catch((error: unknown) => log('warning', `The step summary was not written: ${messageOf(error)}`));
}
