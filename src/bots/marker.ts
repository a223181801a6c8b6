// A bot's model may start each reply with a marker that says whether the user's turn is over.
import * as z from 'zod';
import { unmet } from '../conversation/script.js';
import { type Decision, quote } from '../grade/decision.js';
import type { ExpectedMarker } from '../suites/conversation.js';

/** `raw` is all that the model wrote, and `markers` are the signs that this bot takes for markers. */
export const markerReport = z.object({
  kind: z.string().optional().catch(undefined),
  raw: z.string().catch(''),
  markers: z.array(z.string().min(1)).catch([]),
});
export type MarkerReport = z.infer<typeof markerReport>;

function formatFault({ first, count, textAfter }: ExpectedMarker, { raw, markers }: MarkerReport): string | undefined {
  const found = markers.reduce((sum, marker) => sum + raw.split(marker).length - 1, 0);
  if (count !== undefined && count !== found) return `The number of markers was ${found}`;
  const [earliest] = markers.filter((marker) => raw.includes(marker)).sort((a, b) => raw.indexOf(a) - raw.indexOf(b));
  const leads = earliest !== undefined && raw.trimStart().startsWith(earliest);
  if (first !== undefined && first !== leads) return `${leads ? 'A' : 'No'} marker came first`;
  if (textAfter === undefined) return undefined;
  if (earliest === undefined) return 'There was no marker';
  const followed = raw.slice(raw.indexOf(earliest) + earliest.length).trim() !== '';
  return followed === textAfter ? undefined : `${followed ? 'Words' : 'No words'} followed the marker`;
}

export function markerFailure(expected: ExpectedMarker, report: MarkerReport): Decision | undefined {
  const kinds: unknown[] = expected.kind === 'incomplete' ? ['short', 'long'] : [expected.kind];
  if (expected.kind && !kinds.includes(report.kind))
    return unmet('marker_mismatch', `The marker was ${report.kind ?? 'missing'} in ${quote(report.raw)}.`);
  const fault = formatFault(expected, report);
  return fault ? unmet('marker_format', `${fault} in ${quote(report.raw)}.`) : undefined;
}
