# The shortest set-up. The job that runs agents also holds a write token: two-jobs.yml keeps the two apart.
name: Skill evals

# No `paths` filter: a required check that is filtered out stays pending for ever.
on:
  pull_request:
  merge_group:
  push:
    branches: [main]

concurrency:
  group: skill-evals-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

permissions:
  contents: write # the journal's data branch
  pull-requests: write # the comment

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
