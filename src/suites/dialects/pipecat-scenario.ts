import { YAMLError } from 'yaml';
import { isObject } from '../../grade/json.js';
import { messageOf, type Problem } from '../../problem.js';
import type { Case } from '../case.js';
import { type BotScenario, type Conversation, promptOf, type ScriptedTurn } from '../conversation.js';
import type { Dialect, Document, Pointer } from '../dialect.js';
import { readKeys } from './pipecat-keys.js';
import { type ScenarioKeys, scenarioSchema } from './pipecat-schema.js';
import { ScenarioFiles } from './pipecat-yaml.js';
import { toSimulation } from './turns.js';

/** A manifest reads scenario files for itself, so it has their text alone. */
type ScenarioFile = Pick<Document, 'path' | 'text' | 'lineOf'>;

export type BotCase = Case & { conversation: Conversation & { bot: BotScenario } };

interface Scenarios {
  cases: BotCase[];
  problems: Problem[];
  /** Included files, images and recordings. */
  owns: string[];
}

function problem(source: ScenarioFile, line: number | undefined, message: string): Problem {
  return { level: 'error', code: 'bad-scenario', message: `${message}.`, file: source.path, line };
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

/** Each scenario's keys over the file's defaults, with where each key is written. */
function entriesOf({ scenarios, ...defaults }: Record<string, unknown>): Entry[] {
  if (!Array.isArray(scenarios)) return [{ keys: defaults, prefix: '', locate: (path) => path }];
  const { name: fileName, ...shared } = defaults;
  return scenarios.map((own, index) => ({
    keys: isObject(own) ? { ...shared, ...own } : own,
    prefix: `${fileName}/`,
    locate: (path) => {
      const key = String(path[0]);
      return key in shared && isObject(own) && !(key in own) ? path : ['scenarios', index, ...path];
    },
  }));
}

interface Entry {
  keys: unknown;
  prefix: string;
  locate(path: Pointer): Pointer;
}

function readEntries(source: ScenarioFile, top: Record<string, unknown>, files: ScenarioFiles, into: Scenarios): void {
  for (const { keys, prefix, locate } of entriesOf(top)) {
    const parsed = readKeys(scenarioSchema, keys, source, (each) => into.problems.push(each), locate);
    if (!parsed) continue;
    const line = source.lineOf(locate(['name']));
    const name = prefix + parsed.name;
    try {
      if (into.cases.some(({ id }) => id === name)) throw new Error(`Two scenarios are called ${name}`);
      into.cases.push({ ...toCase(name, parsed, files), line });
    } catch (error) {
      into.problems.push(problem(source, line, messageOf(error)));
    }
  }
}

export function readScenarios(root: string, source: ScenarioFile, suite = source.path): Scenarios {
  const files = new ScenarioFiles(root, source.path, suite);
  const scenarios: Scenarios = { cases: [], problems: [], owns: [] };
  try {
    const top = files.parse(source.text);
    if (!isObject(top) || !top.name) throw new Error('It has no `name`, so it is a fragment and not a scenario');
    if ('scenarios' in top && !(Array.isArray(top.scenarios) && top.scenarios.length > 0)) {
      throw new Error('`scenarios` must be a list of at least one scenario');
    }
    readEntries(source, top, files, scenarios);
  } catch (error) {
    const line = error instanceof YAMLError ? source.text.slice(0, error.pos[0]).split('\n').length : undefined;
    scenarios.problems.push(problem(source, line, messageOf(error)));
  }
  return { ...scenarios, owns: [...files.used] };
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
    const { cases, problems, owns } = readScenarios(root, document);
    for (const each of problems) report(each);
    return { cases, owns, target: { kind: 'bot' } };
  },
};
