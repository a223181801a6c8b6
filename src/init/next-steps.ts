// What `init` tells its user.
import { counted, someOf } from '../basics/phrases.js';
import type { Forecast } from '../record/run-events.js';
import { dollars, whole } from '../report/format.js';
import type { Costs } from './costs.js';
import type { Written } from './create-file.js';

export interface Outcome {
  written: Written[];
  drafted: boolean;
  forks: boolean;
  /** The names of the skills that have no cases. */
  bare: string[];
  /** The suites with no cases, of the skills that now have a draft. */
  emptyBesideDraft: string[];
  /** The workflows that still say OWNER. */
  ownerless: string[];
  /** Set where the configuration was there already, and its cap is too low. */
  raiseCapTo?: number;
}

export function costLines({ full, body, description }: Costs): string[] {
  if (full.cases === 0) return [];
  const line = (what: string, forecast: Forecast | undefined): string[] => {
    if (!forecast) return [];
    const price = forecast.costUsd === null ? `${whole(forecast.tokens)} tokens` : dollars(forecast.costUsd);
    return [`  ${what.padEnd(36)}${counted(forecast.cases, 'case').padStart(11)}, about ${price}`];
  };
  return [
    `Rough costs on ${full.columns.join(' and ')}:`,
    ...line("A typical change to a skill's body", body),
    ...line('A typical change to a description', description),
    ...line('A run of every case', full),
    ...(description && description.cases > full.cases
      ? ["  A description's count is higher because a behavior case runs twice: its prompt also tests routing."]
      : []),
    '  The pull request that adds these files runs the cases that it adds, and none that are merged already.',
  ];
}

export function nextSteps(outcome: Outcome): string[] {
  const { written, drafted, forks, bare, emptyBesideDraft, ownerless, raiseCapTo } = outcome;
  const created = written.filter(({ action }) => action === 'created').map(({ path }) => path);
  const starters = created.filter((path) => path.endsWith('evals.yaml') && path !== 'skill-evals.yaml');
  return [
    drafted &&
      'Read the drafted cases, which a model wrote, and try them with `skill-evals run`. Mend or delete the weak ones.',
    emptyBesideDraft.length > 0 &&
      `Delete ${someOf(emptyBesideDraft)}, or write your own cases there. Every run warns of a suite with none.`,
    starters.length > 0 && `Write your first cases in ${someOf(starters)}.`,
    bare.length > 0 && `No cases yet: ${someOf(bare)}. \`skill-evals init --draft ${bare[0]}\` has a model draft some.`,
    raiseCapTo !== undefined &&
      `Set \`max-cost: ${raiseCapTo}\` in skill-evals.yaml, or a run of every case will stop at its cap.`,
    ownerless.length > 0 &&
      `In ${ownerless.join(' and ')}, replace OWNER with the account whose copy of skill-evals you use.`,
    'Add the secret that the workflow reads: `gh secret set ANTHROPIC_API_KEY`.',
    'Commit the files, open a pull request and merge it.',
    "In the repository's branch rules, make the `skill-evals` job a required status check.",
    'Give each case a history, which makes later runs cheaper and sharper: `gh workflow run skill-evals.yml`. That runs every case once. It is red if some fail today, which blocks nothing.',
    !forks &&
      "If you take pull requests from forks, `skill-evals init --forks` adds a maintainer's command to evaluate them.",
  ].filter((step) => step !== false);
}
