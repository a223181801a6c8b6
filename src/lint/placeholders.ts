import type { Problem } from '../basics/problem.js';
import type { Suite } from '../suites/case.js';

/** A stand-in for a path. Other braces and underscores are as likely to be code that the prompt quotes. */
const PLACEHOLDER =
  /__[A-Z][A-Z_]{0,40}__(?=\/)|(?:\{\{? ?|__)\w{0,20}(?:workspace|work_?dir|fixtures?|sandbox|output_?dir|tmp_?dir|skill_?dir)\w{0,20}(?: ?\}\}?|__)/i;

/** Warns of prompts that some other harness fills in. Hooks can fill them in here too. */
export function lintPlaceholders({ path, skill, hooks, cases }: Suite): Problem[] {
  const each = hooks ? undefined : cases.find(({ prompt, system }) => !system && PLACEHOLDER.test(prompt));
  if (!each) return [];
  return [
    {
      level: 'warning',
      code: 'prompt-placeholder',
      message: `The prompt of case ${each.id} holds the placeholder ${PLACEHOLDER.exec(each.prompt)?.[0]}, which is sent as written.`,
      remedy: "Write the path from the agent's working folder.",
      file: each.file ?? path,
      line: each.line,
      skill: skill?.path,
      caseId: each.id,
    },
  ];
}
