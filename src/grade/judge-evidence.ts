import type { Step } from '../agents/transcript.js';
import { messageOf } from '../basics/problem.js';
import type { Image } from '../models/model.js';
import type { Evidence } from './evidence.js';
import { readImages } from './images.js';
import { logsOf } from './logs.js';
import { readWorkspaceFile, withoutGit } from './workspace-file.js';

/** In characters. About 150,000 tokens, which leaves a model with a context of 200,000 room to answer. */
const ROOM = 480_000;
const ROOM_KEPT_FOR_FILES = 120_000;
const FILES_SHOWN = 100;
const NAMES_SHOWN = 300;

/** One piece of evidence. Only its `text` is ever shortened. */
interface EvidenceItem {
  type: string;
  name?: string;
  text: string;
}

/** What the judge is shown of a trial. */
export interface JudgeEvidence {
  text: string;
  /** The pieces that the agent said, did or wrote. The user's words and the skill's own text are not among them. */
  work: string[];
  /** What the pieces of `text` are called: their types, and the names of tools and files. */
  labels: string[];
  /** Every image that the agent made, with what is sent of it or why nothing is. */
  images: ({ name: string } & ({ sent: Image } | { leftOut: string }))[];
  shortened: boolean;
}

/** JSON on one line, so that nothing in the value can pass for a line of ours. */
export function jsonLine(value: unknown): string {
  return JSON.stringify(value).replace(/[\u0085\u2028\u2029]/g, '\\n');
}

function itemsOf(step: Step): EvidenceItem[] {
  if (step.kind !== 'tool') return [{ type: step.kind === 'user' ? 'user' : 'agent', text: step.text }];
  // Adapters copy a tool's arguments under common names, so leave out the repeats.
  const entries = Object.entries(step.input).filter(
    ([, value], index, all) => String(value).length < 200 || all.findIndex((each) => each[1] === value) === index,
  );
  const whose = step.bySubagent ? "subagent's " : '';
  const call = { type: `${whose}tool call`, name: step.nativeName, text: JSON.stringify(Object.fromEntries(entries)) };
  if (step.output === undefined && !step.failed) return [call];
  return [call, { type: `${whose}tool ${step.failed ? 'error' : 'result'}`, text: step.output ?? '' }];
}

function transcriptItems({ prompt, transcript: { steps, answer } }: Evidence): EvidenceItem[] {
  const last = steps.at(-1);
  const before = last?.kind === 'assistant' && last.text === answer ? steps.slice(0, -1) : steps;
  return [
    ...(steps.some((step) => step.kind === 'user') ? [] : [{ type: 'user', text: prompt }]),
    ...before.flatMap(itemsOf),
    { type: 'final answer', text: answer },
  ];
}

/** Nearest to the top first, so that installed packages do not crowd out the agent's own work. */
function shallowFirst(paths: string[]): string[] {
  return paths.toSorted((a, b) => a.split('/').length - b.split('/').length);
}

function namesItem(type: string, paths: string[]): EvidenceItem[] {
  const more = paths.length > NAMES_SHOWN ? [`[… ${paths.length - NAMES_SHOWN} more left out]`] : [];
  return paths.length ? [{ type, text: [...paths.slice(0, NAMES_SHOWN), ...more].join('\n') }] : [];
}

async function fileItem(workspace: string, name: string): Promise<EvidenceItem> {
  try {
    const { text, size, whole } = await readWorkspaceFile(workspace, name, ROOM);
    if (text === undefined) return { type: 'binary file made or changed', name, text: `${size} bytes` };
    return { type: 'file made or changed', name, text: whole ? text : `${text}[… the rest left out]` };
  } catch (error) {
    return { type: 'unreadable file', name, text: messageOf(error) };
  }
}

async function fileItems({ workspace, files, changed, deleted }: Evidence): Promise<EvidenceItem[]> {
  const made = shallowFirst(changed);
  const items: EvidenceItem[] = [];
  for (const name of made.slice(0, FILES_SHOWN)) items.push(await fileItem(workspace, name));
  const touched = new Set(changed);
  return [
    ...items,
    ...namesItem('more files made or changed', made.slice(FILES_SHOWN)),
    ...namesItem('files deleted', deleted),
    ...namesItem('files left as they were', shallowFirst(withoutGit(files).filter((file) => !touched.has(file)))),
  ];
}

async function imagesIn(
  { workspace, changed }: Evidence,
  redact: (text: string) => string,
): Promise<JudgeEvidence['images']> {
  return (await readImages(workspace, shallowFirst(changed))).map((image) => {
    const name = redact(image.name);
    if ('leftOut' in image) return { ...image, name };
    return { name, sent: { ...image.content, label: jsonLine({ type: 'image made or changed', name }) } };
  });
}

function sizeOf(items: EvidenceItem[]): number {
  return items.reduce((sum, item) => sum + item.text.length, 0);
}

/** Takes the middle out of the longest items, all to one length, until they fit. */
function shorten(items: EvidenceItem[], room: number): EvidenceItem[] {
  const lengths = items.map((item) => item.text.length).sort((a, b) => a - b);
  let left = room;
  const firstLong = lengths.findIndex((length, index) => {
    if (length * (lengths.length - index) > left) return true;
    left -= length;
    return false;
  });
  if (firstLong < 0) return items;
  const half = Math.floor(left / (lengths.length - firstLong) / 2);
  return items.map((item) => {
    const { text } = item;
    const gone = text.length - 2 * half;
    if (gone <= 1) return item;
    return { ...item, text: `${text.slice(0, half)}[… ${gone} characters left out]${text.slice(half + gone)}` };
  });
}

/** Tool results come from the logs alone, which leave the skill's text out. A skill's arguments repeat the prompt. */
function workIn(evidence: Evidence, made: EvidenceItem[], redact: (text: string) => string): string[] {
  const { steps, answer } = evidence.transcript;
  const own = steps.flatMap((step) => {
    if (step.kind !== 'tool') return step.kind === 'assistant' ? step.text : [];
    return step.name === 'skill' ? String(step.input.name) : (itemsOf(step)[0]?.text ?? []);
  });
  const written = made.filter((item) => item.name !== undefined).map((item) => item.text);
  return [...[...own, answer, logsOf(evidence), ...evidence.changed, ...evidence.deleted].map(redact), ...written];
}

export async function evidenceForJudge(evidence: Evidence, redact: (text: string) => string): Promise<JudgeEvidence> {
  // Redact first: shortening or escaping a secret would hide it from the redactor.
  const clean = (item: EvidenceItem): EvidenceItem => ({
    ...item,
    name: item.name && redact(item.name),
    text: redact(item.text),
  });
  const said = transcriptItems(evidence).map(clean);
  const made = (await fileItems(evidence)).map(clean);
  const roomForFiles = Math.min(sizeOf(made), Math.max(ROOM_KEPT_FOR_FILES, ROOM - sizeOf(said)));
  const images = await imagesIn(evidence, redact);
  const leftOut = namesItem(
    'images that you are not shown',
    images.flatMap((image) => ('leftOut' in image ? image.name : [])),
  );
  return {
    text: [...shorten(said, ROOM - roomForFiles), ...shorten(made, roomForFiles), ...leftOut].map(jsonLine).join('\n'),
    work: workIn(evidence, made, redact),
    labels: [...said, ...made].flatMap(({ type, name }) => (name ? [type, name] : type)),
    images,
    shortened: sizeOf(said) + sizeOf(made) > ROOM || evidence.changed.length > FILES_SHOWN,
  };
}
