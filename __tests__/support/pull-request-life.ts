// One pull request from its first push to its merge, each event on a runner of its own.
import { git, skillFile } from './folders.js';
import { negative, positive, skill, suite } from './library.js';
import { hostedRepository } from './runner.js';

const NAMES = ['pdf', 'notes', 'charts'];
const QUEUE = 'refs/heads/gh-readonly-queue/main/pr-7';

const casesOf = (name: string) =>
  suite(
    ...[1, 2, 3].map((at) => positive(`fires-${at}`, `${name} task ${at}`)),
    negative('quiet', `Nothing for number ${NAMES.indexOf(name)}`),
    ...[1, 2].map((at) => ({ id: `job-${at}`, prompt: `${name} job ${at}`, checks: [{ contains: 'Done' }] })),
  );

const pdf = (description: string, body: string) => ({ 'skills/pdf/SKILL.md': skillFile('pdf', description, body) });

const PUSHES = {
  'Push 1: the body': pdf('Handles pdf work.', 'Work with care.'),
  'Push 2: the README': { 'README.md': 'One.' },
  'Push 3: the description': pdf('Handles pdf work, and forms.', 'Work with care.'),
  'Push 4: the body': pdf('Handles pdf work, and forms.', 'Work with great care.'),
  'Push 5: the README': { 'README.md': 'Two.' },
};

/** Resolves to the repository, and to each event with its exit status and its requests to the model. */
export async function livePullRequest(inputs: Record<string, string> = {}) {
  const files = Object.assign({}, ...NAMES.map((name) => skill(name, casesOf(name))));
  const hosted = await hostedRepository(files);
  const { origin, model } = hosted;
  const events: { name: string; status: number | null; requests: number }[] = [];
  const run = async (name: string, event) => {
    const before = model.requests.length;
    const { status } = await hosted.step(event, { services: true, inputs: { jobs: '2', ...inputs } });
    events.push({ name, status, requests: model.requests.length - before });
  };
  for (const [name, change] of Object.entries(PUSHES)) await run(name, hosted.pullRequest(change));

  const before = git(origin, 'rev-parse', 'main');
  git(origin, 'update-ref', QUEUE, 'refs/pull/7/merge');
  const group = { base_sha: before, base_ref: 'refs/heads/main' };
  await run('The merge queue', { name: 'merge_group', payload: { merge_group: group }, ref: QUEUE });
  git(origin, 'merge', '-q', '--ff-only', QUEUE);
  const payload = { before, repository: { default_branch: 'main' } };
  await run('The push to main', { name: 'push', payload, ref: 'refs/heads/main' });
  return { hosted, events };
}
