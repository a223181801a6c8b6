import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-PPJUXSNA.js";import"./chunk-Q4VOINZN.js";import"./chunk-WESCYSY3.js";import"./chunk-KS3NSVBC.js";import"./chunk-NYTIBMJE.js";import"./chunk-4U7MVYZN.js";export{b as EXIT_STATUS,c as MOST_SHARDS,a as runRecordSchema};
