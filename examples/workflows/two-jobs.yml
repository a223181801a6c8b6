# Agents run in a job that can only read. Make `skill-evals` the required check.
name: Skill evals

# No `paths` filter: a required check that is filtered out stays pending for ever.
on:
  pull_request:
  merge_group:
  push:
    branches: [main]
  workflow_dispatch: # runs every case, which gives each a history

concurrency:
  # Groups span the repository, so this one is named after the workflow's file.
  group: ${{ github.workflow_ref }}-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

permissions:
  contents: read
  statuses: read # the result of a maintainer's command for a fork

jobs:
  evaluate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: OWNER/skill-evals@v1
        with:
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}
          comment: false
          journal-publish: artifact

  skill-evals:
    needs: evaluate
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
      - name: Fail if an evaluation did
        if: needs.evaluate.result != 'success'
        run: exit 1
