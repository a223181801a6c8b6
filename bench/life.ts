// What one pull request costs from its first push to its merge: the built Action, real git and Claude Code, a mock of
// GitHub and a scripted model. The other side runs the affected cases once on every event, and reuses nothing.
import { livePullRequest } from '../__tests__/support/pull-request-life.js';
import './support/measure.js';

const ours = (await livePullRequest()).events;
const theirs = (await livePullRequest({ cache: 'false', journal: 'false', gate: 'strict' })).events;
const total = (events: typeof ours) => events.reduce((sum, { requests }) => sum + requests, 0);

console.log('| Event | Our requests | Without reuse |\n| --- | --: | --: |');
for (const [at, { name, requests }] of ours.entries())
  console.log(`| ${name} | ${requests} | ${theirs[at]?.requests} |`);
console.log(
  `| All | ${total(ours)} | ${total(theirs)}, or ${(total(theirs) / total(ours)).toFixed(1)} times as many |`,
);

const isMet = ours.every(({ name, requests }) => requests > 0 === /body|description/.test(name));
const hasPassed = [...ours, ...theirs].every(({ status }) => status === 0);
if (!isMet) console.log('\nMISSED: only the three pushes that edit the skill may make requests.');
if (!hasPassed) console.log('\nMISSED: a run did not pass.');
process.exit(isMet && hasPassed ? 0 : 1);
