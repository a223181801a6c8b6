// Behavior cases against `claude plugin eval`, with one run, one arm and four at a time on both sides.
import { isJudging, judge } from '../__tests__/servers/judge.js';
import { fire, say, startModel } from '../__tests__/servers/model.js';
import { claude, folder, freshAgents, ours, row, sideBySide, timed, versus } from './support/measure.js';

const cases = Array.from({ length: 10 }, (_, index) => `Task ${index}: write the report.`);
const checks = Array.from({ length: 5 }, (_, index) => `The report covers point ${index}.`);
const skill = { 'skills/report/SKILL.md': '---\nname: report\ndescription: Writes reports.\n---\nWrite it well.\n' };
const library = folder({
  ...skill,
  'skills/report/evals/evals.json': { evals: cases.map((prompt, id) => ({ id, prompt, assertions: checks })) },
});
const plugin = folder({
  ...skill,
  '.claude-plugin/plugin.json': { name: 'bench' },
  ...Object.fromEntries(
    cases.flatMap((prompt, id) => [
      [`evals/case-${id}/prompt.md`, `---\nallowed_tools: [Read, Skill]\n---\n${prompt}\n`],
      ...checks.map((check, at) => [`evals/case-${id}/graders/check-${at}.md`, `---\ntype: llm\n---\n${check}\n`]),
    ]),
  ),
});

let delayMs = 0;
const isAgent = ({ body }) => body.tools?.some(({ name }) => name === 'Skill');
const model = await startModel((request) => {
  if (!isAgent(request)) return { ...(isJudging(request) ? judge(request, () => true) : say('PASS')), delayMs };
  const name = Object.keys(request.skills).find((each) => each.endsWith('report'));
  return { ...(request.step === 0 ? fire(name) : say('Here is the report.')), delayMs };
});

async function peer() {
  const args = [
    'plugin',
    'eval',
    '.',
    '--trust-plugin',
    '--no-publish',
    '--runs',
    '1',
    '--ablation',
    'none',
    '-j',
    '4',
    '--output-dir',
    folder(),
  ];
  const result = await timed(claude, args, plugin, { ...model.env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' });
  if (result.status !== 0) throw new Error(`claude plugin eval did not pass:\n${result.output}`);
  return result;
}

/** The least that any runner must do which gives each case an agent of its own. */
async function agentsAlone() {
  const { seconds, outputs } = await freshAgents(skill, cases, {
    args: ['--allowedTools', 'Skill'],
    atOnce: 4,
    env: model.env,
  });
  const odd = outputs.find((output) => !output.includes('Here is the report.'));
  if (odd !== undefined) throw new Error(`Claude Code did not answer:\n${odd}`);
  return { seconds };
}

const counted = (side: () => Promise<{ seconds: number }>) => async () => {
  model.requests.length = 0;
  const { seconds } = await side();
  return {
    seconds,
    requests: model.requests.length,
    judged: model.requests.filter((request) => !isAgent(request)).length,
  };
};
const run = (...args: string[]) => counted(() => ours(library, ['--jobs', '4', '--no-journal', ...args], model.env));

for (delayMs of [0, 2000]) {
  const sides = [run(), counted(peer), run('--judge-votes', '3'), counted(agentsAlone)];
  const [own, other, voting, floor] = await sideBySide(sides);
  const pace = delayMs ? '2 s per reply' : 'instant model';
  row(
    `10 behavior cases with 5 judged checks each, ${pace}, against \`claude plugin eval\``,
    versus(own, other),
    '2× faster',
    other.seconds >= 2 * own.seconds,
  );
  row('With three votes on our side too', versus(voting, other));
  row('The agents alone, with no sandbox, judge or report', versus(floor, other));
  if (delayMs) continue;
  const count = ({ requests, judged }) => `${requests} (${judged})`;
  row(
    'Its requests (of which to the judge)',
    `${count(own)}, or ${count(voting)} with three votes, against ${count(other)}`,
    'at most half',
    own.requests * 2 <= other.requests,
  );
}
await model.close();
