import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-HT5TIRET.js";import"./chunk-YTYQMDO5.js";import"./chunk-TAF7NM5W.js";import"./chunk-NWKW4BJE.js";import"./chunk-4U7MVYZN.js";export{b as EXIT_STATUS,c as MOST_SHARDS,a as runRecordSchema};
