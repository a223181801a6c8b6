import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-IZTXQSXU.js";import"./chunk-2PJUDSKF.js";import"./chunk-J2GSPRUH.js";import"./chunk-4MHDLI7O.js";import"./chunk-ITK72DKY.js";import"./chunk-4U7MVYZN.js";export{b as EXIT_STATUS,c as MOST_SHARDS,a as runRecordSchema};
