import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as r}from"./chunk-4U7MVYZN.js";function T(s,p){let e=new Map;for(let t of s){let o=p(t),n=e.get(o);n?n.push(t):e.set(o,[t])}return e}r(T,"groupBy");export{T as a};
