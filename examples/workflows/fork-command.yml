# Goes beside one of the other workflows. A maintainer's comment `/skill-evals FULL_SHA` evaluates that commit of a
# fork's pull request, and settles its required check. No step checks the fork out: the Action fetches the commit into
# a folder of its own, and runs its code only in a sandbox.
name: Skill evals by command

on:
  issue_comment:
    types: [created]

permissions: {}

jobs:
  accept:
    if: github.event.issue.pull_request && startsWith(github.event.comment.body, '/skill-evals')
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write # a reply to a command that starts nothing
      statuses: write # marks the commit as pending
    outputs:
      commit: ${{ steps.accept.outputs.commit }}
    steps:
      - id: accept
        uses: OWNER/skill-evals@v1
        with:
          command: accept

  evaluate-fork:
    needs: accept
    if: needs.accept.outputs.commit != ''
    # On this job, so that only an accepted command cancels an earlier one.
    concurrency:
      group: ${{ github.workflow_ref }}-${{ github.event.issue.number }}
      cancel-in-progress: true
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: OWNER/skill-evals@v1
        with:
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}

  settle:
    needs: [accept, evaluate-fork]
    if: always() && needs.accept.outputs.commit != ''
    runs-on: ubuntu-latest
    permissions:
      actions: write # runs the pull request's own workflow again
      contents: read
      pull-requests: write # the comment
      statuses: write # the result
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: OWNER/skill-evals@v1
        with:
          command: publish
