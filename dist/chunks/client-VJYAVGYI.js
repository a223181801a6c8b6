import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{i as a,j as b}from"./chunk-AYICJPE6.js";import"./chunk-QQHZYGVI.js";import"./chunk-NYTIBMJE.js";import"./chunk-4U7MVYZN.js";export{b as Client,a as getSupportedElicitationModes};
