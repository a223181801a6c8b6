import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as i}from"./chunk-4U7MVYZN.js";import{join as r}from"node:path";function g(n){return r(n,".claude","plugins")}i(g,"pluginsIn");function u(n,t){return r(g(n),"data",`${t}@inline`.replace(/[^\w-]/g,"-"))}i(u,"pluginDataIn");export{g as a,u as b};
