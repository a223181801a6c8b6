import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as ut}from"./chunk-Y3K4DLEL.js";import{a as dt}from"./chunk-CZ5SV4TV.js";import{a as $}from"./chunk-FMITJA2J.js";import{a as pt}from"./chunk-E4D2M7A2.js";import{g as He}from"./chunk-HXKQM44J.js";import{a as O}from"./chunk-RDXHED5J.js";import{a as Ke}from"./chunk-EPE43RJX.js";import{a as ge,b as Be,c as Ge}from"./chunk-SDMJ72UO.js";import{a as tt,b as ot,c as C,d as nt,e as it,f as Y,g as ct,h as lt}from"./chunk-BP2SX5BU.js";import{b as Ze}from"./chunk-FGUMN2YS.js";import{b as Xe,c as Qe}from"./chunk-MYAQ7MAN.js";import{b as H,d as Ve,e as Z}from"./chunk-4JSW5C3L.js";import{g as st,i as ye,j as rt}from"./chunk-S6J7EFAM.js";import{e as N}from"./chunk-N2IKK3ZC.js";import{j as et}from"./chunk-QMQQJ3CY.js";import{b as Ae}from"./chunk-ZUMBBXCT.js";import{c as we,d as at}from"./chunk-4OHKYOPW.js";import{e as z}from"./chunk-2HQRHVVI.js";import{d as je,e as Ee,f as Re,h as Ce}from"./chunk-DNNJCNQV.js";import{a as V,c as De,d as Le,e as We,f as ze}from"./chunk-PULZUUWU.js";import{a as ue,c as Ne}from"./chunk-3Y7T6KUS.js";import{a as Ye}from"./chunk-NJZGKTKQ.js";import{a as Je}from"./chunk-7OTX6UYG.js";import{a as he}from"./chunk-Y6BUZOSW.js";import{b as Fe,c as Me,d as Ie,h as me,i as qe,k as Ue}from"./chunk-4EW63EWZ.js";import{e as fe}from"./chunk-VFKCY5HV.js";import{b as _e,e as Oe,h as pe}from"./chunk-RWTNUC3U.js";import{a as $e}from"./chunk-JDTKLNXG.js";import{b,d as K}from"./chunk-R46JS3ON.js";import{b as E,c as R}from"./chunk-6YGN6SDC.js";import{c as _,d as W}from"./chunk-EIYPAITK.js";import{A as de,G as L,J as Se,M as Pe,O as Te,q as D,x as xe}from"./chunk-RCDF42SQ.js";import{a as i}from"./chunk-4U7MVYZN.js";var q="[redacted]",Xt=/(?<!\\)(?:\\\\){0,8}\\(?=\[redacted\])/g;var Qt=/(^|[_-])((API)?KEY|(AUTH)?TOKEN|SECRET|PAT|AUTH|CREDENTIALS?)$|PASSW(OR)?D$|TOKEN_BEDROCK$|(^|_)SECRET_KEY_/i,es=/KEY|TOKEN|SECRET|PASS|AUTH(?!OR_)|CREDENTIAL|WEBHOOK|COOKIE|DSN|CONNECTION_STRING/i,mt=/^(\/[\w.-]+\/[\w./-]*\.\w+|[a-z]{1,12})$/,ts=String.raw`(?:(?<!\\)(?<!(?<!\\)[\w-])|(?<=\dm))`,ss=[String.raw`sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}`,"sk-[A-Za-z0-9]{32,}","gh[pousr]_[A-Za-z0-9_]{30,}",String.raw`github_pat_\w{30,}`,String.raw`glpat-[\w-]{20,}`,"(?:npm|hf)_[A-Za-z0-9]{30,}",String.raw`pypi-AgE[\w-]{30,}`,String.raw`xox[abeprs]-[\w-]{16,}`,"[sr]k_live_[A-Za-z0-9]{16,}",String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}\b`,String.raw`AIza[\w-]{35,}`,String.raw`ya29\.[\w-]{20,}`,String.raw`eyJ[\w-]{8,512}\.eyJ[\w-]{8,}\.[\w-]*`,"skill-evals-pass-[a-f0-9]{48}"],rs=new RegExp(`${ts}(?:${ss.join("|")})`,"g"),os=/-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:(?:\s|\\{1,2}[nr]){0,20}[A-Za-z0-9+/=]{16,}){1,200}(?:(?:[\sA-Za-z0-9+/=]|\\{1,2}[nr]){0,60}-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g,ft=/(:\/\/[^\s:/@"\\]{0,256}:)([^\s/@"\\$<{]{1,256})@/g,ns=/(authorization\\?["']?: ?\\?["']?(?:bearer|basic|token) )[\w.~+/=-]{16,}/gi,is=/(?<!\\)(?<!(?<!\\)[A-Za-z0-9+/])(?:[A-Za-z0-9+/]{60,76}(?:\r?\n|\\n)){1,2000}[A-Za-z0-9+/]*={0,2}/g;function as(s,e){let t=i(r=>Qt.test(r)||e.includes(r)&&es.test(r),"isSecret");return Object.entries(s).flatMap(([r,o=""])=>[...t(r)&&!mt.test(o)?[o.trim()]:[],...[...o.matchAll(ft)].map(n=>n[2]??"").filter(n=>!mt.test(n))])}i(as,"secretsIn");function cs(s){let e=[0,1,2].map(t=>Buffer.concat([Buffer.alloc(t),s]).toString("base64").slice(Math.ceil(t*4/3),Math.floor((t+s.length)*4/3)));return[s.toString("base64"),...e].flatMap(t=>[t,t.replaceAll("+","-").replaceAll("/","_")])}i(cs,"base64Forms");function ls(s){let e=Buffer.from(s),t=e.toString("hex"),r=JSON.stringify(s).slice(1,-1),o=[...s].reverse().join("");return[s,r,encodeURIComponent(e.toString()),o,t,t.toUpperCase(),...cs(e)].map(n=>n.replace(/\\+$/,""))}i(ls,"formsOf");function ht(s,e={},t=[]){let r=[...as(s,t),...Object.values(e).flatMap(a=>a.secrets)],o=[...new Set(r.filter(a=>a.length>=8).flatMap(ls))];o.sort((a,c)=>c.length-a.length);function n(a){let c=a.replace(/\r?\n|\\n/g,"");return o.some(l=>c.includes(l))?q:a}return i(n,"redactWrapped"),a=>a.length<8?a:o.reduce((c,l)=>c.replaceAll(l,q),a.replace(is,n)).replace(Xt,"$&\\").replace(os,q).replace(rs,q).replace(ft,`$1${q}@`).replace(ns,`$1${q}`)}i(ht,"createRedactor");var ds=10,ps=20;async function us(s,e,t){if(e)return z(s,e,t);let r=new Map;for(let o of t)r.set(o,await Ue(s,o).catch(()=>"")??"");return r}i(us,"keptJournals");async function ms(s,e){let t=await He(s).catch(()=>{});return t?z(s,t,e):new Map}i(ms,"publishedJournals");function fs({path:s,results:e,legacy:t},r){return e?s===r:!t&&(!s||Ne(r,s))}i(fs,"isAbout");function hs(s,e,t){let r=e.map(Me),o=e.slice(-ds).map(({date:c,passed:l,failed:d,cost:p})=>({date:c,passed:l??0,graded:(l??0)+(d??0),costUsd:p?.usd??null})),n=new Map(t.map(c=>[Fe(c),c])),a=Array.from(n,([c,{id:l,mode:d}])=>{let p=r.flatMap(m=>m.get(c)??[]).slice(-ps);return{id:l,mode:d,passed:p.filter(Boolean).length,graded:p.length}});return{suite:s,runs:o,cases:a.filter(c=>c.graded>0)}}i(hs,"historyOf");async function gs(s,e,{journal:t=!0,baseBranch:r}){let o=[...new Set(s.suites.map(d=>pe(d,e,t)))],[n,a]=await Promise.all([us(e,s.base,o),ms(e,o)]),c=i(d=>{let p=n.get(d)??"",u=me(qe(p,a.get(d)??"").join(`
`),d).records.filter(f=>!f.pull_request&&f.branch===(r??f.branch));return[...me(p,d).records,...u].filter(f=>f.run_id!==s.id).sort(Ie)},"recordsOf"),l=new Map(o.map(d=>[d,c(d)]));return s.suites.flatMap(d=>{let p=l.get(pe(d,e,t))?.filter(u=>fs(u,d.path))??[];if(p.length===0)return[];let m=s.cases.filter(u=>u.suite===d.path);return[hs(d.path,p,m)]})}i(gs,"collect");async function gt(s,e,t={}){let r=s.suites.length===0?[]:await gs(s,e,t).catch(()=>[]);return r.length>0?r:void 0}i(gt,"readHistory");function yt(s){return e=>{for(let t of s)try{Promise.resolve(t(e)).catch(()=>{})}catch{}}}i(yt,"broadcast");import{randomUUID as bs}from"node:crypto";import{readFile as ys}from"node:fs/promises";import{join as ws,posix as ks}from"node:path";async function vs(s,e,t){if(!t.every(o=>ks.basename(o)===_e))return!1;let r=await z(s,e,t);for(let o of t){let n=await ys(ws(s,o),"utf8").catch(()=>"");if(fe(n)!==fe(r.get(o)??""))return!1}return!0}i(vs,"onlyTablesDiffer");async function wt(s){let e=await Re(s)&&await Ce(s,"HEAD");if(!e)return null;let[t,r]=await Promise.all([je(s,["rev-parse","--symbolic-full-name","HEAD","--show-prefix"]),Ee(s,["status","--porcelain","-z","--branch","--no-renames","--untracked-files=all","."])]),[o="HEAD",n=""]=t.split(`
`),a=r.slice(1).map(l=>l.slice(3+n.length)),c=!await vs(s,e,a.filter(l=>!Oe(l)));return{commit:e,branch:o.replace(/^refs\/heads\//,""),dirty:c}}i(wt,"readRevision");async function kt(s,e,{head:t,pullRequest:r,runUrl:o}){let n=await wt(s);return{id:bs(),startedAt:e.toISOString(),revision:n&&{...n,...t},pullRequest:r,runUrl:o}}i(kt,"begin");function xs(s,e,{settings:t,selection:r}){let{cli:o,graderCli:n,effort:a}=t,c=r.cases.some(l=>Z(l,t));return{agent:s.agent.name,agentVersion:s.agent.version??null,model:e?.model??s.model??null,effort:e?.effort??a??null,judge:c&&(n?"command":s.judge?.id)||null,asked:[s.model??null,a??null,t.judgeModel??null],cli:o&&he(o),graderCli:n&&he(n)}}i(xs,"columnOf");function Ss({plan:s,credentials:e,settings:t},r){let o=[...r.notes],n=new Set(s.columns.flatMap(({vendor:a,judge:c})=>[a,c?.vendor]));for(let a of n){let c=a&&e[a];c?.via==="direct"&&r.usage.requests>0&&o.push(c.note)}return s.columns.forEach((a,c)=>{let l=[...r.seen[c]?.undescribed??[]].sort();if(l.length===0)return;let d=`${Ve(a)} listed these skills without their description, so the model saw only their names, as your users' would: ${l.join(", ")}.`;o.push({code:"undescribed",message:d})}),t.maxCost!==void 0&&t.maxTokens===void 0&&r.usage.costUsd===null&&o.push({code:"unknown-price",message:"A price is unknown, so `max-cost` counted those tokens at $10 a million in and $50 out. Set `prices`, or cap the run with `max-tokens`."}),o}i(Ss,"notesOf");function vt(s,e,t){let{settings:r,selection:o,plan:n,head:a,contents:c,change:l}=e,{mode:d,paths:p,skill:m,only:u,tag:f,evals:h,botUrl:g,shard:y}=r,v=new Map(a.skills.map(k=>[k.path,k])),w=i(k=>{let S=v.get(k);return S?c.digest(c.ofSkill(S)):""},"digestAt"),x=[...new Set(o.cases.map(({suite:k})=>k))].filter(({cases:k})=>k.length>0);return{schema:1,...s,version:Ye,durationMs:Date.now()-Date.parse(s.startedAt),estimate:e.forecast.estimate,policy:e.policy,columns:n.columns.map((k,S)=>xs(k,t.seen[S],e)),base:l?.base??null,sandbox:t.sandbox,filters:{mode:d,paths:p,skill:m,only:u,tag:f},evals:h,botUrl:g,shard:y===void 0?void 0:Ze(y),stopped:t.stopped??e.stopped,skills:o.skills.map(k=>({...k,digest:w(k.path)})),suites:x.map(({path:k,dialect:S,skill:T,journal:P})=>({path:k,dialect:S,skillPath:T?.path??null,journal:P})),caseChanges:o.caseChanges,cases:t.cases,problems:e.problems,notes:[...o.notes,...Ss(e,t)],usage:t.usage}}i(vt,"draftOf");var Ps=2e5;async function bt({plan:s,settings:e,env:t,keyless:r}){for(let o of new Set(s.cases.map(n=>n.suite)))tt(o,t);if(r.length>0)throw new _(r.flatMap(o=>et(o).problems));await Je(e)}i(bt,"requireSetup");async function xt({forecast:s,settings:e},t){if(!(e.yes||s.tokens<=Ps||!t||await t(s)))throw _.of("unconfirmed-cost",`The run would use about ${s.tokens.toLocaleString("en-US")} tokens, and was not confirmed.`,"Pass --yes to go ahead, with --max-cost for a cap, or narrow it with --skill or --base.")}i(xt,"requireConsent");function I(s,e){return typeof s=="string"?e(s):Array.isArray(s)?s.map(t=>I(t,e)):typeof s!="object"||s===null?s:Object.fromEntries(Object.entries(s).map(([t,r])=>[e(t),I(r,e)]))}i(I,"redactAll");import{setMaxListeners as br}from"node:events";import{existsSync as _s}from"node:fs";import{mkdtemp as Os}from"node:fs/promises";import{dirname as Tt,join as jt}from"node:path";import{createServer as Ts}from"node:http";import{text as js}from"node:stream/consumers";var Es=2;function St({content:s}){return typeof s=="string"?[s]:s.flatMap(e=>e.text??[])}i(St,"textsOf");function Rs(s,e){let t=we(s),r=[...e.matchAll(/^- (\S+?): (.*)$/gm)].map(([,n="",a=""])=>{let c=we(a);return{name:n,shared:at(t,c),size:c.size}}),[o]=r.sort((n,a)=>a.shared-n.shared||n.size-a.size);return o&&o.shared>=Es?o.name:void 0}i(Rs,"routeByWords");function Cs(s){if(s.some(n=>n.role==="assistant"))return;let t=s.filter(n=>n.role==="user").flatMap(St).findLast(n=>!n.startsWith("<system-reminder>"))??"",r=s.flatMap(St).filter(n=>n!==t),o=/available for use with the Skill tool:\n\n((?:- .*\n?)*)/.exec(r.join(`
`))?.[1];return Rs(t,o??"")}i(Cs,"decide");function As(s,e){let[t,r]=e?[{type:"tool_use",id:"toolu_offline",name:"Skill",input:{}},{type:"input_json_delta",partial_json:JSON.stringify({skill:e})}]:[{type:"text",text:""},{type:"text_delta",text:"No listed description shares enough words with this prompt."}],o={input_tokens:0,output_tokens:0},n=[{type:"message_start",message:{id:"msg_offline",type:"message",role:"assistant",model:"offline",content:[],usage:o}},{type:"content_block_start",index:0,content_block:t},{type:"content_block_delta",index:0,delta:r},{type:"content_block_stop",index:0},{type:"message_delta",delta:{stop_reason:e?"tool_use":"end_turn"},usage:o},{type:"message_stop"}];s.writeHead(200,{"content-type":"text/event-stream"}),s.end(n.map(a=>`event: ${a.type}
data: ${JSON.stringify(a)}

`).join(""))}i(As,"reply");async function Pt(){let s=Ts((e,t)=>{js(e).then(r=>As(t,Cs(JSON.parse(r).messages))).catch(()=>t.writeHead(400).end())});return await new Promise(e=>s.listen(0,"127.0.0.1",e)),{url:`http://127.0.0.1:${s.address().port}`,close:i(()=>s.close().closeAllConnections(),"close")}}i(Pt,"startOfflineModel");var U=class{constructor(e){this.make=e}make;static{i(this,"Lazy")}promise;value;get(){return this.promise??=this.make().then(e=>this.value??=e),this.promise}async close(e){await this.promise?.then(e,()=>{})}};function Et(s,e=s){return _s(jt(e,".git"))?e:Tt(e)===e?s:Et(s,Tt(e))}i(Et,"checkoutOf");var X=class{constructor(e,t,r){this.context=e;let{settings:o,env:n,credentials:a,signal:c,tell:l}=e;this.host=Xe(o,n),this.gateway=new U(()=>dt({credentials:a,settings:o,env:n,onHalt:r,debug:i(d=>l("debug",d),"debug")})),this.sandbox=new U(async()=>(await e.beforeTrials?.(),Qe(o,{env:n,signal:c,gatewayPort:(await this.gateway.get()).port,hidden:[Et(o.root),e.output,Ae(n),await this.scratch.get()],agents:t.flatMap(d=>d.package??[]),progress:i(d=>l("info",d),"progress")})))}context;static{i(this,"Resources")}notes=[];gateway;sandbox;offline=new U(Pt);host;scratch=new U(()=>this.openScratch());prepared=new Map;async folder(e,t){return Os(jt(t??await this.scratch.get(),`${e}-`))}async prepare(e){let{tell:t,signal:r}=this.context;this.prepared.has(e)||this.prepared.set(e,e.prepare?.(o=>t("info",o),r)),await this.prepared.get(e)}spent(){return this.gateway.value?.spent()??E}async close(){await Promise.all([this.host.close(),this.sandbox.close(e=>e.close())]),await Promise.all([this.gateway.close(e=>e.close()),this.offline.close(e=>e.close()),this.scratch.close(C)])}async openScratch(){let{folder:e,clean:t}=await ot(this.context.settings.root);return t||this.notes.push({code:"inherited-skills",message:"A parent of the temporary folder holds skills or agent instructions, which a trial with no sandbox loads. Set TMPDIR to another folder."}),e}};import{join as Gt}from"node:path";function Rt(s,e){let t=e.skill?.name??null,r=(s.trigger?.expect??"fire")==="fire";return{skill_should_trigger:r,expected_behavior:[],unexpected_behavior:[],logs_contain:[],files_exist:[],workspace:null,note:"",category:r?"positive":t?"near_miss":"unrelated",...s.raw,id:s.id,prompt:s.prompt,skill:t,expect_skill:r?t:null,has_behavior:s.checks.length>0}}i(Rt,"caseArgument");function Ns(s,e){let t=i((o,n)=>({type:o,message:{role:o,content:[n]}}),"event");if(s.kind!=="tool")return s.kind==="user"?[]:[t("assistant",{type:"text",text:s.text})];let r=`call-${e}`;return[t("assistant",{type:"tool_use",id:r,name:s.nativeName,input:s.input}),t("user",{type:"tool_result",tool_use_id:r,content:s.output??"",is_error:s.failed??!1})]}i(Ns,"eventsOf");function Ct({transcript:s,files:e},t){let r=s.steps.filter(n=>n.kind==="tool"),o=[...s.steps.flatMap(Ns),{type:"result",result:s.answer}];return{files:e,tool_names:r.map(n=>n.nativeName),result_text:s.answer,command_text:[...r.map(n=>JSON.stringify(n.input)),...r.map(n=>n.output??"")].join(`
`),logs:o.map(n=>JSON.stringify(n)).join(`
`),judge_model:t??null}}i(Ct,"runArgument");import{randomUUID as Ft}from"node:crypto";import{mkdir as Bs,mkdtemp as Gs,writeFile as Ks}from"node:fs/promises";import{dirname as Vs,join as J}from"node:path";var ke=Pe(D(),D()).default({}),Fs=L({values:ke,saved:ke,env:ke,checks:de().default(!1)}),Ms=L({ask:Te(["logs_contains","workspace_contains","expects","expects_not"]),text:D()}),Is=L({error:D(),assertion:de(),line:xe().nullable()}),Hs=Se([L({done:Fs}),Ms,Is]);function At(s,e,t){let r=!0,o=i(()=>{},"deliver"),n=i(()=>(r=!1,s.stop()),"stop"),a=i(async()=>{for await(let d of s.lines){let[p,m]=d.split(e);p&&t(p);let u=m&&Hs.safeParse($e(m)).data;u&&o(u)}},"listen"),c=Promise.race([a().catch(n),s.exited]).then(async()=>{let{code:d,signal:p}=await s.exited;return await n(),new Error(`Its process ended (${p??`status ${d}`}). ${s.stderrTail().slice(-1e3)}`.trim())}),l=i(async d=>{let p=new Promise(u=>{o=u});s.stdin.write(`${JSON.stringify(d)}
`);let m=await Promise.race([p,c]);if(m instanceof Error)throw m;return m},"exchange");return{alive:i(()=>r,"alive"),stop:n,async request(d,p,m){p.addEventListener("abort",n);try{let u=await l(d);for(;"ask"in u;)u=await l({failure:await m?.(u,p)});return u}catch(u){throw await n(),u}finally{p.removeEventListener("abort",n)}}}}i(At,"openChannel");import{execFile as Us}from"node:child_process";import{tmpdir as Js}from"node:os";import{promisify as Ds}from"node:util";var _t=`// Loads a suite's hooks.mjs and calls its functions as skill-evals asks, one JSON line at a time.
import { AssertionError } from 'node:assert';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const [file, shared, mark] = process.argv.slice(2);
const url = pathToFileURL(file).href;
Object.assign(process.env, { TMPDIR: shared, TEMP: shared, TMP: shared });
const firstEnv = { ...process.env };

const requests = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const write = process.stdout.write.bind(process.stdout);
const send = (message) => write(\`\${mark}\${JSON.stringify(message)}\\n\`);

let session = {};
const contexts = new Map();

async function hook(name) {
  const module = await import(url);
  const all = { ...module.default, ...module };
  return all[name] ?? (name === 'setup_session' ? all.setupSession : undefined);
}

const call = async (name, ...args) => (await hook(name))?.(...args);

async function valuesFrom(name, ...args) {
  const result = (await call(name, ...args)) ?? {};
  if (typeof result !== 'object' || Array.isArray(result))
    throw new TypeError(\`\${name} must return an object or nothing\`);
  return result;
}

async function ask(method, text) {
  send({ ask: method, text: String(text) });
  const { failure } = JSON.parse((await requests.next()).value);
  if (failure) throw new AssertionError({ message: failure });
}

/** The asserting methods can be chained or awaited. One that the hook does not await still counts. */
async function check(request, ctx) {
  const unheeded = new Set();
  let last = Promise.resolve();
  const methods = (before) =>
    Object.fromEntries(
      ['logs_contains', 'workspace_contains', 'expects', 'expects_not'].map((method) => [
        method,
        (text) => {
          const asked = Promise.all([before, last]).then(() => ask(method, text));
          last = asked.catch(() => {});
          unheeded.delete(before);
          unheeded.add(asked);
          const then = (...handlers) => {
            unheeded.delete(asked);
            return asked.then(...handlers);
          };
          return { ...methods(asked), then, catch: (handler) => then(undefined, handler) };
        },
      ]),
    );
  const run = {
    ...request.run,
    workspace: request.workspace,
    tool_names: new Set(request.run.tool_names),
    ...methods(),
  };
  const result = await call('check', run, request.case, ctx).finally(() => last);
  await Promise.all(unheeded);
  if (result === false) throw new AssertionError({ message: 'It returned false.' });
}

function textsOf(ctx, convert) {
  const entries = Object.entries(ctx).flatMap(([key, value]) => {
    try {
      return [[key, convert(value) ?? 'null']];
    } catch {
      // A server or another live object has no text.
      return [];
    }
  });
  return Object.fromEntries(entries);
}

async function setup(request) {
  const ctx = { ...session };
  Object.assign(ctx, await valuesFrom('setup', request.workspace, request.case, ctx));
  contexts.set(request.trial, ctx);
  return {
    values: textsOf(ctx, String),
    saved: textsOf(ctx, JSON.stringify),
    env: Object.fromEntries(Object.entries(process.env).filter(([key, value]) => firstEnv[key] !== value)),
    checks: Boolean(await hook('check')),
  };
}

async function serve(request) {
  if (request.hook === 'setup') return setup(request);
  if (request.hook === 'setup_session') {
    session = await valuesFrom('setup_session', mkdtempSync(join(shared, 'cache-')));
    return {};
  }
  // A process that replaces one that died has only the saved copy.
  const ctx = contexts.get(request.trial) ?? textsOf(request.saved, JSON.parse);
  if (request.hook === 'check') await check(request, ctx);
  else await call('teardown', request.workspace, request.case, ctx).finally(() => contexts.delete(request.trial));
  return {};
}

function describe(error) {
  const assertion = error?.name === 'AssertionError';
  const line = Number.parseInt(String(error?.stack).split(\`\${url}:\`)[1], 10) || null;
  return { error: assertion ? error.message : String(error), assertion, line };
}

for (let next = await requests.next(); !next.done; next = await requests.next()) {
  try {
    send({ done: await serve(JSON.parse(next.value)) });
  } catch (error) {
    console.error(error);
    send(describe(error));
  }
}
process.exit();
`;var Ot=`"""Loads a suite's hooks.py and calls its functions as skill-evals asks, one JSON line at a time."""

import asyncio
import importlib.util
import inspect
import json
import os
import sys
import tempfile
import traceback
from pathlib import Path
from types import SimpleNamespace

FILE, SHARED, MARK = sys.argv[1:4]
os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), SHARED))
tempfile.tempdir = None
FIRST_ENV = dict(os.environ)

# Hooks and the programs that they start must not read the requests.
requests = os.fdopen(os.dup(0), encoding="utf-8")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
# What those programs print must not land in the middle of a reply.
replies = sys.stdout = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
os.dup2(2, 1)

module = None
session = {}
contexts = {}


def send(message):
    replies.write(MARK + json.dumps(message) + "\\n")
    replies.flush()


def hook(name):
    global module
    if module is None:
        sys.path.insert(0, os.path.dirname(FILE))
        spec = importlib.util.spec_from_file_location("hooks", FILE)
        loaded = sys.modules["hooks"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(loaded)
        module = loaded
    return getattr(module, name, None)


def call(name, *args):
    result = hook(name)(*args) if hook(name) else None
    return asyncio.run(result) if inspect.iscoroutine(result) else result


def values_from(name, *args):
    result = call(name, *args)
    if result is not None and not isinstance(result, dict):
        raise TypeError(f"{name} must return a dict or None, not {type(result).__name__}")
    return result or {}


class Run(SimpleNamespace):
    def _ask(self, method, text):
        send({"ask": method, "text": str(text)})
        failure = json.loads(requests.readline()).get("failure")
        if failure:
            raise AssertionError(failure)
        return self

    def logs_contains(self, text):
        return self._ask("logs_contains", text)

    def workspace_contains(self, path):
        return self._ask("workspace_contains", path)

    def expects(self, text):
        return self._ask("expects", text)

    def expects_not(self, text):
        return self._ask("expects_not", text)


def save(value):
    try:
        return json.dumps(value, default=lambda each: {"$path": str(each)} if isinstance(each, Path) else str(each))
    except (TypeError, ValueError):
        return json.dumps(str(value))


def context(request):
    """A process that replaces one that died has only the saved copy."""
    if request["trial"] not in contexts:
        contexts[request["trial"]] = {
            key: json.loads(text, object_hook=lambda each: Path(each["$path"]) if "$path" in each else each)
            for key, text in request["saved"].items()
        }
    return contexts[request["trial"]]


def serve(request):
    name = request["hook"]
    if name == "setup_session":
        session.update(values_from(name, Path(tempfile.mkdtemp(prefix="cache-"))))
        return {}
    workspace, case = Path(request["workspace"]), SimpleNamespace(**request["case"])
    if name == "setup":
        ctx = dict(session)
        ctx.update(values_from(name, workspace, case, ctx))
        contexts[request["trial"]] = ctx
        return {
            "values": {str(key): str(value) for key, value in ctx.items()},
            "saved": {str(key): save(value) for key, value in ctx.items()},
            "env": {key: value for key, value in os.environ.items() if FIRST_ENV.get(key) != value},
            "checks": hook("check") is not None,
        }
    if name == "check":
        run = Run(**{**request["run"], "workspace": workspace, "tool_names": set(request["run"]["tool_names"])})
        if call(name, run, case, context(request)) is False:
            raise AssertionError("It returned False.")
        return {}
    call(name, workspace, case, context(request))
    del contexts[request["trial"]]
    return {}


def describe(error):
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILE]
    assertion = isinstance(error, AssertionError)
    if assertion:
        message = str(error) or (frames[-1].line if frames else "An assertion failed.")
    else:
        message = f"{type(error).__name__}: {error}"
    return {"error": message, "assertion": assertion, "line": frames[-1].lineno if frames else None}


for line in iter(requests.readline, ""):
    try:
        send({"done": serve(json.loads(line))})
    except (Exception, SystemExit) as error:
        traceback.print_exc()
        send(describe(error))
`;var Ls=["-B","-u","-X","utf8"],Ws="import json, sys; print(json.dumps([sys.executable, sys.prefix, sys.base_prefix]))";async function zs(s){for(let e of["python3","python"])try{let t={env:s,cwd:Js(),timeout:3e4};return JSON.parse((await Ds(Us)(e,["-I","-c",Ws],t)).stdout)}catch{}throw new b("hook","hooks.py needs Python 3, and there is no python3 on PATH. Install it.")}i(zs,"locatePython");async function Nt(s,e,t){let r=e==="docker";if(s.endsWith(".py")){let[n="python3",...a]=r?[]:await zs(t);return{file:n,args:Ls,host:{name:"host.py",text:Ot},readable:a}}let o=r?[]:[process.execPath];return{file:o[0]??"node",args:[],host:{name:"host.mjs",text:_t},readable:o}}i(Nt,"interpreterFor");var Zs=600,Ys=2,Xs=2e3,Q=class{static{i(this,"HooksProcess")}shared;#s;#t;#a=O(1);#n;#e;#r=!1;#o;constructor(e){this.#s=e,this.#t=e.suite.hooks??"",this.shared=J(e.scratch,`shared-${Ft().slice(0,8)}`)}call(e,t,r){return this.#a(async()=>(e==="setup"&&await this.#c(),this.#i(e,t,r)))}describe(e,{error:t,line:r}){return`${this.#t}${r?`:${r}`:""}, in ${e}: ${t.slice(0,Xs)}`}async close(){await this.#e?.stop()}async#c(){if(this.#o)throw this.#o;if(!(this.#r&&this.#e?.alive()))try{let e=await this.#i("setup_session",{});if("error"in e)throw new b("hook",this.describe("setup_session",e));this.#r=!0}catch(e){throw this.#o=e,e}}async#i(e,t,r){let{signal:o,timeoutSeconds:n=Zs}=this.#s,a=e==="teardown"&&o.aborted,c=a?Ys:n,l=new b("hook",`It did not finish within ${c} s.`);try{return await N(c,a?new AbortController().signal:o,l,async d=>(this.#e?.alive()?this.#e:await this.#l(d)).request({hook:e,...t},d,r))}catch(d){throw d instanceof b&&(d.kind==="stopped"||d.kind==="budget")||d instanceof _||o.aborted&&!a?d:new b("hook",this.describe(e,{error:W(d),line:null}))}}async#l(e){let{root:t,suite:r,scratch:o,sandbox:n,env:a=process.env,log:c=i(()=>{},"log")}=this.#s;this.#n??=await Nt(this.#t,n.kind,a);let{file:l,args:d,host:p,readable:m}=this.#n;await Bs(this.shared,{recursive:!0});let u=await Gs(J(o,"hooks-"));await Ks(J(u,p.name),p.text),e.throwIfAborted();let f=J(t,this.#t),h=Ft(),g=n.launch({file:l,args:[...d,J(u,p.name),f,this.shared,h],cwd:u,home:u,writable:[o],readable:[...m,...r.skill?[J(t,r.skill.path)]:[],Vs(f)]});return this.#r=!1,this.#e=At(g,h,c),this.#e}};function F(s,e,t=r=>r){return s.replace(/\{([^{}]+)\}/g,(r,o)=>Object.hasOwn(e,o)?t(e[o]??""):r)}i(F,"fill");function Mt(s,e){return"contains"in s?{...s,contains:F(s.contains,e)}:{...s,pattern:F(s.pattern,e,t=>t.replace(/[\\^$.*+?()[\]{}|]/g,"\\$&"))}}i(Mt,"fillMatch");function Qs(s,e){switch(s.kind){case"output":case"logs":return{...s,match:Mt(s.match,e)};case"file":return{...s,path:F(s.path,e),match:s.match&&Mt(s.match,e)};case"json":return{...s,file:s.file&&F(s.file,e)};case"command":return{...s,run:F(s.run,e)};default:return s}}i(Qs,"fillCheck");function er(s,e){if(s.kind==="simulated")return{...s,goal:F(s.goal,e)};let t=i(o=>o&&F(o,e),"fillAny"),r=s.turns.map(o=>({...o,user:t(o.user),expect:o.expect.map(n=>({...n,contains:t(n.contains),path:t(n.path)}))}));return{...s,turns:r}}i(er,"fillConversation");function It(s,e){let t=s.checks.map(o=>Qs(o,e)),r=s.conversation&&er(s.conversation,e);return{...s,prompt:F(s.prompt,e),checks:t,conversation:r}}i(It,"substitute");function tr({ask:s,text:e}){return s==="logs_contains"?{kind:"logs",match:{contains:e,ignoreCase:!0},negate:!1}:s==="workspace_contains"?{kind:"file",path:e,negate:!1}:{kind:"judged",text:e,negate:s==="expects_not"}}i(tr,"checkFor");async function sr(s,e,t,r){let o=[],n=E,a=i(async(l,d)=>{let p=await $([tr(l)],t,{...r,signal:d});n=R(n,p.usage);let m=p.checks.find(u=>u.outcome==="failed");return o.push(...m?[{...m,informational:!0}]:p.checks),m&&`${m.text}. ${m.reason??""}`.trim()},"answer"),c=i((l,d)=>({checks:[...o,{kind:"hook",text:"The suite's check hook must pass",outcome:l,reason:d}],usage:n}),"end");try{let l=await s.call("check",{...e,run:Ct(t,r.judge?.id)},a);if("error"in l)return c(l.assertion?"failed":"errored",s.describe("check",l));let d=o.find(p=>p.outcome==="errored"||p.outcome==="ungraded");return c(d?.outcome??"passed",d?.reason)}catch(l){if(l instanceof b&&l.kind==="hook")return c("errored",l.message);throw l}}i(sr,"runCheck");function Ht(s){let e=new Q(s),t=0;return{close:i(()=>e.close(),"close"),async setup(r,o){let n={trial:++t,workspace:o,case:Rt(r,s.suite)},a=await e.call("setup",n);if("error"in a)throw new b("hook",e.describe("setup",a));let{values:c,saved:l,env:d,checks:p}=a.done,m={...n,saved:l};return{case:It(r,c),env:d,shared:e.shared,check:i(async(u,f)=>p?sr(e,m,u,f):{checks:[],usage:E},"check"),async teardown(){let u=await e.call("teardown",m);if("error"in u)throw new b("hook",e.describe("teardown",u))}}}}}i(Ht,"openHooks");import{readFile as rr}from"node:fs/promises";import{posix as or}from"node:path";var nr=/\.(?:md|markdown|txt)$/i,ee=class s{constructor(e,t){this.folder=e;this.job=t}folder;job;static{i(this,"TrialWorkspace")}before={files:new Map,folders:[],unrestorable:new Set};static async marked(e,t){let r=new s(e,t);return r.before=await r.list(),r}async evidence(e,t){let{planned:r,scene:o,observation:n}=this.job,{files:a,changed:c,deleted:l}=await this.difference(),d=o.skillEntries().flatMap(h=>"from"in h&&nr.test(h.to)?h.from:[]),p=await Promise.all(d.map(h=>rr(h,"utf8"))),{usage:m,durationMs:u}=n,{reference:f}=r.case;return{prompt:e,reference:f,transcript:t,workspace:this.folder,files:a,changed:c,deleted:l,skillTexts:p,usage:m,durationMs:u}}async work(){let{changed:e,deleted:t,whole:r}=await this.difference(),o=await We(this.folder,e);return{files:[...o],changed:e,deleted:r&&o.size===e.length?t:void 0}}async difference(){return Le(this.before,await this.list())}list(){let{skillsFolder:e}=this.job.planned.column.agent,t=this.job.scene.skills.map(r=>or.join(e??".",r.name));return De(this.folder,t)}};import{posix as ir}from"node:path";function B(s,{planned:e,scene:t}){let[r]=t.skills,{agent:o}=e.column,n=t.fixtures.length>0&&`These are in your working folder: ${t.fixtures.join(", ")}`,a=[s,n].filter(Boolean).join(`

`);if(!r||!o.skillsFolder||s.startsWith(`/${r.name}`))return a;let{trigger:c}=e.case;if(!(c===void 0||c.expect==="fire"&&!r.modelInvocable))return a;if(r.modelInvocable)return`${a}

Use the ${r.name} skill.`;let d=ir.join(o.skillsFolder,r.name,"SKILL.md");return o.callByName?.(r.name,a)??`${a}

Read ${d} and follow it.`}i(B,"openingPrompt");function $t(s,{steps:e}){return e.some(t=>{if(t.kind!=="tool"||t.failed)return!1;if(t.name==="skill")return t.input.name===s.name;let r=t.name==="read"?t.input.path:t.name==="shell"&&t.input.command;return String(r).replaceAll("\\","/").includes(`/${s.name}/SKILL.md`)})}i($t,"wasLoaded");var ar=200;function cr(s,e){if(e?.error)return{kind:e.error.kind,message:e.error.message};let t=s.find(r=>r.outcome==="errored");return{kind:t?.kind==="hook"?"hook":"judge",message:t?.reason??"A check could not be decided."}}i(cr,"errorOf");async function qt(s,e){let{job:t,case:r,workspace:o,grading:n,hooked:a}=s,{observation:c,scene:l,planned:d}=t,{changed:p,...m}=await o.work(),u=await o.evidence(B(r.prompt,t),c.transcript),f=e?[e]:[];e?.error||(f.push(await $(r.checks,u,n)),a&&f.push(await a.check(u,n)));let h=f.flatMap(x=>x.checks),g=K(h),[y]=d.column.agent.skillsFolder?l.skills:[],v={outcome:g,checks:h,error:g==="errored"?cr(h,e):void 0,skillLoaded:y&&$t(y,c.transcript),conversation:e?.conversation,files:p.slice(0,ar)},w=f.map(x=>x.usage).reduce(R,E);return{...c.findings(v,w),...m}}i(qt,"assess");var lr=.75,M=class s{constructor(e,t,r,o){this.session=e;this.pass=t;this.home=r;this.capUsd=o}session;pass;home;capUsd;static{i(this,"AgentSession")}static async open(e,t,r){let{column:o,hooked:n,onAnswer:a,...c}=e,{mode:l,workspace:d,skills:p}=c,{agent:m,vendor:u}=o,{maxBudgetUsd:f,bundledSkills:h}=t.settings,[g]=await Promise.all([o.onHost?r.host:r.sandbox.get(),r.prepare(m)]),y=o.model===H,v=y?{baseUrl:(await r.offline.get()).url,free:!0}:void 0,w=f??(l==="routing"?lr:void 0),x=await r.folder("home"),k=u&&(await r.gateway.get()).admit({vendor:u,upstream:v,skills:p,maxCostUsd:w,onAnswer:a}),[S,T]=l==="routing"?[[],[d]]:[[d,...n?[n.shared]:[]],[]];try{t.signal.throwIfAborted();let P=await m.open({...c,home:x,model:y?void 0:o.model,bundledSkills:h,maxCostUsd:w,variables:n?.env,access:k?.access,launch:i(({readable:A=[],...j})=>g.launch({...j,env:{...n?.env,...j.env},cwd:d,home:x,writable:S,readable:[...A,...T]}),"launch")});return new s(P,k,x,w)}catch(P){throw k?.revoke(),await C(x),P}}get reusable(){return this.session.reset!==void 0}async reset(e){await this.session.reset?.(e),this.pass?.read()}async say(e,t,r){if(this.capUsd!==void 0&&(t.usage.costUsd??0)>=this.capUsd)throw new b("budget",`The trial reached its cap of $${this.capUsd}.`);let o=i(d=>{t.log(d),r?.()},"log"),n=performance.now();t.transcript.steps.push({kind:"user",text:e.prompt});let{reply:a,failure:c}=await this.session.send({...e,log:o}).then(d=>({reply:d,failure:void 0}),d=>({reply:void 0,failure:d}));t.durationMs+=performance.now()-n;let l=this.account(a??(c instanceof b?c:void 0),t);if(!a)throw l&&!e.signal.aborted?l:c;if(t.transcript.steps=t.transcript.steps.concat(a.steps),t.transcript.answer=a.answer,t.stderrTail=a.stderrTail,l)throw l;return a}async close(){await this.session.close(),this.pass?.revoke(),await C(this.home)}account(e,t){let r=this.pass?.read(),o=(this.pass?.access.via==="gateway"?r?.usage:e?.usage)??E;this.pass?.charge(o),t.usage=R(t.usage,o),t.model??=r?.model??e?.model,t.effort??=r?.effort;for(let n of r?.undescribed??[])t.undescribed.add(n);return r?.error}};var dr=600;async function pr(s,{job:e,workspace:t,grading:r},o,{signal:n,redact:a,tell:c}){let{converse:l}=await import("./converse-Y7FA5DYB.js"),{observation:d,planned:p}=e,{judgeUsage:m,checks:u,error:f,...h}=await l(s,{say(g,y,v){let w=d.transcript.steps.length===0?B(g,e):g;return o.say({prompt:w,signal:y},d,v)},grade:i(async(g,y)=>$(g,await t.evidence(p.case.prompt,y),{...r,signal:n}),"grade"),persona:r.judge,redact:a,signal:n,verbose:i(g=>c("conversation",`${p.facts.id}: ${g}`),"verbose")});return{checks:u,error:f,conversation:h.conversation,usage:m}}i(pr,"talk");async function Ut(s,e,t,r){let{job:o,case:n,workspace:a,hooked:c}=s,{planned:{column:l},scene:d,observation:p}=o,{effort:m,timeout:u}=t.settings,f={column:l,mode:n.system?"answer":"behavior",workspace:a.folder,skills:d.skills.map(v=>v.name),system:d.system,hooked:c,effort:m,onAnswer:i(()=>e.pass(),"onAnswer")},h=n.timeoutSeconds??u??dr,g=new b("timeout",`${l.agent.name} did not finish within ${h} s.`),y=await M.open(f,t,r);try{return await e.wait(),await N(h,t.signal,g,async v=>{if(n.conversation)return pr(n.conversation,s,y,{...t,signal:v});await y.say({prompt:B(n.prompt,o),signal:v},p)})}finally{e.pass(),await y.close()}}i(Ut,"perform");var te=class{constructor(e,t,r,o,n){this.context=e;this.resources=t;this.graders=r;this.preflightOf=o;this.slots=n}context;resources;graders;preflightOf;slots;static{i(this,"BehaviorTrials")}limits=new Map;hooks=new Map;run(e){let t=this.preflightOf(e.planned.column);return this.inTurn(e,r=>Ut(r,t,this.context,this.resources))}regrade(e,t){return e.observation.resume(t),this.inTurn(e,async({workspace:r})=>{await ze(r.folder,new Map(t.files),t.deleted)})}async close(){await Promise.allSettled([...this.hooks.values()].map(async e=>(await e).hooks.close()))}inTurn(e,t){let{suite:r}=e.planned,o=this.limits.get(r)??O(r.concurrency??(r.hooks?1:Number.POSITIVE_INFINITY));return this.limits.set(r,o),o(async()=>{this.context.signal.throwIfAborted();let n=await this.resources.folder("workspace",(await this.hooksOf(r))?.scratch);return this.attempt(e,n,t).finally(()=>C(n))})}async attempt(e,t,r){let o,n;try{let[a,c]=await this.slots(async()=>(this.context.signal.throwIfAborted(),e.started(),o=await this.stage(e,t),[o,await r(o)]));n=await qt(a,c)}catch(a){throw await o?.hooked?.teardown().catch(()=>{}),a}return await o?.hooked?.teardown(),n}async stage(e,t){let{suite:r,column:o,case:n}=e.planned,a=Z(e.planned,this.context.settings)?await this.graders.judgeOf(o):void 0;await V(t,e.scene.entries());let c=await(await this.hooksOf(r))?.hooks.setup(n,t),l=await ee.marked(t,e);return{job:e,case:c?.case??n,workspace:l,hooked:c,grading:this.graders.gradingIn(t,a,c)}}hooksOf(e){return e.hooks&&!this.hooks.has(e)&&this.hooks.set(e,this.openHooks(e)),this.hooks.get(e)}async openHooks(e){let{settings:t,env:r,signal:o,tell:n}=this.context,[a,c]=await Promise.all([this.resources.folder("suite"),this.graders.suiteSandbox()]),l=i(m=>n("debug",m),"log"),{root:d,timeout:p}=t;return{hooks:Ht({root:d,suite:e,scratch:a,sandbox:c,env:r,signal:o,log:l,timeoutSeconds:p}),scratch:a}}};function se({suite:s}){return s.target?.kind==="bot"}i(se,"isBotCase");async function Jt(s,e,t,r){let o=s.filter(g=>se(g)&&!g.facts.fault);if(!o[0])return;let{settings:n,env:a,output:c,redact:l,tell:d}=e,{openBots:p}=await import("./bots-RKPPJRYR.js"),m=n.judgeModel||n.graderCli?await r.judgeOf(o[0].column):void 0,u=await t.gateway.get(),f=i(g=>d("conversation",g),"verbose"),h={settings:n,env:a,output:c,sandbox:t.host,gateway:u,judge:m,redact:l,verbose:f};return p(o.map(g=>g.case),h)}i(Jt,"connectBots");async function Dt(s,e,t){let{observation:r,folder:o,index:n,planned:a}=e,{transcript:c,checks:l,conversation:d,judgeUsage:p,error:m,durationMs:u}=await s.run(a.case,{folder:o,attempt:n,started:e.started,signal:t});Object.assign(r.transcript,c),r.durationMs=u;let f=K(l),h=f==="errored"&&m?{kind:m.kind,message:m.message}:void 0;return r.findings({outcome:f,checks:l,conversation:d,error:h},p)}i(Dt,"runBotTrial");var Lt=120,ur=4e3,re=class{constructor(e,t){this.context=e;this.resources=t}context;resources;static{i(this,"Graders")}judges=new Map;judgeOf(e){let t=this.judges.get(e)??this.openJudge(e);return this.judges.set(e,t),t}gradingIn(e,t,r){let{settings:o,checks:n,redact:a,signal:c}=this.context,l=i(d=>this.runCommand(d,e,r),"runCommand");return{judge:t,votes:o.judgeVotes,exact:o.exact,custom:n,redact:a,signal:c,runCommand:l}}async suiteSandbox(){return this.context.settings.hostCommands?this.resources.host:this.resources.sandbox.get()}async openJudge({judge:e,agent:t}){let{settings:r,env:o}=this.context;if(r.graderCli)return nt(r.graderCli,r,o);if(!e)return;let n=t.name===ye?t:rt(ye,{env:o});return pt(e,await this.resources.gateway.get(),({system:a,model:c})=>this.openSignedIn({agent:n,model:c,vendor:e.vendor,onHost:!1},a))}async openSignedIn(e,t){let r=await this.resources.folder("judge"),o={column:e,mode:"answer",workspace:r,skills:[],system:t},n=await M.open(o,this.context,this.resources);return{send:i(a=>n.say(a,new Y),"send"),close:i(()=>n.close().then(()=>C(r)),"close")}}async runCommand(e,t,r){let o=await this.suiteSandbox(),n=await this.resources.folder("home"),c=process.platform==="win32"&&o.kind==="none"?{file:"powershell.exe",args:["-NoProfile","-Command",e]}:{file:"sh",args:["-c",e]},l=o.launch({...c,env:r?.env,cwd:t,home:n,writable:r?[t,r.shared]:[t],readable:[]});l.stdin.end();let d=new b("timeout",`The command did not end within ${Lt} s.`);try{return await N(Lt,this.context.signal,d,async p=>{p.addEventListener("abort",()=>{l.stop()});let m="";for await(let f of l.lines)m=`${m}${f}
`.slice(-ur);let{code:u}=await l.exited;return p.throwIfAborted(),{code:u,output:m+l.stderrTail()}})}finally{await l.stop(),await C(n)}}};import{setTimeout as mr}from"node:timers/promises";var fr=3e4,oe=class{static{i(this,"Preflight")}passed;over=new AbortController;constructor(e){e&&this.pass()}async wait(){this.passed?await this.passed:this.passed=mr(fr,void 0,{signal:this.over.signal}).catch(()=>{})}pass(){this.over.abort()}};function Wt(s,e,t){return s.expect==="fire"?e===s.skill?{result:"correct-trigger",outcome:"passed"}:{result:e===null?"missed":"wrong-skill",outcome:"failed"}:(s.expect==="none"?e!==null&&t:e!==null&&e===s.skill)?{result:"false-trigger",outcome:"failed"}:{result:"true-negative",outcome:"passed"}}i(Wt,"gradeRouting");import{availableParallelism as hr}from"node:os";var ve=300,ne=class{constructor(e,t=hr()){this.limit=e;this.processors=t}limit;processors;static{i(this,"Pool")}waiting=[];idle=[];busySince=new Map;starting=new Set;closing=new Set;lastWasSlow=!1;timer;async use(e,t,r,o){let n=await new Promise((c,l)=>{this.waiting.push({key:e,start:t,resolve:c,reject:l}),this.dispatch()}),a=!1;try{let c=await r(n);return a=o(n),c}finally{this.lastWasSlow=Date.now()-(this.busySince.get(n)??0)>ve,this.busySince.delete(n),a?this.idle.push({key:e,worker:n}):this.retire(n),this.dispatch()}}async close(){clearTimeout(this.timer),await Promise.all(this.starting);for(let{worker:e}of this.idle.splice(0))this.retire(e);await Promise.all(this.closing)}dispatch(){for(let e of[...this.waiting]){let t=this.idle.findIndex(({key:o})=>o===e.key);if(t<0&&!this.mayStart())continue;this.waiting.splice(this.waiting.indexOf(e),1);let r=t<0?void 0:this.idle.splice(t,1)[0];r?this.hand(e,r.worker):this.start(e)}clearTimeout(this.timer),this.waiting.length>0&&(this.timer=setTimeout(()=>this.dispatch(),ve/3))}mayStart(){let e=this.busySince.size+this.starting.size;if(e>=this.limit||this.starting.size>=this.processors)return!1;let t=i(r=>Date.now()-r>ve,"slow");return e<this.processors||this.lastWasSlow||[...this.busySince.values()].some(t)}start(e){let r=this.busySince.size+this.starting.size+this.idle.length>=this.limit?this.idle.shift():void 0;r&&this.retire(r.worker);let o=e.start().then(n=>this.hand(e,n),e.reject).finally(()=>{this.starting.delete(o),this.dispatch()});this.starting.add(o)}hand(e,t){this.busySince.set(t,Date.now()),e.resolve(t)}retire(e){let t=e.close().finally(()=>this.closing.delete(t));this.closing.add(t)}};import{resolve as zt}from"node:path";var gr=new Set(["ToolSearch","update_topic"]);function yr({name:s,input:e}){if(s==="shell")return st(String(e.command));if(s==="read")return[String(e.path)];if(s!=="search")return;let t=String(e.pattern??"");return[String(e.path??"."),.../^[/~]|\.\.\//.test(t)?[t]:[]]}i(yr,"pathsRead");var ie=class{constructor(e){this.scene=e}scene;static{i(this,"Supervisor")}fired=null;ours=!1;unknown=[];calls=0;inspections=0;stopped=!1;rule(e){if(this.stopped)return"stop";let t=e.name==="skill"?this.ruleOnSkill(e):this.ruleOnTool(e);return this.stopped=t==="stop",t}ruleOnSkill({input:e}){let{installed:t,subject:r,settings:o}=this.scene,n=String(e.name),a=t.some(c=>c.name===n&&(c.modelInvocable||e.byUser===!0));if(!a&&e.bundled!==!0)this.unknown.push(n);else{if(n===r||!o.companion.includes(n))return this.fired=n,this.ours=a,"stop";if(++this.inspections<=o.maxInspectionCalls)return"deny"}return this.count("deny")}ruleOnTool(e){let{workspace:t,skillsFolder:r,settings:o}=this.scene;if(gr.has(e.nativeName))return this.count("allow");let n=yr(e)?.map(a=>a.startsWith("~")?"":zt(t,a));return n?.every(a=>ue(a,t))?n.some(a=>ue(a,zt(t,r)))?++this.inspections>o.maxInspectionCalls?"stop":"allow":this.count("allow"):this.count("deny")}count(e){return++this.calls>this.scene.settings.maxToolCalls?"stop":e}};var wr=240;function Bt(s,{facts:e},t){if(!s.decision||!e.trigger)return s;let{ours:r,unknown:o}=s.decision,n=s.decision.fired&&(t?.get(s.decision.fired)??s.decision.fired),{result:a,outcome:c}=Wt(e.trigger,n,r),l={result:a,fired:n,unknown:o.length>0?o:void 0};return{...s,result:{...s.result,outcome:c,routing:l}}}i(Bt,"gradeDecision");var ae=class{constructor(e,t,r,o){this.context=e;this.resources=t;this.preflightOf=r;this.pool=new ne(o)}context;resources;preflightOf;static{i(this,"RoutingTrials")}pool;workspaces=new Map;async run(e){let{facts:t,column:r}=e.planned,{settings:o,signal:n}=this.context,a=JSON.stringify([t.column,e.arm,t.catalog]),c=await this.workspaceFor(a,e),l=this.preflightOf(r),d=new WeakSet,p=i(async()=>{n.throwIfAborted();let f=e.scene.skills.filter(v=>v.modelInvocable).map(v=>v.name),h=i(()=>l.pass(),"onAnswer"),g={column:r,mode:"routing",workspace:c,skills:f,effort:o.effort,onAnswer:h},y=await M.open(g,this.context,this.resources);try{o.cold||await this.inTime(e,v=>y.reset(v))}catch(v){throw await y.close(),v}return d.add(y),y},"start"),m=i(async f=>{await l.wait();try{return await this.inTime(e,async h=>(e.started(),d.has(f)||await f.reset(h),this.decide(f,e,c,h)))}finally{l.pass()}},"work"),u=i(()=>e.observation.transcript.steps.some(f=>f.kind==="tool"&&f.input.byUser),"ranSkill");return this.pool.use(a,p,m,f=>f.reusable&&!o.cold&&!u())}close(){return this.pool.close()}inTime(e,t){let r=this.context.settings.timeout??wr,o=new b("timeout",`${e.planned.column.agent.name} made no decision within ${r} s.`);return N(r,this.context.signal,o,t)}workspaceFor(e,{scene:t}){let r=this.workspaces.get(e)??this.resources.folder("workspace").then(async o=>(await V(o,t.entries()),o));return this.workspaces.set(e,r),r.catch(()=>this.workspaces.delete(e)),r}async decide(e,t,r,o){let{planned:n,scene:a,observation:c}=t,l=new ie({workspace:r,skillsFolder:n.column.agent.skillsFolder??".",installed:a.skills,subject:n.facts.trigger?.skill??null,settings:this.context.settings});await e.say({prompt:n.case.prompt,signal:o,supervise:i(u=>l.rule(u),"supervise")},c);let{fired:d,ours:p,unknown:m}=l;return{...c.findings({outcome:"ungraded"}),decision:{fired:d,ours:p,unknown:m}}}};var Kt={routing:16,behavior:4},Vt=64,ce=class{constructor(e,t,r){this.context=e;this.resources=t;this.sources=r;let{jobs:o}=e.settings,n=i(c=>this.preflightOf(c),"preflightOf");this.routingSlots=O(o??Kt.routing),this.inHand={routing:O(Vt+(o??0)),behavior:O(Vt+(o??0))},this.graders=new re(e,t),this.routing=new ae(e,t,n,this.routingSlots.concurrency);let a=o?this.routingSlots:O(Kt.behavior);this.behavior=new te(e,t,this.graders,n,a)}context;resources;sources;static{i(this,"TrialRunner")}graders;routing;behavior;routingSlots;inHand;preflights=new Map;attempts=new Map;bots;async open(e){this.bots=await Jt(e,this.context,this.resources,this.graders)}run(e,t,r){let o=i(async()=>{let n=ge(e.facts,t,0),a=this.attempts.get(n)??0;this.attempts.set(n,a+1);let c=ge(e.facts,t,a),l=new Y,d=await this.find({...t,planned:e,observation:l,started:r,folder:Gt(this.context.output,c)}).catch(p=>I(l.errored(this.asTrialError(p)),this.context.redact));return{trial:await this.keep({...t,...d.result},c,d),findings:d}},"take");return se(e)?o():this.inHand[e.facts.mode](o)}async close(){await Promise.all([this.routing.close(),this.behavior.close(),this.bots?.close(),this.sources.recall.cache.prune()])}async find(e){let{planned:t,arm:r,observation:o}=e,{facts:n,column:a}=t,{scenes:c,recall:l,renamed:d}=this.sources;if(this.context.signal.throwIfAborted(),n.fault)throw new b("fixture",n.fault.message);let p=kr(t);if(p)return o.findings({outcome:"ungraded",checks:[{kind:"manual",...p,outcome:"ungraded"}]});let m={...e,scene:await c.of(t,r)},u=await l.keyOf(t,e),f=u===void 0?void 0:await l.cache.read(u),h=n.mode==="routing"?"":it(t,this.context.settings),g=i(x=>Bt(x,t,r==="base"?d:void 0),"graded");if(f?.grading===h&&!vr(t))return Zt(g(f.findings));let y=f?.findings.deleted&&!t.suite.hooks&&!t.case.conversation?f:void 0,v=await(y?this.behavior.regrade(m,y.findings):this.perform(m)),w=g(I(a.model===H?{...v,model:H}:v,this.context.redact));return u&&await l.cache.write(u,{ranAt:y?.ranAt??Date.now(),grading:h,findings:w}),y?Zt(w):w}perform(e){return this.bots&&se(e.planned)?Dt(this.bots,e,this.context.signal):e.planned.facts.mode==="routing"?this.routingSlots(()=>this.routing.run(e)):this.behavior.run(e)}asTrialError(e){let{signal:t}=this.context;if(t.aborted)return t.reason;if(e instanceof _)throw e;return e instanceof b?e:new b("crash",W(e))}async keep(e,t,r){if(e.error?.kind==="stopped"&&r.raw==="")return e;try{return await Ge(Gt(this.context.output,t),{...e,folder:t},r),{...e,folder:t}}catch(o){return this.context.tell("warning",`The transcript for ${t} could not be written: ${W(o)}`),e}}preflightOf(e){let t=this.preflights.get(e)??new oe(this.context.settings.skipPreflight||!e.vendor);return this.preflights.set(e,t),t}};function kr({facts:s,column:e}){if(s.mode==="behavior"&&e.model===H)return{text:"The agent does the job",reason:"This case needs a model: the offline one only routes."};if(s.mode==="routing"&&!e.agent.skillsFolder)return{text:"The right skill fires",reason:`Routing needs an agent that loads skills, and ${e.agent.name} does not.`}}i(kr,"whyUngraded");function vr(s){return s.facts.mode==="behavior"&&s.case.checks.some(e=>e.kind==="custom")}i(vr,"hasCustomCheck");function Zt(s){return{...s,result:{...s.result,cached:!0}}}i(Zt,"asCached");var be=class{static{i(this,"Ending")}controller=new AbortController;stopped;fatal;stop(e){this.controller.signal.aborted||(this.stopped=e,this.controller.abort(new b("stopped",e.message)))}fail(e){this.controller.signal.aborted||(this.fatal=e,this.controller.abort(new b("stopped","The run could not go on.")))}halt(e){e.cause==="setup"?this.fail(e.error):this.stop({cause:"budget",message:e.message})}};async function Yt({plan:s,policy:e,sources:t},r,o){let n=new be,{signal:a}=n.controller;br(0,a);let c=i(()=>n.stop({cause:"interrupted",message:"The run was interrupted. Run it again to resume from the cache."}),"interrupt");r.signal.aborted&&c(),r.signal.addEventListener("abort",c);let l={...r,signal:a},d=new X(l,s.columns.map(({agent:w})=>w),w=>n.halt(w)),p=new ce(l,d,t),m=s.columns.map(()=>({undescribed:new Set})),u=E,f=!1,h=i(()=>R(d.spent(),u),"spent"),g=i(async(w,x,k,S)=>{let T=s.cases[w],P=T&&m[T.facts.column];if(!T||!P)throw new RangeError(`The plan has no case ${w}.`);let A=i(()=>{f||=T.column.onHost,o({type:"trial-started",case:w,arm:x,stage:k,index:S})},"started"),{trial:j,findings:le}=await p.run(T,{arm:x,stage:k,index:S},A).catch(G=>{throw n.fail(G),G});if(P.model??=le.model,P.effort??=le.effort,x==="head")for(let G of le.undescribed)P.undescribed.add(G);return!j.cached&&!T.column.vendor&&(u=R(u,j.metrics.usage)),!j.cached&&r.settings.graderCli&&(u=R(u,j.metrics.judgeUsage??E)),j.error?.kind!=="stopped"&&o({type:"trial-finished",case:w,trial:j,spent:h()}),j},"runTrial"),y=new Set,v=i((...w)=>{let x=g(...w),k=x.catch(()=>{}).finally(()=>y.delete(k));return y.add(k),x},"tracked");try{await p.open(s.cases);let w=await ct(s.cases.map(({facts:k})=>k),e,v,a);if(n.fatal)throw n.fatal;let x=f?"none":d.sandbox.value?.kind??null;return{cases:w,seen:m,stopped:n.stopped,sandbox:x,usage:h(),notes:d.notes}}catch(w){throw n.fail(w),n.fatal instanceof _?n.fatal:w}finally{r.signal.removeEventListener("abort",c),await Promise.all(y),await p.close(),await d.close()}}i(Yt,"runTrials");function aa(s={}){return xr({},s)}i(aa,"evaluate");function xr(s,e){let t=new Date,{reporters:r=[],checks:o={},signal:n=new AbortController().signal}=e,a=yt(r);return lt(e,s,async c=>{let{settings:l,env:d,credentials:p,plan:m,forecast:u,problems:f}=c;await bt(c),a({type:"planned",cases:m.cases.map(({facts:A})=>A),forecast:u,problems:f}),await xt(c,e.confirm);let h=await kt(l.root,t,s),g=await Be(l,h),y=ht(d,p,l.passEnv),v=i((A,j)=>a({type:"message",level:A,text:y(j)}),"tell"),w={settings:l,env:d,credentials:p,output:g,checks:o,signal:n,redact:y,tell:v,beforeTrials:s.beforeTrials},x=await Yt(c,w,a),k=I(vt(h,c,x),y),S=await gt(k,l.root,{journal:l.journal,baseBranch:s.baseBranch}),T=ut({...s.amend?.(k)??k,history:S}),P=await Ke(T,l,g,A=>v("warning",A));return a({type:"finished",record:P,output:g}),P})}i(xr,"evaluateIn");export{ht as a,aa as b,xr as c};
