import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-FLPG5LUD.js";import"./chunk-4U7MVYZN.js";export{a as default,b as limitFunction};
