import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{c as a,d as b}from"./chunk-4UL4ZFYL.js";import"./chunk-AT6NVUEP.js";import"./chunk-NKRZXMQT.js";import"./chunk-4U7MVYZN.js";export{a as context,b as getOctokit};
