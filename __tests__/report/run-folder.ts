import type { RunRecord } from '../../src/record/run-record.js';
import type { Files } from '../support/folders.js';

/** A run's folder with its record, and a transcript and a made file for each trial. Names the folders in `run`. */
export function runFiles(run: RunRecord, say = (text: string) => text): Files {
  const files: Files = {};
  for (const [number, result] of run.cases.entries()) {
    for (const [index, trial] of result.trials.entries()) {
      trial.folder = `trials/${number}/${index}`;
      const answer = say(
        trial.outcome === 'passed' ? 'The notes name both breaking changes.' : 'Nothing breaks in 2.0.',
      );
      const call = {
        name: say('shell'),
        input: { command: say('git log --oneline') },
        output: say('1f2e Remove --legacy'),
      };
      const steps = [
        { kind: 'user', text: result.prompt },
        { kind: 'tool', ...call },
        { kind: 'assistant', text: answer },
      ];
      files[`${trial.folder}/transcript.json`] = { steps, answer };
      if (result.mode === 'routing') continue;
      trial.files = ['NOTES.md'];
      files[`${trial.folder}/files/NOTES.md`] = say(`# Notes by ${trial.arm}\n`);
    }
  }
  return { ...files, 'run.json': run };
}
