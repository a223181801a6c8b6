import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as r}from"./chunk-4U7MVYZN.js";import{createHash as n}from"node:crypto";function e(t){return n("sha256").update(t).digest("hex")}r(e,"sha256");function s(...t){return e(JSON.stringify(t))}r(s,"digestOf");export{e as a,s as b};
