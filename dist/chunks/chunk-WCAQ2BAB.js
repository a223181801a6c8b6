import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as t}from"./chunk-4U7MVYZN.js";var r="shell read write edit search fetch web-search agent skill ask".split(" ");function i(e){return e.filter(n=>n.kind==="tool")}t(i,"callsOf");export{r as a,i as b};
