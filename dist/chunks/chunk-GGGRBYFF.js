import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as t}from"./chunk-4U7MVYZN.js";var g=/\{\{\s*input\s*\}\}/g;function d(r,e){return r.replace(/\$\{([A-Za-z_]\w*)\}|\$([A-Z_][A-Z\d_]*)\b/g,(n,i,s)=>e(i??s)??n)}t(d,"fillVariables");export{g as a,d as b};
