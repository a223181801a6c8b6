import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-4U7MVYZN.js";function r(n){let t=new Map;return e=>(t.has(e)||t.set(e,n(e)),t.get(e))}a(r,"memoize");function V(n){let t=new WeakMap;return e=>(t.has(e)||t.set(e,n(e)),t.get(e))}a(V,"memoizeWeakly");export{r as a,V as b};
