import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as a}from"./chunk-SEVM55NC.js";import"./chunk-OTPVIKPC.js";import"./chunk-4U7MVYZN.js";export default a();
