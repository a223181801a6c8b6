import * as z from 'zod';
import { parseJson } from '../../basics/json.js';
import { listOf, numeric, text } from '../../files/values.js';
import type { Source } from '../source.js';
import { fillVariables, INPUT, type Target } from '../target.js';

const NOTES = ['type', 'notes', 'description', 'name'];
const common = {
  requires: listOf(z.string().regex(/^[A-Za-z_]\w*$/, 'expected the name of an environment variable')).default([]),
  timeout_sec: numeric(z.number().positive()).optional(),
};
const sessionSchema = z.object({ ...common, model: text.optional(), system_prompt: z.string().optional() });
const scriptSchema = z.object({ ...common, path: text });
const httpSchema = z.object({
  ...common,
  url: z.url({ protocol: /^https?$/, error: 'expected an address that starts with http:// or https://' }),
  method: z
    .string()
    .toUpperCase()
    .pipe(z.enum(['POST', 'PUT', 'PATCH', 'GET']))
    .default('POST'),
  headers: z.record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/), text).default({}),
  request_template: z.union([z.string(), z.record(z.string(), z.unknown())]).default('{{input}}'),
  response_path: text.default('$'),
});

export interface ReadTarget {
  target: Target;
  timeoutSeconds: number;
}

function checkTemplate(source: Source, template: string, sent: string): void {
  if (!sent.match(INPUT)) {
    const remedy = 'Put {{input}} in request_template, or for a GET in url.';
    source.warn('input-unused', 'The request holds no {{input}}, so every task sends the same one.', remedy);
  }
  if (/^\s*(\{\s*"|\[)/.test(template) && parseJson(template.replace(INPUT, 'text')) === undefined) {
    const remedy = 'Check its syntax, and put the input in quotes: "{{input}}".';
    source.at('request_template').error('invalid-value', 'request_template does not give valid JSON.', remedy);
  }
}

function readHttp(source: Source): ReadTarget | undefined {
  const read = source.read(httpSchema, NOTES);
  if (!read) return undefined;
  const { url, method, headers, request_template: template, response_path: responsePath } = read;
  const requestTemplate = typeof template === 'string' ? template : JSON.stringify(template);
  checkTemplate(source, requestTemplate, method === 'GET' ? url : url + requestTemplate);
  const requires = new Set(read.requires);
  for (const value of Object.values(headers)) fillVariables(value, (name) => void requires.add(name));
  return {
    target: { kind: 'http', url, method, headers, requestTemplate, responsePath, requires: [...requires] },
    timeoutSeconds: read.timeout_sec ?? 60,
  };
}

function readScript(source: Source): ReadTarget | undefined {
  const read = source.read(scriptSchema, NOTES);
  if (!read) return undefined;
  const target = { kind: 'script', path: read.path.replaceAll('\\', '/'), requires: read.requires } as const;
  return { target, timeoutSeconds: read.timeout_sec ?? 30 };
}

function readSession(source: Source): ReadTarget | undefined {
  const read = source.read(sessionSchema, NOTES);
  if (!read) return undefined;
  const { model, system_prompt: systemPrompt, requires } = read;
  return { target: { kind: 'claude-session', model, systemPrompt, requires }, timeoutSeconds: read.timeout_sec ?? 300 };
}

const READERS = new Map([
  ['claude-session', readSession],
  ['http', readHttp],
  ['script', readScript],
]);

export function readTarget(source: Source): ReadTarget | undefined {
  const type = source.at('type');
  const reader = READERS.get(String(type.value).trim().toLowerCase());
  if (reader) return reader(source);
  const message = `target.type is ${type.value === undefined ? 'missing' : JSON.stringify(type.value)}.`;
  return void type.error('invalid-value', message, `Use one of ${[...READERS.keys()].join(', ')}.`);
}
