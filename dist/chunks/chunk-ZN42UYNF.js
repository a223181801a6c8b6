import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as e}from"./chunk-7QEP5AIH.js";import{b as r}from"./chunk-REPKPGUO.js";import{a as o}from"./chunk-4U7MVYZN.js";function l(n,t=process.stdout){t.write(n.map(i=>`${e(i)}
`).join(""))}o(l,"print");function u(n){process.stdout.write(`${JSON.stringify(n,null,2)}
`)}o(u,"printJson");function c(n){let t=`${n.level}: ${r(n)}`;return n.level==="warning"?`${t}${t.includes(`
`)?`
`:" "}[${n.code}]`:t}o(c,"problemLine");export{l as a,u as b,c};
