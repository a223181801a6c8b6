import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d}from"./chunk-SDMJ72UO.js";import"./chunk-PULZUUWU.js";import"./chunk-R46JS3ON.js";import"./chunk-6YGN6SDC.js";import"./chunk-EIYPAITK.js";import"./chunk-RCDF42SQ.js";import"./chunk-4U7MVYZN.js";export{c as keepTrial,b as makeOutput,a as trialFolder,d as writeRecord};
