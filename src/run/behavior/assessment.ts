import type { Grades } from '../../grade/evidence.js';
import { grade } from '../../grade/grade.js';
import { outcomeOfChecks } from '../../record/trial.js';
import { addUsage, NO_USAGE } from '../../record/usage.js';
import { errorOf, type Findings } from '../findings.js';
import type { StagedTrial, Talk } from './performance.js';
import { openingPrompt, wasLoaded } from './prompt.js';

const MAX_LISTED_FILES = 200;

/** Grades what the agent has done: by its conversation, the case's checks and the suite's hooks. */
export async function assess(trial: StagedTrial, talk: Talk | undefined): Promise<Findings> {
  const { job, case: own, workspace, grading, hooked } = trial;
  const { observation, scene, planned } = job;
  const { changed, ...work } = await workspace.work();
  observation.work = work;
  const evidence = await workspace.evidence(openingPrompt(own.prompt, job), observation.transcript);
  const grades: Grades[] = talk ? [talk] : [];
  if (!talk?.error) {
    grades.push(await grade(own.checks, evidence, grading));
    if (hooked) grades.push(await hooked.check(evidence, grading));
  }
  const checks = grades.flatMap((each) => each.checks);
  const outcome = outcomeOfChecks(checks);
  const [skill] = planned.column.agent.skillsFolder ? scene.skills : [];
  const result = {
    outcome,
    checks,
    error: errorOf(checks, talk?.error),
    skillLoaded: skill && wasLoaded(skill, observation.transcript),
    conversation: talk?.conversation,
    files: changed.slice(0, MAX_LISTED_FILES),
  };
  const judgeUsage = grades.map((each) => each.usage).reduce(addUsage, NO_USAGE);
  return observation.findings(result, judgeUsage);
}
