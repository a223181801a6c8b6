import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{f as o}from"./chunk-EVYRMXO6.js";import{a as t}from"./chunk-4U7MVYZN.js";var g="skill-evals",u="noreply@skill-evals.invalid",f=`${g} <${u}>`,s="refs/skill-evals/scratch";function l(n){return`data ${Buffer.byteLength(n)}
${n}`}t(l,"data");function a(n){return`"${n.replace(/["\\]/g,"\\$&").replaceAll(`
`,"\\n")}"`}t(a,"quoted");function M(n,r,m,c){let $=[`commit ${s}`,"mark :1",`committer ${f} now`,l(`${m}
`),...r?[`from ${r}`]:[],...Array.from(c,([i,e])=>e===null?`D ${a(i)}`:`M 100644 inline ${a(i)}
${l(e)}`),"","get-mark :1",`reset ${s}`,"done"];return o(n,["fast-import","--quiet","--done","--date-format=now"],{input:`${$.join(`
`)}
`})}t(M,"newCommit");export{g as a,u as b,M as c};
