import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{j as a,k as b}from"./chunk-OYD57EVB.js";import"./chunk-QQHZYGVI.js";import"./chunk-TCOMRFXL.js";import"./chunk-NYTIBMJE.js";import"./chunk-4U7MVYZN.js";export{b as StreamableHTTPClientTransport,a as StreamableHTTPError};
