import { run } from './data.js';
import { element } from './dom.js';
import { allMarks, hasUnsaved, onMarks } from './marks.js';

const WARNING =
  "This browser's storage is blocked or full, so your marks are not saved. Export them before you leave this page.";
let exported = '';

const textOf = (): string => `${JSON.stringify({ schema: 1, run: run.id, marks: allMarks() }, null, 2)}\n`;

function download(): void {
  exported = textOf();
  const href = URL.createObjectURL(new Blob([exported], { type: 'application/json' }));
  element('a', { href, download: 'marks.json' }).click();
}

/** The button that saves the marks, and the warning that nothing else does. */
export function exportControls(): HTMLElement[] {
  const button = element('button', {
    class: 'plain',
    title: 'Saves marks.json, for: skill-evals review marks.json',
    click: download,
  });
  const warning = element('p', { class: 'warning doubt', role: 'alert' });
  onMarks(() => {
    const count = allMarks().length;
    button.disabled = count === 0;
    button.textContent = count === 0 ? 'Export marks' : `Export marks (${count})`;
    warning.hidden = !hasUnsaved();
    warning.textContent = hasUnsaved() ? WARNING : '';
  });
  return [button, warning];
}

addEventListener('beforeunload', (event) => {
  if (hasUnsaved() && exported !== textOf()) event.preventDefault();
});
