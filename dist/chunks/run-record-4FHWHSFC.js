import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-4BW2MD6A.js";import"./chunk-GZLHSDZU.js";import"./chunk-5CK5WIIS.js";import"./chunk-NWKW4BJE.js";import"./chunk-4U7MVYZN.js";export{b as EXIT_STATUS,c as MOST_SHARDS,a as runRecordSchema};
