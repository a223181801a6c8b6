import { counted } from '../basics/phrases.js';
import { tokensOf } from '../record/usage.js';
import { dollars, whole } from '../report/format.js';
import { type Block, labelled, list, paragraph, prose } from '../report/outline/blocks.js';
import type { Spending } from './experiment.js';

/** The end of an experiment's report. */
export function spendingOf({ stopped, notes, trials, cached, usage }: Spending): Block[] {
  const fromCache = cached > 0 ? `, ${whole(cached)} from the cache` : '';
  return [
    ...(stopped ? [paragraph(...labelled('Stopped early', [prose(stopped.message)]))] : []),
    ...list(notes.map(({ message }) => [prose(message, 1000)])),
    paragraph(`${counted(trials, 'trial')}${fromCache} · ${dollars(usage.costUsd)} · ${whole(tokensOf(usage))} tokens`),
  ];
}
