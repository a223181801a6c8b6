import { getInput } from '@actions/core';
import type * as z from 'zod';
import type { Problem } from '../basics/problem.js';
import { fromText, optionsIn } from '../options/option-list.js';
import type { SettingsInput } from '../options/schema.js';
import { OWN_INPUTS } from './inputs-and-outputs.js';

export type Inputs = { [Name in keyof typeof OWN_INPUTS]: z.output<(typeof OWN_INPUTS)[Name]> };

/** A bad input reads as its default, so that its fault can still be reported in the usual places. */
export function readInputs(): { inputs: Inputs; inputProblems: Problem[] } {
  const inputProblems: Problem[] = [];
  const entries = Object.entries(OWN_INPUTS).map(([name, schema]) => {
    const text = getInput(name) || undefined;
    const parsed = schema.safeParse(text);
    if (parsed.success) return [name, parsed.data];
    const message = `\`${name}\` cannot be ${JSON.stringify(text)}: ${parsed.error.issues[0]?.message}.`;
    inputProblems.push({ level: 'error', code: 'option', message, remedy: schema.description });
    return [name, schema.parse(undefined)];
  });
  return { inputs: Object.fromEntries(entries), inputProblems };
}

/** The options that the workflow set. An empty input is not set, so that `skill-evals.yaml` applies. */
export function readOptionInputs(): SettingsInput {
  const given = optionsIn('input').map((option) => [option, getInput(option.name)] as const);
  return Object.fromEntries(given.flatMap(([option, text]) => (text ? [[option.key, fromText(option, text)]] : [])));
}
