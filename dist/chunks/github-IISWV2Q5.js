import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as a,c as b}from"./chunk-E25JC2NC.js";import"./chunk-VDVSZPEQ.js";import"./chunk-AT6NVUEP.js";import"./chunk-NKRZXMQT.js";import"./chunk-4U7MVYZN.js";export{a as context,b as getOctokit};
