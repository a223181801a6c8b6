import { realpathSync } from 'node:fs';
import * as z from 'zod';
import { clip } from '../../basics/plain-text.js';
import type { Trial } from '../../record/trial.js';
import { whole } from '../format.js';
import { readInside } from './run-folder.js';

/** Limits for the whole page: characters embedded, and bytes read to find them. */
const PAGE = { characters: 12_000_000, bytesRead: 200_000_000 };
const TRANSCRIPT = { bytes: 8_000_000, characters: 120_000, stepCharacters: 6000 };
const FILES = { count: 20, bytes: 20_000, imageBytes: 300_000 };
const BOT_LOGS = ['decisions.log', 'bot.log'];
const IMAGE_TYPES: Record<string, string> = { png: 'png', jpg: 'jpeg', jpeg: 'jpeg', gif: 'gif', webp: 'webp' };

const stepSchema = z.object({
  kind: z.string(),
  text: z.string().optional(),
  name: z.string().optional(),
  input: z.record(z.string(), z.unknown()).optional(),
  output: z.string().optional(),
  failed: z.boolean().optional(),
  bySubagent: z.boolean().optional(),
});
const transcriptSchema = z.object({ steps: z.array(stepSchema) });

type SavedStep = z.infer<typeof stepSchema>;
type ShownStep = Omit<SavedStep, 'input' | 'bySubagent'> & { input?: string };

interface ShownFile {
  path: string;
  text?: string;
  /** A data URL. */
  image?: string;
  note?: string;
}

/** What the page shows of a trial's folder. */
export interface TrialFolder {
  steps: ShownStep[];
  files: ShownFile[];
  logs: ShownFile[];
}

const gap = (text: string): ShownStep => ({ kind: 'gap', text });

function shownStep({ kind, text, name, input, output, failed, bySubagent }: SavedStep): ShownStep {
  const short = (long: string | undefined): string | undefined => long && clip(long, TRANSCRIPT.stepCharacters);
  if (kind !== 'tool') return { kind: kind === 'user' ? kind : 'assistant', text: short(text) };
  const [first] = Object.values(input ?? {}).filter((value) => typeof value === 'string');
  const gist = first && clip(first, 100);
  return {
    kind,
    name: short(bySubagent ? `${name} (by a subagent)` : name),
    text: gist,
    input: short(JSON.stringify(input, null, 2)),
    output: short(output),
    failed,
  };
}

/** A long transcript keeps its start and its end, where the task and the answer are. */
function withinLimit(steps: ShownStep[]): ShownStep[] {
  let room = TRANSCRIPT.characters;
  let kept = 0;
  for (; kept * 2 < steps.length && room > 0; kept++) room -= JSON.stringify([steps[kept], steps.at(-1 - kept)]).length;
  const left = steps.length - kept * 2;
  if (left <= 0) return steps;
  return [
    ...steps.slice(0, kept),
    gap(`${whole(left)} steps are left out: see transcript.json.`),
    ...steps.slice(-kept),
  ];
}

/** Reads trials' folders until the page's allowance is spent, so ask for the ones that matter first. */
export class TrialFolderReader {
  private readonly folder: string;
  private readonly left = { ...PAGE };

  constructor(runFolder: string) {
    this.folder = realpathSync.native(runFolder);
  }

  read({ folder, files = [], conversation }: Trial): TrialFolder {
    const room = folder !== undefined && this.left.characters > 0 && this.left.bytesRead > 0;
    const names = files.slice(0, 200).map((path) => ({ path, note: 'not embedded' }));
    if (!room) {
      const why =
        folder === undefined ? 'No transcript was kept.' : "To keep this page small, it is only in the trial's folder.";
      return { steps: [gap(why)], files: names, logs: [] };
    }
    const kept = {
      steps: this.steps(`${folder}/transcript.json`),
      files: names.map((name, index) => (index < FILES.count && this.file(`${folder}/files`, name.path)) || name),
      logs: conversation ? BOT_LOGS.flatMap((name) => this.file(folder, name) ?? []) : [],
    };
    this.left.characters -= JSON.stringify(kept).length;
    return kept;
  }

  private steps(path: string): ShownStep[] {
    const file = readInside(this.folder, path, TRANSCRIPT.bytes);
    if (!file) return [gap("The run's folder holds no transcript of this trial.")];
    this.left.bytesRead -= file.bytes.length;
    if (file.size > TRANSCRIPT.bytes) return [gap('The transcript is too long for this page: see transcript.json.')];
    try {
      return withinLimit(transcriptSchema.parse(JSON.parse(file.bytes.toString())).steps.map(shownStep));
    } catch {
      return [gap('transcript.json is damaged.')];
    }
  }

  private file(folder: string, path: string): ShownFile | undefined {
    const extension = path.slice(path.lastIndexOf('.') + 1).toLowerCase();
    const type = Object.hasOwn(IMAGE_TYPES, extension) && IMAGE_TYPES[extension];
    const file = readInside(this.folder, `${folder}/${path}`, type ? FILES.imageBytes : FILES.bytes);
    if (!file) return undefined;
    const { bytes, size } = file;
    this.left.bytesRead -= bytes.length;
    const note = `${whole(size)} bytes`;
    if (type && size === bytes.length)
      return { path, note, image: `data:image/${type};base64,${bytes.toString('base64')}` };
    if (type || bytes.includes(0)) return { path, note: `${note}, not text` };
    return { path, note: size > bytes.length ? `${note}, only the start is shown` : note, text: bytes.toString() };
  }
}
