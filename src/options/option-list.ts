import * as z from 'zod';
import { type OptionMeta, optionMeta, type Place, type Settings, settingsSchema } from './schema.js';

/** An option as flags, inputs and the docs see it. */
export interface OptionInfo extends OptionMeta {
  key: keyof Settings;
  /** The key in kebab case. */
  name: string;
  kind: 'switch' | 'number' | 'text' | 'list' | 'map' | 'switch-or-text';
  choices?: string[];
  fallback: unknown;
}

function shapeOf(schema: z.core.$ZodType): Pick<OptionInfo, 'kind' | 'choices'> {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodOptional) return shapeOf(schema.unwrap());
  if (schema instanceof z.ZodBoolean) return { kind: 'switch' };
  if (schema instanceof z.ZodNumber) return { kind: 'number' };
  if (schema instanceof z.ZodArray) return { kind: 'list' };
  if (schema instanceof z.ZodUnion) return { kind: 'switch-or-text' };
  if (schema instanceof z.ZodEnum) return { kind: 'text', choices: schema.options.map(String) };
  return { kind: schema instanceof z.ZodString ? 'text' : 'map' };
}

export function kebab(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export const OPTIONS: OptionInfo[] = Object.entries(settingsSchema.shape).flatMap(([key, schema]) => {
  const meta = optionMeta.get(schema);
  if (!meta) return [];
  return {
    ...meta,
    ...shapeOf(schema),
    key: key as keyof Settings,
    name: kebab(key),
    fallback: schema.parse(undefined),
  };
});

export function optionsIn(place: Place): OptionInfo[] {
  return OPTIONS.filter((option) => option.places.includes(place));
}

/** The values of the options that `wanted` picks, by name. */
export function valuesOf(settings: Settings, wanted: (option: OptionInfo) => boolean): Record<string, unknown> {
  return Object.fromEntries(OPTIONS.filter(wanted).map(({ name, key }) => [name, settings[key]]));
}

const SWITCH_WORDS = new Map([
  ...['true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', 'no', 'off'].map((word) => [word, false] as const),
]);

function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

/** Splits at commas and line ends, but not inside a glob's braces. */
function itemsOf(text: string): string[] {
  return linesOf((text.match(/(?:\{[^{}\n]*\}|[^,\n])+/g) ?? []).join('\n'));
}

/** An option's value from the text of a flag or an input. What does not convert is left for the schema to refuse. */
export function fromText(option: OptionInfo, text: string): unknown {
  switch (option.kind) {
    case 'number':
      return text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);
    case 'list':
      // A case's id or a path may hold a comma.
      return option.key === 'only' || option.key === 'paths' ? linesOf(text) : itemsOf(text);
    case 'switch':
    case 'switch-or-text':
      return SWITCH_WORDS.get(text.trim().toLowerCase()) ?? text;
    default:
      return text;
  }
}
