import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{c as ge,d as he}from"./chunk-IXZ74YIL.js";import{A as ue,B as fe,b as te,c as S,d as ne,e as h,g as re,h as T,i as oe,j as C,k as y,n as b,o as ie,p as ae,q as se,s as le,t as ce,u as de,w as me,y as pe}from"./chunk-A27SOWKH.js";import{g as X}from"./chunk-YVATO3VY.js";import{a as ee}from"./chunk-FWOAPFPI.js";import{b as Y}from"./chunk-27XC5TH4.js";import{c as K}from"./chunk-C4E2LZB3.js";import{a as Z,b as f,c as $}from"./chunk-7QEP5AIH.js";import{d as Q}from"./chunk-WESCYSY3.js";import{E as W,k,q as z,t as P,v as q,w as N}from"./chunk-NYTIBMJE.js";import{a}from"./chunk-4U7MVYZN.js";import{createWriteStream as $t}from"node:fs";import{rm as St}from"node:fs/promises";import{dirname as Ot,join as V}from"node:path";import{pipeline as jt}from"node:stream/promises";import{createHash as ht}from"node:crypto";var _e={"&":"&amp;","<":"&lt;",">":"&gt;",'"':"&quot;"};function c(e){return Z(e).replace(/[&<>"\ufffe\uffff]/g,t=>_e[t]??"")}a(c,"escapeMarkup");var be=25,M=1e3,He={good:"\u2713",bad:"\u2717",doubt:"!",neutral:"\u25CB"};function Le(e){return typeof e=="string"?c(e).replace(/`([^`]+)`/g,"<code>$1</code>"):"tone"in e?`<span class="icon ${e.tone}" aria-hidden="true">${He[e.tone]}</span>`:"quoted"in e?`<code>${c(e.quoted)}</code>`:`<b>${c(e.strong)}</b>`}a(Le,"spanHtml");function g(e){return e.map(Le).join("")}a(g,"lineHtml");function A(e,t,n){return e.slice(0,t).map(n).join("")}a(A,"each");function w(e,t){return e>0?`<p class="muted">\u2026 and ${h(e)} more in ${t}.</p>`:""}a(w,"more");function O(e){return`<div class="scroll" tabindex="0">${e}</div>`}a(O,"scrolling");function De(e){switch(e.kind){case"heading":return`<h3>${g(e.line)}</h3>`;case"paragraph":return`<p>${g(e.line)}</p>`;case"list":return`<ul>${A(e.items,M,n=>`<li>${g(n)}</li>`)}</ul>${w(e.items.length-M,"run.json")}`;case"table":{let t=e.head.map(o=>`<th scope="col">${g(o)}</th>`).join(""),n=a(o=>`<tr>${o.map(l=>`<td>${g(l)}</td>`).join("")}</tr>`,"rowHtml"),r=`<table><thead><tr>${t}</tr></thead><tbody>${A(e.rows,M,n)}</tbody></table>`;return O(r)+w(e.rows.length-M,"run.json")}case"code":{let t=a(r=>e.language==="sh"?"command":r[0]==="+"?"added":"removed","kindOf");return`<pre>${e.text.split(`
`).map(r=>`<span class="${t(r)}">${c(r)}</span>`).join("")}</pre>`}case"series":return A(e.entries,be,n=>`<article class="card">${x(n)}</article>`)+w(e.entries.length-be,"the grid of cases");case"fold":return`<details class="fold"><summary>${c(e.title)}</summary>${x(e.blocks)}</details>`}}a(De,"blockHtml");function x(e){return e.map(De).join(`
`)}a(x,"blocksHtml");import{realpathSync as We}from"node:fs";import{closeSync as Ue,constants as F,fstatSync as Ve,openSync as Je,readSync as Ge,realpathSync as Pe}from"node:fs";import{resolve as qe}from"node:path";function _(e,t,n){let r=qe(e,t),o;try{if(!K(r,e)||Pe.native(r)!==r)return;o=Je(r,F.O_RDONLY|F.O_NOFOLLOW|F.O_NONBLOCK);let l=Ve(o);if(!l.isFile())return;let i=Buffer.allocUnsafe(Math.min(l.size,n));return{bytes:i.subarray(0,Ge(o,i)),size:l.size}}catch{return}finally{o!==void 0&&Ue(o)}}a(_,"readInside");var Ke={characters:12e6,bytesRead:2e8},E={bytes:8e6,characters:12e4,stepCharacters:6e3},H={count:20,bytes:2e4,imageBytes:3e5},Ye=["decisions.log","bot.log"],we={png:"png",jpg:"jpeg",jpeg:"jpeg",gif:"gif",webp:"webp"},Ze=N({kind:k(),text:k().optional(),name:k().optional(),input:W(k(),P()).optional(),output:k().optional(),failed:z().optional(),bySubagent:z().optional()}),Qe=N({steps:q(Ze)}),j=a(e=>({kind:"gap",text:e}),"gap");function Xe({kind:e,text:t,name:n,input:r,output:o,failed:l,bySubagent:i}){let s=a(p=>p&&f(p,E.stepCharacters),"short");if(e!=="tool")return{kind:e==="user"?e:"assistant",text:s(t)};let[d]=Object.values(r??{}).filter(p=>typeof p=="string"),m=d&&f(d,100);return{kind:e,name:s(i?`${n} (by a subagent)`:n),text:m,input:s(JSON.stringify(r,null,2)),output:s(o),failed:l}}a(Xe,"shownStep");function et(e){let t=E.characters,n=0;for(;n*2<e.length&&t>0;n++)t-=JSON.stringify([e[n],e.at(-1-n)]).length;let r=e.length-n*2;return r<=0?e:[...e.slice(0,n),j(`${h(r)} steps are left out: see transcript.json.`),...e.slice(-n)]}a(et,"withinLimit");var I=class{static{a(this,"TrialFolderReader")}folder;left={...Ke};constructor(t){this.folder=We.native(t)}read({folder:t,files:n=[],conversation:r}){let o=t!==void 0&&this.left.characters>0&&this.left.bytesRead>0,l=n.slice(0,200).map(s=>({path:s,note:"not embedded"}));if(!o)return{steps:[j(t===void 0?"No transcript was kept.":"To keep this page small, it is only in the trial's folder.")],files:l,logs:[]};let i={steps:this.steps(`${t}/transcript.json`),files:l.map((s,d)=>d<H.count&&this.file(`${t}/files`,s.path)||s),logs:r?Ye.flatMap(s=>this.file(t,s)??[]):[]};return this.left.characters-=JSON.stringify(i).length,i}steps(t){let n=_(this.folder,t,E.bytes);if(!n)return[j("The run's folder holds no transcript of this trial.")];if(this.left.bytesRead-=n.bytes.length,n.size>E.bytes)return[j("The transcript is too long for this page: see transcript.json.")];try{return et(Qe.parse(JSON.parse(n.bytes.toString())).steps.map(Xe))}catch{return[j("transcript.json is damaged.")]}}file(t,n){let r=n.slice(n.lastIndexOf(".")+1).toLowerCase(),o=Object.hasOwn(we,r)&&we[r],l=_(this.folder,`${t}/${n}`,o?H.imageBytes:H.bytes);if(!l)return;let{bytes:i,size:s}=l;this.left.bytesRead-=i.length;let d=`${h(s)} bytes`;return o&&s===i.length?{path:n,note:d,image:`data:image/${o};base64,${i.toString("base64")}`}:o||i.includes(0)?{path:n,note:`${d}, not text`}:{path:n,note:s>i.length?`${d}, only the start is shown`:d,text:i.toString()}}};var tt=Object.keys(S),nt=6e3;function xe(e){return JSON.stringify(e).replaceAll("<","\\u003c")}a(xe,"scriptSafeJson");function ve(e){return JSON.parse(JSON.stringify(e,(t,n)=>typeof n=="string"?f(n,nt):n))}a(ve,"clipped");function rt(e,t,n){let r=[e.severity,e.purpose,e.implied&&"implied",n.estimate&&"offline estimate"],o=n.columns.length>1&&y(n.columns[e.column]);return{index:t,owner:f(C(e),200),id:f(e.id,200),prompt:f(e.prompt,200),mode:e.mode,traits:[e.mode,...r,o].filter(Boolean).join(", "),standing:S[e.standing],tone:me(e),trials:e.trials.map(({arm:l,stage:i,outcome:s})=>({arm:l,stage:i,outcome:s}))}}a(rt,"rowOf");function ot({metrics:e,cached:t,skillLoaded:n}){let r=Object.entries(e.toolCalls).map(([o,l])=>`${o} \xD7 ${l}`);return[oe(e.durationMs),ee(e.steps,"step"),`${h(Q(e.usage))} tokens`,T(e.usage.costUsd),r.join(", "),t&&"from the cache",n!==void 0&&(n?"skill loaded":"skill never loaded")].filter(Boolean).join(" \xB7 ")}a(ot,"metricsOf");function it(e,t){let{outcome:n,checks:r,error:o,routing:l,conversation:i,answer:s,folder:d,review:m}=e;return{...ve({title:`${ne[e.arm]}, ${e.stage==="planned"?"trial":"follow-up"} ${e.index+1}`,metrics:ot(e),routing:l&&b(se(l)),stderr:e.metrics.stderrTail,outcome:n,checks:r,error:o,conversation:i,answer:s,folder:d,review:m}),...t.read(e)}}a(it,"trialOf");function*ke(e,t){let n=a(i=>i.blocks?-1:tt.indexOf(i.standing),"rank"),r=[...e.cases.entries()].sort(([,i],[,s])=>n(i)-n(s)),o=r.map(([i,s])=>rt(s,i,e));yield`<script type="application/json" id="run">${xe({id:e.id,rows:o})}</script>
`;let l=new I(t);yield'<script type="application/jsonl" id="details">';for(let[,i]of r){let s=ve({prompt:i.prompt,place:i.line===void 0?i.file:`${i.file}:${i.line}`,expected:i.mode==="routing"?b(ae(i)):void 0,grounds:ce(i),command:ie(i,e)});yield`${xe({...s,trials:i.trials.map(d=>it(d,l))})}
`}yield`</script>
`}a(ke,"dataHtml");var ye=40,at=4;function $e(e){return e===null?"<i>no skill</i>":c($(e,40))}a($e,"label");function st(e,t,n){let r=n.filter(i=>i.expected===e),o=X(r.map(i=>i.count));if(o===0)return"";let l=t.map(i=>{let s=r.find(m=>m.fired===i)?.count,d=`${i===e?"good":"bad"} shade-${Math.ceil((s??0)/o*at)}`;return s?`<td class="${d}">${s}</td>`:"<td></td>"});return`<tr><th scope="row">${$e(e)}</th>${l.join("")}</tr>`}a(st,"rowHtml");function lt(e){let t=[...e.filter(s=>s.expected!==s.fired),...e],n=[...new Set(t.flatMap(s=>[s.expected,s.fired]))].filter(s=>s!==null),r=[...n.slice(0,ye).sort(),null],o=r.map(s=>`<th scope="col"><span class="upright">${$e(s)}</span></th>`).join(""),l=r.map(s=>st(s,r,e)).join(""),i=`<table class="heat"><thead><tr><td>fired \u2192<br>expected \u2193</td>${o}</tr></thead><tbody>${l}</tbody></table>`;return O(i)+w(n.length-ye,"the table of precision and recall")}a(lt,"matrixHtml");function Se(e){return e.columns.map((t,n)=>{let{confusion:r}=te(e.cases.filter(l=>l.column===n)),o=e.columns.length>1?`<h3>${c(y(t))}</h3>`:"";return r.length>0?o+lt(r):""}).join("")}a(Se,"heatMapsHtml");var Oe=`import { badge, element, run, select } from './dom.js';
import { exportButton } from './marks.js';
import { trialView } from './trial-view.js';

let detailLines;
const heading = element('h2', { id: 'case-title' });
const content = element('div', { class: 'case' });
const closeButton = element('button', { class: 'plain', autofocus: true, click: () => dialog.close() }, 'Close');
const dialog = element(
  'dialog',
  { 'aria-labelledby': 'case-title', click: (event) => event.target === dialog && dialog.close() },
  element('div', { class: 'bar' }, heading, exportButton(), closeButton),
  content,
);
document.body.append(dialog);

function detailsOf(row) {
  detailLines ??= document.getElementById('details').textContent.split('\\n');
  return JSON.parse(detailLines[run.rows.indexOf(row)]);
}

/** One side: a choice among \`indexes\`, and the chosen trial. It starts on the one asked for, else on \`wanted\`. */
function pane(label, row, trials, indexes, asked, wanted) {
  if (indexes.length === 0) return undefined;
  const first = indexes.includes(asked)
    ? asked
    : (indexes.find((each) => trials[each].outcome === wanted) ?? indexes[0]);
  const shown = element('div', {});
  const show = (index) => shown.replaceChildren(trialView(trials[index], [row.index, Number(index)]));
  show(first);
  const options = indexes.map((index) => [index, \`\${trials[index].title}: \${trials[index].outcome}\`]);
  return element('section', { class: 'pane', 'aria-label': label }, select(label, options, first, show), shown);
}

function facts(pairs) {
  const given = pairs.filter(([, value]) => value);
  return element(
    'dl',
    {},
    given.map(([term, value]) => [element('dt', {}, term), element('dd', {}, value)]),
  );
}

/** Shows a case, with the base's trials beside the head's. */
export function openCase(row, trialIndex) {
  const details = detailsOf(row);
  const indexes = [...row.trials.keys()];
  const head = indexes.filter((index) => row.trials[index].arm === 'head');
  const others = indexes.filter((index) => row.trials[index].arm !== 'head');
  heading.replaceChildren(\`\${row.owner} / \${row.id} \`, badge(row.standing, row.tone));
  content.replaceChildren(
    facts([
      ['Prompt', details.prompt],
      ['Expected', details.expected],
      ['Evidence', details.grounds],
      ['Case', \`\${details.place} (\${row.traits})\`],
      ['Run it', element('code', { class: 'command' }, details.command)],
    ]),
    element(
      'div',
      { class: 'panes' },
      pane('Trials to compare with', row, details.trials, others, trialIndex, 'passed'),
      pane('Trials of this change', row, details.trials, head, trialIndex, 'failed'),
    ),
  );
  dialog.showModal();
  dialog.scrollTop = 0;
}
`;var je=`export const run = JSON.parse(document.getElementById('run').textContent);

export const OUTCOMES = {
  passed: { tone: 'good', symbol: '\u2713' },
  failed: { tone: 'bad', symbol: '\u2717' },
  errored: { tone: 'doubt', symbol: '!' },
  ungraded: { tone: 'neutral', symbol: '\u25CB' },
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
  return element('span', { class: \`icon \${tone}\`, role: 'img', 'aria-label': outcome }, symbol);
}

export function badge(text, tone) {
  return element('span', { class: \`badge \${tone}\` }, text);
}

/** \`options\` are pairs of value and text. */
export function select(label, options, chosen, onChoice) {
  return element(
    'select',
    { 'aria-label': label, change: (event) => onChoice(event.target.value) },
    options.map(([value, text]) => element('option', { value, selected: value === chosen }, text)),
  );
}
`;var Re=`import { openCase } from './case-view.js';
import { badge, element, OUTCOMES, run, select } from './dom.js';
import { exportButton } from './marks.js';

const PAGE_SIZE = 50;
const filter = { text: '', standing: '', owner: '', mode: '' };
const list = element('ul', { class: 'cases', keydown: moveFocus });
const count = element('span', { class: 'muted', role: 'status' });
const moreButton = element(
  'button',
  { class: 'plain', click: () => showMore()?.querySelector('button').focus() },
  'Show more',
);
let matching = [];

function trialButtons(row, arm) {
  const buttons = row.trials.flatMap((trial, index) => {
    if (trial.arm !== arm) return [];
    const { tone, symbol } = OUTCOMES[trial.outcome];
    const label = \`\${arm}, \${trial.stage}: \${trial.outcome}\`;
    // One tab stop a row: the arrow keys reach its trials.
    const attributes = { class: \`cell \${tone} \${trial.stage}\`, tabindex: -1, title: label, 'aria-label': label };
    return element('button', { ...attributes, click: () => openCase(row, index) }, symbol);
  });
  return (
    buttons.length > 0 && element('span', { class: 'arm' }, element('small', {}, arm), element('span', {}, buttons))
  );
}

function rowView(row) {
  return element(
    'li',
    { class: 'row' },
    badge(row.standing, row.tone),
    element(
      'button',
      { class: 'name', click: () => openCase(row) },
      element('span', {}, \`\${row.owner} / \`, element('b', {}, row.id)),
      element('small', { class: 'about' }, \`\${row.traits} \xB7 \${row.prompt}\`),
    ),
    element(
      'span',
      { class: 'trials' },
      ['head', 'base', 'without'].map((arm) => trialButtons(row, arm)),
    ),
  );
}

function moveFocus(event) {
  const row = event.target.closest('li');
  const buttons = [...row.querySelectorAll('button')];
  const place = buttons.indexOf(event.target);
  const next = {
    ArrowLeft: buttons[place - 1],
    ArrowRight: buttons[place + 1],
    ArrowUp: row.previousElementSibling?.querySelector('button'),
    ArrowDown: row.nextElementSibling?.querySelector('button'),
  }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/** Adds a page of rows, and returns its first. */
function showMore() {
  const rows = matching.slice(list.childElementCount, list.childElementCount + PAGE_SIZE).map(rowView);
  list.append(...rows);
  moreButton.hidden = list.childElementCount === matching.length;
  count.textContent = \`Showing \${list.childElementCount} of \${matching.length} \${matching.length === 1 ? 'case' : 'cases'}\`;
  return rows[0];
}

function applyFilter(change) {
  Object.assign(filter, change);
  const words = filter.text.toLowerCase().split(/\\s+/);
  matching = run.rows.filter((row) => {
    const text = \`\${row.owner} \${row.id} \${row.traits} \${row.prompt}\`.toLowerCase();
    const chosen = ['standing', 'owner', 'mode'].every((key) => !filter[key] || row[key] === filter[key]);
    return chosen && words.every((word) => text.includes(word));
  });
  list.replaceChildren();
  showMore();
}

function choice(key, label) {
  const values = [...new Set(run.rows.map((row) => row[key]))];
  const options = [['', \`Any \${label}\`], ...values.map((value) => [value, value])];
  return values.length > 1 && select(\`Filter by \${label}\`, options, '', (value) => applyFilter({ [key]: value }));
}

const search = element('input', {
  type: 'search',
  'aria-label': 'Filter cases',
  placeholder: 'Filter cases (press /)',
  input: () => applyFilter({ text: search.value }),
});

document.addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target.matches('input, select, dialog *')) return;
  event.preventDefault();
  search.focus();
});

const legend = element('small', {}, 'A square is a planned trial, and a circle a follow-up after a failure.');
const choices = [choice('standing', 'result'), choice('owner', 'skill'), choice('mode', 'mode')];
document
  .getElementById('grid')
  .replaceChildren(
    element('div', { class: 'filters' }, search, choices, exportButton()),
    list,
    element('p', { class: 'filters ends' }, count, moreButton, legend),
  );
applyFilter({});
`;var Te=`import { element, run } from './dom.js';

const STORAGE_KEY = \`skill-evals marks \${run.id}\`;

function storedMarks() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? {};
  } catch {
    return {};
  }
}

/** By case and trial, as their indexes in the record. */
const marks = storedMarks();
const exportButtons = [];

export function markOf(caseIndex, trialIndex) {
  return marks[\`\${caseIndex} \${trialIndex}\`] ?? { case: caseIndex, trial: trialIndex, checks: [] };
}

function showCount() {
  const count = Object.keys(marks).length;
  for (const button of exportButtons) {
    button.disabled = count === 0;
    button.textContent = count === 0 ? 'Export marks' : \`Export marks (\${count})\`;
  }
}

export function changeMark(caseIndex, trialIndex, change) {
  const key = \`\${caseIndex} \${trialIndex}\`;
  const mark = { ...markOf(caseIndex, trialIndex), ...change };
  if (mark.mistake || mark.note || mark.checks.length > 0) marks[key] = mark;
  else delete marks[key];
  showCount();
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(marks));
  } catch {
    // Some browsers give a file no storage. The marks then last until the page is closed.
  }
}

function download() {
  const text = \`\${JSON.stringify({ schema: 1, run: run.id, marks: Object.values(marks) }, null, 2)}\\n\`;
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  element('a', { href, download: 'marks.json' }).click();
}

export function exportButton() {
  const title = 'Saves marks.json, for: skill-evals review marks.json';
  const button = element('button', { class: 'plain', title, click: download });
  exportButtons.push(button);
  showCount();
  return button;
}
`;var L=`:root {
  color-scheme: light dark;
  --page: light-dark(#fff, #0f1318);
  --panel: light-dark(#f5f7f9, #181e26);
  --line: light-dark(#d8dee5, #303945);
  --text: light-dark(#1c2229, #e4e9ef);
  --muted: light-dark(#57626e, #9ba7b4);
  --accent: light-dark(#0b5fcc, #6cb0ff);
  --tone: var(--muted);
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
.good,
.pass,
.added {
  --tone: light-dark(#136c31, #5ed37f);
}
.bad,
.fail,
.removed,
.error {
  --tone: light-dark(#b91c28, #ff8a86);
}
.doubt,
.inconclusive,
.estimate {
  --tone: light-dark(#7d5300, #e8b84a);
}
.neutral {
  --tone: var(--muted);
}

* {
  box-sizing: border-box;
}
body {
  max-width: 72rem;
  margin: 0 auto;
  padding: 1.5rem 1rem 3rem;
  background: var(--page);
  color: var(--text);
  font:
    15px / 1.5 system-ui,
    sans-serif;
  overflow-wrap: anywhere;
}
:focus-visible {
  outline: 2px solid var(--accent);
  outline-offset: 1px;
}
h1 {
  margin: 0;
  font-size: 1.5rem;
  line-height: 1.3;
}
h2 {
  margin: 1.75rem 0 0.6rem;
  font-size: 1.15rem;
}
h3 {
  margin: 1rem 0 0.4rem;
  font-size: 1rem;
}
h4 {
  margin: 1.1rem 0 0.4rem;
  color: var(--muted);
  font-size: 0.75rem;
  letter-spacing: 0.05em;
  text-transform: uppercase;
}
p,
ul {
  margin: 0.4rem 0;
}
ul {
  padding-left: 1.25rem;
}
ul + ul {
  margin-top: -0.4rem;
}
b {
  font-weight: 600;
}
small,
.muted {
  color: var(--muted);
  font-size: 0.85rem;
}
code,
pre {
  font: 0.85em / 1.5 var(--mono);
}
code {
  padding: 0.1em 0.3em;
  border-radius: 4px;
  background: color-mix(in srgb, var(--muted) 13%, transparent);
}
pre {
  margin: 0.5rem 0;
  padding: 0.5rem 0.7rem;
  border-radius: 6px;
  background: var(--panel);
  white-space: pre-wrap;
}
pre span {
  display: block;
}
.added,
.removed,
.error {
  color: var(--tone);
}
.command {
  user-select: all;
}
img {
  max-width: 100%;
}
footer {
  margin-top: 2.5rem;
}

header {
  padding: 1rem 1.25rem;
  border-left: 5px solid var(--tone);
  border-radius: 8px;
  background: color-mix(in srgb, var(--tone) 8%, var(--page));
}
nav {
  display: flex;
  flex-wrap: wrap;
  gap: 0.25rem 1.25rem;
  margin-top: 1rem;
}
nav a {
  color: var(--accent);
  text-decoration: none;
}
nav a:hover {
  text-decoration: underline;
}

.icon {
  display: inline-block;
  min-width: 1em;
  color: var(--tone);
  font-weight: 700;
  text-align: center;
}
.badge,
.cell {
  background: color-mix(in srgb, var(--tone) 14%, var(--page));
  color: var(--tone);
  font-weight: 600;
}
.badge {
  padding: 0.1rem 0.55rem;
  border-radius: 1rem;
  font-size: 0.8rem;
  white-space: nowrap;
}
.card {
  margin: 0.75rem 0;
  padding: 0.5rem 1rem;
  border: 1px solid var(--line);
  border-radius: 8px;
}
.card h3 {
  margin-top: 0.4rem;
}
summary {
  cursor: pointer;
}
.fold {
  margin: 0.5rem 0;
}

.scroll {
  margin: 0.5rem 0;
  overflow-x: auto;
}
table {
  border-collapse: collapse;
  font-variant-numeric: tabular-nums;
  overflow-wrap: normal;
}
th,
td {
  padding: 0.35rem 1.5rem 0.35rem 0;
  border-bottom: 1px solid var(--line);
  text-align: left;
  white-space: nowrap;
}
th {
  color: var(--muted);
  font-size: 0.85rem;
  font-weight: 600;
}

.heat th,
.heat td {
  padding: 0.3rem 0.5rem;
  border: 0;
}
.heat thead td {
  color: var(--muted);
  font-size: 0.8rem;
  text-align: right;
  vertical-align: bottom;
}
.heat thead th {
  text-align: center;
  vertical-align: bottom;
}
.upright {
  display: inline-block;
  writing-mode: vertical-rl;
  rotate: 180deg;
}
.heat tbody th {
  text-align: right;
}
.heat tbody td {
  min-width: 2.6rem;
  height: 2.6rem;
  border: 2px solid var(--page);
  background: color-mix(in srgb, var(--tone) var(--shade, 0%), var(--panel));
  font-weight: 600;
  text-align: center;
}
.shade-1 {
  --shade: 24%;
}
.shade-2 {
  --shade: 38%;
}
.shade-3 {
  --shade: 85%;
  color: var(--page);
}
.shade-4 {
  --shade: 100%;
  color: var(--page);
}

.chart {
  display: flex;
  align-items: center;
  gap: 0.6rem;
}
.chart svg {
  width: 220px;
  border-radius: 4px;
  background: var(--panel);
}
polyline {
  fill: none;
  stroke: var(--accent);
  stroke-width: 1.5;
}
circle {
  fill: var(--accent);
}

button,
input,
select {
  color: inherit;
  font: inherit;
}
button {
  border: 0;
  cursor: pointer;
}
input,
select,
.plain {
  min-width: 0;
  max-width: 100%;
  padding: 0.3rem 0.6rem;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--page);
  font-size: 0.9rem;
}
.plain {
  background: var(--panel);
  white-space: nowrap;
}
.plain:disabled {
  color: var(--muted);
  cursor: default;
}
.filters,
.mark {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0.5rem;
}
.filters input,
.mark input {
  flex: 1 1 12rem;
}
.ends {
  justify-content: space-between;
}

.cases {
  margin: 0.75rem 0;
  padding: 0;
  border-top: 1px solid var(--line);
  list-style: none;
}
.row {
  display: grid;
  grid-template-columns: 8rem minmax(0, 1fr) minmax(0, 1fr);
  align-items: center;
  justify-items: start;
  gap: 0.25rem 0.75rem;
  padding: 0.4rem 0.25rem;
  border-bottom: 1px solid var(--line);
}
.row:hover {
  background: var(--panel);
}
.name {
  width: 100%;
  padding: 0;
  background: none;
  text-align: left;
}
.name:hover b {
  color: var(--accent);
  text-decoration: underline;
}
.about {
  display: block;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.trials {
  display: grid;
  gap: 3px;
}
.arm {
  display: grid;
  grid-template-columns: 4rem 1fr;
  align-items: baseline;
}
.arm span {
  display: flex;
  flex-wrap: wrap;
  gap: 3px;
}
.cell {
  width: 1.5rem;
  height: 1.5rem;
  padding: 0;
  border-radius: 4px;
  font-size: 0.8rem;
}
.follow-up {
  border-radius: 50%;
}

dialog {
  width: min(84rem, 96vw);
  max-width: none;
  max-height: 94vh;
  margin-top: 3vh;
  padding: 0;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--page);
  color: inherit;
  overscroll-behavior: contain;
}
dialog::backdrop {
  background: rgb(0 0 0 / 55%);
}
.bar {
  position: sticky;
  top: 0;
  display: flex;
  align-items: center;
  gap: 0.5rem;
  padding: 0.7rem 1rem;
  border-bottom: 1px solid var(--line);
  background: var(--page);
}
.bar h2 {
  flex: 1;
  margin: 0;
  font-size: 1.05rem;
}
.case {
  padding: 0 1rem 1rem;
}
dl {
  display: grid;
  grid-template-columns: max-content minmax(0, 1fr);
  gap: 0.25rem 1rem;
}
dt {
  color: var(--muted);
}
dd {
  margin: 0;
  white-space: pre-wrap;
}
.panes {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  gap: 1rem;
}
.pane {
  padding: 0.75rem;
  border: 1px solid var(--line);
  border-radius: 8px;
}
.pane > select {
  width: 100%;
  background: var(--panel);
  font-weight: 600;
}
.checks {
  padding: 0;
  list-style: none;
}
.check {
  display: grid;
  grid-template-columns: 1.2rem minmax(0, 1fr);
  gap: 0.4rem;
  margin: 0.6rem 0;
}
.check p {
  margin: 0.1rem 0;
  white-space: pre-wrap;
}
.check select {
  padding: 0.1rem 0.3rem;
  color: var(--muted);
  font-size: 0.8rem;
}
blockquote {
  margin: 0.3rem 0;
  padding-left: 0.6rem;
  border-left: 3px solid var(--line);
  color: var(--muted);
  white-space: pre-wrap;
}
.said {
  margin: 0.4rem 0;
  padding: 0.4rem 0.7rem;
  border-radius: 6px;
  background: var(--panel);
  white-space: pre-wrap;
}
.said small {
  display: block;
  font-size: 0.75rem;
}
.user {
  background: color-mix(in srgb, var(--accent) 10%, var(--page));
}
.step {
  margin: 0.4rem 0;
  padding: 0.25rem 0.7rem;
  border: 1px solid var(--line);
  border-radius: 6px;
}
.step summary {
  overflow: hidden;
  font-size: 0.9rem;
  text-overflow: ellipsis;
  white-space: nowrap;
}

@media (max-width: 46rem) {
  body {
    padding-top: 1rem;
  }
  .row {
    grid-template-columns: minmax(0, 1fr) auto;
  }
  .cases .badge {
    grid-area: 1 / 2;
  }
  .trials {
    grid-column: 1 / -1;
  }
  dialog {
    width: 100vw;
    height: 100dvh;
    max-height: none;
    margin: 0;
    border: 0;
    border-radius: 0;
  }
  .bar {
    flex-wrap: wrap;
  }
  .bar h2 {
    flex-basis: 100%;
  }
  dl {
    display: block;
  }
  dd {
    margin-bottom: 0.4rem;
  }
  .panes {
    display: flex;
    flex-direction: column-reverse;
  }
}
`;var Ce=`import { element, icon, select } from './dom.js';
import { changeMark, markOf } from './marks.js';

const MISTAKES = [
  ['', 'Whose mistake?'],
  ['agent', "The agent's: it did fail"],
  ['grader', "The grader's: it should pass"],
  ['case', "The case's: it is unfair or unclear"],
];

/** A reader may decide a check that nothing could, and agree or disagree with the judge. */
function checkDecision(check, index, place) {
  if (check.outcome !== 'ungraded' && !check.votes) return undefined;
  const options = [
    ['', check.votes ? 'Do you agree?' : 'Decide this check'],
    ['passed', 'I say it passed'],
    ['failed', 'I say it failed'],
  ];
  const chosen = markOf(...place).checks.find((each) => each.check === index)?.outcome;
  return select(\`Your decision on: \${check.text}\`, options, chosen, (outcome) => {
    const others = markOf(...place).checks.filter((each) => each.check !== index);
    changeMark(...place, { checks: outcome ? [...others, { check: index, outcome }] : others });
  });
}

function checkView(check, index, place) {
  const { votes, turn, value } = check;
  const remarks = [
    check.failure,
    value !== undefined && \`measured \${value}\`,
    votes && votes.passed + votes.failed > 1 && \`votes: \${votes.passed} for, \${votes.failed} against\`,
    check.informational && 'does not count',
  ].filter(Boolean);
  return element(
    'li',
    { class: 'check' },
    icon(check.outcome),
    element(
      'div',
      {},
      element('b', {}, turn !== undefined && \`Turn \${turn}: \`, check.text),
      remarks.length > 0 && element('span', { class: 'muted' }, \` (\${remarks.join('; ')})\`),
      check.reason && element('p', {}, check.reason),
      check.evidence && element('blockquote', {}, check.evidence),
      checkDecision(check, index, place),
    ),
  );
}

function mistakeForm(place) {
  const mark = markOf(...place);
  return element(
    'div',
    { class: 'mark' },
    select('Whose mistake', MISTAKES, mark.mistake, (mistake) =>
      changeMark(...place, { mistake: mistake || undefined }),
    ),
    element('input', {
      'aria-label': 'Note',
      placeholder: 'Note',
      value: mark.note,
      input: (event) => changeMark(...place, { note: event.target.value || undefined }),
    }),
  );
}

function folded(title, note, ...content) {
  const summary = element('summary', {}, element('b', {}, title), ' ', element('span', { class: 'muted' }, note));
  return element('details', { class: 'step' }, summary, content);
}

function stepView({ kind, text, name, input, output, failed }) {
  if (kind === 'gap') return element('p', { class: 'muted' }, text);
  if (kind !== 'tool') {
    return element('div', { class: \`said \${kind}\` }, element('small', {}, kind === 'user' ? 'User' : 'Agent'), text);
  }
  const parts = [input, output].map((part) => part && element('pre', {}, part));
  return folded(failed ? \`\${name} (failed)\` : name, text, parts);
}

function fileView({ path, note, text, image }) {
  return folded(path, note, text && element('pre', {}, text), image && element('img', { src: image, alt: path }));
}

function turnView({ status, user, calls = [], reply, durationMs }, index) {
  const took = status === 'not-run' ? 'not run' : \`\${status}, \${(durationMs / 1000).toFixed(1)}s\`;
  const lines = [
    user && \`User: \${user}\`,
    calls.length > 0 && \`Called: \${calls.join(', ')}\`,
    reply && \`Reply: \${reply}\`,
  ];
  const body = lines.map((line) => line && element('p', {}, line));
  return element(
    'li',
    { class: 'check' },
    icon(status),
    element('div', {}, element('b', {}, \`Turn \${index + 1} (\${took})\`), body),
  );
}

function part(title, content) {
  return content.length > 0 && [element('h4', {}, title), content];
}

function results(items) {
  return items.length > 0 ? [element('ul', { class: 'checks' }, items)] : [];
}

/** \`place\` is the case's index and the trial's, under which marks are kept. */
export function trialView(trial, place) {
  const { conversation, error, review } = trial;
  const noTranscript = trial.steps.every((step) => step.kind === 'gap');
  const answer = noTranscript && trial.answer ? [{ kind: 'assistant', text: trial.answer }] : [];
  const logs = trial.stderr ? [...trial.logs, { path: 'standard error', text: trial.stderr }] : trial.logs;
  const checks = trial.checks.map((check, index) => checkView(check, index, place));
  return element(
    'div',
    {},
    element(
      'p',
      { class: 'outcome' },
      icon(trial.outcome),
      ' ',
      element('b', {}, trial.outcome),
      trial.routing && \`: \${trial.routing}\`,
    ),
    element('p', { class: 'muted' }, trial.metrics),
    error && element('pre', { class: 'error' }, \`\${error.kind}: \${error.message}\`),
    review && element('p', {}, 'Reviewed', review.mistake && \`: the \${review.mistake}'s mistake\`, '. ', review.note),
    trial.outcome === 'failed' && mistakeForm(place),
    part('Checks', results(checks)),
    conversation &&
      part('Conversation', [element('p', {}, conversation.ending), ...results(conversation.turns.map(turnView))]),
    part('Transcript', [...trial.steps, ...answer].map(stepView)),
    part('Files made or changed', trial.files.map(fileView)),
    part('Logs', logs.map(fileView)),
    trial.folder && element('p', { class: 'muted' }, 'Kept in ', element('code', {}, trial.folder)),
  );
}
`;var Me=100,gt=40,[D,U,B]=[220,44,5];function Ee(e,t,n){let r=e.at(-1);if(!r)return'<span class="muted">unknown</span>';let o=e.map(({date:m,value:p},u)=>({x:(D-B-(e.length-1-u)*(D-2*B)/Math.max(1,e.length-1)).toFixed(1),y:(U-B-(t>0?p/t:0)*(U-2*B)).toFixed(1),title:c(`${$(m,30).slice(0,10)}: ${n(p)}`)})),l=`<polyline points="${o.map(({x:m,y:p})=>`${m},${p}`).join(" ")}"/>`,i=o.map(({x:m,y:p,title:u})=>`<circle cx="${m}" cy="${p}" r="2.5"><title>${u}</title></circle>`),s=o.map(({title:m})=>m).join(", ");return`<span class="chart">${`<svg viewBox="0 0 ${D} ${U}" role="img" aria-label="${s}">${l}${i.join("")}</svg>`}<b>${n(r.value)}</b></span>`}a(Ee,"chart");function Ie({history:e=[]}){let t=e.filter(({runs:l})=>l.length>0),n=t.slice(0,Me).map(({suite:l,runs:i})=>{let s=i.slice(-gt),d=s.flatMap(({date:u,passed:R,graded:G})=>G>0?[{date:u,value:R/G}]:[]),m=s.flatMap(({date:u,costUsd:R})=>R===null?[]:[{date:u,value:R}]),p=[Ee(d,1,re),Ee(m,Math.max(...m.map(({value:u})=>u)),T)];return`<tr><td><code>${c($(l,200))}</code></td><td>${p.join("</td><td>")}</td></tr>`});if(n.length===0)return"";let o=`<table class="trend"><thead><tr>${["Suite","Pass rate","Cost"].map(l=>`<th scope="col">${l}</th>`).join("")}</tr></thead><tbody>${n.join("")}</tbody></table>`;return O(o)+w(t.length-Me,"run.json")}a(Ie,"trendHtml");var ze=[je,Te,Ce,Oe,Re].join(`
`).replace(/^import [^;]+;|^export /gm,"");function Be(e){return`'sha256-${ht("sha256").update(e.replaceAll(`\r
`,`
`)).digest("base64")}'`}a(Be,"allowed");function bt(e){return`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${`default-src 'none'; script-src ${Be(ze)}; style-src ${Be(L)}; img-src data:; base-uri 'none'; form-action 'none'`}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${c(e)}</title>
<style>${L}</style>
</head>`}a(bt,"headHtml");function wt({startedAt:e,revision:t,pullRequest:n,policy:r}){let o=[t&&`${t.branch} at ${t.commit.slice(0,7)}${t.dirty?", with uncommitted edits":""}`,n!==void 0&&`pull request ${n}`,`gate: ${r.gate}`,e.replace(/T(\d\d:\d\d).*Z$/," $1 UTC")];return c(o.filter(Boolean).join(" \xB7 "))}a(wt,"aboutHtml");function xt(e,t){let r=Object.entries({Summary:x(t.figures),Cases:e.cases.length>0?'<div id="grid"><noscript>The grid of cases and the transcripts need JavaScript.</noscript></div>':"",Findings:x(t.failures),[e.estimate?"Routing (estimate)":"Routing"]:Se(e),"Earlier runs":Ie(e),Details:x([...t.problems,...t.details,...t.selection])}).filter(([,l])=>l),o=r.map(([l],i)=>`<a href="#section-${i}">${l}</a>`);return`<body>
<header class="${e.estimate?"estimate":e.verdict}">
<h1>${g(t.title)}</h1>
${x([...t.verdict,...t.caveats])}
<p class="muted">${wt(e)}<br>${g(t.closing)}</p>
</header>
<nav aria-label="Sections">${o.join("")}</nav>
<main>
${r.map(([l,i],s)=>`<section id="section-${s}"><h2>${l}</h2>
${i}</section>`).join(`
`)}
</main>
<footer class="muted">skill-evals ${c(e.version)} \xB7 run ${c(e.id)}</footer>`}a(xt,"bodyHtml");function*Ne(e,t){let n=fe(e);yield`${bt(b(n.title))}
${xt(e,n)}
`,e.cases.length>0&&(yield*ke(e,t),yield`<script type="module">${ze}</script>
`),yield`</body>
</html>
`}a(Ne,"renderHtml");function v(e,t,n=""){let r=Object.entries(t).flatMap(([o,l])=>l===void 0?[]:[` ${o}="${c(String(l))}"`]);return`<${e}${r.join("")}${n?`>${n}</${e}>`:"/>"}`}a(v,"element");function vt(e){return e.blocks?"failure":de(e)?"passed":e.standing==="errored"&&!e.fault?.onBase?"error":"skipped"}a(vt,"statusOf");function kt(e,t){let n=vt(e),r=e.trials.reduce((m,p)=>m+p.metrics.durationMs,0)/1e3,o=[e.mode,t.columns.length>1&&y(t.columns[e.column])],l=`${e.id} (${[...o,t.estimate&&"offline estimate"].filter(Boolean).join(", ")})`,i=`${S[e.standing]}: ${n==="error"?pe(e):e.evidence}`,s=n==="passed"?"":v(n,{message:i},c(le(e,t))),d={classname:C(e),name:l,file:e.file,line:e.line};return{suite:e.suite,status:n,seconds:r,xml:v("testcase",{...d,time:r.toFixed(3)},s)}}a(kt,"testCase");function yt(e){let t={pass:"passed",fail:"failure",inconclusive:"error",skipped:"skipped"}[e.verdict],n=v("system-out",{},c(ue(e).map(b).join(`
`))),r=(t==="passed"?"":v(t,{message:e.reason}))+n,o=v("testcase",{classname:"skill-evals",name:"verdict",time:0},r);return{suite:"skill-evals",status:t,seconds:0,xml:o}}a(yt,"verdictCase");function Ae(e){let t=a(r=>e.filter(o=>o.status===r).length,"count"),n=e.reduce((r,o)=>r+o.seconds,0).toFixed(3);return{tests:e.length,failures:t("failure"),errors:t("error"),skipped:t("skipped"),time:n}}a(Ae,"totals");function Fe(e){let t=[yt(e),...e.cases.map(o=>kt(o,e))],n=Y(t,o=>o.suite).map(o=>{let l=o.map(i=>`
    ${i.xml}`).join("");return`
  ${v("testsuite",{name:o[0].suite,...Ae(o)},`${l}
  `)}`});return`<?xml version="1.0" encoding="UTF-8"?>
${v("testsuites",{name:"skill-evals",...Ae(t)},`${n.join("")}
`)}
`}a(Fe,"renderJUnit");async function J(e,t){await St(e,{force:!0}),await jt(t,$t(e,{flags:"wx",highWaterMark:1<<20}))}a(J,"replaceFile");function Rt(e,t){return J(t,Ne(e,Ot(t)))}a(Rt,"writeHtml");async function rr(e,t){await J(V(t,"report.md"),[he(e,{maxBytes:ge})]),await J(V(t,"junit.xml"),[Fe(e)]),await Rt(e,V(t,"report.html"))}a(rr,"writeReports");export{Ne as a,Fe as b,J as c,Rt as d,rr as e};
