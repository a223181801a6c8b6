import type { Outcome } from '../../../record/trial.js';
import type { Tone } from '../../outline/blocks.js';

/** What is false or empty is left out. */
export type Child = Node | string | false | undefined | Child[];
type Attribute = string | number | boolean | undefined | ((event: never) => unknown);

export const OUTCOMES: Record<Outcome | 'not-run', { tone: Tone; symbol: string }> = {
  passed: { tone: 'good', symbol: '✓' },
  failed: { tone: 'bad', symbol: '✗' },
  errored: { tone: 'doubt', symbol: '!' },
  ungraded: { tone: 'neutral', symbol: '○' },
  'not-run': { tone: 'neutral', symbol: '○' },
};

function nodesOf(child: Child): (Node | string)[] {
  return Array.isArray(child) ? child.flatMap(nodesOf) : child ? [child] : [];
}

/** The only way in which the page makes elements. A string child becomes a text node, and never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, Attribute>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value as EventListener);
    else if (value !== undefined && value !== false) node.setAttribute(name, String(value));
  }
  node.append(...nodesOf(children));
  return node;
}

export function icon(outcome: keyof typeof OUTCOMES): HTMLElement {
  const { tone, symbol } = OUTCOMES[outcome];
  return element('span', { class: `icon ${tone}`, role: 'img', 'aria-label': outcome }, symbol);
}

export function badge(text: string, tone: Tone): HTMLElement {
  return element('span', { class: `badge ${tone}` }, text);
}

export function select<Value extends string>(
  label: string,
  options: [value: Value, text: string][],
  chosen: Value | undefined,
  onChoice: (value: Value) => void,
): HTMLSelectElement {
  const node: HTMLSelectElement = element(
    'select',
    { 'aria-label': label, autocomplete: 'off', change: () => onChoice(node.value as Value) },
    options.map(([value, text]) => element('option', { value, selected: value === chosen }, text)),
  );
  return node;
}
