import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-KMDQ4P6U.js";import"./chunk-CGQKCMF5.js";import"./chunk-YN455SUN.js";import"./chunk-YQPK7ZQS.js";import"./chunk-5R3QYZY4.js";import"./chunk-4U7MVYZN.js";export{b as EXIT_STATUS,c as MOST_SHARDS,a as runRecordSchema};
