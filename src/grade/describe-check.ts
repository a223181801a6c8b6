// The wording that several kinds of check share.
import { counted } from '../basics/phrases.js';
import type { CallPattern, CheckOf, TextMatch, TextTest } from '../suites/check.js';
import { quote } from './decision.js';

export const must = ({ negate }: { negate?: boolean }): string => (negate ? 'must not' : 'must');

const shown = (match: TextMatch): string =>
  'pattern' in match ? `/${match.pattern}/${match.flags}` : quote(match.contains);

/** As in `must not contain "x"`. */
export function describeTest({ match, times, negate }: TextTest): string {
  const often = times === undefined ? '' : ` ${counted(times, 'time')}`;
  return `${must({ negate })} ${'pattern' in match ? 'match' : 'contain'} ${shown(match)}${often}`;
}

export function describeGlob(check: CheckOf<'glob'>): string {
  const { match, equals } = check;
  const subject = `A ${check.created ? 'new ' : ''}file ${check.globs[0]}`;
  if (match) return `${subject} ${describeTest({ ...check, match })}`;
  return `${subject} ${must(check)} ${equals === undefined ? 'exist' : `be ${quote(equals)}`}`;
}

export function describeCall({ name, args, patterns = {}, unless = {}, input, schema, result }: CallPattern): string {
  const parts = [
    args && quote(args),
    ...Object.entries(patterns).map(([path, match]) => `${path} ${shown(match)}`),
    ...Object.entries(unless).map(([path, match]) => `${path} other than ${shown(match)}`),
    input && `arguments ${shown(input)}`,
    schema && `arguments ${schema.negate ? 'outside' : 'within'} ${quote(schema.value)}`,
    result && `the result ${shown(result)}`,
  ].filter(Boolean);
  const tool = typeof name === 'object' ? shown(name) : (name ?? 'any tool');
  return parts.length > 0 ? `${tool} with ${parts.join(' and ')}` : tool;
}

export function describeCalls(check: CheckOf<'calls'>): string {
  const { call, min, max, last } = check;
  const bounds = [min > 0 && `at least ${min}`, max !== undefined && `at most ${max}`].filter(Boolean).join(' and ');
  const count = min === max ? String(min) : bounds || 'any number';
  return `Calls of ${describeCall(call)} ${must(check)} number ${count}${last ? ', and end the trial' : ''}`;
}

export function describeCommand(check: CheckOf<'command'>): string {
  const { run, label = run, exit, stdout = [], stderr = [] } = check;
  const subject = `The command ${quote(label)} ${must(check)} ${exit ? `exit with ${exit}` : 'succeed'}`;
  const tests = [
    ...stdout.map((test) => `its output ${describeTest(test)}`),
    ...stderr.map((test) => `its standard error ${describeTest(test)}`),
  ];
  return [subject, ...tests].join(', and ');
}

export function describeMetric({ name, bar }: CheckOf<'metric'>): string {
  if (!bar) return `${name} is measured`;
  return `${name} must be ${bar.operator === '==' ? '' : `${bar.operator} `}${bar.value}`;
}
