import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as $,b as ke}from"./chunk-NAM5HGYU.js";import{b as N,c as Se,d as Re,e as je,g as Oe,h as Te,i as Ce,j as Le,k as Me,m as Ee,n as Ne,o as I}from"./chunk-2N5OYOA7.js";import{j as ve}from"./chunk-YXTM2TW6.js";import{k as g}from"./chunk-2KLTM24Y.js";import{a as we,b as z,c as q,d as f,f as ye,g as B,h as $e,i as H,j as h,k as xe,l as A}from"./chunk-ZMGFJMXT.js";import{a as ge}from"./chunk-6325VCIG.js";import{b as pe}from"./chunk-27XC5TH4.js";import{a as fe}from"./chunk-DATXQ3JY.js";import{a as ue,b as u,c as T}from"./chunk-7QEP5AIH.js";import{d as he,k as be}from"./chunk-Z6POBBM6.js";import{E as me,k as j,q as J,t as ce,v as de,w as W}from"./chunk-NYTIBMJE.js";import{a}from"./chunk-4U7MVYZN.js";var Be=1e6,Y=Number.POSITIVE_INFINITY,K={open:Y,folded:Y},Xe=[K,{open:Y,folded:50},...[1e3,500,250,120,80,60,40,30,20,12,8,5,3,2,1].map(e=>({open:e,folded:Math.min(e,10)}))];function G(e,t,r){let n=e.length-t.open;return n>0?`${r(e.slice(0,t.open))}

_\u2026 and ${f(n)} more in the full report._`:r(e)}a(G,"shortened");function ze(e){return`| ${e.map(r=>$(r).replaceAll("\\|","\\ |").replaceAll("|","\\|")).join(" | ")} |`}a(ze,"tableRow");function et(e,t){switch(e.kind){case"heading":return`#### ${$(e.line)}`;case"paragraph":return $(e.line);case"code":return ke(e.text,e.language);case"list":return G(e.items,t,r=>r.map(n=>`- ${$(n)}`).join(`
`));case"table":return G(e.rows,t,r=>[ze(e.head),`|${" --- |".repeat(e.head.length)}`,...r.map(ze)].join(`
`));case"series":return G(e.entries,t,r=>_(r.flat(),{...t,open:Math.max(t.open,8)}));case"fold":{let r=_(e.blocks,{...t,open:t.folded});return`<details><summary>${e.title}</summary>

${r}

</details>`}}}a(et,"drawBlock");function _(e,t,r=0){let n=a((o,s)=>s===0?"":o.kind==="list"&&e[s-1]?.kind==="list"?`
`:`

`,"separator");return e.map((o,s)=>n(o,s)+et(o,s<r?K:t)).join("")}a(_,"draw");function tt(e){return!e||!/^https?:\/\//.test(e)||!URL.canParse(e)?"":` \xB7 [Full report](${new URL(e).href.replace(/[^\w:/?&=%.~+#-]/g,r=>`%${r.charCodeAt(0).toString(16)}`)})`}a(tt,"reportLink");function He(e,{maxBytes:t,marker:r,reportUrl:n}){let o=I(e),s=`### ${$(o.title)}`,i=`<sub>${$(o.closing)}${tt(n)}</sub>`,l=_(o.verdict,K),{caveats:c,figures:p,failures:m,passes:v,details:M,problems:E,selection:w}=o,R=[c,p,m,E,v,M,w].flat(),y=a((...O)=>`${[r,s,...O].filter(Boolean).join(`

`)}
`,"page"),se=a(O=>Buffer.byteLength(O)<=t,"fits");for(let O of Xe){let le=y(_([...o.verdict,...R],O,o.verdict.length),i);if(se(le))return le}return[y(l,"_The rest is in the full report._",i),y(l)].find(se)??y()}a(He,"renderMarkdown");import{createWriteStream as Bt}from"node:fs";import{rm as Ht}from"node:fs/promises";import{dirname as At,join as ie}from"node:path";import{pipeline as It}from"node:stream/promises";var rt={"&":"&amp;","<":"&lt;",">":"&gt;",'"':"&quot;"};function d(e){return ue(e).replace(/[&<>"\ufffe\uffff]/g,t=>rt[t]??"")}a(d,"escapeMarkup");var Ae=25,F=1e3,nt={good:"\u2713",bad:"\u2717",doubt:"!",neutral:"\u25CB"};function ot(e){if(typeof e=="string")return d(e).replace(/`([^`]+)`/g,"<code>$1</code>");if("tone"in e)return`<span class="icon ${e.tone}" aria-hidden="true">${nt[e.tone]}</span>`;if("added"in e)return`<ins class="added">${d(e.added)}</ins>`;if("removed"in e)return`<del class="removed">${d(e.removed)}</del>`;if("strong"in e)return`<b>${d(e.strong)}</b>`;let t=`<code>${d(e.quoted)}</code>`;return e.target?Z(e.target,t):t}a(ot,"spanHtml");function Z(e,t){return`<a href="#${new URLSearchParams(e)}">${t}</a>`}a(Z,"linkHtml");function b(e){return e.map(ot).join("")}a(b,"lineHtml");function V(e,t,r){return e.slice(0,t).map(r).join("")}a(V,"each");function x(e,t){return e>0?`<p class="muted">\u2026 and ${f(e)} more in ${t}.</p>`:""}a(x,"more");function C(e){return`<div class="scroll" tabindex="0">${e}</div>`}a(C,"scrolling");function it(e){switch(e.kind){case"heading":return`<h3>${b(e.line)}</h3>`;case"paragraph":return`<p>${b(e.line)}</p>`;case"list":return`<ul>${V(e.items,F,r=>`<li>${b(r)}</li>`)}</ul>${x(e.items.length-F,"run.json")}`;case"table":{let t=e.head.map(i=>`<th scope="col">${b(i)}</th>`).join(""),r=e.head.map(i=>d(g(i))),n=a((i,l)=>`<td data-label="${r[l]}">${b(i)}</td>`,"cellHtml"),o=a(i=>`<tr>${i.map(n).join("")}</tr>`,"rowHtml"),s=`<table class="rows"><thead><tr>${t}</tr></thead><tbody>${V(e.rows,F,o)}</tbody></table>`;return C(s)+x(e.rows.length-F,"run.json")}case"code":{let t=a(n=>e.language==="sh"?"command":n[0]==="+"?"added":"removed","kindOf");return`<pre>${e.text.split(`
`).map(n=>`<span class="${t(n)}">${d(n)}</span>`).join("")}</pre>`}case"series":return V(e.entries,Ae,r=>`<article class="card">${k(r)}</article>`)+x(e.entries.length-Ae,"the grid of cases");case"fold":return`<details class="fold"><summary>${d(e.title)}</summary>${k(e.blocks)}</details>`}}a(it,"blockHtml");function k(e){return e.map(it).join(`
`)}a(k,"blocksHtml");import{realpathSync as pt}from"node:fs";import{closeSync as at,constants as Q,fstatSync as st,openSync as lt,readSync as ct,realpathSync as dt}from"node:fs";import{resolve as mt}from"node:path";function X(e,t,r){let n=mt(e,t),o;try{if(!fe(n,e)||dt.native(n)!==n)return;o=lt(n,Q.O_RDONLY|Q.O_NOFOLLOW|Q.O_NONBLOCK);let s=st(o);if(!s.isFile())return;let i=Buffer.allocUnsafe(Math.min(s.size,r));return{bytes:i.subarray(0,ct(o,i)),size:s.size}}catch{return}finally{o!==void 0&&at(o)}}a(X,"readInside");var ut={characters:12e6,bytesRead:2e8},U={bytes:8e6,characters:12e4,stepCharacters:6e3},ee={count:20,bytes:2e4,imageBytes:3e5},ft=["decisions.log","bot.log"],Ie={png:"png",jpg:"jpeg",jpeg:"jpeg",gif:"gif",webp:"webp"},gt=W({kind:j(),text:j().optional(),name:j().optional(),input:me(j(),ce()).optional(),output:j().optional(),failed:J().optional(),bySubagent:J().optional()}),ht=W({steps:de(gt)}),L=a(e=>({kind:"gap",text:e}),"gap");function bt({kind:e,text:t,name:r,input:n,output:o,failed:s,bySubagent:i}){let l=a(m=>m&&u(m,U.stepCharacters),"short");if(e!=="tool")return{kind:e==="user"?e:"assistant",text:l(t)};let[c]=Object.values(n??{}).filter(m=>typeof m=="string"),p=c&&u(c,100);return{kind:e,name:l(i?`${r} (by a subagent)`:r),text:p,input:l(JSON.stringify(n,null,2)),output:l(o),failed:s}}a(bt,"shownStep");function vt(e){let t=U.characters,r=0;for(;r*2<e.length&&t>0;r++)t-=JSON.stringify([e[r],e.at(-1-r)]).length;let n=e.length-r*2;return n<=0?e:[...e.slice(0,r),L(`${f(n)} steps are left out: see transcript.json.`),...e.slice(-r)]}a(vt,"withinLimit");var P=class{static{a(this,"TrialFolderReader")}folder;left={...ut};constructor(t){this.folder=pt.native(t)}read({folder:t,files:r=[],conversation:n}){let o=t!==void 0&&this.left.characters>0&&this.left.bytesRead>0,s=r.slice(0,200).map(l=>({path:l,note:"not embedded"}));if(!o)return{steps:[L(t===void 0?"No transcript was kept.":"To keep this page small, it is only in the trial's folder.")],files:s,logs:[]};let i={steps:this.steps(`${t}/transcript.json`),files:s.map((l,c)=>c<ee.count&&this.file(`${t}/files`,l.path)||l),logs:n?ft.flatMap(l=>this.file(t,l)??[]):[]};return this.left.characters-=JSON.stringify(i).length,i}steps(t){let r=X(this.folder,t,U.bytes);if(!r)return[L("The run's folder holds no transcript of this trial.")];if(this.left.bytesRead-=r.bytes.length,r.size>U.bytes)return[L("The transcript is too long for this page: see transcript.json.")];try{return vt(ht.parse(JSON.parse(r.bytes.toString())).steps.map(bt))}catch{return[L("transcript.json is damaged.")]}}file(t,r){let n=r.slice(r.lastIndexOf(".")+1).toLowerCase(),o=Object.hasOwn(Ie,n)&&Ie[n],s=X(this.folder,`${t}/${r}`,o?ee.imageBytes:ee.bytes);if(!s)return;let{bytes:i,size:l}=s;this.left.bytesRead-=i.length;let c=`${f(l)} bytes`;return o&&l===i.length?{path:r,note:c,image:`data:image/${o};base64,${i.toString("base64")}`}:o||i.includes(0)?{path:r,note:`${c}, not text`}:{path:r,note:l>i.length?`${c}, only the start is shown`:c,text:i.toString()}}};var wt=Object.keys(we),yt=6e3;function _e(e){return JSON.stringify(e).replaceAll("<","\\u003c")}a(_e,"scriptSafeJson");function Fe(e){return JSON.parse(JSON.stringify(e,(t,r)=>typeof r=="string"?u(r,yt):r))}a(Fe,"clipped");function $t(e,t,r){let n=[e.severity,e.purpose,r.estimate&&"offline estimate"],o=r.columns.length>1&&h(r.columns[e.column]);return{index:t,owner:u(H(e),200),id:u(e.id,200),name:e.name&&u(e.name,200),prompt:u(e.prompt,200),mode:e.mode,traits:[xe(e),...n,o].filter(Boolean).join(", "),standing:z(e,r),tone:Me(e),failed:e.outcome==="failed"||Le(e),cells:e.mode==="routing"?N([e]).confusion.map(s=>A(s,e.column,r)):void 0,trials:e.trials.map(s=>{let{arm:i,stage:l,outcome:c}=s;return{arm:i,stage:l,outcome:c,stopped:be(s)||void 0}})}}a($t,"rowOf");function xt({metrics:e,cached:t,shared:r,skillLoaded:n}){let o=Object.entries(e.toolCalls).map(([s,i])=>`${s} \xD7 ${i}`);return[$e(e.durationMs),ge(e.steps,"step"),`${f(he(e.usage))} tokens`,B(e.usage.costUsd),o.join(", "),t&&(r?"from an earlier run, whose report has the transcript":"from the cache"),n!==void 0&&(n?"skill loaded":"skill never loaded")].filter(Boolean).join(" \xB7 ")}a(xt,"metricsOf");function kt(e,t){let{outcome:r,checks:n,error:o,routing:s,conversation:i,answer:l,folder:c,review:p}=e;return{...Fe({title:`${q[e.arm]}, ${e.stage==="planned"?"trial":"follow-up"} ${e.index+1}`,metrics:xt(e),routing:s&&g(je(s)),stderr:e.metrics.stderrTail,outcome:r,checks:n,error:o,conversation:i,answer:l,folder:c,review:p}),...t.read(e)}}a(kt,"trialOf");function*Ue(e,t){let r=a(i=>i.blocks?-1:wt.indexOf(i.standing),"rank"),n=[...e.cases.entries()].sort(([,i],[,l])=>r(i)-r(l)),o=n.map(([i,l])=>$t(l,i,e));yield`<script type="application/json" id="run">${_e({id:e.id,arms:q,rows:o})}</script>
`;let s=new P(t);yield'<script type="application/jsonl" id="details">';for(let[,i]of n){let l=Fe({prompt:i.prompt,place:i.line===void 0?i.file:`${i.file}:${i.line}`,expected:i.mode==="routing"?g(Re(i)):void 0,grounds:Te(i),command:Se(i,e)});yield`${_e({...l,trials:i.trials.map(c=>kt(c,s))})}
`}yield`</script>
`}a(Ue,"dataHtml");import{createHash as Rt}from"node:crypto";var te=`:root {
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
[hidden] {
  display: none;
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
a {
  color: var(--accent);
  text-decoration: none;
}
a:hover {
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
.part {
  margin: 0.6rem 0;
  padding-left: 0.8rem;
  border-left: 4px solid var(--tone);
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
.heat td a {
  display: block;
  color: inherit;
}
.heat td:has(a),
.card h3:has(a) {
  cursor: pointer;
}
.upright {
  display: inline-block;
  writing-mode: vertical-rl;
  rotate: 180deg;
}
.heat tbody th {
  position: sticky;
  left: 0;
  background: var(--page);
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
  grid-template-columns: 6.5rem 1fr;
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
.marked {
  box-shadow: 0 0 0 2px var(--accent);
}
.warning {
  flex-basis: 100%;
  color: var(--tone);
  font-weight: 600;
}
.address {
  font-size: 0.9rem;
  white-space: nowrap;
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
  flex-wrap: wrap;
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
  /* Each row of a table becomes a short list. */
  .rows,
  .rows :is(tbody, tr, td) {
    display: block;
    border: 0;
    overflow-wrap: anywhere;
    white-space: normal;
  }
  .rows :is(thead, td:empty) {
    display: none;
  }
  .rows tr {
    padding: 0.4rem 0;
    border-bottom: 1px solid var(--line);
  }
  .rows td {
    padding: 0.1rem 0;
  }
  .rows td + td::before {
    content: attr(data-label) ": ";
    color: var(--muted);
  }
  .heat tbody th {
    max-width: 8rem;
    overflow-wrap: anywhere;
    white-space: normal;
  }
  .heat tbody td {
    min-width: 2rem;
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
`;function Pe(e){return`'sha256-${Rt("sha256").update(e.replaceAll(`\r
`,`
`)).digest("base64")}'`}a(Pe,"allowed");function De(e,t){return`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${`default-src 'none'; script-src ${t?Pe(t):"'none'"}; style-src ${Pe(te)}; img-src data:; base-uri 'none'; form-action 'none'`}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${d(e)}</title>
<style>${te}</style>
</head>`}a(De,"headHtml");var Je=40,jt=4;function We(e){return e===null?"<i>no skill</i>":d(T(e,40))}a(We,"label");function Ot(e,t,r,n){let o=r.filter(l=>l.expected===e),s=ve(o.map(l=>l.count));if(s===0)return"";let i=t.map(l=>{let c=o.find(m=>m.fired===l)?.count,p=`${l===e?"good":"bad"} shade-${Math.ceil((c??0)/s*jt)}`;return c?`<td class="${p}">${Z({cell:n({expected:e,fired:l})},String(c))}</td>`:"<td></td>"});return`<tr><th scope="row">${We(e)}</th>${i.join("")}</tr>`}a(Ot,"rowHtml");function Tt(e,t){let r=[...e.filter(c=>c.expected!==c.fired),...e],n=[...new Set(r.flatMap(c=>[c.expected,c.fired]))].filter(c=>c!==null),o=[...n.slice(0,Je).sort(),null],s=o.map(c=>`<th scope="col"><span class="upright">${We(c)}</span></th>`).join(""),i=o.map(c=>Ot(c,o,e,t)).join(""),l=`<table class="heat"><thead><tr><td>fired \u2192<br>expected \u2193</td>${s}</tr></thead><tbody>${i}</tbody></table>`;return C(l)+x(n.length-Je,"the table of precision and recall")}a(Tt,"matrixHtml");function qe(e){return e.columns.map((t,r)=>{let{confusion:n}=N(e.cases.filter(s=>s.column===r)),o=e.columns.length>1?`<h3>${d(h(t))}</h3>`:"";return n.length>0?o+Tt(n,s=>A(s,r,e)):""}).join("")}a(qe,"heatMapsHtml");var re='var P=["text","result","owner","mode","cell"],le=[...P,"case","trial"],I=[];function E(e){let n=new URLSearchParams(e.slice(1));return Object.fromEntries(le.map(t=>[t,n.get(t)??""]))}var D=E(""),b=E(location.hash);function x(e){return Object.fromEntries(P.map(n=>[n,e[n]]))}function U(e){b=e;for(let n of I)n(b)}function g(e){I.push(e),e(b)}function p(e,n){let t={...b,...e},r=`#${new URLSearchParams(Object.entries(t).filter(([,a])=>a))}`;try{history[`${n}State`]({opened:n==="push"&&t.case!==""},"",r)}catch{}U(t)}function B(){b.case&&(history.state?.opened?history.back():p({case:"",trial:""},"replace"))}function ce(e){let n=e.target,t=n.closest("a")??n.closest(".card h3, .heat td")?.querySelector("a");if(!t?.hash||e.ctrlKey||e.metaKey||e.shiftKey)return;e.preventDefault();let r=E(t.hash),a=document.getElementById(t.hash.slice(1));a||p(r.case?{case:r.case}:r,"push"),r.case||(a??document.getElementById("grid")?.parentElement)?.scrollIntoView()}addEventListener("popstate",()=>U(E(location.hash)));document.addEventListener("click",ce);var q=e=>document.getElementById(e)?.textContent??"",u=JSON.parse(q("run")),K;function G(e){return K??=q("details").split(`\n`),JSON.parse(K[u.rows.indexOf(e)]??"")}var j={passed:{tone:"good",symbol:"\\u2713"},failed:{tone:"bad",symbol:"\\u2717"},errored:{tone:"doubt",symbol:"!"},ungraded:{tone:"neutral",symbol:"\\u25CB"},"not-run":{tone:"neutral",symbol:"\\u25CB"}};function J(e){return Array.isArray(e)?e.flatMap(J):e?[e]:[]}function o(e,n,...t){let r=document.createElement(e);for(let[a,s]of Object.entries(n))typeof s=="function"?r.addEventListener(a,s):s!==void 0&&s!==!1&&r.setAttribute(a,String(s));return r.append(...J(t)),r}function T(e){let{tone:n,symbol:t}=j[e];return o("span",{class:`icon ${n}`,role:"img","aria-label":e},t)}function C(e,n){return o("span",{class:`badge ${n}`},e)}function h(e,n,t,r){let a=o("select",{"aria-label":e,autocomplete:"off",change:()=>r(a.value)},n.map(([s,i])=>o("option",{value:s,selected:s===t},i)));return a}var W=`skill-evals marks ${u.id}`,M=new Map,_=[],k=$();function $(){let e={};try{e=JSON.parse(localStorage.getItem(W)??"{}")??{}}catch{}let n=new Map([...Object.entries(e),...M]);return new Map([...n].filter(t=>t[1]!==null))}function Y(){k=$();for(let e of _)e()}var V=()=>[...k.values()],w=e=>k.has(e.join(" ")),S=()=>M.size>0;function y(e){return k.get(e.join(" "))??{case:e[0],trial:e[1],checks:[]}}function O(e){_.push(e),e()}function L(e,n){k=$();let t={...y(e),...n};M.set(e.join(" "),t.mistake||t.note||t.checks.length>0?t:null);try{localStorage.setItem(W,JSON.stringify(Object.fromEntries($()))),M.clear()}catch{}Y()}addEventListener("storage",Y);var de="This browser\'s storage is blocked or full, so your marks are not saved. Export them before you leave this page.",A="",z=()=>`${JSON.stringify({schema:1,run:u.id,marks:V()},null,2)}\n`;function ue(){A=z();let e=URL.createObjectURL(new Blob([A],{type:"application/json"}));o("a",{href:e,download:"marks.json"}).click()}function R(){let e=o("button",{class:"plain",title:"Saves marks.json, for: skill-evals review marks.json",click:ue}),n=o("p",{class:"warning doubt",role:"alert"});return O(()=>{let t=V().length;e.disabled=t===0,e.textContent=t===0?"Export marks":`Export marks (${t})`,n.hidden=!S(),n.textContent=S()?de:""}),[e,n]}addEventListener("beforeunload",e=>{S()&&A!==z()&&e.preventDefault()});var me=[["","Whose mistake?"],["agent","The agent\'s: it did fail"],["grader","The grader\'s: it should pass"],["case","The case\'s: it is unfair or unclear"]];function pe(e,n,t){if(e.outcome!=="ungraded"&&!e.votes)return;let r=[["",e.votes?"Do you agree?":"Decide this check"],["passed","I say it passed"],["failed","I say it failed"]],a=y(t).checks.find(s=>s.check===n)?.outcome;return h(`Your decision on: ${e.text}`,r,a,s=>{let i=y(t).checks.filter(d=>d.check!==n);L(t,{checks:s?[...i,{check:n,outcome:s}]:i})})}function fe(e,n,t){let{votes:r,turn:a,value:s}=e,i=[e.failure,s!==void 0&&`measured ${s}`,r&&r.passed+r.failed>1&&`votes: ${r.passed} for, ${r.failed} against`,e.informational&&"does not count"].filter(Boolean);return o("li",{class:"check"},T(e.outcome),o("div",{},o("b",{},a!==void 0&&`Turn ${a}: `,e.text),i.length>0&&o("span",{class:"muted"},` (${i.join("; ")})`),e.reason&&o("p",{},e.reason),e.evidence&&o("blockquote",{},e.evidence),pe(e,n,t)))}function ge(e){let n=y(e);return o("div",{class:"mark"},h("Whose mistake",me,n.mistake,t=>L(e,{mistake:t||void 0})),o("input",{"aria-label":"Note",placeholder:"Note",value:n.note,input:({target:t})=>L(e,{note:t.value||void 0})}))}function X(e,n,...t){let r=o("summary",{},o("b",{},e)," ",o("span",{class:"muted"},n));return o("details",{class:"step"},r,t)}function he({kind:e,text:n,name:t,input:r,output:a,failed:s}){if(e==="gap")return o("p",{class:"muted"},n);if(e!=="tool")return o("div",{class:`said ${e}`},o("small",{},e==="user"?"User":"Agent"),n);let i=[r,a].map(d=>d&&o("pre",{},d));return X(s?`${t} (failed)`:t,n,i)}function Z({path:e,note:n,text:t,image:r}){return X(e,n,t&&o("pre",{},t),r&&o("img",{src:r,alt:e}))}function be({status:e,user:n,calls:t=[],reply:r,durationMs:a},s){let i=e==="not-run"?"not run":`${e}, ${(a/1e3).toFixed(1)}s`,c=[n&&`User: ${n}`,t.length>0&&`Called: ${t.join(", ")}`,r&&`Reply: ${r}`].map(l=>l&&o("p",{},l));return o("li",{class:"check"},T(e),o("div",{},o("b",{},`Turn ${s+1} (${i})`),c))}function v(e,n){return n.length>0&&[o("h4",{},e),n]}function Q(e){return e.length>0?[o("ul",{class:"checks"},e)]:[]}function ee(e,n){let{conversation:t,error:r,review:a}=e,i=e.steps.every(l=>l.kind==="gap")&&e.answer?[{kind:"assistant",text:e.answer}]:[],d=e.stderr?[...e.logs,{path:"standard error",text:e.stderr}]:e.logs,c=e.checks.map((l,m)=>fe(l,m,n));return o("div",{},o("p",{class:"outcome"},T(e.outcome)," ",o("b",{},e.outcome),e.routing&&`: ${e.routing}`),o("p",{class:"muted"},e.metrics),r&&o("pre",{class:"error"},`${r.kind}: ${r.message}`),a&&o("p",{},"Reviewed",a.mistake&&`: the ${a.mistake}\'s mistake`,". ",a.note),e.outcome==="failed"&&ge(n),v("Checks",Q(c)),t&&v("Conversation",[o("p",{},t.ending),...Q(t.turns.map(be))]),v("Transcript",[...e.steps,...i].map(he)),v("Files made or changed",e.files.map(Z)),v("Logs",d.map(Z)),e.folder&&o("p",{class:"muted"},"Kept in ",o("code",{},e.folder)))}function te(e,n,t,r,a){let s=t.find(([l])=>String(l)===r)??t.find(([,{outcome:l}])=>l===a)??t[0];if(!s)return;let i=o("div",{}),d=l=>{let[m,f]=t.find(([ae])=>String(ae)===l)??s;i.replaceChildren(ee(f,[n.index,m]))};d(String(s[0]));let c=t.map(([l,{title:m,outcome:f}])=>[String(l),`${m}: ${f}`]);return o("section",{class:"pane","aria-label":e},h(e,c,String(s[0]),d),i)}function ke(e){let n=e.filter(([,t])=>t);return o("dl",{},n.map(([t,r])=>[o("dt",{},t),o("dd",{},r)]))}function we(e,n){let t=G(e),r=[...t.trials.entries()].filter(([s])=>!e.trials[s]?.stopped),a=([s])=>e.trials[s]?.arm==="head";return[ke([["Prompt",t.prompt],["Expected",t.expected],["Evidence",t.grounds],["Case",`${t.place} (${e.traits})`],["Run it",o("code",{class:"command"},t.command)]]),o("div",{class:"panes"},te("Trials to compare with",e,r.filter(s=>!a(s)),n,"passed"),te("Trials of this change",e,r.filter(a),n,"failed"))]}function ne(){let e=o("h2",{id:"case-title"}),n=o("div",{class:"case"}),t=o("a",{class:"address",title:"This case\'s address"},"Link"),r=o("button",{class:"plain",click:()=>i.close()},"Close"),[a,s]=R(),i=o("dialog",{"aria-labelledby":"case-title"},o("div",{class:"bar"},e,t,a,r,s),n),d=0;i.addEventListener("pointerdown",({target:c})=>{d=+(c===i)}),i.addEventListener("pointerup",({target:c})=>d&&c===i&&i.close()),i.addEventListener("close",()=>i.open||B()),t.addEventListener("click",c=>{c.preventDefault(),c.stopPropagation(),navigator.clipboard?.writeText(t.href).then(()=>t.replaceChildren("Copied"),()=>{})}),document.body.append(i),g(c=>{let l=u.rows.find(({index:m})=>String(m)===c.case);if(!l)return i.close();e.replaceChildren(`${l.owner} / ${l.id} ${l.name??""} `,C(l.standing,l.tone)),t.href=`#case=${l.index}`,t.replaceChildren("Copy link"),n.replaceChildren(...we(l,c.trial)),i.open||(i.showModal(),r.focus()),i.scrollTop=0})}var F={failed:["Everything that failed",({failed:e})=>e],marked:["Marked by you",({index:e,trials:n})=>n.some((t,r)=>w([e,r]))]};function ye(e,n){let{owner:t,id:r,name:a="",traits:s,standing:i,prompt:d,failed:c}=e,l=f=>f.toLowerCase().replace(/\\s*\\/\\s*/g,"/"),m=l(`${t}/${r} ${a} ${s} ${i} ${c?"failed":""} ${d}`);return l(n).split(/\\s+/).every(f=>m.includes(f))}function oe(e,{text:n,result:t,owner:r,mode:a,cell:s}){let i=Object.hasOwn(F,t)?F[t]?.[1](e):!t||e.standing===t,d=(!r||e.owner===r)&&(!a||e.mode===a)&&(!s||e.cells?.includes(s));return!!(i&&d&&ye(e,n))}function N(e,n,t,r=[]){let a=[["",`Any ${n}`],...r,...[...new Set(t)].map(i=>[i,i])],s=h(`Filter by ${n}`,a,"",i=>p({[e]:i},"replace"));return g(i=>{s.value=i[e],s.hidden=a.length<3&&!i[e]}),s}function re(){let e=o("input",{type:"search",autocomplete:"off","aria-label":"Filter cases",placeholder:"Filter cases (press /)",input:()=>p({text:e.value},"replace")});document.addEventListener("keydown",s=>{s.key!=="/"||s.target.matches("input, select, dialog *")||(s.preventDefault(),e.focus())});let n=o("span",{class:"badge"}),t=o("button",{class:"plain",click:()=>p(D,"replace")},"Clear filters");g(s=>{e.value!==s.text&&(e.value=s.text),n.textContent=s.cell,n.hidden=!s.cell,t.hidden=!Object.values(x(s)).some(Boolean)});let r=s=>u.rows.map(i=>i[s]),a=Object.entries(F).map(([s,[i]])=>[s,i]);return[e,N("result","result",r("standing"),a),N("owner","skill",r("owner")),N("mode","mode",r("mode")),n,t]}var ve=50,Ee=["head","base","without"],xe="A square is a first trial, and a circle one more after a failure. A ring shows your mark.",H=new Map;function se(){for(let[e,{place:n,label:t}]of H)e.classList.toggle("marked",w(n)),e.title=w(n)?`${t}, marked`:t,e.setAttribute("aria-label",e.title)}function Te(e,n){let t=e.trials.flatMap((r,a)=>{if(r.arm!==n||r.stopped)return[];let{tone:s,symbol:i}=j[r.outcome],d=()=>p({case:String(e.index),trial:String(a)},"push"),c=o("button",{class:`cell ${s} ${r.stage}`,tabindex:-1,click:d},i),l=`${u.arms[n]}, ${r.stage==="planned"?"trial":"follow-up"}: ${r.outcome}`;return H.set(c,{place:[e.index,a],label:l}),c});return t.length>0&&o("span",{class:"arm"},o("small",{},u.arms[n]),o("span",{},t))}function Ce(e){return o("li",{class:"row"},C(e.standing,e.tone),o("button",{class:"name",click:()=>p({case:String(e.index),trial:""},"push")},o("span",{},`${e.owner} / `,o("b",{},e.id),e.name&&` ${e.name}`),o("small",{class:"about"},`${e.traits} \\xB7 ${e.prompt}`)),o("span",{class:"trials"},Ee.map(n=>Te(e,n))))}function Me(e){let n=e.target,t=n.closest("li"),r=[...t?.querySelectorAll("button")??[]],a=r.indexOf(n),s={ArrowLeft:r[a-1],ArrowRight:r[a+1],ArrowUp:t?.previousElementSibling?.querySelector("button"),ArrowDown:t?.nextElementSibling?.querySelector("button")}[e.key];s&&(e.preventDefault(),s.focus())}function ie(){let e=o("ul",{class:"cases",keydown:Me}),n=o("span",{class:"muted",role:"status"}),t=o("button",{class:"plain",click:()=>a()?.querySelector("button")?.focus()},"Show more"),r;function a(){let{length:s}=r??[],i=r?.slice(e.childElementCount,e.childElementCount+ve).map(Ce)??[];return e.append(...i),t.hidden=e.childElementCount===s,n.textContent=`Showing ${e.childElementCount} of ${s} ${s===1?"case":"cases"}`,se(),i[0]}return g(s=>{let i=x(s),d=u.rows.filter(c=>oe(c,i));d.length===r?.length&&d.every((c,l)=>c===r?.[l])||(r=d,H.clear(),e.replaceChildren(),a())}),O(se),[e,o("p",{class:"filters ends"},n,t,o("small",{},xe))]}document.getElementById("grid")?.replaceChildren(o("div",{class:"filters"},re(),R()),...ie());ne();\n';var Ge=100,Ct=40,[ne,oe,D]=[220,44,5];function Ye(e,t,r){let n=e.at(-1);if(!n)return'<span class="muted">unknown</span>';let o=e.map(({date:p,value:m},v)=>({x:(ne-D-(e.length-1-v)*(ne-2*D)/Math.max(1,e.length-1)).toFixed(1),y:(oe-D-(t>0?m/t:0)*(oe-2*D)).toFixed(1),title:d(`${T(p,30).slice(0,10)}: ${r(m)}`)})),s=`<polyline points="${o.map(({x:p,y:m})=>`${p},${m}`).join(" ")}"/>`,i=o.map(({x:p,y:m,title:v})=>`<circle cx="${p}" cy="${m}" r="2.5"><title>${v}</title></circle>`),l=o.map(({title:p})=>p).join(", ");return`<span class="chart">${`<svg viewBox="0 0 ${ne} ${oe}" role="img" aria-label="${l}">${s}${i.join("")}</svg>`}<b>${r(n.value)}</b></span>`}a(Ye,"chart");function Ke({history:e=[],columns:t}){let r=e.filter(({runs:i})=>i.length>0),n=r.slice(0,Ge).map(({suite:i,column:l=-1,runs:c})=>{let p=t.length>1&&t[l]?`${i} (${h(t[l])})`:i,m=c.slice(-Ct),v=m.flatMap(({date:w,passed:R,graded:y})=>y>0?[{date:w,value:R/y}]:[]),M=m.flatMap(({date:w,costUsd:R})=>R===null?[]:[{date:w,value:R}]),E=[Ye(v,1,ye),Ye(M,Math.max(...M.map(({value:w})=>w)),B)];return`<tr><td><code>${d(T(p,200))}</code></td><td data-label="Pass rate">${E[0]}</td><td data-label="Cost">${E[1]}</td></tr>`});if(n.length===0)return"";let s=`<table class="trend rows"><thead><tr>${["Suite","Pass rate","Cost"].map(i=>`<th scope="col">${i}</th>`).join("")}</tr></thead><tbody>${n.join("")}</tbody></table>`;return C(s)+x(r.length-Ge,"run.json")}a(Ke,"trendHtml");function Lt({startedAt:e,revision:t,pullRequest:r,policy:n}){let o=[t&&`${t.branch} at ${t.commit.slice(0,7)}${t.dirty?", with uncommitted edits":""}`,r!==void 0&&`pull request ${r}`,`gate: ${n.gate}`,e.replace(/T(\d\d:\d\d).*Z$/," $1 UTC")];return d(o.filter(Boolean).join(" \xB7 "))}a(Lt,"aboutHtml");function Mt(e,t){let n=Object.entries({Summary:k(t.figures),Cases:e.cases.length>0?'<div id="grid"><noscript>The grid of cases and the transcripts need JavaScript.</noscript></div>':"",Findings:k(t.failures),[e.estimate?"Routing (estimate)":"Routing"]:qe(e),"Earlier runs":Ke(e),Details:k([...t.problems,...t.details,...t.selection])}).filter(([,s])=>s),o=n.map(([s],i)=>`<a href="#section-${i}">${s}</a>`);return`<body>
<header class="${e.estimate?"estimate":e.verdict}">
<h1>${b(t.title)}</h1>
${k([...t.verdict,...t.caveats])}
<p class="muted">${Lt(e)}<br>${b(t.closing)}</p>
</header>
<nav aria-label="Sections">${o.join("")}</nav>
<main>
${n.map(([s,i],l)=>`<section id="section-${l}"><h2>${s}</h2>
${i}</section>`).join(`
`)}
</main>
<footer class="muted">skill-evals ${d(e.version)} \xB7 run ${d(e.id)}</footer>`}a(Mt,"bodyHtml");function*Ve(e,t){let r=I(e);yield`${De(g(r.title),re)}
${Mt(e,r)}
`,e.cases.length>0&&(yield*Ue(e,t),yield`<script type="module">${re}</script>
`),yield`</body>
</html>
`}a(Ve,"renderHtml");function S(e,t,r=""){let n=Object.entries(t).flatMap(([o,s])=>s===void 0?[]:[` ${o}="${d(String(s))}"`]);return`<${e}${n.join("")}${r?`>${r}</${e}>`:"/>"}`}a(S,"element");function Et(e){return e.blocks?"failure":Ce(e)?"passed":e.standing==="errored"&&!e.fault?.onBase?"error":"skipped"}a(Et,"statusOf");function Nt(e,t){let r=Et(e),n=e.trials.reduce((p,m)=>p+m.metrics.durationMs,0)/1e3,o=[e.mode,t.columns.length>1&&h(t.columns[e.column])],s=`${e.id} (${[...o,t.estimate&&"offline estimate"].filter(Boolean).join(", ")})`,i=`${z(e,t)}: ${r==="error"?Ee(e):e.evidence}`,l=r==="passed"?"":S(r,{message:i},d(Oe(e,t))),c={classname:H(e),name:s,file:e.file,line:e.line};return{suite:e.suite,status:r,seconds:n,xml:S("testcase",{...c,time:n.toFixed(3)},l)}}a(Nt,"testCase");function zt(e){let t={pass:"passed",fail:"failure",inconclusive:"error",skipped:"skipped"}[e.verdict],r=S("system-out",{},d(Ne(e).map(g).join(`
`))),n=(t==="passed"?"":S(t,{message:e.reason}))+r,o=S("testcase",{classname:"skill-evals",name:"verdict",time:0},n);return{suite:"skill-evals",status:t,seconds:0,xml:o}}a(zt,"verdictCase");function Ze(e){let t=a(n=>e.filter(o=>o.status===n).length,"count"),r=e.reduce((n,o)=>n+o.seconds,0).toFixed(3);return{tests:e.length,failures:t("failure"),errors:t("error"),skipped:t("skipped"),time:r}}a(Ze,"totals");function Qe(e){let t=[zt(e),...e.cases.map(o=>Nt(o,e))],r=pe(t,o=>o.suite).map(o=>{let s=o.map(i=>`
    ${i.xml}`).join("");return`
  ${S("testsuite",{name:o[0].suite,...Ze(o)},`${s}
  `)}`});return`<?xml version="1.0" encoding="UTF-8"?>
${S("testsuites",{name:"skill-evals",...Ze(t)},`${r.join("")}
`)}
`}a(Qe,"renderJUnit");async function ae(e,t){await Ht(e,{force:!0}),await It(t,Bt(e,{flags:"wx",highWaterMark:1<<20}))}a(ae,"replaceFile");function _t(e,t){return ae(t,Ve(e,At(t)))}a(_t,"writeHtml");async function wn(e,t){await ae(ie(t,"report.md"),[He(e,{maxBytes:Be})]),await ae(ie(t,"junit.xml"),[Qe(e)]),await _t(e,ie(t,"report.html"))}a(wn,"writeReports");export{Be as a,He as b,d as c,b as d,k as e,De as f,Ve as g,Qe as h,ae as i,_t as j,wn as k};
