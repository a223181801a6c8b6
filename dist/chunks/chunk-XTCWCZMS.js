import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{B as S,f as w}from"./chunk-IXDAPU4F.js";import{a as h}from"./chunk-7QEP5AIH.js";import{a as r}from"./chunk-4U7MVYZN.js";var A={good:"\u2705",bad:"\u274C",doubt:"\u26A0\uFE0F",neutral:"\u26AA"},E=/^(?:(?:[+−-]?\$?(?=\d))?[\p{L}\p{M}\p{N}]+(?:[-–'’.,/][\p{L}\p{M}\p{N}]+)*%?|[-–—·→/+])?$/u,v=/www\.|gh-\d/i,F=/^[("'“‘]*/,U=/[)"'”’.,;:!?…]{0,4}$/;function T(n,t){let e=(n.match(/`+/g)??[]).reduce((o,i)=>Math.max(o,i.length),0);return"`".repeat(Math.max(t,e+1))}r(T,"backticksFor");function x(n){let t=T(n,1),e=n.includes("`")?" ":"";return`${t}${e}${n}${e}${t}`}r(x,"codeSpan");function C(n){let t=F.exec(n)?.[0]??"",e=U.exec(n.slice(t.length))?.[0]??"",o=n.slice(t.length,n.length-e.length);return E.test(o)&&!v.test(n)?n:`${t}${x(/^`([^`]+)`$/.exec(o)?.[1]??o)}${e}`}r(C,"word");function M(n){return n.replace(/[("']?`[^`\s][^`]*`\S*|\S+/g,C)}r(M,"runningText");function P(n){return typeof n=="string"?M(n):"tone"in n?A[n.tone]:"quoted"in n?x(n.quoted):`**${M(n.strong)}**`}r(P,"spanText");function Y(n){let t=[];for(let e of n){let o=t.at(-1);typeof e=="string"&&typeof o=="string"?t[t.length-1]=o+e:t.push(e)}return t}r(Y,"joined");function c(n){return h(Y(n).map(P).join("").trim()).replace(/^(\d+(?=[.)](?: |$))|(?=[-+](?: |$)))/,"$1\\")}r(c,"markdownLine");function y(n,t){let e=T(n,3);return`${e}${t}
${n}
${e}`}r(y,"markdownFence");var Q=1e6,d=Number.POSITIVE_INFINITY,f={open:d,folded:d},q=[f,{open:d,folded:50},...[1e3,500,250,120,80,60,40,30,20,12,8,5,3,2,1].map(n=>({open:n,folded:Math.min(n,10)}))];function p(n,t,e){let o=n.length-t.open;return o>0?`${e(n.slice(0,t.open))}

_\u2026 and ${w(o)} more in the full report._`:e(n)}r(p,"shortened");function R(n){return`| ${n.map(e=>c(e).replaceAll("\\|","\\ |").replaceAll("|","\\|")).join(" | ")} |`}r(R,"tableRow");function G(n,t){switch(n.kind){case"heading":return`#### ${c(n.line)}`;case"paragraph":return c(n.line);case"code":return y(n.text,n.language);case"list":return p(n.items,t,e=>e.map(o=>`- ${c(o)}`).join(`
`));case"table":return p(n.rows,t,e=>[R(n.head),`|${" --- |".repeat(n.head.length)}`,...e.map(R)].join(`
`));case"series":return p(n.entries,t,e=>g(e.flat(),{...t,open:Math.max(t.open,8)}));case"fold":{let e=g(n.blocks,{...t,open:t.folded});return`<details><summary>${n.title}</summary>

${e}

</details>`}}}r(G,"drawBlock");function g(n,t,e=0){let o=r((i,s)=>s===0?"":i.kind==="list"&&n[s-1]?.kind==="list"?`
`:`

`,"separator");return n.map((i,s)=>o(i,s)+G(i,s<e?f:t)).join("")}r(g,"draw");function H(n){return!n||!/^https?:\/\//.test(n)||!URL.canParse(n)?"":` \xB7 [Full report](${new URL(n).href.replace(/[^\w:/?&=%.~+#-]/g,e=>`%${e.charCodeAt(0).toString(16)}`)})`}r(H,"reportLink");function X(n,{maxBytes:t,marker:e,reportUrl:o}){let i=S(n),s=`### ${c(i.title)}`,l=`<sub>${c(i.closing)}${H(o)}</sub>`,m=g(i.verdict,f),{caveats:j,figures:k,failures:N,passes:O,details:B,problems:I,selection:_}=i,b=[j,k,N,I,O,B,_].flat(),u=r((...a)=>`${[e,s,...a].filter(Boolean).join(`

`)}
`,"page"),$=r(a=>Buffer.byteLength(a)<=t,"fits");for(let a of q){let L=u(g([...i.verdict,...b],a,i.verdict.length),l);if($(L))return L}return[u(m,"_The rest is in the full report._",l),u(m)].find($)??u()}r(X,"renderMarkdown");export{c as a,y as b,Q as c,X as d};
