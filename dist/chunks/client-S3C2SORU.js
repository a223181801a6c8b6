import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{i as a,j as b}from"./chunk-DB6QQEP7.js";import"./chunk-QH5SIZV4.js";import"./chunk-B5OUU2BS.js";import"./chunk-QQHZYGVI.js";import"./chunk-NYTIBMJE.js";import"./chunk-4U7MVYZN.js";export{b as Client,a as getSupportedElicitationModes};
