import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-JUJMU333.js";import"./chunk-UP24IB2V.js";import"./chunk-R46JS3ON.js";import"./chunk-6YGN6SDC.js";import"./chunk-EIYPAITK.js";import"./chunk-RCDF42SQ.js";import"./chunk-4U7MVYZN.js";export{b as EXIT_STATUS,a as runRecordSchema};
