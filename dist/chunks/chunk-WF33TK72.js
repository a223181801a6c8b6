import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{B as R,c as w}from"./chunk-GLO6VWFR.js";import{a as L}from"./chunk-LZZN7RYF.js";import{a as r}from"./chunk-4U7MVYZN.js";var A={good:"\u2705",bad:"\u274C",doubt:"\u26A0\uFE0F",neutral:"\u26AA"},E=/^(?:(?:[+−-]?\$?(?=\d))?[\p{L}\p{M}\p{N}]+(?:[-–'’.,/][\p{L}\p{M}\p{N}]+)*%?|[-–—·→/+])?$/u,F=/www\.|gh-\d/i,_=/^[("'“‘]*/,C=/[)"'”’.,;:!?…]{0,4}$/;function y(n,t){let e=(n.match(/`+/g)??[]).reduce((o,i)=>Math.max(o,i.length),0);return"`".repeat(Math.max(t,e+1))}r(y,"backticksFor");function M(n){let t=y(n,1),e=n.includes("`")?" ":"";return`${t}${e}${n}${e}${t}`}r(M,"codeSpan");function P(n){let t=_.exec(n)?.[0]??"",e=C.exec(n.slice(t.length))?.[0]??"",o=n.slice(t.length,n.length-e.length);return E.test(o)&&!F.test(n)?n:`${t}${M(/^`([^`]+)`$/.exec(o)?.[1]??o)}${e}`}r(P,"word");function S(n){return n.replace(/[("']?`[^`\s][^`]*`\S*|\S+/g,P)}r(S,"runningText");function U(n){return typeof n=="string"?S(n):"tone"in n?A[n.tone]:"quoted"in n?M(n.quoted):`**${S(n.strong)}**`}r(U,"spanText");function q(n){let t=[];for(let e of n){let o=t.at(-1);typeof e=="string"&&typeof o=="string"?t[t.length-1]=o+e:t.push(e)}return t}r(q,"joined");function c(n){return L(q(n).map(U).join("").trim()).replace(/^(\d+(?=[.)](?: |$))|(?=[-+](?: |$)))/,"$1\\")}r(c,"markdownLine");function T(n,t){let e=y(n,3);return`${e}${t}
${n}
${e}`}r(T,"markdownFence");var p=Number.POSITIVE_INFINITY,d={open:p,folded:p},G=[d,{open:p,folded:50},...[1e3,500,250,120,80,60,40,30,20,12,8,5,3,2,1].map(n=>({open:n,folded:Math.min(n,10)}))];function l(n,t,e){let o=n.length-t.open;return o>0?`${e(n.slice(0,t.open))}

_\u2026 and ${w(o)} more in the full report._`:e(n)}r(l,"shortened");function j(n){return`| ${n.map(e=>c(e).replaceAll("\\|","\\ |").replaceAll("|","\\|")).join(" | ")} |`}r(j,"tableRow");function H(n,t){switch(n.kind){case"heading":return`#### ${c(n.line)}`;case"paragraph":return c(n.line);case"code":return T(n.text,n.language);case"list":return l(n.items,t,e=>e.map(o=>`- ${c(o)}`).join(`
`));case"table":return l(n.rows,t,e=>[j(n.head),`|${" --- |".repeat(n.head.length)}`,...e.map(j)].join(`
`));case"series":return l(n.entries,t,e=>g(e.flat(),{...t,open:Math.max(t.open,8)}));case"fold":{let e=g(n.blocks,{...t,open:t.folded});return`<details><summary>${n.title}</summary>

${e}

</details>`}}}r(H,"drawBlock");function g(n,t,e=0){let o=r((i,s)=>s===0?"":i.kind==="list"&&n[s-1]?.kind==="list"?`
`:`

`,"separator");return n.map((i,s)=>o(i,s)+H(i,s<e?d:t)).join("")}r(g,"draw");function D(n){return!n||!/^https?:\/\//.test(n)||!URL.canParse(n)?"":` \xB7 [Full report](${new URL(n).href.replace(/[^\w:/?&=%.~+#-]/g,e=>`%${e.charCodeAt(0).toString(16)}`)})`}r(D,"reportLink");function Q(n,{maxBytes:t,marker:e,reportUrl:o}){let i=R(n),s=`### ${c(i.title)}`,f=`<sub>${c(i.closing)}${D(o)}</sub>`,m=g(i.verdict,d),{caveats:k,figures:x,failures:N,passes:O,details:I,problems:B,selection:b}=i,v=[k,x,N,B,O,I,b].flat(),u=r((...a)=>`${[e,s,...a].filter(Boolean).join(`

`)}
`,"page"),$=r(a=>Buffer.byteLength(a)<=t,"fits");for(let a of G){let h=u(g([...i.verdict,...v],a,i.verdict.length),f);if($(h))return h}return[u(m,"_The rest is in the full report._",f),u(m)].find($)??u()}r(Q,"renderMarkdown");export{c as a,T as b,Q as c};
