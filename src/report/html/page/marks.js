import { element, run } from './dom.js';

const STORAGE_KEY = `skill-evals marks ${run.id}`;

function storedMarks() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? {};
  } catch {
    return {};
  }
}

/** By case and trial, as their indexes in the record. */
const marks = storedMarks();
const exportButtons = [];

export function markOf(caseIndex, trialIndex) {
  return marks[`${caseIndex} ${trialIndex}`] ?? { case: caseIndex, trial: trialIndex, checks: [] };
}

function showCount() {
  const count = Object.keys(marks).length;
  for (const button of exportButtons) {
    button.disabled = count === 0;
    button.textContent = count === 0 ? 'Export marks' : `Export marks (${count})`;
  }
}

export function changeMark(caseIndex, trialIndex, change) {
  const key = `${caseIndex} ${trialIndex}`;
  const mark = { ...markOf(caseIndex, trialIndex), ...change };
  if (mark.mistake || mark.note || mark.checks.length > 0) marks[key] = mark;
  else delete marks[key];
  showCount();
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(marks));
  } catch {
    // Some browsers give a file no storage. The marks then last until the page is closed.
  }
}

function download() {
  const text = `${JSON.stringify({ schema: 1, run: run.id, marks: Object.values(marks) }, null, 2)}\n`;
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  element('a', { href, download: 'marks.json' }).click();
}

export function exportButton() {
  const title = 'Saves marks.json, for: skill-evals review marks.json';
  const button = element('button', { class: 'plain', title, click: download });
  exportButtons.push(button);
  showCount();
  return button;
}
