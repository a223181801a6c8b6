import { counted, someOf } from '../basics/phrases.js';
import type { Settings } from '../options/schema.js';
import type { CaseFacts } from '../record/case-result.js';
import type { Forecast } from '../record/run-events.js';

/** The forecast is rough, so the cap that is suggested leaves room. */
const ROOM = 1.5;

type Caps = Pick<Settings, 'maxCost' | 'maxTokens'>;
type Spending = Pick<Forecast, 'tokens' | 'costUsd'>;

function sharesOf({ tokens, costUsd }: Spending, { maxCost, maxTokens }: Caps): { cost: number; tokens: number } {
  return { cost: (costUsd ?? 0) / (maxCost ?? Infinity), tokens: tokens / (maxTokens ?? Infinity) };
}

/** The forecast as a multiple of the tighter cap. It is 0 where there is none. */
export function shareOfCap(forecast: Spending, caps: Caps): number {
  return Math.max(...Object.values(sharesOf(forecast, caps)));
}

function twoDigits(value: number): number {
  return Number(value.toPrecision(2));
}

/** Says that a run will not fit, and what would. `cases` are in the order in which they run, each with its tokens. */
export function overCap(forecast: Spending, caps: Caps, cases: [CaseFacts, number][]): string | undefined {
  const [share, { cost }] = [shareOfCap(forecast, caps), sharesOf(forecast, caps)];
  if (share <= 1) return undefined;
  const [option, cap = 0] = share === cost ? ['max-cost', caps.maxCost] : ['max-tokens', caps.maxTokens];
  let left = forecast.tokens / share;
  const unfit = cases.findIndex(([, tokens]) => {
    left -= tokens;
    return left < 0;
  });
  const fitting = cases.slice(0, unfit < 0 ? -1 : unfit).map(([{ skill, suite }]) => skill ?? suite);
  const part =
    fitting.length > 0
      ? `About ${fitting.length} of its ${counted(cases.length, 'case')} would fit, those of ${someOf(fitting)} first.`
      : 'Not one case would fit.';
  return (
    `This run is likely to reach \`${option}: ${cap}\` and end as inconclusive. ${part} ` +
    `All would fit in \`${option}: ${twoDigits(cap * share * ROOM)}\`, or you can select fewer.`
  );
}
