import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as a,c as b}from"./chunk-SDDZUUXN.js";import"./chunk-MRLMIU5K.js";import"./chunk-LP7XBPG6.js";import"./chunk-P5XB2MDO.js";import"./chunk-4U7MVYZN.js";export{a as context,b as getOctokit};
