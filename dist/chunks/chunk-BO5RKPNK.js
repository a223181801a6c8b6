import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as r}from"./chunk-4U7MVYZN.js";function s(e,t){let o=new Map;for(let n of e){let T=t(n),u=o.get(T);u?u.push(n):o.set(T,[n])}return o}r(s,"groupBy");function p(e,t){return[...s(e,t).values()]}r(p,"groupsOf");export{s as a,p as b};
