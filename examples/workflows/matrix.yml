# Spreads the cases over runners. Make `skill-evals` the required check.
name: Skill evals

# No `paths` filter: a required check that is filtered out stays pending for ever.
on:
  pull_request:
    # `labeled` starts the skills that wait for a label.
    types: [opened, synchronize, reopened, labeled]
  merge_group:
  push:
    branches: [main]
  workflow_dispatch: # runs every case, which gives each a history

concurrency:
  # Groups span the repository, so this one is named after the workflow's file.
  group: ${{ github.workflow_ref }}-${{ github.event.pull_request.number || github.run_id }}
  # A label waits for the run before it, and takes its results from the cache. Skipping it would pass the check.
  cancel-in-progress: ${{ github.event.action != 'labeled' }}

permissions:
  contents: read
  statuses: read # the result of a maintainer's command for a fork

jobs:
  plan:
    runs-on: ubuntu-latest
    outputs:
      matrix: ${{ steps.plan.outputs.matrix }}
      jobs: ${{ steps.plan.outputs.jobs }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: plan
        uses: OWNER/skill-evals@v1
        with:
          command: plan

  evaluate:
    needs: plan
    if: needs.plan.outputs.jobs != '0'
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    runs-on: ${{ matrix.runs-on }}
    environment: ${{ matrix.environment }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: OWNER/skill-evals@v1
        with:
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}
          shard: ${{ matrix.shard }}

  skill-evals:
    needs: [plan, evaluate]
    # A skipped job counts as a success, so this one runs whatever happened before it.
    if: always()
    runs-on: ubuntu-latest
    permissions:
      contents: write # the journal's data branch
      pull-requests: write # the comment
      statuses: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: OWNER/skill-evals@v1
        with:
          command: publish
      # A job that is run again and ends before the Action starts leaves `publish` its earlier result.
      - name: Fail if a job before did
        if: contains(needs.*.result, 'failure') || contains(needs.*.result, 'cancelled')
        run: exit 1
