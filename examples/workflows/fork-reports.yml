# Goes beside one of the other workflows, and posts the reports that a fork's read-only token could not.
# It checks nothing out and runs nothing of the fork's: the artifact is read as data.
name: Skill evals of forks

on:
  workflow_run:
    workflows: [Skill evals]
    types: [completed]

permissions:
  actions: read # the other run's artifacts
  pull-requests: write # the comment
  statuses: read # so that the report of a maintainer's command is left alone

jobs:
  comment:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.full_name != github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/skill-evals@v1
        with:
          command: publish
          # This job is no check on the pull request, so a report of "Not evaluated" need not turn it red.
          allow-unevaluated: true
