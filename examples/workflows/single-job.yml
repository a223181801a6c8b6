# The shortest set-up. The job that runs agents also holds a write token: two-jobs.yml keeps the two apart.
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
  contents: write # the journal's data branch
  pull-requests: write # the comment
  statuses: read # the result of a maintainer's command for a fork

jobs:
  skill-evals:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: OWNER/skill-evals@v1
        with:
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}
