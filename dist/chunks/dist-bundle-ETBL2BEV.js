import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-DVFPL24P.js";import"./chunk-P5XB2MDO.js";import"./chunk-P32VRTMI.js";import"./chunk-4U7MVYZN.js";export{a as VERSION,b as retry};
