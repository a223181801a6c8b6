import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{A as Re,B as A,b as ue,c as fe,d as I,e as ge,f as u,h as he,i as B,j as be,k as L,l as g,o as k,p as xe,q as ve,r as ke,t as ye,u as $e,v as Se,x as Oe,z as je}from"./chunk-TVYRDOHB.js";import{j as pe}from"./chunk-YXTM2TW6.js";import{a as v,b as we}from"./chunk-JBV7BV6L.js";import{a as me}from"./chunk-6325VCIG.js";import{b as ae}from"./chunk-27XC5TH4.js";import{a as ce}from"./chunk-OCWYJWVB.js";import{a as le,b as f,c as T}from"./chunk-7QEP5AIH.js";import{d as de}from"./chunk-JU2Y2FFE.js";import{E as se,k as j,q as V,t as oe,v as ie,w as P}from"./chunk-NYTIBMJE.js";import{a as s}from"./chunk-4U7MVYZN.js";var Ce=1e6,J=Number.POSITIVE_INFINITY,G={open:J,folded:J},Qe=[G,{open:J,folded:50},...[1e3,500,250,120,80,60,40,30,20,12,8,5,3,2,1].map(e=>({open:e,folded:Math.min(e,10)}))];function D(e,t,n){let r=e.length-t.open;return r>0?`${n(e.slice(0,t.open))}

_\u2026 and ${u(r)} more in the full report._`:n(e)}s(D,"shortened");function Te(e){return`| ${e.map(n=>v(n).replaceAll("\\|","\\ |").replaceAll("|","\\|")).join(" | ")} |`}s(Te,"tableRow");function Xe(e,t){switch(e.kind){case"heading":return`#### ${v(e.line)}`;case"paragraph":return v(e.line);case"code":return we(e.text,e.language);case"list":return D(e.items,t,n=>n.map(r=>`- ${v(r)}`).join(`
`));case"table":return D(e.rows,t,n=>[Te(e.head),`|${" --- |".repeat(e.head.length)}`,...n.map(Te)].join(`
`));case"series":return D(e.entries,t,n=>N(n.flat(),{...t,open:Math.max(t.open,8)}));case"fold":{let n=N(e.blocks,{...t,open:t.folded});return`<details><summary>${e.title}</summary>

${n}

</details>`}}}s(Xe,"drawBlock");function N(e,t,n=0){let r=s((o,l)=>l===0?"":o.kind==="list"&&e[l-1]?.kind==="list"?`
`:`

`,"separator");return e.map((o,l)=>r(o,l)+Xe(o,l<n?G:t)).join("")}s(N,"draw");function et(e){return!e||!/^https?:\/\//.test(e)||!URL.canParse(e)?"":` \xB7 [Full report](${new URL(e).href.replace(/[^\w:/?&=%.~+#-]/g,n=>`%${n.charCodeAt(0).toString(16)}`)})`}s(et,"reportLink");function Me(e,{maxBytes:t,marker:n,reportUrl:r}){let o=A(e),l=`### ${v(o.title)}`,i=`<sub>${v(o.closing)}${et(r)}</sub>`,a=N(o.verdict,G),{caveats:c,figures:m,failures:p,passes:b,details:E,problems:U,selection:w}=o,O=[c,m,p,U,b,E,w].flat(),x=s((...R)=>`${[n,l,...R].filter(Boolean).join(`

`)}
`,"page"),ne=s(R=>Buffer.byteLength(R)<=t,"fits");for(let R of Qe){let re=x(N([...o.verdict,...O],R,o.verdict.length),i);if(ne(re))return re}return[x(a,"_The rest is in the full report._",i),x(a)].find(ne)??x()}s(Me,"renderMarkdown");import{createWriteStream as Ht}from"node:fs";import{rm as Ut}from"node:fs/promises";import{dirname as Vt,join as ee}from"node:path";import{pipeline as Pt}from"node:stream/promises";import{createHash as Bt}from"node:crypto";var tt={"&":"&amp;","<":"&lt;",">":"&gt;",'"':"&quot;"};function d(e){return le(e).replace(/[&<>"\ufffe\uffff]/g,t=>tt[t]??"")}s(d,"escapeMarkup");var Ee=25,_=1e3,nt={good:"\u2713",bad:"\u2717",doubt:"!",neutral:"\u25CB"};function rt(e){return typeof e=="string"?d(e).replace(/`([^`]+)`/g,"<code>$1</code>"):"tone"in e?`<span class="icon ${e.tone}" aria-hidden="true">${nt[e.tone]}</span>`:"quoted"in e?`<code>${d(e.quoted)}</code>`:`<b>${d(e.strong)}</b>`}s(rt,"spanHtml");function h(e){return e.map(rt).join("")}s(h,"lineHtml");function W(e,t,n){return e.slice(0,t).map(n).join("")}s(W,"each");function y(e,t){return e>0?`<p class="muted">\u2026 and ${u(e)} more in ${t}.</p>`:""}s(y,"more");function C(e){return`<div class="scroll" tabindex="0">${e}</div>`}s(C,"scrolling");function ot(e){switch(e.kind){case"heading":return`<h3>${h(e.line)}</h3>`;case"paragraph":return`<p>${h(e.line)}</p>`;case"list":return`<ul>${W(e.items,_,n=>`<li>${h(n)}</li>`)}</ul>${y(e.items.length-_,"run.json")}`;case"table":{let t=e.head.map(o=>`<th scope="col">${h(o)}</th>`).join(""),n=s(o=>`<tr>${o.map(l=>`<td>${h(l)}</td>`).join("")}</tr>`,"rowHtml"),r=`<table><thead><tr>${t}</tr></thead><tbody>${W(e.rows,_,n)}</tbody></table>`;return C(r)+y(e.rows.length-_,"run.json")}case"code":{let t=s(r=>e.language==="sh"?"command":r[0]==="+"?"added":"removed","kindOf");return`<pre>${e.text.split(`
`).map(r=>`<span class="${t(r)}">${d(r)}</span>`).join("")}</pre>`}case"series":return W(e.entries,Ee,n=>`<article class="card">${$(n)}</article>`)+y(e.entries.length-Ee,"the grid of cases");case"fold":return`<details class="fold"><summary>${d(e.title)}</summary>${$(e.blocks)}</details>`}}s(ot,"blockHtml");function $(e){return e.map(ot).join(`
`)}s($,"blocksHtml");import{realpathSync as mt}from"node:fs";import{closeSync as it,constants as q,fstatSync as st,openSync as at,readSync as lt,realpathSync as ct}from"node:fs";import{resolve as dt}from"node:path";function Y(e,t,n){let r=dt(e,t),o;try{if(!ce(r,e)||ct.native(r)!==r)return;o=at(r,q.O_RDONLY|q.O_NOFOLLOW|q.O_NONBLOCK);let l=st(o);if(!l.isFile())return;let i=Buffer.allocUnsafe(Math.min(l.size,n));return{bytes:i.subarray(0,lt(o,i)),size:l.size}}catch{return}finally{o!==void 0&&it(o)}}s(Y,"readInside");var pt={characters:12e6,bytesRead:2e8},z={bytes:8e6,characters:12e4,stepCharacters:6e3},K={count:20,bytes:2e4,imageBytes:3e5},ut=["decisions.log","bot.log"],Ie={png:"png",jpg:"jpeg",jpeg:"jpeg",gif:"gif",webp:"webp"},ft=P({kind:j(),text:j().optional(),name:j().optional(),input:se(j(),oe()).optional(),output:j().optional(),failed:V().optional(),bySubagent:V().optional()}),gt=P({steps:ie(ft)}),M=s(e=>({kind:"gap",text:e}),"gap");function ht({kind:e,text:t,name:n,input:r,output:o,failed:l,bySubagent:i}){let a=s(p=>p&&f(p,z.stepCharacters),"short");if(e!=="tool")return{kind:e==="user"?e:"assistant",text:a(t)};let[c]=Object.values(r??{}).filter(p=>typeof p=="string"),m=c&&f(c,100);return{kind:e,name:a(i?`${n} (by a subagent)`:n),text:m,input:a(JSON.stringify(r,null,2)),output:a(o),failed:l}}s(ht,"shownStep");function bt(e){let t=z.characters,n=0;for(;n*2<e.length&&t>0;n++)t-=JSON.stringify([e[n],e.at(-1-n)]).length;let r=e.length-n*2;return r<=0?e:[...e.slice(0,n),M(`${u(r)} steps are left out: see transcript.json.`),...e.slice(-n)]}s(bt,"withinLimit");var F=class{static{s(this,"TrialFolderReader")}folder;left={...pt};constructor(t){this.folder=mt.native(t)}read({folder:t,files:n=[],conversation:r}){let o=t!==void 0&&this.left.characters>0&&this.left.bytesRead>0,l=n.slice(0,200).map(a=>({path:a,note:"not embedded"}));if(!o)return{steps:[M(t===void 0?"No transcript was kept.":"To keep this page small, it is only in the trial's folder.")],files:l,logs:[]};let i={steps:this.steps(`${t}/transcript.json`),files:l.map((a,c)=>c<K.count&&this.file(`${t}/files`,a.path)||a),logs:r?ut.flatMap(a=>this.file(t,a)??[]):[]};return this.left.characters-=JSON.stringify(i).length,i}steps(t){let n=Y(this.folder,t,z.bytes);if(!n)return[M("The run's folder holds no transcript of this trial.")];if(this.left.bytesRead-=n.bytes.length,n.size>z.bytes)return[M("The transcript is too long for this page: see transcript.json.")];try{return bt(gt.parse(JSON.parse(n.bytes.toString())).steps.map(ht))}catch{return[M("transcript.json is damaged.")]}}file(t,n){let r=n.slice(n.lastIndexOf(".")+1).toLowerCase(),o=Object.hasOwn(Ie,r)&&Ie[r],l=Y(this.folder,`${t}/${n}`,o?K.imageBytes:K.bytes);if(!l)return;let{bytes:i,size:a}=l;this.left.bytesRead-=i.length;let c=`${u(a)} bytes`;return o&&a===i.length?{path:n,note:c,image:`data:image/${o};base64,${i.toString("base64")}`}:o||i.includes(0)?{path:n,note:`${c}, not text`}:{path:n,note:a>i.length?`${c}, only the start is shown`:c,text:i.toString()}}};var wt=Object.keys(fe),xt=6e3;function Be(e){return JSON.stringify(e).replaceAll("<","\\u003c")}s(Be,"scriptSafeJson");function Le(e){return JSON.parse(JSON.stringify(e,(t,n)=>typeof n=="string"?f(n,xt):n))}s(Le,"clipped");function vt(e,t,n){let r=[e.severity,e.purpose,e.implied&&"implied",n.estimate&&"offline estimate"],o=n.columns.length>1&&g(n.columns[e.column]);return{index:t,owner:f(L(e),200),id:f(e.id,200),prompt:f(e.prompt,200),mode:e.mode,traits:[e.mode,...r,o].filter(Boolean).join(", "),standing:I(e),tone:Oe(e),trials:e.trials.map(({arm:l,stage:i,outcome:a})=>({arm:l,stage:i,outcome:a}))}}s(vt,"rowOf");function kt({metrics:e,cached:t,shared:n,skillLoaded:r}){let o=Object.entries(e.toolCalls).map(([l,i])=>`${l} \xD7 ${i}`);return[be(e.durationMs),me(e.steps,"step"),`${u(de(e.usage))} tokens`,B(e.usage.costUsd),o.join(", "),t&&(n?"from an earlier run, whose report has the transcript":"from the cache"),r!==void 0&&(r?"skill loaded":"skill never loaded")].filter(Boolean).join(" \xB7 ")}s(kt,"metricsOf");function yt(e,t){let{outcome:n,checks:r,error:o,routing:l,conversation:i,answer:a,folder:c,review:m}=e;return{...Le({title:`${ge[e.arm]}, ${e.stage==="planned"?"trial":"follow-up"} ${e.index+1}`,metrics:kt(e),routing:l&&k(ke(l)),stderr:e.metrics.stderrTail,outcome:n,checks:r,error:o,conversation:i,answer:a,folder:c,review:m}),...t.read(e)}}s(yt,"trialOf");function*Ae(e,t){let n=s(i=>i.blocks?-1:wt.indexOf(i.standing),"rank"),r=[...e.cases.entries()].sort(([,i],[,a])=>n(i)-n(a)),o=r.map(([i,a])=>vt(a,i,e));yield`<script type="application/json" id="run">${Be({id:e.id,rows:o})}</script>
`;let l=new F(t);yield'<script type="application/jsonl" id="details">';for(let[,i]of r){let a=Le({prompt:i.prompt,place:i.line===void 0?i.file:`${i.file}:${i.line}`,expected:i.mode==="routing"?k(ve(i)):void 0,grounds:$e(i),command:xe(i,e)});yield`${Be({...a,trials:i.trials.map(c=>yt(c,l))})}
`}yield`</script>
`}s(Ae,"dataHtml");var Ne=40,$t=4;function _e(e){return e===null?"<i>no skill</i>":d(T(e,40))}s(_e,"label");function St(e,t,n){let r=n.filter(i=>i.expected===e),o=pe(r.map(i=>i.count));if(o===0)return"";let l=t.map(i=>{let a=r.find(m=>m.fired===i)?.count,c=`${i===e?"good":"bad"} shade-${Math.ceil((a??0)/o*$t)}`;return a?`<td class="${c}">${a}</td>`:"<td></td>"});return`<tr><th scope="row">${_e(e)}</th>${l.join("")}</tr>`}s(St,"rowHtml");function Ot(e){let t=[...e.filter(a=>a.expected!==a.fired),...e],n=[...new Set(t.flatMap(a=>[a.expected,a.fired]))].filter(a=>a!==null),r=[...n.slice(0,Ne).sort(),null],o=r.map(a=>`<th scope="col"><span class="upright">${_e(a)}</span></th>`).join(""),l=r.map(a=>St(a,r,e)).join(""),i=`<table class="heat"><thead><tr><td>fired \u2192<br>expected \u2193</td>${o}</tr></thead><tbody>${l}</tbody></table>`;return C(i)+y(n.length-Ne,"the table of precision and recall")}s(Ot,"matrixHtml");function ze(e){return e.columns.map((t,n)=>{let{confusion:r}=ue(e.cases.filter(l=>l.column===n)),o=e.columns.length>1?`<h3>${d(g(t))}</h3>`:"";return r.length>0?o+Ot(r):""}).join("")}s(ze,"heatMapsHtml");var Fe=`import { badge, element, run, select } from './dom.js';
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
`;var He=`export const run = JSON.parse(document.getElementById('run').textContent);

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
`;var Ue=`import { openCase } from './case-view.js';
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
`;var Ve=`import { element, run } from './dom.js';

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
`;var Z=`:root {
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
`;var Pe=`import { element, icon, select } from './dom.js';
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
`;var De=100,It=40,[Q,X,H]=[220,44,5];function Je(e,t,n){let r=e.at(-1);if(!r)return'<span class="muted">unknown</span>';let o=e.map(({date:m,value:p},b)=>({x:(Q-H-(e.length-1-b)*(Q-2*H)/Math.max(1,e.length-1)).toFixed(1),y:(X-H-(t>0?p/t:0)*(X-2*H)).toFixed(1),title:d(`${T(m,30).slice(0,10)}: ${n(p)}`)})),l=`<polyline points="${o.map(({x:m,y:p})=>`${m},${p}`).join(" ")}"/>`,i=o.map(({x:m,y:p,title:b})=>`<circle cx="${m}" cy="${p}" r="2.5"><title>${b}</title></circle>`),a=o.map(({title:m})=>m).join(", ");return`<span class="chart">${`<svg viewBox="0 0 ${Q} ${X}" role="img" aria-label="${a}">${l}${i.join("")}</svg>`}<b>${n(r.value)}</b></span>`}s(Je,"chart");function Ge({history:e=[],columns:t}){let n=e.filter(({runs:i})=>i.length>0),r=n.slice(0,De).map(({suite:i,column:a=-1,runs:c})=>{let m=t.length>1&&t[a]?`${i} (${g(t[a])})`:i,p=c.slice(-It),b=p.flatMap(({date:w,passed:O,graded:x})=>x>0?[{date:w,value:O/x}]:[]),E=p.flatMap(({date:w,costUsd:O})=>O===null?[]:[{date:w,value:O}]),U=[Je(b,1,he),Je(E,Math.max(...E.map(({value:w})=>w)),B)];return`<tr><td><code>${d(T(m,200))}</code></td><td>${U.join("</td><td>")}</td></tr>`});if(r.length===0)return"";let l=`<table class="trend"><thead><tr>${["Suite","Pass rate","Cost"].map(i=>`<th scope="col">${i}</th>`).join("")}</tr></thead><tbody>${r.join("")}</tbody></table>`;return C(l)+y(n.length-De,"run.json")}s(Ge,"trendHtml");var qe=[He,Ve,Pe,Fe,Ue].join(`
`).replace(/^import [^;]+;|^export /gm,"");function We(e){return`'sha256-${Bt("sha256").update(e.replaceAll(`\r
`,`
`)).digest("base64")}'`}s(We,"allowed");function Lt(e){return`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${`default-src 'none'; script-src ${We(qe)}; style-src ${We(Z)}; img-src data:; base-uri 'none'; form-action 'none'`}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${d(e)}</title>
<style>${Z}</style>
</head>`}s(Lt,"headHtml");function At({startedAt:e,revision:t,pullRequest:n,policy:r}){let o=[t&&`${t.branch} at ${t.commit.slice(0,7)}${t.dirty?", with uncommitted edits":""}`,n!==void 0&&`pull request ${n}`,`gate: ${r.gate}`,e.replace(/T(\d\d:\d\d).*Z$/," $1 UTC")];return d(o.filter(Boolean).join(" \xB7 "))}s(At,"aboutHtml");function Nt(e,t){let r=Object.entries({Summary:$(t.figures),Cases:e.cases.length>0?'<div id="grid"><noscript>The grid of cases and the transcripts need JavaScript.</noscript></div>':"",Findings:$(t.failures),[e.estimate?"Routing (estimate)":"Routing"]:ze(e),"Earlier runs":Ge(e),Details:$([...t.problems,...t.details,...t.selection])}).filter(([,l])=>l),o=r.map(([l],i)=>`<a href="#section-${i}">${l}</a>`);return`<body>
<header class="${e.estimate?"estimate":e.verdict}">
<h1>${h(t.title)}</h1>
${$([...t.verdict,...t.caveats])}
<p class="muted">${At(e)}<br>${h(t.closing)}</p>
</header>
<nav aria-label="Sections">${o.join("")}</nav>
<main>
${r.map(([l,i],a)=>`<section id="section-${a}"><h2>${l}</h2>
${i}</section>`).join(`
`)}
</main>
<footer class="muted">skill-evals ${d(e.version)} \xB7 run ${d(e.id)}</footer>`}s(Nt,"bodyHtml");function*Ye(e,t){let n=A(e);yield`${Lt(k(n.title))}
${Nt(e,n)}
`,e.cases.length>0&&(yield*Ae(e,t),yield`<script type="module">${qe}</script>
`),yield`</body>
</html>
`}s(Ye,"renderHtml");function S(e,t,n=""){let r=Object.entries(t).flatMap(([o,l])=>l===void 0?[]:[` ${o}="${d(String(l))}"`]);return`<${e}${r.join("")}${n?`>${n}</${e}>`:"/>"}`}s(S,"element");function _t(e){return e.blocks?"failure":Se(e)?"passed":e.standing==="errored"&&!e.fault?.onBase?"error":"skipped"}s(_t,"statusOf");function zt(e,t){let n=_t(e),r=e.trials.reduce((m,p)=>m+p.metrics.durationMs,0)/1e3,o=[e.mode,t.columns.length>1&&g(t.columns[e.column])],l=`${e.id} (${[...o,t.estimate&&"offline estimate"].filter(Boolean).join(", ")})`,i=`${I(e)}: ${n==="error"?je(e):e.evidence}`,a=n==="passed"?"":S(n,{message:i},d(ye(e,t))),c={classname:L(e),name:l,file:e.file,line:e.line};return{suite:e.suite,status:n,seconds:r,xml:S("testcase",{...c,time:r.toFixed(3)},a)}}s(zt,"testCase");function Ft(e){let t={pass:"passed",fail:"failure",inconclusive:"error",skipped:"skipped"}[e.verdict],n=S("system-out",{},d(Re(e).map(k).join(`
`))),r=(t==="passed"?"":S(t,{message:e.reason}))+n,o=S("testcase",{classname:"skill-evals",name:"verdict",time:0},r);return{suite:"skill-evals",status:t,seconds:0,xml:o}}s(Ft,"verdictCase");function Ke(e){let t=s(r=>e.filter(o=>o.status===r).length,"count"),n=e.reduce((r,o)=>r+o.seconds,0).toFixed(3);return{tests:e.length,failures:t("failure"),errors:t("error"),skipped:t("skipped"),time:n}}s(Ke,"totals");function Ze(e){let t=[Ft(e),...e.cases.map(o=>zt(o,e))],n=ae(t,o=>o.suite).map(o=>{let l=o.map(i=>`
    ${i.xml}`).join("");return`
  ${S("testsuite",{name:o[0].suite,...Ke(o)},`${l}
  `)}`});return`<?xml version="1.0" encoding="UTF-8"?>
${S("testsuites",{name:"skill-evals",...Ke(t)},`${n.join("")}
`)}
`}s(Ze,"renderJUnit");async function te(e,t){await Ut(e,{force:!0}),await Pt(t,Ht(e,{flags:"wx",highWaterMark:1<<20}))}s(te,"replaceFile");function Dt(e,t){return te(t,Ye(e,Vt(t)))}s(Dt,"writeHtml");async function Or(e,t){await te(ee(t,"report.md"),[Me(e,{maxBytes:Ce})]),await te(ee(t,"junit.xml"),[Ze(e)]),await Dt(e,ee(t,"report.html"))}s(Or,"writeReports");export{Ce as a,Me as b,Ye as c,Ze as d,te as e,Dt as f,Or as g};
