export const run = JSON.parse(document.getElementById('run').textContent);

export const OUTCOMES = {
  passed: { tone: 'good', symbol: '✓' },
  failed: { tone: 'bad', symbol: '✗' },
  errored: { tone: 'doubt', symbol: '!' },
  ungraded: { tone: 'neutral', symbol: '○' },
};

/** The only way in which the page makes elements. A string child becomes a text node, and never markup. */
export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat(2).filter(Boolean));
  return node;
}

export function icon(outcome) {
  const { tone, symbol } = OUTCOMES[outcome] ?? OUTCOMES.ungraded;
  return element('span', { class: `icon ${tone}`, role: 'img', 'aria-label': outcome }, symbol);
}

export function badge(text, tone) {
  return element('span', { class: `badge ${tone}` }, text);
}

/** `options` are pairs of value and text. */
export function select(label, options, chosen, onChoice) {
  return element(
    'select',
    { 'aria-label': label, change: (event) => onChoice(event.target.value) },
    options.map(([value, text]) => element('option', { value, selected: value === chosen }, text)),
  );
}
