import { spawn } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { SetupError } from '../basics/problem.js';
import { readRunRecord } from '../record/read-record.js';
import { runFolders } from './runs.js';
import { writeHtml } from './write.js';

/** The report of a run's folder, of a file in it, or of the newest run. One that is missing is written from the record. */
export async function reportOf(given: string | undefined, root: string): Promise<string> {
  const path = given === undefined ? runFolders(resolve(root))[0] : resolve(given);
  if (path === undefined) {
    const remedy = 'Start one with `skill-evals run`, or give the folder of a run that had --output.';
    throw SetupError.of('no-run', `There is no run under ${resolve(root, '.skill-evals', 'runs')}.`, remedy);
  }
  const isFile = existsSync(path) && statSync(path).isFile();
  if (isFile && path.endsWith('.html')) return path;
  const folder = isFile ? dirname(path) : path;
  const report = join(folder, 'report.html');
  if (existsSync(report)) return report;
  if (!existsSync(join(folder, 'run.json'))) {
    throw SetupError.of('no-run', `${folder} is not a run's folder.`, 'Give the folder that holds run.json.');
  }
  await writeHtml(await readRunRecord(join(folder, 'run.json')), report);
  return report;
}

/** Hands a file to `BROWSER`, else to the system's opener, with no shell between. False if that did not work. */
export function openInBrowser(file: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const openers: Record<string, string[]> = { darwin: ['open'], win32: ['rundll32', 'url.dll,FileProtocolHandler'] };
  const [command = 'xdg-open', ...args] = env.BROWSER ? [env.BROWSER] : (openers[process.platform] ?? []);
  const child = spawn(command, [...args, pathToFileURL(file).href], { stdio: 'ignore', detached: true, env });
  return new Promise((done) => {
    // An opener that fails does so at once. One that is still running is the browser itself.
    const running = setTimeout(() => done(true), 1000);
    const end = (opened: boolean): void => {
      clearTimeout(running);
      done(opened);
    };
    child.on('error', () => end(false));
    child.on('exit', (status) => end(status === 0));
    child.unref();
  });
}
