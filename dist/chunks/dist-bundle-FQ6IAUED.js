import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-Q4E2FIQA.js";import"./chunk-VDVSZPEQ.js";import"./chunk-QPOSFIHY.js";import"./chunk-4U7MVYZN.js";export{a as VERSION,b as retry};
