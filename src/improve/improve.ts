import { isUtf8 } from 'node:buffer';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { checkArgument, optionsSchema } from '../basics/argument.js';
import { oneLine } from '../basics/plain-text.js';
import { messageOf, SetupError } from '../basics/problem.js';
import { type Design, type ExperimentOptions, experiment, type Spending } from '../evaluate/experiment.js';
import type { Preparation } from '../evaluate/prepare.js';
import { filterFor, subjectOf } from '../evaluate/subject.js';
import { fileFault } from '../files/fault.js';
import { readBytes } from '../files/read-text.js';
import type { Model } from '../models/model.js';
import { editSkills } from '../plan/inputs/skill-edits.js';
import { TrialError } from '../record/trial.js';
import type { Lab } from '../run/lab.js';
import { frontmatterText } from '../skills/frontmatter.js';
import { skillFileOf } from '../skills/read-skill.js';
import { setDescription } from '../skills/set-description.js';
import { isGraded } from '../verdict/tally.js';
import { requireNoneBeside } from './beside.js';
import { CHOICE_TRIALS, CONFIRMING_TRIALS, type Contest, choose } from './choose.js';
import { type Conclusion, concluded } from './conclusion.js';
import { refusalOf, roomFor } from './limits.js';
import { isOwn, promptsFor, wordingOf } from './prompts.js';
import { type Brief, PROPOSALS, propose, proposerOf } from './propose.js';

export interface ImproveOptions extends Omit<ExperimentOptions, 'only' | 'tag'> {
  /** Descriptions to try in place of a model's. */
  candidates?: string[];
  /** Put a confirmed description into `SKILL.md`. */
  write?: boolean;
}

/** The search for a description that routes better. */
export interface Improvement extends Conclusion, Spending {
  skill: string;
  /** Its `SKILL.md`, from the root. */
  file: string;
  current: string;
  /** For `description`, as a unified diff. */
  diff?: string;
  written: boolean;
}

type Found = Omit<Improvement, keyof Spending>;

const ownSchema = optionsSchema({
  candidates: z.array(z.string(), 'Give a list of descriptions.').max(20, 'Give at most 20.').optional(),
  write: z.boolean('Give true or false.').optional(),
});

/** As they are tried, each once. */
const distinct = (descriptions: string[]): string[] => [
  ...new Set(descriptions.map((each) => oneLine(each, 10_000).trim())),
];

/** As it is on disk, so that writing it back changes no other byte. Throws `SetupError`. */
function exactText(root: string, file: string): string {
  const bytes = readBytes(root, file);
  if (isUtf8(bytes)) return bytes.toString('utf8');
  throw fileFault(
    file,
    'skill-frontmatter',
    'It is not UTF-8, so some agents do not list the skill.',
    'Save it as UTF-8.',
  );
}

/** Its lines end as the file's do, so that `git apply` takes it. */
function diffOf(file: string, text: string, description: string): string {
  const { text: changed, line, before, after } = setDescription(file, text, description);
  const [old = [], now = []] = [text, changed].map((each) => each.split(/(?<=\n)/).slice(line - 2));
  const [removed, added] = [before.split('\n').length, after.split('\n').length];
  const next = old[removed + 1] ?? '';
  return [
    `--- a/${file}\n+++ b/${file}\n@@ -${line - 1},${removed + 2} +${line - 1},${added + 2} @@\n ${old[0]}`,
    ...old.slice(1, removed + 1).map((each) => `-${each}`),
    ...now.slice(1, added + 1).map((each) => `+${each}`),
    next.endsWith('\n') ? ` ${next}` : ` ${next}\n\\ No newline at end of file\n`,
  ].join('');
}

/** The file is read again, so that an edit made since it held `text` is kept. Rejects with `SetupError`. */
async function writeDescription(root: string, file: string, text: string, description: string): Promise<void> {
  const notWritten = (why: string): SetupError =>
    fileFault(file, 'not-written', `A better description was found, and not written: ${why}.`, `It is: ${description}`);
  const now = setDescription(file, exactText(root, file), description);
  if (now.before !== setDescription(file, text, description).before) throw notWritten('yours was edited meanwhile');
  await writeFile(join(root, file), now.text).catch((error: unknown) => {
    throw notWritten(messageOf(error));
  });
}

function designFor(preparation: Preparation, given: string[], extra: string[], write: boolean): Design<Found> {
  const { head, plan, settings } = preparation;
  const skill = subjectOf(preparation);
  const file = skillFileOf(skill.path);
  const text = exactText(settings.root, file);
  // A file that could not take a description is refused before anything is spent.
  setDescription(file, text, 'A trial.');
  const column = plan.columns.find(({ agent }) => agent.skillsFolder);
  const { cases = [], faulty = [] } = column && skill.modelInvocable ? promptsFor(skill, column, preparation) : {};
  if (!cases.some((each) => isOwn(each, skill) && each.facts.trigger?.expect === 'fire')) {
    const remedy = 'It needs cases with `should_trigger: true`, a place in a catalog, and an agent that may load it.';
    throw SetupError.of('no-match', `No prompt can be routed to ${skill.name}.`, remedy);
  }
  const catalogs = head.project.catalogs.filter(({ skills }) => skills.includes(skill));
  const neighbours = [...new Set(catalogs.flatMap(({ skills }) => skills))].filter(
    (each) => each !== skill && each.modelInvocable,
  );
  // A candidate could take the prompts in such a file unnoticed.
  const unread = head.project.broken.filter(
    (each) => !each.unsupported && neighbours.some((one) => one === each.skill),
  );
  if (unread.length > 0) throw new SetupError(unread.flatMap(({ problems }) => problems));
  const untried = neighbours
    .map(({ name }) => name)
    .filter((name) => !cases.some(({ facts }) => facts.trigger?.skill === name));

  const briefFor = (seen: number[], wrong: number[]): Brief => {
    // Cases that differ only in their files can fall into both halves.
    const hidden = new Set(cases.filter((_, at) => !seen.includes(at)).map(wordingOf));
    const prompts = (fires: boolean, isWrong: boolean): string[] =>
      cases.flatMap((each, at) => {
        const shouldFire = isOwn(each, skill) && each.facts.trigger?.expect === 'fire';
        return !hidden.has(wordingOf(each)) && shouldFire === fires && wrong.includes(at) === isWrong
          ? each.facts.prompt
          : [];
      });
    const body = head.textOf(file);
    const { when_to_use: when } = skill.frontmatter;
    return {
      ...skill,
      whenToUse: typeof when === 'string' ? when : undefined,
      body: body.slice(frontmatterText(body).length),
      room: roomFor(skill, catalogs),
      neighbours,
      missed: prompts(true, true),
      wronglyTaken: prompts(false, true),
      taken: prompts(true, false),
      left: prompts(false, false),
    };
  };

  async function run(lab: Lab): Promise<Found> {
    // With no model to ask, no trial is paid for first.
    const proposer = given.length === 0 ? await proposerOf(lab) : undefined;
    let candidates: string[] = [];
    let setback: string | undefined;
    const proposed = (model: Model, brief: Brief): Promise<string[]> =>
      propose(lab, model, brief).catch((error: unknown) => {
        if (!(error instanceof TrialError) && !lab.signal.aborted) throw error;
        setback ??= `The model proposed nothing. ${messageOf(error)}`;
        return [];
      });
    const contest: Contest = {
      prompts: cases.map((each) => (isOwn(each, skill) ? 'own' : 'other')),
      hasChoice: distinct(given).filter((each) => !refusalOf(each, skill, catalogs)).length !== 1,
      refuse: (description) => refusalOf(description, skill, catalogs),
      async propose(seen, wrong) {
        const all = proposer && wrong.length > 0 ? await proposed(proposer, briefFor(seen, wrong)) : given;
        candidates = distinct([...all, ...extra]);
        return candidates;
      },
      async route(at, description, fresh) {
        const edits = description && editSkills(head, { [file]: setDescription(file, text, description).text });
        const label = description ? `candidate ${candidates.indexOf(description) + 1}` : 'current description';
        const { trial } = await lab.run(at, { ...(edits && { edits }), label, stage: fresh && 'follow-up' });
        if (!isGraded(trial)) {
          setback ??= trial.error?.message ?? trial.checks[0]?.reason;
          return undefined;
        }
        const { fired, alsoFired = [] } = trial.routing ?? {};
        const passed = trial.outcome === 'passed';
        return { passed, took: fired === skill.name || (!passed && alsoFired.includes(skill.name)) };
      },
    };
    const conclusion = concluded(await choose(contest), cases, {
      setback,
      stopped: lab.signal.aborted,
      untried,
      faulty,
    });
    const { description } = conclusion;
    const found = { skill: skill.name, file, current: skill.description, ...conclusion, written: false };
    if (!description) return found;
    return { ...found, diff: diffOf(file, text, description), written: write };
  }

  async function finish({ description, written }: Found): Promise<void> {
    if (written && description) await writeDescription(settings.root, file, text, description);
  }

  const tried = given.length || PROPOSALS + extra.length;
  const ofOwn = Math.ceil(1 + ((tried + 1) * CHOICE_TRIALS) / 2 + CONFIRMING_TRIALS);
  return { cases, counts: cases.map((each) => ({ trials: isOwn(each, skill) ? ofOwn : 1 + tried })), run, finish };
}

/** As `improve`, and also tries the `extra` descriptions. */
export async function improveWith(skill: string, options: ImproveOptions, extra: string[]): Promise<Improvement> {
  checkArgument('options', options, ownSchema);
  const { candidates = [], write = false, ...rest } = options;
  return experiment('improve', rest, { skill: filterFor(skill), mode: 'both' }, (preparation) => {
    // A root that was named is meant.
    if (rest.root === undefined) requireNoneBeside(preparation.settings.root);
    return designFor(preparation, candidates, extra, write);
  });
}

/**
 * Looks for a description with which a skill, given by name or folder, routes better. Finding none is a result.
 * Rejects with `SetupError` on bad input or set-up.
 */
export function improve(skill: string, options: ImproveOptions = {}): Promise<Improvement> {
  return improveWith(skill, options, []);
}
