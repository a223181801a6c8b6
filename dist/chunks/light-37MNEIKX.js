import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-P32VRTMI.js";import"./chunk-4U7MVYZN.js";export default a();
