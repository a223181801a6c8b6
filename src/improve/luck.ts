import { memoize } from '../basics/memoize.js';

/** The bound on recommending a description that is no better. */
export const FALSE_ALARMS = 0.05;
/** With fewer prompts that gain, `luckOf` is never within that bound. */
export const LEAST_GAINS = 3;

/** How many prompts two equally good descriptions might each win, on average. */
const MEANS = [0.5, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 6, 10, 20];
const MOST_COUNTED = 70;

const leadOf = (better: number, worse: number): number => (better - worse) / Math.sqrt(better + worse || 1);

function poisson(mean: number): number[] {
  const chances = [Math.exp(-mean)];
  for (let count = 1; count < MOST_COUNTED; count++) chances.push(((chances[count - 1] ?? 0) * mean) / count);
  return chances;
}

/**
 * The p-value of an unconditional sign test: the chance of such a lead where gains and losses are equally common, at
 * the worst rate of both. The usual sign test would need five gains with no loss, which few suites have room for.
 */
export function luckOf(better: number, worse: number): number {
  return better <= worse ? 1 : chanceOf(leadOf(better, worse) - 1e-9);
}

const chanceOf = memoize((lead: number): number => {
  const atMean = (mean: number): number => {
    const chances = poisson(mean);
    let total = 0;
    for (const [gains, ofGains] of chances.entries())
      for (const [losses, ofLosses] of chances.entries())
        if (leadOf(gains, losses) >= lead) total += ofGains * ofLosses;
    return total;
  };
  return Math.max(...MEANS.map(atMean));
});
