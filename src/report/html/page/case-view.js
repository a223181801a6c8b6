import { badge, element, run, select } from './dom.js';
import { exportButton } from './marks.js';
import { trialView } from './trial-view.js';

let detailLines;
const heading = element('h2', { id: 'case-title' });
const content = element('div', { class: 'case' });
const closeButton = element('button', { class: 'plain', autofocus: true, click: () => dialog.close() }, 'Close');
const dialog = element(
  'dialog',
  { 'aria-labelledby': 'case-title', click: (event) => event.target === dialog && dialog.close() },
  element('div', { class: 'bar' }, heading, exportButton(), closeButton),
  content,
);
document.body.append(dialog);

function detailsOf(row) {
  detailLines ??= document.getElementById('details').textContent.split('\n');
  return JSON.parse(detailLines[run.rows.indexOf(row)]);
}

/** One side: a choice among `indexes`, and the chosen trial. It starts on the one asked for, else on `wanted`. */
function pane(label, row, trials, indexes, asked, wanted) {
  if (indexes.length === 0) return undefined;
  const first = indexes.includes(asked)
    ? asked
    : (indexes.find((each) => trials[each].outcome === wanted) ?? indexes[0]);
  const shown = element('div', {});
  const show = (index) => shown.replaceChildren(trialView(trials[index], [row.index, Number(index)]));
  show(first);
  const options = indexes.map((index) => [index, `${trials[index].title}: ${trials[index].outcome}`]);
  return element('section', { class: 'pane', 'aria-label': label }, select(label, options, first, show), shown);
}

function facts(pairs) {
  const given = pairs.filter(([, value]) => value);
  return element(
    'dl',
    {},
    given.map(([term, value]) => [element('dt', {}, term), element('dd', {}, value)]),
  );
}

/** Shows a case, with the base's trials beside the head's. */
export function openCase(row, trialIndex) {
  const details = detailsOf(row);
  const indexes = [...row.trials.keys()];
  const head = indexes.filter((index) => row.trials[index].arm === 'head');
  const others = indexes.filter((index) => row.trials[index].arm !== 'head');
  heading.replaceChildren(`${row.owner} / ${row.id} `, badge(row.standing, row.tone));
  content.replaceChildren(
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
      pane('Trials to compare with', row, details.trials, others, trialIndex, 'passed'),
      pane('Trials of this change', row, details.trials, head, trialIndex, 'failed'),
    ),
  );
  dialog.showModal();
  dialog.scrollTop = 0;
}
