import * as z from 'zod';

/** The Action's own inputs. Its others are the options whose places include `input`. */
// biome-ignore format: a table reads best with one input to a line
export const OWN_INPUTS = {
  command: z.enum(['run', 'plan', 'publish', 'accept']).default('run').describe('`run` evaluates. `plan` outputs a matrix of shards. `publish` reports what other jobs evaluated, and runs no agent. `accept` checks the comment with which a maintainer has a fork evaluated.'),
  'anthropic-api-key': z.string().optional().describe('The key for the model. It stays in the Action, and no agent or command gets it.'),
  'github-token': z.string().optional().describe("For the comment, the base commit and the journal. The default is the workflow's token."),
  comment: z.stringbool().default(true).describe('Keep one comment on the pull request. Set it to `false` where a `publish` job follows.'),
  artifact: z.stringbool().default(true).describe('Upload the record, the report and the transcripts. `publish` reads them.'),
  'journal-publish': z.enum(['branch', 'commit', 'artifact', 'off']).default('branch').describe('Where new journal lines are pushed: the data branch, the branch that was evaluated, or, with `artifact` and `off`, nowhere.'),
  'allow-unevaluated': z.stringbool().default(false).describe("Pass a fork's or Dependabot's pull request that has no key, for teams that evaluate in the merge queue."),
  suggest: z.stringbool().default(false).describe('After a routing regression, look for a better description within the cap, and post it as a suggested change.'),
  shards: z.coerce.number().int().min(1).max(256).optional().describe('How many shards `plan` aims at. The default is one for about a dozen behavior trials.'),
  name: z.string().regex(/^[\w-]{1,64}$/, 'expected letters, digits, `-` and `_`').default('skill-evals').describe('Names the comment, the artifacts and the cache. Give each evaluation in a repository its own.'),
};

export const OUTPUTS = {
  verdict: '`pass`, `fail`, `inconclusive` or `skipped`. Bad input or set-up gives `inconclusive`.',
  output: 'The folder that holds `run.json`, `report.html` and `junit.xml`.',
  'report-url': 'The address of the artifact with the full report, if one was uploaded.',
  'cost-usd': 'What the run spent on models. Empty where a price is unknown.',
  matrix: 'From `plan`: JSON for `strategy.matrix`. Each job has `shard`, `runs-on`, `system` and `environment`.',
  commit: "From `accept`: the fork's commit to evaluate. Empty where the comment starts nothing.",
  jobs: 'From `plan`: how many jobs the matrix has. GitHub refuses a matrix of 0.',
};
