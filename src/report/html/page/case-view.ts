import type { Outcome } from '../../../record/trial.js';
import { closeCase, onView } from './address.js';
import { detailsOf, type Row, run, type ShownTrial } from './data.js';
import { badge, type Child, element, select } from './dom.js';
import { exportControls } from './export.js';
import { trialView } from './trial-view.js';

/** One side: a choice among its trials, and the chosen one. It starts on the one asked for, else on one that is `wanted`. */
function pane(label: string, row: Row, trials: [number, ShownTrial][], asked: string, wanted: Outcome): Child {
  const first =
    trials.find(([index]) => String(index) === asked) ??
    trials.find(([, { outcome }]) => outcome === wanted) ??
    trials[0];
  if (!first) return undefined;
  const shown = element('div', {});
  const show = (chosen: string): void => {
    const [index, trial] = trials.find(([each]) => String(each) === chosen) ?? first;
    shown.replaceChildren(trialView(trial, [row.index, index]));
  };
  show(String(first[0]));
  const options = trials.map(([index, { title, outcome }]): [string, string] => [
    String(index),
    `${title}: ${outcome}`,
  ]);
  return element(
    'section',
    { class: 'pane', 'aria-label': label },
    select(label, options, String(first[0]), show),
    shown,
  );
}

function facts(pairs: [string, Child][]): HTMLElement {
  const given = pairs.filter(([, value]) => value);
  return element(
    'dl',
    {},
    given.map(([term, value]) => [element('dt', {}, term), element('dd', {}, value)]),
  );
}

/** The base's trials beside those of this change. */
function caseContent(row: Row, asked: string): HTMLElement[] {
  const details = detailsOf(row);
  const trials = [...details.trials.entries()].filter(([index]) => !row.trials[index]?.stopped);
  const isOwn = ([index]: [number, ShownTrial]): boolean => row.trials[index]?.arm === 'head';
  return [
    facts([
      ['Prompt', details.prompt],
      ['Expected', details.expected],
      ['Evidence', details.grounds],
      ['Case', `${details.place} (${row.traits})`],
      ['Run it', element('code', { class: 'command' }, details.command)],
    ]),
    element(
      'div',
      { class: 'panes' },
      pane(
        'Trials to compare with',
        row,
        trials.filter((each) => !isOwn(each)),
        asked,
        'passed',
      ),
      pane('Trials of this change', row, trials.filter(isOwn), asked, 'failed'),
    ),
  ];
}

/** Adds the dialog that shows the case of the page's address. */
export function addCaseView(): void {
  const heading = element('h2', { id: 'case-title' });
  const content = element('div', { class: 'case' });
  const link = element('a', { class: 'address', title: "This case's address" }, 'Link');
  const close = element('button', { class: 'plain', click: () => dialog.close() }, 'Close');
  const [save, warning] = exportControls();
  const dialog: HTMLDialogElement = element(
    'dialog',
    { 'aria-labelledby': 'case-title' },
    element('div', { class: 'bar' }, heading, link, save, close, warning),
    content,
  );
  // A selection that starts in the case and ends outside it is a click on the dialog too.
  let outside = 0;
  dialog.addEventListener('pointerdown', ({ target }) => {
    outside = Number(target === dialog);
  });
  dialog.addEventListener('pointerup', ({ target }) => outside && target === dialog && dialog.close());
  dialog.addEventListener('close', () => dialog.open || closeCase());
  link.addEventListener('click', (event) => {
    event.preventDefault();
    event.stopPropagation();
    navigator.clipboard?.writeText(link.href).then(
      () => link.replaceChildren('Copied'),
      () => {},
    );
  });
  document.body.append(dialog);

  onView((view) => {
    const row = run.rows.find(({ index }) => String(index) === view.case);
    if (!row) return dialog.close();
    heading.replaceChildren(`${row.owner} / ${row.id} ${row.name ?? ''} `, badge(row.standing, row.tone));
    link.href = `#case=${row.index}`;
    link.replaceChildren('Copy link');
    content.replaceChildren(...caseContent(row, view.trial));
    if (!dialog.open) {
      dialog.showModal();
      close.focus();
    }
    dialog.scrollTop = 0;
  });
}
