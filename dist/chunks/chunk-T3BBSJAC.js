import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as t}from"./chunk-4U7MVYZN.js";function o(n){return n.filter(e=>e.kind==="tool")}t(o,"callsOf");export{o as a};
