import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as r}from"./chunk-4U7MVYZN.js";function T(t,n){try{return t()}catch{return n}}r(T,"tryOr");export{T as a};
