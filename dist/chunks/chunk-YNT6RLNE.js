import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as _}from"./chunk-4U7MVYZN.js";var t=new Map([["claude-code",61500],["codex",44500],["gemini",46500],["copilot",42e3],["opencode",3e4]]),E=6451;function o(e){return t.get(e)??61500}_(o,"firstRequestBytes");export{E as a,o as b};
