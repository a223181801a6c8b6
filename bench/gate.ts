// The gate's error rates: the real scheduler and gate, with seeded random numbers in place of an agent.
import {
  asNew,
  falling,
  measure,
  mixed,
  type SimulatedCase,
  steady,
  TARGETS,
} from '../__tests__/verdict/simulation.js';
import { seeded } from '../src/basics/seeded.js';

const RUNS = Number(process.argv[2] ?? 4000);

type Row = (typeof TARGETS)[number] & { planned?: number };

const hundred = [...mixed(3), ...steady(7, 0.99), ...steady(2, 0.9), ...steady(1, 0.6)];
const five = [...steady(3, 0.99), ...steady(1, 0.9), ...steady(1, 0.6)];
const edited = (cases: SimulatedCase[]) => cases.map((each): SimulatedCase => ({ ...each, change: 'edited' }));

const HARMLESS: Row[] = [
  { change: 'None, mixed suite, `--trials 3`', cases: mixed(), planned: 3 },
  { change: 'None, 1 case at 50%', cases: steady(1, 0.5) },
  { change: 'None, 5 mixed cases', cases: five },
  { change: 'None, 5 cases at 50%', cases: steady(5, 0.5) },
  { change: 'None, 100 mixed cases', cases: hundred },
  { change: 'None, 100 cases at 80%', cases: steady(100, 0.8) },
  { change: 'None, 30 cases at 95%', cases: steady(30, 0.95) },
  { change: 'None, 30 cases at 30%', cases: steady(30, 0.3) },
  { change: '30 cases at 50% are added as new', cases: asNew(steady(30, 0.5)) },
  { change: '30 cases at 50% are edited, `--trials 3`', cases: edited(steady(30, 0.5)), planned: 3 },
].map((row) => ({ ...row, atMost: 0.05 }));

const HARMFUL: Row[] = [
  ...[0.3, 0.5].flatMap((rate) => [
    { change: `One 99% case falls to ${rate * 100}%`, cases: falling(mixed(), 1, rate) },
    { change: 'The same, `--trials 3`', cases: falling(mixed(), 1, rate), planned: 3 },
  ]),
  { change: 'One 99% case of 5 falls to 5%', cases: falling(five, 1, 0.05) },
  { change: 'One 99% case of 5 falls to 50%', cases: falling(five, 1, 0.5) },
  { change: 'One 99% case of 100 falls to 5%', cases: falling(hundred, 1, 0.05) },
  { change: 'Eight 99% cases of 100 fall to 50%', cases: falling(hundred, 8, 0.5) },
  { change: 'One of 30 cases at 80% falls to 5%', cases: falling(steady(30, 0.8), 1, 0.05) },
  { change: 'One of 30 cases at 60% falls to 5%', cases: falling(steady(30, 0.6), 1, 0.05) },
  { change: '30 cases fall from 95% to 75%', cases: falling(steady(30, 0.95), 30, 0.75) },
  { change: '30 cases fall from 95% to 85%', cases: falling(steady(30, 0.95), 30, 0.85) },
  { change: 'A case added to an old skill passes 5% on both arms', cases: [...mixed(), ...edited(steady(1, 0.05))] },
  { change: 'A new case passes 30% of the time', cases: [...mixed(), { head: 0.3 }] },
];

/** How often three common rules block the same change. Each looks at the head alone. */
function commonRules({ cases, planned = 1 }: Row): number[] {
  const random = seeded(2);
  const passes = (rate: number, trials: number) => Array.from({ length: trials }).filter(() => random() < rate).length;
  const rules = [
    () => cases.some(({ head }) => passes(head, planned) < planned),
    () => cases.some(({ head }) => passes(head, 3) < 2),
    () => cases.reduce((total, { head }) => total + passes(head, planned), 0) / (cases.length * planned) < 0.9,
  ];
  return rules.map((blocks) => Array.from({ length: RUNS }).filter(blocks).length / RUNS);
}

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

function targetOf({ atMost, atLeast, trials }: Row): string {
  const parts = [atMost && `≤ ${atMost * 100}%`, atLeast && `≥ ${atLeast * 100}%`, trials && `≤ ${trials} trials`];
  return parts.filter(Boolean).join(', ');
}

async function printTable(title: string, rows: Row[]): Promise<void> {
  console.log(`### ${title}\n`);
  console.log(
    '| Change | Target | Blocked | Trials a case | Every case must pass | Majority of three | Accuracy ≥ 0.9 |',
  );
  console.log('| --- | --- | --: | --: | --: | --: | --: |');
  for (const row of rows) {
    const { blocked, trialsPerCase } = await measure(row.cases, RUNS, row.planned);
    const met =
      blocked <= (row.atMost ?? 1) && blocked >= (row.atLeast ?? 0) && trialsPerCase <= (row.trials ?? Infinity);
    if (!met) process.exitCode = 1;
    const ours = `**${percent(blocked)}**${met ? '' : ' MISSED'}`;
    const cells = [row.change, targetOf(row), ours, trialsPerCase.toFixed(2), ...commonRules(row).map(percent)];
    console.log(`| ${cells.join(' | ')} |`);
  }
  console.log();
}

console.log(`The share of ${RUNS} simulated runs that each rule blocks.\n`);
await printTable('Targets', TARGETS);
await printTable('Other harmless changes', HARMLESS);
await printTable('Other harmful changes', HARMFUL);
