import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-MW7KE6VR.js";import"./chunk-2FIQT2DQ.js";import"./chunk-N4KKK57D.js";import"./chunk-NWKW4BJE.js";import"./chunk-4U7MVYZN.js";export{b as EXIT_STATUS,c as MOST_SHARDS,a as runRecordSchema};
