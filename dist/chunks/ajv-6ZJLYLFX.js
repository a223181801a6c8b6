import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-QH5SIZV4.js";import"./chunk-B5OUU2BS.js";import"./chunk-4U7MVYZN.js";export default a();
