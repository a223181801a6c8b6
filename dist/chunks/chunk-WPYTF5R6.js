import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as r}from"./chunk-4U7MVYZN.js";function n(t){return t.replace(/[\\^$.*+?()[\]{}|]/g,"\\$&")}r(n,"literalPattern");function e(t){return new RegExp(`^${t.split("*").map(n).join(".*")}$`,"s")}r(e,"wildcardPattern");export{n as a,e as b};
