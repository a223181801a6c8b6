// A fork's pull request in a repository with two-jobs.yml and fork-command.yml. Each job gets the inputs that its
// example gives it, and a token with only its `permissions`.
import { parse } from 'yaml';
import { MADE_UP_KEY, type Script } from '../servers/model.js';
import { exampleWorkflow } from './act.js';
import type { Files } from './folders.js';
import { hostedRepository, type Step, type WorkflowEvent } from './runner.js';

const CHECK = '.github/workflows/evals.yml';
const OTHER = '.github/workflows/build.yml';

export async function forkedRepository(files: Files, script?: Script) {
  const hosted = await hostedRepository(files, script);
  const { github } = hosted;
  github.roles = { maintainer: 'maintain', helper: 'triage' };
  github.files = { [CHECK]: exampleWorkflow('two-jobs.yml'), [OTHER]: 'jobs: {}' };

  function job(example: string, id: string, event: WorkflowEvent, { inputs, ...step }: Step = {}) {
    const workflow = parse(exampleWorkflow(example));
    const { permissions = workflow.permissions, steps } = workflow.jobs[id];
    const isForks = event.name === 'pull_request';
    const granted = isForks
      ? Object.fromEntries(Object.keys(permissions).map((scope) => [scope, 'read']))
      : permissions;
    const given = steps.find(({ uses }) => uses?.startsWith('OWNER/')).with;
    const secrets = {
      'anthropic-api-key': given['anthropic-api-key'] && !isForks ? MADE_UP_KEY : '',
      'github-token': github.tokenWith(granted),
    };
    const texts = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, String(value)]));
    const ref = steps.some(({ uses }) => uses?.startsWith('actions/checkout')) ? event.ref : undefined;
    return hosted.step({ ...event, ref }, { ...step, inputs: { ...texts, ...secrets, ...inputs }, services: true });
  }

  /** The fork pushes. GitHub lists a run of each of the repository's workflows. */
  function push(change: Files) {
    const event = hosted.pullRequest(change, { from: 'stranger/skills', author: 'stranger' });
    const run = {
      event: 'pull_request',
      head_sha: event.sha,
      head_branch: 'change',
      status: 'completed',
      run_number: event.run,
    };
    github.runs.push({ ...run, id: event.run, path: CHECK }, { ...run, id: event.run + 5000, path: OTHER });
    return event;
  }

  /** The fork's own run. It resolves to the required job, which also fails if the one before it did. */
  async function check(event: WorkflowEvent, step?: Step) {
    const evaluated = await job('two-jobs.yml', 'evaluate', event, step);
    const published = await job('two-jobs.yml', 'skill-evals', event, step);
    return { ...published, isGreen: evaluated.status === 0 && published.status === 0 };
  }

  const commandJob = (id: string, event: WorkflowEvent, step?: Step) => job('fork-command.yml', id, event, step);

  /** A maintainer's command, through all three jobs. `step` is for the one that evaluates. */
  async function command(sha: string, step?: Step) {
    const event = hosted.comment(`/skill-evals ${sha}`, 'maintainer');
    const accepted = await commandJob('accept', event);
    if (accepted.outputs.commit !== sha) throw new Error(`The command was not accepted: ${accepted.log}`);
    return { evaluated: await commandJob('evaluate-fork', event, step), settled: await commandJob('settle', event) };
  }

  const ours = (marker: string) =>
    github.comments.flatMap(({ body }) => (body.startsWith(`<!-- ${marker}`) ? body : []));
  const [reports, replies] = [() => ours('skill-evals:'), () => ours('skill-evals reply:')];
  return { ...hosted, job, push, check, commandJob, command, reports, replies };
}
