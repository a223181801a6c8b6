import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as r}from"./chunk-7QEP5AIH.js";import{b as o}from"./chunk-REPKPGUO.js";import{a as n}from"./chunk-4U7MVYZN.js";function l(t,e=process.stdout){e.write(t.map(i=>`${r(i)}
`).join(""))}n(l,"print");function m(t){process.stdout.write(`${JSON.stringify(t,null,2)}
`)}n(m,"printJson");function u(t){return`${t.level}: ${o(t)}${t.level==="warning"?` [${t.code}]`:""}`}n(u,"problemLine");export{l as a,m as b,u as c};
