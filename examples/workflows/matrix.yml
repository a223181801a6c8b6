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

concurrency:
  group: skill-evals-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

permissions:
  contents: read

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
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: OWNER/skill-evals@v1
        with:
          command: publish
      # If a job that was run again could not upload its result, `publish` has read the earlier one.
      - name: Fail if a job before did
        if: contains(needs.*.result, 'failure') || contains(needs.*.result, 'cancelled')
        run: exit 1
