// A search of the logs leaves out the skill's own lines, and a run does not keep the skill as its agent read it.
import { callsOf, type Transcript } from '../agents/transcript.js';
import { checkText } from '../grade/content.js';
import type { Evidence } from '../grade/evidence.js';
import { logsOf } from '../grade/logs.js';
import type { TrialInputs } from '../plan/inputs/trial-inputs.js';
import { skillTextsOf } from '../run/staging/skill-texts.js';
import type { SingleCheck } from '../suites/check.js';

/** Gives a test of whether a check turns on lines that were shown from a skill's folder, and that no skill has today. */
export function readsEarlierSkill(transcript: Transcript, today: TrialInputs): (check: SingleCheck) => boolean {
  return (check) => {
    if (check.kind !== 'logs') return false;
    const outcomeWith = (skillTexts: string[]): string =>
      checkText(check, 'The transcript', logsOf({ transcript, skillTexts } as Evidence)).outcome;
    const texts = skillTextsOf(today.skills, today);
    const shown = callsOf(transcript.steps).flatMap(({ output = '' }) => output.split('\n'));
    return outcomeWith(texts) !== outcomeWith([...texts, ...shown]);
  };
}
