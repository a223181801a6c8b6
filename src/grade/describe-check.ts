import type { Check, CheckOf, TextMatch } from '../suites/check.js';
import { quote } from './decision.js';

function matching(match: TextMatch): string {
  return 'pattern' in match ? `match /${match.pattern}/${match.flags}` : `contain ${quote(match.contains)}`;
}

function describeMetric({ name, bar }: CheckOf<'metric'>): string {
  if (!bar) return `${name} is measured`;
  return `${name} must be ${bar.operator === '==' ? '' : `${bar.operator} `}${bar.value}`;
}

/** What a check expects, as a sentence. */
export function describeCheck(check: Check): string {
  const must = 'negate' in check && check.negate ? 'must not' : 'must';
  switch (check.kind) {
    case 'judged':
      return check.negate ? `Must not happen: ${check.text}` : check.text;
    case 'manual':
      return check.text;
    case 'output':
      return `The answer ${must} ${matching(check.match)}`;
    case 'logs':
      return `The transcript ${must} ${matching(check.match)}`;
    case 'file':
      return `The file ${check.path} ${must} ${check.match ? matching(check.match) : 'exist'}`;
    case 'json':
      return `The JSON in ${check.file ?? 'the answer'} ${must} have ${quote(check.fields)}`;
    case 'tool':
      return `The tool ${check.name} ${must} be called${check.args ? ` with ${quote(check.args)}` : ''}`;
    case 'tool-order':
      return `Tools ${must} be called in the order ${check.names.join(', ')}`;
    case 'command':
      return `The command ${quote(check.run)} ${must} succeed`;
    case 'limit':
      return `The trial must take at most ${check.measure === 'cost' ? `$${check.max}` : `${check.max} ${check.measure}`}`;
    case 'answer':
      return `The answer must agree with ${quote(check.expected)}`;
    case 'metric':
      return describeMetric(check);
    case 'custom':
      return `The check ${check.name} must pass`;
  }
}
