import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-E3OUREHW.js";import"./chunk-PLDHJFPW.js";import"./chunk-DLORNMLP.js";import"./chunk-CHCO76ZK.js";import"./chunk-4U7MVYZN.js";export{b as EXIT_STATUS,c as MOST_SHARDS,a as runRecordSchema};
