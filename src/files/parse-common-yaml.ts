import {
  CORE_SCHEMA,
  constructFromEvents,
  EVENT_ID,
  type Event,
  getScalarValue,
  mergeTag,
  parseEvents,
  SCALAR_STYLE,
} from 'js-yaml';
import { memoize } from '../basics/memoize.js';
import { tryOr } from '../basics/try-or.js';
import type { Document, Pointer } from './document.js';
import { MAX_ALIASES, MAX_BYTES, MAX_DEPTH } from './limits.js';
import { positionsIn } from './read-text.js';

const SCHEMA = CORE_SCHEMA.withTags(mergeTag);
/** Directives, explicit keys, and the characters that the two parsers take differently. */
const RARE_TEXT = /^%|^[ -]*[?:](?:\s|$)|^[ -]*\t|[^\P{Cc}\t\n]|[\u2028\u2029\uFEFF]/mu;
/** Keys that are spelt in another way once they are read, such as `1.0` and `True`. */
const RARE_KEY = /^(?:|~|null|true|false|__proto__|(?!(?:0|[1-9]\d{0,8})$)[-+.\d].*)$/i;
/** It may be past the largest number. */
const HUGE_NUMBER = /^[-+.\d]+e[-+]?\d+$|^[-+.\d][.\w]{200,}$/i;

/**
 * Reads YAML as it is commonly written, several times faster than the `yaml` package and with the same result.
 * Undefined for a fault or a rare form, which are left to that package.
 */
export function parseCommonYaml(source: string): Pick<Document, 'value' | 'lineOf'> | undefined {
  if (RARE_TEXT.test(source)) return undefined;
  return tryOr(() => {
    const events = parseEvents(source, { maxDepth: MAX_DEPTH });
    const ends = endsOfNodes(source, events);
    if (!ends) return undefined;
    const [value] = constructFromEvents(events, { source, schema: SCHEMA, maxTotalMergeKeys: MAX_BYTES });
    return { value, lineOf: lineFinder(source, events, ends) };
  }, undefined);
}

/** For each event that starts a node, the index of the event after that node. Undefined for a rare form. */
function endsOfNodes(source: string, events: Event[]): Int32Array | undefined {
  const ends = new Int32Array(events.length);
  const open: { index: number; isMapping: boolean; isAnchored: boolean; size: number }[] = [];
  const uses = new Map<string, number>();
  for (const [index, event] of events.entries()) {
    const parent = open.at(-1);
    ends[index] = index + 1;
    if (event.type === EVENT_ID.POP) ends[open.pop()?.index ?? 0] = index + 1;
    else if (event.type === EVENT_ID.DOCUMENT) open.push({ index, isMapping: false, isAnchored: false, size: 0 });
    else if (!parent || isRare(source, event, parent.isMapping ? (parent.size++ % 2 ? 'value' : 'key') : 'item'))
      return;
    else if (event.type === EVENT_ID.ALIAS) {
      const name = source.slice(event.anchorStart, event.anchorEnd);
      const count = (uses.get(name) ?? 0) + 1;
      // Only an alias inside an anchor can make a value endless, or let it grow by powers.
      if (parent.isAnchored || count >= MAX_ALIASES) return undefined;
      uses.set(name, count);
    } else if (event.type !== EVENT_ID.SCALAR) {
      const isAnchored = parent.isAnchored || event.anchorStart >= 0;
      open.push({ index, isMapping: event.type === EVENT_ID.MAPPING, isAnchored, size: 0 });
    }
  }
  return ends[0] === events.length ? ends : undefined;
}

function isRare(source: string, event: Event, role: 'key' | 'value' | 'item'): boolean {
  if ('tagStart' in event && event.tagStart >= 0) return true;
  if (event.type !== EVENT_ID.SCALAR) return role === 'key';
  if (event.valueStart < 0) return role !== 'value';
  const written = source.slice(event.valueStart, event.valueEnd);
  return role === 'key' ? RARE_KEY.test(written) : event.style === SCALAR_STYLE.PLAIN && HUGE_NUMBER.test(written);
}

function lineFinder(source: string, events: Event[], ends: Int32Array): Document['lineOf'] {
  const positionOf = positionsIn(source);
  const childrenOf = memoize((node: number) => {
    const children: number[] = [];
    for (let child = node + 1; child < (ends[node] ?? 0) - 1; child = ends[child] ?? Infinity) children.push(child);
    return children;
  });
  const isKey = (event: Event | undefined, step: PropertyKey): boolean =>
    event?.type === EVENT_ID.SCALAR && getScalarValue(source, event) === step;
  return (pointer: Pointer) => {
    let [node, start] = [1, 1];
    for (const step of pointer) {
      const isMapping = events[node]?.type === EVENT_ID.MAPPING;
      const found = isMapping
        ? childrenOf(node).find((child, index) => index % 2 === 0 && isKey(events[child], step))
        : childrenOf(node)[Number(step)];
      if (found === undefined) break;
      [node, start] = [isMapping ? found + 1 : found, found];
    }
    return positionOf(offsetOf(events[start])).line;
  };
}

function offsetOf(event: Event | undefined): number {
  if (event?.type === EVENT_ID.ALIAS) return event.anchorStart;
  if (event?.type !== EVENT_ID.SCALAR) return event && 'start' in event ? event.start : 0;
  // A block of text starts on the line of its `|` or `>`.
  const isBlock = event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK;
  return isBlock ? event.valueStart - 1 : event.valueStart;
}
