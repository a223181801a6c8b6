import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d}from"./chunk-QXP2BQPX.js";import"./chunk-H7EVKXE4.js";import"./chunk-JU2Y2FFE.js";import"./chunk-KS3NSVBC.js";import"./chunk-NYTIBMJE.js";import"./chunk-4U7MVYZN.js";export{c as EXIT_STATUS,d as MOST_SHARDS,b as historyFor,a as runRecordSchema};
