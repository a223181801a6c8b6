import { isObject } from '../../basics/json.js';
import type { Problem } from '../../basics/problem.js';
import { problemsOf } from '../../basics/problem.js';
import type { Document, Pointer } from '../../files/document.js';
import { fileFault } from '../../files/fault.js';
import type { Case } from '../case.js';
import { type BotScenario, type Conversation, promptOf, type ScriptedTurn } from '../conversation.js';
import type { Dialect } from '../dialect.js';
import { readKeys } from './pipecat-keys.js';
import { type ScenarioKeys, scenarioSchema } from './pipecat-schema.js';
import { ScenarioFiles } from './pipecat-yaml.js';
import { toSimulation } from './turns.js';

export type BotCase = Case & { conversation: Conversation & { bot: BotScenario } };

interface Scenarios {
  cases: BotCase[];
  problems: Problem[];
  /** Included files, images and recordings. */
  owns: string[];
}

function toTurns(keys: ScenarioKeys, files: ScenarioFiles): ScriptedTurn[] | undefined {
  // In text, what the bot says is what its model wrote.
  const resolved = (event: string): string =>
    event === 'response' && keys.judge.modality === 'text' ? 'llm_response' : event;
  return keys.turns?.map((turn) => ({
    ...turn,
    image: turn.image && files.find(turn.image),
    audio: turn.audio && files.find(turn.audio),
    sendAfter: turn.sendAfter && { ...turn.sendAfter, event: turn.sendAfter.event && resolved(turn.sendAfter.event) },
    expect: turn.expect.map((each) => ({ ...each, event: resolved(each.event) })),
  }));
}

function botCase(conversation: BotCase['conversation']): BotCase {
  const prompt = promptOf(conversation);
  return { id: conversation.bot.name, prompt, conversation, checks: [], overlays: [], fixtures: [], tags: [] };
}

function toCase(name: string, keys: ScenarioKeys, files: ScenarioFiles): BotCase {
  const userAudio = keys.user.modality === 'audio';
  const bot: BotScenario = {
    name,
    context: keys.context,
    triggerDisconnect: keys.trigger_disconnect,
    judge: keys.judge.eval,
    simulator: keys.simulator,
    userAudio,
    speech: userAudio ? keys.user.speech : undefined,
    transcription: keys.judge.modality === 'audio' ? keys.judge.transcription : undefined,
  };
  const turns = toTurns(keys, files);
  if (turns) return botCase({ kind: 'scripted', turns, stopOnFailure: keys.stop_on_failure, bot });
  return { ...botCase({ ...toSimulation({ max_silence_s: 30, ...keys }), bot }), trials: keys.runs };
}

/** Stands for a scenario that did not load, so that it is listed as an error while the others run. */
export function unloadedScenario(name: string, fault: string): BotCase {
  const bot = { name, context: [], triggerDisconnect: false, judge: { service: 'ollama' }, userAudio: false };
  const conversation = { kind: 'scripted' as const, turns: [], stopOnFailure: true, bot };
  return { ...botCase(conversation), prompt: '(the scenario did not load)', fault };
}

interface ScenarioEntry {
  keys: unknown;
  prefix: string;
  locate(path: Pointer): Pointer;
}

/** Each scenario's keys over the file's defaults, with where each key is written. */
function entriesOf({ scenarios, ...defaults }: Record<string, unknown>): ScenarioEntry[] {
  if (!Array.isArray(scenarios)) return [{ keys: defaults, prefix: '', locate: (path) => path }];
  const { name: fileName, ...shared } = defaults;
  return scenarios.map((own, index) => ({
    keys: isObject(own) ? { ...shared, ...own } : own,
    prefix: `${typeof fileName === 'string' ? fileName : JSON.stringify(fileName)}/`,
    locate: (path) => {
      const key = String(path[0]);
      return key in shared && isObject(own) && !(key in own) ? path : ['scenarios', index, ...path];
    },
  }));
}

function readEntry(
  { keys, prefix, locate }: ScenarioEntry,
  document: Document,
  files: ScenarioFiles,
  into: Scenarios,
): void {
  const parsed = readKeys(scenarioSchema, keys, document, (each) => into.problems.push(each), locate);
  if (!parsed) return;
  const line = document.lineOf(locate(['name']));
  const name = prefix + parsed.name;
  if (into.cases.some(({ id }) => id === name)) {
    throw fileFault(document.path, 'duplicate-id', `Two scenarios are called ${name}.`, 'Rename one.', { line });
  }
  into.cases.push({ ...toCase(name, parsed, files), line });
}

/** Reads the file afresh, since its tags and its integers are Pipecat's own. `suite` is it, or its manifest. */
export function readScenarios(root: string, path: string, suite: string): Scenarios {
  const files = new ScenarioFiles(root, path, suite);
  const scenarios: Scenarios = { cases: [], problems: [], owns: [] };
  try {
    const document = files.read();
    const top = document.value;
    if (!isObject(top) || !top.name) {
      throw fileFault(path, 'bad-scenario', 'This is a fragment and not a scenario.', 'Give it a `name`.');
    }
    if ('scenarios' in top && !(Array.isArray(top.scenarios) && top.scenarios.length > 0)) {
      const at = { line: document.lineOf(['scenarios']) };
      throw fileFault(path, 'bad-scenario', '`scenarios` is not a list of scenarios.', 'List at least one.', at);
    }
    for (const entry of entriesOf(top)) readEntry(entry, document, files, scenarios);
  } catch (error) {
    scenarios.problems.push(...problemsOf(error));
  }
  return { ...scenarios, owns: [path, ...files.used] };
}

const talks = (value: unknown): boolean => isObject(value) && ('turns' in value || 'persona' in value);

export const pipecatScenario: Dialect = {
  name: 'pipecat-scenario',

  recognises({ path, text, value }) {
    if (!/\.ya?ml$/i.test(path) || !isObject(value) || !value.name) return false;
    if (talks(value) || (Array.isArray(value.scenarios) && value.scenarios.some(talks))) return true;
    // A scenario whose turns are misspelt or included must not pass for a file of some other kind.
    return /^[^#\n]*!include\s/m.test(text) || /^\s*- event:/m.test(text) || ('goal' in value && 'success' in value);
  },

  read(document, { root, report }) {
    const { cases, problems, owns } = readScenarios(root, document.path, document.path);
    for (const each of problems) report(each);
    return { cases, owns, target: { kind: 'bot' } };
  },
};
