import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{d as a,e as b}from"./chunk-DT44SVAC.js";import"./chunk-IH7XXGQF.js";import"./chunk-3Y7T6KUS.js";import"./chunk-QKGKH4QQ.js";import"./chunk-HJZMIRWR.js";import"./chunk-PUBR3XMP.js";import"./chunk-4U7MVYZN.js";export{b as loadSettings,a as mergeSettings};
