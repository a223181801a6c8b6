# Written by scripts/action-yml.ts.
name: skill-evals
description: Test agent skills on every pull request, with real agent CLIs, and fail the check on a regression.
branding:
  icon: check-circle
  color: purple
inputs:
  command:
    description: "`run` evaluates. `plan` outputs a matrix of shards. `publish` reports what other jobs evaluated, and runs
      no agent. `accept` checks the comment with which a maintainer has a fork evaluated."
    default: run
  anthropic-api-key:
    description: The key for the model. It stays in the Action, and no agent or command gets it.
  github-token:
    description: For the comment, the base commit and the journal. The default is the workflow's token.
    default: ${{ github.token }}
  comment:
    description: Keep one comment on the pull request. Set it to `false` where a `publish` job follows.
    default: "true"
  artifact:
    description: Upload the record, the report and the transcripts. `publish` reads them.
    default: "true"
  journal-publish:
    description: "Where new journal lines are pushed: the data branch, the branch that was evaluated, or, with `artifact`
      and `off`, nowhere."
    default: branch
  allow-unevaluated:
    description: Pass a fork's or Dependabot's pull request that has no key, for teams that evaluate in the merge queue.
    default: "false"
  suggest:
    description: After a routing regression, look for a better description within the cap, and post it as a suggested change.
    default: "false"
  shards:
    description: How many shards `plan` aims at. The default is one for about a dozen behavior trials.
  name:
    description: Names the comment, the artifacts and the cache. Give each evaluation in a repository its own.
    default: skill-evals
  root:
    description: The repository to evaluate. The default is `.`.
  paths:
    description: Skill folders or suite files to run. Separate several with commas or lines.
  base:
    description: Run what changed since this git ref, and compare with it.
  mode:
    description: Which kind of eval to run. One of `routing`, `behavior`, `both`. The default is `both`.
  skill:
    description: Only the cases of this skill, by name, `plugin:name` or path. Separate several with commas or lines.
  only:
    description: Only the case with this id; `*` matches any text. Separate several with commas or lines.
  tag:
    description: Only the cases with this tag. Separate several with commas or lines.
  evals:
    description: Pair this eval file with the one skill that is given.
  routing-scope:
    description: Past 200 routing cases, what a description change runs. One of `nearest`, `all`. The default is `nearest`.
  shard:
    description: Run one part of the cases, for `merge` to join.
  agent:
    description: claude-code (the default), codex, gemini, copilot or opencode. Several run side by side. Separate several
      with commas or lines.
  agent-version:
    description: Use this version of the agent in place of the pinned one.
  model:
    description: The agent's model, by default its own. Several run side by side. `offline` estimates routing with no key.
      Separate several with commas or lines.
  effort:
    description: The agent's reasoning effort, by default its own.
  cli:
    description: Evaluate this command in place of an agent. It gets the prompt on standard input.
  bundled-skills:
    description: Leave the agent's own skills on. The default is `false`.
  install:
    description: "`alone` installs a plugin's skills as loose folders, and in behavior only the one that is tested. One of
      `plugin`, `alone`. The default is `plugin`."
  companion:
    description: An always-on skill that may fire before the expected one. Separate several with commas or lines.
  max-tool-calls:
    description: Tool calls that a routing trial may make before it counts as not fired. The default is `4`.
  max-inspection-calls:
    description: Reads of the installed skills that a routing trial may make on top. The default is `8`.
  cold:
    description: Give each routing trial a process of its own. The default is `false`.
  skip-preflight:
    description: Start all trials at once, without first checking the key and the model on one. The default is `false`.
  judge-model:
    description: The judge, by default a mid-priced model of the agent's vendor. Prefix `anthropic:`, `openai:` or `google:`
      to name the API.
  judge-url:
    description: An OpenAI-compatible endpoint for the judge, such as Ollama. Its key is read from `JUDGE_API_KEY`.
  judge-votes:
    description: Ask the judge this many times and take the majority. The default is `1`.
  grader-cli:
    description: Use this command as the judge. It gets the prompt on standard input.
  exact:
    description: Require Magpie answers to equal `expected.json`, with no judge. The default is `false`.
  gate:
    description: What fails a run. The default is `regression` with a base and in the Action, else `strict`. One of
      `regression`, `strict`, `off`.
  trials:
    description: Planned trials of each case, in place of the suite's own number or 1.
  min-accuracy:
    description: Fail if routing accuracy is under this, from 0 to 1.
  baseline:
    description: Also run behavior cases without the skill, and report its lift. The default is `false`.
  jobs:
    description: The most trials at once. The default is 16 in routing and 4 in behavior.
  timeout:
    description: Time for one trial. The default is 240 in routing and 600 in behavior; a case's own wins.
  max-cost:
    description: Stop the run, as inconclusive, at this cost. The default is 10 in the Action.
  max-budget-usd:
    description: The most that one trial may cost. The default is 0.75 in routing.
  max-tokens:
    description: Stop the run, as inconclusive, at this many tokens. The cap to use where a price is unknown.
  cache:
    description: Reuse the results of unchanged trials for 7 days. The default is `true`.
  sandbox:
    description: How trials are isolated. `auto` takes the first that starts. One of `auto`, `bubblewrap`, `docker`, `none`.
      The default is `auto`.
  sandbox-image:
    description: The container image for the `docker` sandbox.
  network:
    description: "`none` leaves a sandboxed trial only the model. One of `open`, `none`. The default is `open`."
  mount:
    description: Let trials read this path; add `:rw` to let them write it. Separate several with commas or lines.
  device:
    description: Give trials this device. Separate several with commas or lines.
  pass-env:
    description: Give trials this environment variable. Separate several with commas or lines.
  host-commands:
    description: Run hooks, command checks and the `checks` module outside the sandbox. The default is `false`.
  bot-url:
    description: The WebSocket address of a running bot.
  output:
    description: Where the record, the report and the transcripts go. The default is a new git-ignored folder.
  summary:
    description: Also write the Markdown report to this file.
  journal:
    description: Append to this journal in place of each suite's own; `false` appends to none. The default is `true`.
  journal-model:
    description: The model to record where a command hides it.
  journal-note:
    description: A note for the journal lines of this run.
  debug:
    description: Print what the run does, and stack traces. The default is `false`.
outputs:
  verdict:
    description: "`pass`, `fail`, `inconclusive` or `skipped`. Bad input or set-up gives `inconclusive`."
  output:
    description: The folder that holds `run.json`, `report.html` and `junit.xml`.
  report-url:
    description: The address of the artifact with the full report, if one was uploaded.
  cost-usd:
    description: What the run spent on models. Empty where a price is unknown.
  matrix:
    description: "From `plan`: JSON for `strategy.matrix`. Each job has `shard`, `runs-on`, `system` and `environment`."
  commit:
    description: "From `accept`: the fork's commit to evaluate. Empty where the comment starts nothing."
  jobs:
    description: "From `plan`: how many jobs the matrix has. GitHub refuses a matrix of 0."
runs:
  using: node24
  main: dist/action.js
