import type { Mark } from '../../../record/mark.js';
import type { CheckResult, Trial } from '../../../record/trial.js';
import type { TrialFolder } from '../trial-folder.js';
import type { ShownTrial } from './data.js';
import { type Child, element, icon, select } from './dom.js';
import { changeMark, markOf, type Place } from './marks.js';

type Turn = NonNullable<Trial['conversation']>['turns'][number];

const MISTAKES: [NonNullable<Mark['mistake']> | '', string][] = [
  ['', 'Whose mistake?'],
  ['agent', "The agent's: it did fail"],
  ['grader', "The grader's: it should pass"],
  ['case', "The case's: it is unfair or unclear"],
];

/** A reader may decide a check that nothing could, and agree or disagree with the judge. */
function checkDecision(check: CheckResult, index: number, place: Place): Child {
  if (check.outcome !== 'ungraded' && !check.votes) return undefined;
  const options: ['' | 'passed' | 'failed', string][] = [
    ['', check.votes ? 'Do you agree?' : 'Decide this check'],
    ['passed', 'I say it passed'],
    ['failed', 'I say it failed'],
  ];
  const chosen = markOf(place).checks.find((each) => each.check === index)?.outcome;
  return select(`Your decision on: ${check.text}`, options, chosen, (outcome) => {
    const others = markOf(place).checks.filter((each) => each.check !== index);
    changeMark(place, { checks: outcome ? [...others, { check: index, outcome }] : others });
  });
}

function checkView(check: CheckResult, index: number, place: Place): Child {
  const { votes, turn, value } = check;
  const remarks = [
    check.failure,
    value !== undefined && `measured ${value}`,
    votes && votes.passed + votes.failed > 1 && `votes: ${votes.passed} for, ${votes.failed} against`,
    check.informational && 'does not count',
  ].filter(Boolean);
  return element(
    'li',
    { class: 'check' },
    icon(check.outcome),
    element(
      'div',
      {},
      element('b', {}, turn !== undefined && `Turn ${turn}: `, check.text),
      remarks.length > 0 && element('span', { class: 'muted' }, ` (${remarks.join('; ')})`),
      check.reason && element('p', {}, check.reason),
      check.evidence && element('blockquote', {}, check.evidence),
      checkDecision(check, index, place),
    ),
  );
}

function mistakeForm(place: Place): Child {
  const mark = markOf(place);
  return element(
    'div',
    { class: 'mark' },
    select('Whose mistake', MISTAKES, mark.mistake, (mistake) => changeMark(place, { mistake: mistake || undefined })),
    element('input', {
      'aria-label': 'Note',
      placeholder: 'Note',
      value: mark.note,
      input: ({ target }: Event) => changeMark(place, { note: (target as HTMLInputElement).value || undefined }),
    }),
  );
}

function folded(title: Child, note: Child, ...content: Child[]): Child {
  const summary = element('summary', {}, element('b', {}, title), ' ', element('span', { class: 'muted' }, note));
  return element('details', { class: 'step' }, summary, content);
}

function stepView({ kind, text, name, input, output, failed }: TrialFolder['steps'][number]): Child {
  if (kind === 'gap') return element('p', { class: 'muted' }, text);
  if (kind !== 'tool') {
    return element('div', { class: `said ${kind}` }, element('small', {}, kind === 'user' ? 'User' : 'Agent'), text);
  }
  const parts = [input, output].map((part) => part && element('pre', {}, part));
  return folded(failed ? `${name} (failed)` : name, text, parts);
}

function fileView({ path, note, text, image }: TrialFolder['files'][number]): Child {
  return folded(path, note, text && element('pre', {}, text), image && element('img', { src: image, alt: path }));
}

function turnView({ status, user, calls = [], reply, durationMs }: Turn, index: number): Child {
  const took = status === 'not-run' ? 'not run' : `${status}, ${(durationMs / 1000).toFixed(1)}s`;
  const lines = [
    user && `User: ${user}`,
    calls.length > 0 && `Called: ${calls.join(', ')}`,
    reply && `Reply: ${reply}`,
  ];
  const body = lines.map((line) => line && element('p', {}, line));
  return element(
    'li',
    { class: 'check' },
    icon(status),
    element('div', {}, element('b', {}, `Turn ${index + 1} (${took})`), body),
  );
}

function part(title: string, content: Child[]): Child {
  return content.length > 0 && [element('h4', {}, title), content];
}

function results(items: Child[]): Child[] {
  return items.length > 0 ? [element('ul', { class: 'checks' }, items)] : [];
}

export function trialView(trial: ShownTrial, place: Place): HTMLElement {
  const { conversation, error, review } = trial;
  const noTranscript = trial.steps.every((step) => step.kind === 'gap');
  const answer = noTranscript && trial.answer ? [{ kind: 'assistant', text: trial.answer }] : [];
  const logs = trial.stderr ? [...trial.logs, { path: 'standard error', text: trial.stderr }] : trial.logs;
  const checks = trial.checks.map((check, index) => checkView(check, index, place));
  return element(
    'div',
    {},
    element(
      'p',
      { class: 'outcome' },
      icon(trial.outcome),
      ' ',
      element('b', {}, trial.outcome),
      trial.routing && `: ${trial.routing}`,
    ),
    element('p', { class: 'muted' }, trial.metrics),
    error && element('pre', { class: 'error' }, `${error.kind}: ${error.message}`),
    review && element('p', {}, 'Reviewed', review.mistake && `: the ${review.mistake}'s mistake`, '. ', review.note),
    trial.outcome === 'failed' && mistakeForm(place),
    part('Checks', results(checks)),
    conversation &&
      part('Conversation', [element('p', {}, conversation.ending), ...results(conversation.turns.map(turnView))]),
    part('Transcript', [...trial.steps, ...answer].map(stepView)),
    part('Files made or changed', trial.files.map(fileView)),
    part('Logs', logs.map(fileView)),
    trial.folder && element('p', { class: 'muted' }, 'Kept in ', element('code', {}, trial.folder)),
  );
}
