import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as n}from"./chunk-7QEP5AIH.js";import{b as r}from"./chunk-KS3NSVBC.js";import{a as o}from"./chunk-4U7MVYZN.js";function s(t,e=process.stdout){e.write(t.map(i=>`${n(i)}
`).join(""))}o(s,"print");function l(t){process.stdout.write(`${JSON.stringify(t,null,2)}
`)}o(l,"printJson");function u(t){return`${t.level}: ${r(t)}`}o(u,"problemLine");export{s as a,l as b,u as c};
