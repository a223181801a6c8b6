import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { counted } from '../basics/phrases.js';
import { SetupError } from '../basics/problem.js';
import type { Mark } from '../record/mark.js';
import { readRunRecord } from '../record/read-record.js';
import type { RunRecord } from '../record/run-record.js';
import { outOf, percent } from '../report/format.js';
import { runFolders } from '../report/runs.js';
import { replaceFile, writeHtml } from '../report/write.js';
import type { Rate } from '../verdict/rates.js';
import { applyMarks, faultsOf, judgeAgreement } from './apply.js';
import { badMarks, readMarks } from './marks.js';

async function findRun(id: string, folders: string[]): Promise<{ folder: string; record: RunRecord }> {
  for (const folder of folders.filter((each) => existsSync(join(each, 'run.json')))) {
    const record = await readRunRecord(join(folder, 'run.json'));
    if (record.id === id) return { folder, record };
  }
  const message = `The marks are for the run ${id}, which is not in ${folders.join(' or ')}.`;
  throw SetupError.of('no-run', message, "Give that run's folder: skill-evals review FILE FOLDER.");
}

function marksLine(marks: Mark[]): string {
  const mistakes = (['agent', 'grader', 'case'] as const).map(
    (whose) => `${marks.filter((mark) => mark.mistake === whose).length} the ${whose}'s`,
  );
  const decided = counted(marks.flatMap((mark) => mark.checks).length, 'check');
  return `Applied ${counted(marks.length, 'mark')}. Mistakes: ${mistakes.join(', ')}. You decided ${decided}.`;
}

function agreementLine(rate: Rate | null): string {
  if (!rate) return "No mark is on a judge's decision, so there is no agreement to report.";
  const range = `95% interval ${percent(rate.low)} to ${percent(rate.high)}`;
  return `The judge agreed with you on ${outOf(rate.count, rate.total)} of its decisions that you marked: ${percent(rate.value)} (${range}).`;
}

/** Writes `reviewed.json` and `reviewed.html` beside the run's record, which stays as it is. Returns what to say. */
export async function review(file: string, given: string | undefined, root: string): Promise<string> {
  const { run, marks } = readMarks(file);
  const usual = runFolders(resolve(root)).filter((folder) => folder.endsWith(run.slice(0, 8)));
  const { folder, record } = await findRun(run, given ? [resolve(given)] : [...usual, dirname(resolve(file))]);
  const faults = faultsOf(marks, record);
  if (faults.length > 0) throw badMarks(file, faults);

  const reviewed = applyMarks(record, marks);
  const [json, html] = [join(folder, 'reviewed.json'), join(folder, 'reviewed.html')];
  await replaceFile(json, [`${JSON.stringify(reviewed, null, 2)}\n`]);
  await writeHtml(reviewed, html);
  return [
    marksLine(marks),
    agreementLine(judgeAgreement(record, marks)),
    `Verdict as run: ${record.verdict}. As reviewed: ${reviewed.verdict}. ${reviewed.reason}`,
    `Record: ${json}`,
    `Report: ${html}`,
  ].join('\n');
}
