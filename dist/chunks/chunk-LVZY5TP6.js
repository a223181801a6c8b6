import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{c as we,d as xe}from"./chunk-XTCWCZMS.js";import{A as he,B as be,b as re,c as oe,d as T,e as ie,f as h,h as ae,i as C,j as se,k as M,l as f,o as b,p as le,q as ce,r as de,t as me,u as pe,v as ue,x as fe,z as ge}from"./chunk-IXDAPU4F.js";import{j as te}from"./chunk-YXTM2TW6.js";import{a as ne}from"./chunk-6325VCIG.js";import{b as Q}from"./chunk-27XC5TH4.js";import{a as Z}from"./chunk-OCWYJWVB.js";import{a as X,b as u,c as S}from"./chunk-7QEP5AIH.js";import{d as ee}from"./chunk-JU2Y2FFE.js";import{E as Y,k,q as N,t as q,v as K,w as A}from"./chunk-NYTIBMJE.js";import{a}from"./chunk-4U7MVYZN.js";import{createWriteStream as Rt}from"node:fs";import{rm as Tt}from"node:fs/promises";import{dirname as Ct,join as J}from"node:path";import{pipeline as Mt}from"node:stream/promises";import{createHash as vt}from"node:crypto";var Ve={"&":"&amp;","<":"&lt;",">":"&gt;",'"':"&quot;"};function c(e){return X(e).replace(/[&<>"\ufffe\uffff]/g,t=>Ve[t]??"")}a(c,"escapeMarkup");var ve=25,E=1e3,De={good:"\u2713",bad:"\u2717",doubt:"!",neutral:"\u25CB"};function Je(e){return typeof e=="string"?c(e).replace(/`([^`]+)`/g,"<code>$1</code>"):"tone"in e?`<span class="icon ${e.tone}" aria-hidden="true">${De[e.tone]}</span>`:"quoted"in e?`<code>${c(e.quoted)}</code>`:`<b>${c(e.strong)}</b>`}a(Je,"spanHtml");function g(e){return e.map(Je).join("")}a(g,"lineHtml");function F(e,t,n){return e.slice(0,t).map(n).join("")}a(F,"each");function w(e,t){return e>0?`<p class="muted">\u2026 and ${h(e)} more in ${t}.</p>`:""}a(w,"more");function O(e){return`<div class="scroll" tabindex="0">${e}</div>`}a(O,"scrolling");function Pe(e){switch(e.kind){case"heading":return`<h3>${g(e.line)}</h3>`;case"paragraph":return`<p>${g(e.line)}</p>`;case"list":return`<ul>${F(e.items,E,n=>`<li>${g(n)}</li>`)}</ul>${w(e.items.length-E,"run.json")}`;case"table":{let t=e.head.map(i=>`<th scope="col">${g(i)}</th>`).join(""),n=a(i=>`<tr>${i.map(l=>`<td>${g(l)}</td>`).join("")}</tr>`,"rowHtml"),r=`<table><thead><tr>${t}</tr></thead><tbody>${F(e.rows,E,n)}</tbody></table>`;return O(r)+w(e.rows.length-E,"run.json")}case"code":{let t=a(r=>e.language==="sh"?"command":r[0]==="+"?"added":"removed","kindOf");return`<pre>${e.text.split(`
`).map(r=>`<span class="${t(r)}">${c(r)}</span>`).join("")}</pre>`}case"series":return F(e.entries,ve,n=>`<article class="card">${x(n)}</article>`)+w(e.entries.length-ve,"the grid of cases");case"fold":return`<details class="fold"><summary>${c(e.title)}</summary>${x(e.blocks)}</details>`}}a(Pe,"blockHtml");function x(e){return e.map(Pe).join(`
`)}a(x,"blocksHtml");import{realpathSync as Qe}from"node:fs";import{closeSync as Ge,constants as _,fstatSync as We,openSync as qe,readSync as Ke,realpathSync as Ye}from"node:fs";import{resolve as Ze}from"node:path";function H(e,t,n){let r=Ze(e,t),i;try{if(!Z(r,e)||Ye.native(r)!==r)return;i=qe(r,_.O_RDONLY|_.O_NOFOLLOW|_.O_NONBLOCK);let l=We(i);if(!l.isFile())return;let o=Buffer.allocUnsafe(Math.min(l.size,n));return{bytes:o.subarray(0,Ke(i,o)),size:l.size}}catch{return}finally{i!==void 0&&Ge(i)}}a(H,"readInside");var Xe={characters:12e6,bytesRead:2e8},I={bytes:8e6,characters:12e4,stepCharacters:6e3},L={count:20,bytes:2e4,imageBytes:3e5},et=["decisions.log","bot.log"],ke={png:"png",jpg:"jpeg",jpeg:"jpeg",gif:"gif",webp:"webp"},tt=A({kind:k(),text:k().optional(),name:k().optional(),input:Y(k(),q()).optional(),output:k().optional(),failed:N().optional(),bySubagent:N().optional()}),nt=A({steps:K(tt)}),j=a(e=>({kind:"gap",text:e}),"gap");function rt({kind:e,text:t,name:n,input:r,output:i,failed:l,bySubagent:o}){let s=a(p=>p&&u(p,I.stepCharacters),"short");if(e!=="tool")return{kind:e==="user"?e:"assistant",text:s(t)};let[d]=Object.values(r??{}).filter(p=>typeof p=="string"),m=d&&u(d,100);return{kind:e,name:s(o?`${n} (by a subagent)`:n),text:m,input:s(JSON.stringify(r,null,2)),output:s(i),failed:l}}a(rt,"shownStep");function ot(e){let t=I.characters,n=0;for(;n*2<e.length&&t>0;n++)t-=JSON.stringify([e[n],e.at(-1-n)]).length;let r=e.length-n*2;return r<=0?e:[...e.slice(0,n),j(`${h(r)} steps are left out: see transcript.json.`),...e.slice(-n)]}a(ot,"withinLimit");var B=class{static{a(this,"TrialFolderReader")}folder;left={...Xe};constructor(t){this.folder=Qe.native(t)}read({folder:t,files:n=[],conversation:r}){let i=t!==void 0&&this.left.characters>0&&this.left.bytesRead>0,l=n.slice(0,200).map(s=>({path:s,note:"not embedded"}));if(!i)return{steps:[j(t===void 0?"No transcript was kept.":"To keep this page small, it is only in the trial's folder.")],files:l,logs:[]};let o={steps:this.steps(`${t}/transcript.json`),files:l.map((s,d)=>d<L.count&&this.file(`${t}/files`,s.path)||s),logs:r?et.flatMap(s=>this.file(t,s)??[]):[]};return this.left.characters-=JSON.stringify(o).length,o}steps(t){let n=H(this.folder,t,I.bytes);if(!n)return[j("The run's folder holds no transcript of this trial.")];if(this.left.bytesRead-=n.bytes.length,n.size>I.bytes)return[j("The transcript is too long for this page: see transcript.json.")];try{return ot(nt.parse(JSON.parse(n.bytes.toString())).steps.map(rt))}catch{return[j("transcript.json is damaged.")]}}file(t,n){let r=n.slice(n.lastIndexOf(".")+1).toLowerCase(),i=Object.hasOwn(ke,r)&&ke[r],l=H(this.folder,`${t}/${n}`,i?L.imageBytes:L.bytes);if(!l)return;let{bytes:o,size:s}=l;this.left.bytesRead-=o.length;let d=`${h(s)} bytes`;return i&&s===o.length?{path:n,note:d,image:`data:image/${i};base64,${o.toString("base64")}`}:i||o.includes(0)?{path:n,note:`${d}, not text`}:{path:n,note:s>o.length?`${d}, only the start is shown`:d,text:o.toString()}}};var it=Object.keys(oe),at=6e3;function ye(e){return JSON.stringify(e).replaceAll("<","\\u003c")}a(ye,"scriptSafeJson");function $e(e){return JSON.parse(JSON.stringify(e,(t,n)=>typeof n=="string"?u(n,at):n))}a($e,"clipped");function st(e,t,n){let r=[e.severity,e.purpose,e.implied&&"implied",n.estimate&&"offline estimate"],i=n.columns.length>1&&f(n.columns[e.column]);return{index:t,owner:u(M(e),200),id:u(e.id,200),prompt:u(e.prompt,200),mode:e.mode,traits:[e.mode,...r,i].filter(Boolean).join(", "),standing:T(e),tone:fe(e),trials:e.trials.map(({arm:l,stage:o,outcome:s})=>({arm:l,stage:o,outcome:s}))}}a(st,"rowOf");function lt({metrics:e,cached:t,shared:n,skillLoaded:r}){let i=Object.entries(e.toolCalls).map(([l,o])=>`${l} \xD7 ${o}`);return[se(e.durationMs),ne(e.steps,"step"),`${h(ee(e.usage))} tokens`,C(e.usage.costUsd),i.join(", "),t&&(n?"from an earlier run, whose report has the transcript":"from the cache"),r!==void 0&&(r?"skill loaded":"skill never loaded")].filter(Boolean).join(" \xB7 ")}a(lt,"metricsOf");function ct(e,t){let{outcome:n,checks:r,error:i,routing:l,conversation:o,answer:s,folder:d,review:m}=e;return{...$e({title:`${ie[e.arm]}, ${e.stage==="planned"?"trial":"follow-up"} ${e.index+1}`,metrics:lt(e),routing:l&&b(de(l)),stderr:e.metrics.stderrTail,outcome:n,checks:r,error:i,conversation:o,answer:s,folder:d,review:m}),...t.read(e)}}a(ct,"trialOf");function*Se(e,t){let n=a(o=>o.blocks?-1:it.indexOf(o.standing),"rank"),r=[...e.cases.entries()].sort(([,o],[,s])=>n(o)-n(s)),i=r.map(([o,s])=>st(s,o,e));yield`<script type="application/json" id="run">${ye({id:e.id,rows:i})}</script>
`;let l=new B(t);yield'<script type="application/jsonl" id="details">';for(let[,o]of r){let s=$e({prompt:o.prompt,place:o.line===void 0?o.file:`${o.file}:${o.line}`,expected:o.mode==="routing"?b(ce(o)):void 0,grounds:pe(o),command:le(o,e)});yield`${ye({...s,trials:o.trials.map(d=>ct(d,l))})}
`}yield`</script>
`}a(Se,"dataHtml");var Oe=40,dt=4;function je(e){return e===null?"<i>no skill</i>":c(S(e,40))}a(je,"label");function mt(e,t,n){let r=n.filter(o=>o.expected===e),i=te(r.map(o=>o.count));if(i===0)return"";let l=t.map(o=>{let s=r.find(m=>m.fired===o)?.count,d=`${o===e?"good":"bad"} shade-${Math.ceil((s??0)/i*dt)}`;return s?`<td class="${d}">${s}</td>`:"<td></td>"});return`<tr><th scope="row">${je(e)}</th>${l.join("")}</tr>`}a(mt,"rowHtml");function pt(e){let t=[...e.filter(s=>s.expected!==s.fired),...e],n=[...new Set(t.flatMap(s=>[s.expected,s.fired]))].filter(s=>s!==null),r=[...n.slice(0,Oe).sort(),null],i=r.map(s=>`<th scope="col"><span class="upright">${je(s)}</span></th>`).join(""),l=r.map(s=>mt(s,r,e)).join(""),o=`<table class="heat"><thead><tr><td>fired \u2192<br>expected \u2193</td>${i}</tr></thead><tbody>${l}</tbody></table>`;return O(o)+w(n.length-Oe,"the table of precision and recall")}a(pt,"matrixHtml");function Re(e){return e.columns.map((t,n)=>{let{confusion:r}=re(e.cases.filter(l=>l.column===n)),i=e.columns.length>1?`<h3>${c(f(t))}</h3>`:"";return r.length>0?i+pt(r):""}).join("")}a(Re,"heatMapsHtml");var Te=`import { badge, element, run, select } from './dom.js';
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
`;var Ce=`export const run = JSON.parse(document.getElementById('run').textContent);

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
`;var Me=`import { openCase } from './case-view.js';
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
`;var Ee=`import { element, run } from './dom.js';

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
`;var U=`:root {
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
`;var Ie=`import { element, icon, select } from './dom.js';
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
`;var Be=100,xt=40,[V,D,z]=[220,44,5];function ze(e,t,n){let r=e.at(-1);if(!r)return'<span class="muted">unknown</span>';let i=e.map(({date:m,value:p},y)=>({x:(V-z-(e.length-1-y)*(V-2*z)/Math.max(1,e.length-1)).toFixed(1),y:(D-z-(t>0?p/t:0)*(D-2*z)).toFixed(1),title:c(`${S(m,30).slice(0,10)}: ${n(p)}`)})),l=`<polyline points="${i.map(({x:m,y:p})=>`${m},${p}`).join(" ")}"/>`,o=i.map(({x:m,y:p,title:y})=>`<circle cx="${m}" cy="${p}" r="2.5"><title>${y}</title></circle>`),s=i.map(({title:m})=>m).join(", ");return`<span class="chart">${`<svg viewBox="0 0 ${V} ${D}" role="img" aria-label="${s}">${l}${o.join("")}</svg>`}<b>${n(r.value)}</b></span>`}a(ze,"chart");function Ne({history:e=[],columns:t}){let n=e.filter(({runs:o})=>o.length>0),r=n.slice(0,Be).map(({suite:o,column:s=-1,runs:d})=>{let m=t.length>1&&t[s]?`${o} (${f(t[s])})`:o,p=d.slice(-xt),y=p.flatMap(({date:$,passed:R,graded:W})=>W>0?[{date:$,value:R/W}]:[]),G=p.flatMap(({date:$,costUsd:R})=>R===null?[]:[{date:$,value:R}]),Ue=[ze(y,1,ae),ze(G,Math.max(...G.map(({value:$})=>$)),C)];return`<tr><td><code>${c(S(m,200))}</code></td><td>${Ue.join("</td><td>")}</td></tr>`});if(r.length===0)return"";let l=`<table class="trend"><thead><tr>${["Suite","Pass rate","Cost"].map(o=>`<th scope="col">${o}</th>`).join("")}</tr></thead><tbody>${r.join("")}</tbody></table>`;return O(l)+w(n.length-Be,"run.json")}a(Ne,"trendHtml");var Fe=[Ce,Ee,Ie,Te,Me].join(`
`).replace(/^import [^;]+;|^export /gm,"");function Ae(e){return`'sha256-${vt("sha256").update(e.replaceAll(`\r
`,`
`)).digest("base64")}'`}a(Ae,"allowed");function kt(e){return`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${`default-src 'none'; script-src ${Ae(Fe)}; style-src ${Ae(U)}; img-src data:; base-uri 'none'; form-action 'none'`}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${c(e)}</title>
<style>${U}</style>
</head>`}a(kt,"headHtml");function yt({startedAt:e,revision:t,pullRequest:n,policy:r}){let i=[t&&`${t.branch} at ${t.commit.slice(0,7)}${t.dirty?", with uncommitted edits":""}`,n!==void 0&&`pull request ${n}`,`gate: ${r.gate}`,e.replace(/T(\d\d:\d\d).*Z$/," $1 UTC")];return c(i.filter(Boolean).join(" \xB7 "))}a(yt,"aboutHtml");function $t(e,t){let r=Object.entries({Summary:x(t.figures),Cases:e.cases.length>0?'<div id="grid"><noscript>The grid of cases and the transcripts need JavaScript.</noscript></div>':"",Findings:x(t.failures),[e.estimate?"Routing (estimate)":"Routing"]:Re(e),"Earlier runs":Ne(e),Details:x([...t.problems,...t.details,...t.selection])}).filter(([,l])=>l),i=r.map(([l],o)=>`<a href="#section-${o}">${l}</a>`);return`<body>
<header class="${e.estimate?"estimate":e.verdict}">
<h1>${g(t.title)}</h1>
${x([...t.verdict,...t.caveats])}
<p class="muted">${yt(e)}<br>${g(t.closing)}</p>
</header>
<nav aria-label="Sections">${i.join("")}</nav>
<main>
${r.map(([l,o],s)=>`<section id="section-${s}"><h2>${l}</h2>
${o}</section>`).join(`
`)}
</main>
<footer class="muted">skill-evals ${c(e.version)} \xB7 run ${c(e.id)}</footer>`}a($t,"bodyHtml");function*_e(e,t){let n=be(e);yield`${kt(b(n.title))}
${$t(e,n)}
`,e.cases.length>0&&(yield*Se(e,t),yield`<script type="module">${Fe}</script>
`),yield`</body>
</html>
`}a(_e,"renderHtml");function v(e,t,n=""){let r=Object.entries(t).flatMap(([i,l])=>l===void 0?[]:[` ${i}="${c(String(l))}"`]);return`<${e}${r.join("")}${n?`>${n}</${e}>`:"/>"}`}a(v,"element");function St(e){return e.blocks?"failure":ue(e)?"passed":e.standing==="errored"&&!e.fault?.onBase?"error":"skipped"}a(St,"statusOf");function Ot(e,t){let n=St(e),r=e.trials.reduce((m,p)=>m+p.metrics.durationMs,0)/1e3,i=[e.mode,t.columns.length>1&&f(t.columns[e.column])],l=`${e.id} (${[...i,t.estimate&&"offline estimate"].filter(Boolean).join(", ")})`,o=`${T(e)}: ${n==="error"?ge(e):e.evidence}`,s=n==="passed"?"":v(n,{message:o},c(me(e,t))),d={classname:M(e),name:l,file:e.file,line:e.line};return{suite:e.suite,status:n,seconds:r,xml:v("testcase",{...d,time:r.toFixed(3)},s)}}a(Ot,"testCase");function jt(e){let t={pass:"passed",fail:"failure",inconclusive:"error",skipped:"skipped"}[e.verdict],n=v("system-out",{},c(he(e).map(b).join(`
`))),r=(t==="passed"?"":v(t,{message:e.reason}))+n,i=v("testcase",{classname:"skill-evals",name:"verdict",time:0},r);return{suite:"skill-evals",status:t,seconds:0,xml:i}}a(jt,"verdictCase");function He(e){let t=a(r=>e.filter(i=>i.status===r).length,"count"),n=e.reduce((r,i)=>r+i.seconds,0).toFixed(3);return{tests:e.length,failures:t("failure"),errors:t("error"),skipped:t("skipped"),time:n}}a(He,"totals");function Le(e){let t=[jt(e),...e.cases.map(i=>Ot(i,e))],n=Q(t,i=>i.suite).map(i=>{let l=i.map(o=>`
    ${o.xml}`).join("");return`
  ${v("testsuite",{name:i[0].suite,...He(i)},`${l}
  `)}`});return`<?xml version="1.0" encoding="UTF-8"?>
${v("testsuites",{name:"skill-evals",...He(t)},`${n.join("")}
`)}
`}a(Le,"renderJUnit");async function P(e,t){await Tt(e,{force:!0}),await Mt(t,Rt(e,{flags:"wx",highWaterMark:1<<20}))}a(P,"replaceFile");function Et(e,t){return P(t,_e(e,Ct(t)))}a(Et,"writeHtml");async function sr(e,t){await P(J(t,"report.md"),[xe(e,{maxBytes:we})]),await P(J(t,"junit.xml"),[Le(e)]),await Et(e,J(t,"report.html"))}a(sr,"writeReports");export{_e as a,Le as b,P as c,Et as d,sr as e};
