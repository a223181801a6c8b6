import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d}from"./chunk-VF6D3TDF.js";import"./chunk-QS4I6NOC.js";import"./chunk-Y27FLVZC.js";import"./chunk-63OL4LCH.js";import"./chunk-HJZMIRWR.js";import"./chunk-PUBR3XMP.js";import"./chunk-4U7MVYZN.js";export{c as keepTrial,b as makeOutput,a as trialFolder,d as writeRecord};
