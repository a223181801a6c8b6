import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-OOQGPOHE.js";import"./chunk-OIXIGYPN.js";import"./chunk-Y27FLVZC.js";import"./chunk-63OL4LCH.js";import"./chunk-HJZMIRWR.js";import"./chunk-PUBR3XMP.js";import"./chunk-4U7MVYZN.js";export{b as EXIT_STATUS,a as runRecordSchema};
