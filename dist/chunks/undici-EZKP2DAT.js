import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-LP7XBPG6.js";import"./chunk-4U7MVYZN.js";export default a();
