// Loads a suite's hooks.mjs, or the `checks` module, and calls its functions as skill-evals asks, one JSON line at a time.
import { AssertionError } from 'node:assert';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const [file, shared, mark] = process.argv.slice(2);
const url = pathToFileURL(file).href;
Object.assign(process.env, { TMPDIR: shared, TEMP: shared, TMP: shared });
const firstEnv = { ...process.env };

const requests = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const write = process.stdout.write.bind(process.stdout);

function send(message) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([key, value]) => firstEnv[key] !== value));
  write(`${mark}${JSON.stringify({ ...message, env })}\n`);
}

let session = {};
const contexts = new Map();

async function hook(name) {
  const module = await import(url);
  const all = { __proto__: null, ...module.default, ...module };
  return all[name] ?? (name === 'setup_session' ? all.setupSession : undefined);
}

const call = async (name, ...args) => (await hook(name))?.(...args);

async function valuesFrom(name, ...args) {
  const result = (await call(name, ...args)) ?? {};
  if (typeof result !== 'object' || Array.isArray(result))
    throw new TypeError(`${name} must return an object or nothing`);
  return result;
}

async function ask(method, text) {
  send({ ask: method, text: String(text) });
  const { failure } = JSON.parse((await requests.next()).value);
  if (failure) throw new AssertionError({ message: failure });
}

/** The asserting methods can be chained or awaited. One that the hook does not await still counts. */
async function check(request, ctx) {
  const unheeded = new Set();
  let last = Promise.resolve();
  const methods = (before) =>
    Object.fromEntries(
      ['logs_contains', 'workspace_contains', 'expects', 'expects_not'].map((method) => [
        method,
        (text) => {
          const asked = Promise.all([before, last]).then(() => ask(method, text));
          last = asked.catch(() => {});
          unheeded.delete(before);
          unheeded.add(asked);
          const then = (...handlers) => {
            unheeded.delete(asked);
            return asked.then(...handlers);
          };
          return { ...methods(asked), then, catch: (handler) => then(undefined, handler) };
        },
      ]),
    );
  const run = {
    ...request.run,
    workspace: request.workspace,
    tool_names: new Set(request.run.tool_names),
    ...methods(),
  };
  const result = await call('check', run, request.case, ctx).finally(() => last);
  await Promise.all(unheeded);
  if (result === false) throw new AssertionError({ message: 'It returned false.' });
}

function textsOf(ctx, convert) {
  const entries = Object.entries(ctx).flatMap(([key, value]) => {
    try {
      return [[key, convert(value) ?? 'null']];
    } catch {
      // A server or another live object has no text.
      return [];
    }
  });
  return Object.fromEntries(entries);
}

async function setup(request) {
  const ctx = { ...session };
  Object.assign(ctx, await valuesFrom('setup', request.workspace, request.case, ctx));
  contexts.set(request.trial, ctx);
  return {
    values: textsOf(ctx, String),
    saved: textsOf(ctx, JSON.stringify),
    checks: Boolean(await hook('check')),
  };
}

async function customCheck({ name, evidence, options }) {
  const run = await hook(name);
  if (typeof run !== 'function') throw new Error(`The module exports no function named ${name}.`);
  const { passed, reason } = (await run(evidence, options)) ?? {};
  return { result: { passed, reason } };
}

async function serve(request) {
  if (request.hook === 'a custom check') return customCheck(request);
  if (request.hook === 'setup') return setup(request);
  if (request.hook === 'setup_session') {
    session = await valuesFrom('setup_session', mkdtempSync(join(shared, 'cache-')));
    return {};
  }
  // A process that replaces one that died has only the saved copy.
  const ctx = contexts.get(request.trial) ?? textsOf(request.saved, JSON.parse);
  if (request.hook === 'check') await check(request, ctx);
  else await call('teardown', request.workspace, request.case, ctx).finally(() => contexts.delete(request.trial));
  return {};
}

function describe(error) {
  const assertion = error?.name === 'AssertionError';
  const line = Number.parseInt(String(error?.stack).split(`${url}:`)[1], 10) || null;
  return { error: assertion ? error.message : String(error), assertion, line };
}

for (let next = await requests.next(); !next.done; next = await requests.next()) {
  try {
    send({ done: await serve(JSON.parse(next.value)) });
  } catch (error) {
    console.error(error);
    send(describe(error));
  }
}
process.exit();
