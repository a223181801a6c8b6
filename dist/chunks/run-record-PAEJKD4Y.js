import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d}from"./chunk-N77UN62M.js";import"./chunk-IFHYX4QC.js";import"./chunk-Z6POBBM6.js";import"./chunk-REPKPGUO.js";import"./chunk-7O7DADP6.js";import"./chunk-NYTIBMJE.js";import"./chunk-4U7MVYZN.js";export{c as EXIT_STATUS,d as MOST_SHARDS,b as historyFor,a as runRecordSchema};
