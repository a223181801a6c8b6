import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as ut}from"./chunk-Y3K4DLEL.js";import{a as dt}from"./chunk-UTYPRYEN.js";import{a as $}from"./chunk-FMITJA2J.js";import{a as pt}from"./chunk-E4D2M7A2.js";import{g as He}from"./chunk-XJEYSTP6.js";import{a as O}from"./chunk-RDXHED5J.js";import{a as Ke}from"./chunk-O4SGBF67.js";import{a as ge,b as Be,c as Ge}from"./chunk-GWXIDUEE.js";import{a as tt,b as ot,c as A,d as nt,e as it,f as Y,g as at,h as lt}from"./chunk-MESQ7MOD.js";import{b as Ze}from"./chunk-FGUMN2YS.js";import{b as Xe,c as Qe}from"./chunk-MYAQ7MAN.js";import{b as H,d as Ve,e as Z}from"./chunk-IADARGQE.js";import{g as st,i as ye,j as rt}from"./chunk-LZAMGSPT.js";import{e as N}from"./chunk-N2IKK3ZC.js";import{j as et}from"./chunk-QMQQJ3CY.js";import{b as xe}from"./chunk-ZUMBBXCT.js";import{g as we,h as ct}from"./chunk-EQBWVQZZ.js";import{b as Re,c as Ee,d as Ae,f as Ce,m as z}from"./chunk-LYA4NSFE.js";import{a as V,c as Le,d as De,e as We,f as ze}from"./chunk-PNGZ7WNM.js";import{a as ue,c as Ne}from"./chunk-3Y7T6KUS.js";import{a as Ye}from"./chunk-NJZGKTKQ.js";import{a as Je}from"./chunk-YYGHOVGR.js";import{a as he}from"./chunk-F3CXXBEP.js";import{b as Fe,c as Me,d as Ie,h as me,i as qe,k as Ue}from"./chunk-S57Z4V2C.js";import{e as fe}from"./chunk-VFKCY5HV.js";import{b as _e,e as Oe,h as pe}from"./chunk-RWTNUC3U.js";import{a as $e}from"./chunk-JDTKLNXG.js";import{b,d as K}from"./chunk-R46JS3ON.js";import{b as R,c as E}from"./chunk-6YGN6SDC.js";import{c as _,d as W}from"./chunk-EIYPAITK.js";import{A as de,G as D,J as Pe,M as Te,O as je,q as L,x as Se}from"./chunk-RCDF42SQ.js";import{a as i}from"./chunk-4U7MVYZN.js";var q="[redacted]",Xt=/(?<!\\)(?:\\\\){0,8}\\(?=\[redacted\])/g;var Qt=/(^|[_-])((API)?KEY|(AUTH)?TOKEN|SECRET|PAT|AUTH|CREDENTIALS?)$|PASSW(OR)?D$|TOKEN_BEDROCK$|(^|_)SECRET_KEY_/i,mt=/^(\/[\w.-]+\/[\w./-]*\.\w+|[a-z]{1,12})$/,es=String.raw`(?:(?<!\\)(?<!(?<!\\)[\w-])|(?<=\dm))`,ts=[String.raw`sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}`,"sk-[A-Za-z0-9]{32,}","gh[pousr]_[A-Za-z0-9_]{30,}",String.raw`github_pat_\w{30,}`,String.raw`glpat-[\w-]{20,}`,"(?:npm|hf)_[A-Za-z0-9]{30,}",String.raw`pypi-AgE[\w-]{30,}`,String.raw`xox[abeprs]-[\w-]{16,}`,"[sr]k_live_[A-Za-z0-9]{16,}",String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}\b`,String.raw`AIza[\w-]{35,}`,String.raw`ya29\.[\w-]{20,}`,String.raw`eyJ[\w-]{8,512}\.eyJ[\w-]{8,}\.[\w-]*`,"skill-evals-pass-[a-f0-9]{48}"],ss=new RegExp(`${es}(?:${ts.join("|")})`,"g"),rs=/-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:(?:\s|\\{1,2}[nr]){0,20}[A-Za-z0-9+/=]{16,}){1,200}(?:(?:[\sA-Za-z0-9+/=]|\\{1,2}[nr]){0,60}-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g,ft=/(:\/\/[^\s:/@"\\]{0,256}:)([^\s/@"\\$<{]{1,256})@/g,os=/(authorization\\?["']?: ?\\?["']?(?:bearer|basic|token) )[\w.~+/=-]{16,}/gi,ns=/(?<!\\)(?<!(?<!\\)[A-Za-z0-9+/])(?:[A-Za-z0-9+/]{60,76}(?:\r?\n|\\n)){1,2000}[A-Za-z0-9+/]*={0,2}/g;function is(s){return Object.entries(s).flatMap(([e,t=""])=>[...Qt.test(e)&&!mt.test(t)?[t.trim()]:[],...[...t.matchAll(ft)].map(r=>r[2]??"").filter(r=>!mt.test(r))])}i(is,"secretsIn");function as(s){let e=[0,1,2].map(t=>Buffer.concat([Buffer.alloc(t),s]).toString("base64").slice(Math.ceil(t*4/3),Math.floor((t+s.length)*4/3)));return[s.toString("base64"),...e].flatMap(t=>[t,t.replaceAll("+","-").replaceAll("/","_")])}i(as,"base64Forms");function cs(s){let e=Buffer.from(s),t=e.toString("hex"),r=JSON.stringify(s).slice(1,-1),n=[...s].reverse().join("");return[s,r,encodeURIComponent(e.toString()),n,t,t.toUpperCase(),...as(e)].map(o=>o.replace(/\\+$/,""))}i(cs,"formsOf");function ht(s,e={}){let t=[...is(s),...Object.values(e).flatMap(o=>o.secrets)],r=[...new Set(t.filter(o=>o.length>=8).flatMap(cs))];r.sort((o,a)=>a.length-o.length);function n(o){let a=o.replace(/\r?\n|\\n/g,"");return r.some(c=>a.includes(c))?q:o}return i(n,"redactWrapped"),o=>o.length<8?o:r.reduce((a,c)=>a.replaceAll(c,q),o.replace(ns,n)).replace(Xt,"$&\\").replace(rs,q).replace(ss,q).replace(ft,`$1${q}@`).replace(os,`$1${q}`)}i(ht,"createRedactor");var ls=10,ds=20;async function ps(s,e,t){if(e)return z(s,e,t);let r=new Map;for(let n of t)r.set(n,await Ue(s,n).catch(()=>"")??"");return r}i(ps,"keptJournals");async function us(s,e){let t=await He(s).catch(()=>{});return t?z(s,t,e):new Map}i(us,"publishedJournals");function ms({path:s,results:e,legacy:t},r){return e?s===r:!t&&(!s||Ne(r,s))}i(ms,"isAbout");function fs(s,e,t){let r=e.map(Me),n=e.slice(-ls).map(({date:c,passed:d,failed:l,cost:p})=>({date:c,passed:d??0,graded:(d??0)+(l??0),costUsd:p?.usd??null})),o=new Map(t.map(c=>[Fe(c),c])),a=Array.from(o,([c,{id:d,mode:l}])=>{let p=r.flatMap(m=>m.get(c)??[]).slice(-ds);return{id:d,mode:l,passed:p.filter(Boolean).length,graded:p.length}});return{suite:s,runs:n,cases:a.filter(c=>c.graded>0)}}i(fs,"historyOf");async function hs(s,e,{journal:t=!0,baseBranch:r}){let n=[...new Set(s.suites.map(l=>pe(l,e,t)))],[o,a]=await Promise.all([ps(e,s.base,n),us(e,n)]),c=i(l=>{let p=o.get(l)??"",u=me(qe(p,a.get(l)??"").join(`
`),l).records.filter(f=>!f.pull_request&&f.branch===(r??f.branch));return[...me(p,l).records,...u].filter(f=>f.run_id!==s.id).sort(Ie)},"recordsOf"),d=new Map(n.map(l=>[l,c(l)]));return s.suites.flatMap(l=>{let p=d.get(pe(l,e,t))?.filter(u=>ms(u,l.path))??[];if(p.length===0)return[];let m=s.cases.filter(u=>u.suite===l.path);return[fs(l.path,p,m)]})}i(hs,"collect");async function gt(s,e,t={}){let r=s.suites.length===0?[]:await hs(s,e,t).catch(()=>[]);return r.length>0?r:void 0}i(gt,"readHistory");function yt(s){return e=>{for(let t of s)try{Promise.resolve(t(e)).catch(()=>{})}catch{}}}i(yt,"broadcast");import{randomUUID as vs}from"node:crypto";import{readFile as gs}from"node:fs/promises";import{join as ys,posix as ws}from"node:path";async function ks(s,e,t){if(!t.every(n=>ws.basename(n)===_e))return!1;let r=await z(s,e,t);for(let n of t){let o=await gs(ys(s,n),"utf8").catch(()=>"");if(fe(o)!==fe(r.get(n)??""))return!1}return!0}i(ks,"onlyTablesDiffer");async function wt(s){let e=await Ae(s)&&await Ce(s,"HEAD");if(!e)return null;let[t,r]=await Promise.all([Re(s,["rev-parse","--symbolic-full-name","HEAD","--show-prefix"]),Ee(s,["status","--porcelain","-z","--branch","--no-renames","--untracked-files=all","."])]),[n="HEAD",o=""]=t.split(`
`),a=r.slice(1).map(d=>d.slice(3+o.length)),c=!await ks(s,e,a.filter(d=>!Oe(d)));return{commit:e,branch:n.replace(/^refs\/heads\//,""),dirty:c}}i(wt,"readRevision");async function kt(s,e,{head:t,pullRequest:r,runUrl:n}){let o=await wt(s);return{id:vs(),startedAt:e.toISOString(),revision:o&&{...o,...t},pullRequest:r,runUrl:n}}i(kt,"begin");function bs(s,e,{settings:t,selection:r}){let{cli:n,graderCli:o,effort:a}=t,c=r.cases.some(d=>Z(d,t));return{agent:s.agent.name,agentVersion:s.agent.version??null,model:e?.model??s.model??null,effort:e?.effort??a??null,judge:c&&(o?"command":s.judge?.id)||null,cli:n&&he(n),graderCli:o&&he(o)}}i(bs,"columnOf");function xs({plan:s,credentials:e,settings:t},r){let n=[...r.notes],o=new Set(s.columns.flatMap(({vendor:a,judge:c})=>[a,c?.vendor]));for(let a of o){let c=a&&e[a];c?.via==="direct"&&r.usage.requests>0&&n.push(c.note)}return s.columns.forEach((a,c)=>{let d=[...r.seen[c]?.undescribed??[]].sort();if(d.length===0)return;let l=`${Ve(a)} listed these skills without their description, so the model saw only their names, as your users' would: ${d.join(", ")}.`;n.push({code:"undescribed",message:l})}),t.maxCost!==void 0&&t.maxTokens===void 0&&r.usage.costUsd===null&&n.push({code:"unknown-price",message:"A price is unknown, so `max-cost` counted those tokens at $10 a million in and $50 out. Set `prices`, or cap the run with `max-tokens`."}),n}i(xs,"notesOf");function vt(s,e,t){let{settings:r,selection:n,plan:o,head:a,contents:c,change:d}=e,{mode:l,paths:p,skill:m,only:u,tag:f,evals:h,botUrl:g,shard:y}=r,v=new Map(a.skills.map(k=>[k.path,k])),w=i(k=>{let S=v.get(k);return S?c.digest(c.ofSkill(S)):""},"digestAt"),x=[...new Set(n.cases.map(({suite:k})=>k))].filter(({cases:k})=>k.length>0);return{schema:1,...s,version:Ye,durationMs:Date.now()-Date.parse(s.startedAt),estimate:e.forecast.estimate,policy:e.policy,columns:o.columns.map((k,S)=>bs(k,t.seen[S],e)),base:d?.base??null,sandbox:t.sandbox,filters:{mode:l,paths:p,skill:m,only:u,tag:f},evals:h,botUrl:g,shard:y===void 0?void 0:Ze(y),stopped:t.stopped??e.stopped,skills:n.skills.map(k=>({...k,digest:w(k.path)})),suites:x.map(({path:k,dialect:S,skill:T,journal:P})=>({path:k,dialect:S,skillPath:T?.path??null,journal:P})),caseChanges:n.caseChanges,cases:t.cases,problems:e.problems,notes:[...n.notes,...xs(e,t)],usage:t.usage}}i(vt,"draftOf");var Ss=2e5;async function bt({plan:s,settings:e,env:t,keyless:r}){for(let n of new Set(s.cases.map(o=>o.suite)))tt(n,t);if(r.length>0)throw new _(r.flatMap(n=>et(n).problems));await Je(e)}i(bt,"requireSetup");async function xt({forecast:s,settings:e},t){if(!(e.yes||s.tokens<=Ss||!t||await t(s)))throw _.of("unconfirmed-cost",`The run would use about ${s.tokens.toLocaleString("en-US")} tokens, and was not confirmed.`,"Pass --yes to go ahead, with --max-cost for a cap, or narrow it with --skill or --base.")}i(xt,"requireConsent");function I(s,e){return typeof s=="string"?e(s):Array.isArray(s)?s.map(t=>I(t,e)):typeof s!="object"||s===null?s:Object.fromEntries(Object.entries(s).map(([t,r])=>[e(t),I(r,e)]))}i(I,"redactAll");import{setMaxListeners as vr}from"node:events";import{existsSync as Cs}from"node:fs";import{mkdtemp as _s}from"node:fs/promises";import{dirname as Tt,join as jt}from"node:path";import{createServer as Ps}from"node:http";import{text as Ts}from"node:stream/consumers";var js=2;function St({content:s}){return typeof s=="string"?[s]:s.flatMap(e=>e.text??[])}i(St,"textsOf");function Rs(s,e){let t=we(s),r=[...e.matchAll(/^- (\S+?): (.*)$/gm)].map(([,o="",a=""])=>{let c=we(a);return{name:o,shared:ct(t,c),size:c.size}}),[n]=r.sort((o,a)=>a.shared-o.shared||o.size-a.size);return n&&n.shared>=js?n.name:void 0}i(Rs,"routeByWords");function Es(s){if(s.some(o=>o.role==="assistant"))return;let t=s.filter(o=>o.role==="user").flatMap(St).findLast(o=>!o.startsWith("<system-reminder>"))??"",r=s.flatMap(St).filter(o=>o!==t),n=/available for use with the Skill tool:\n\n((?:- .*\n?)*)/.exec(r.join(`
`))?.[1];return Rs(t,n??"")}i(Es,"decide");function As(s,e){let[t,r]=e?[{type:"tool_use",id:"toolu_offline",name:"Skill",input:{}},{type:"input_json_delta",partial_json:JSON.stringify({skill:e})}]:[{type:"text",text:""},{type:"text_delta",text:"No listed description shares enough words with this prompt."}],n={input_tokens:0,output_tokens:0},o=[{type:"message_start",message:{id:"msg_offline",type:"message",role:"assistant",model:"offline",content:[],usage:n}},{type:"content_block_start",index:0,content_block:t},{type:"content_block_delta",index:0,delta:r},{type:"content_block_stop",index:0},{type:"message_delta",delta:{stop_reason:e?"tool_use":"end_turn"},usage:n},{type:"message_stop"}];s.writeHead(200,{"content-type":"text/event-stream"}),s.end(o.map(a=>`event: ${a.type}
data: ${JSON.stringify(a)}

`).join(""))}i(As,"reply");async function Pt(){let s=Ps((e,t)=>{Ts(e).then(r=>As(t,Es(JSON.parse(r).messages))).catch(()=>t.writeHead(400).end())});return await new Promise(e=>s.listen(0,"127.0.0.1",e)),{url:`http://127.0.0.1:${s.address().port}`,close:i(()=>s.close().closeAllConnections(),"close")}}i(Pt,"startOfflineModel");var U=class{constructor(e){this.make=e}make;static{i(this,"Lazy")}promise;value;get(){return this.promise??=this.make().then(e=>this.value??=e),this.promise}async close(e){await this.promise?.then(e,()=>{})}};function Rt(s,e=s){return Cs(jt(e,".git"))?e:Tt(e)===e?s:Rt(s,Tt(e))}i(Rt,"checkoutOf");var X=class{constructor(e,t,r){this.context=e;let{settings:n,env:o,credentials:a,signal:c,tell:d}=e;this.host=Xe(n,o),this.gateway=new U(()=>dt({credentials:a,settings:n,env:o,onHalt:r,debug:i(l=>d("debug",l),"debug")})),this.sandbox=new U(async()=>(await e.beforeTrials?.(),Qe(n,{env:o,signal:c,gatewayPort:(await this.gateway.get()).port,hidden:[Rt(n.root),e.output,xe(o),await this.scratch.get()],agents:t.flatMap(l=>l.package??[]),progress:i(l=>d("info",l),"progress")})))}context;static{i(this,"Resources")}notes=[];gateway;sandbox;offline=new U(Pt);host;scratch=new U(()=>this.openScratch());prepared=new Map;async folder(e,t){return _s(jt(t??await this.scratch.get(),`${e}-`))}async prepare(e){let{tell:t,signal:r}=this.context;this.prepared.has(e)||this.prepared.set(e,e.prepare?.(n=>t("info",n),r)),await this.prepared.get(e)}spent(){return this.gateway.value?.spent()??R}async close(){await Promise.all([this.host.close(),this.sandbox.close(e=>e.close())]),await Promise.all([this.gateway.close(e=>e.close()),this.offline.close(e=>e.close()),this.scratch.close(A)])}async openScratch(){let{folder:e,clean:t}=await ot(this.context.settings.root);return t||this.notes.push({code:"inherited-skills",message:"A parent of the temporary folder holds skills or agent instructions, which a trial with no sandbox loads. Set TMPDIR to another folder."}),e}};import{join as Gt}from"node:path";function Et(s,e){let t=e.skill?.name??null,r=(s.trigger?.expect??"fire")==="fire";return{skill_should_trigger:r,expected_behavior:[],unexpected_behavior:[],logs_contain:[],files_exist:[],workspace:null,note:"",category:r?"positive":t?"near_miss":"unrelated",...s.raw,id:s.id,prompt:s.prompt,skill:t,expect_skill:r?t:null,has_behavior:s.checks.length>0}}i(Et,"caseArgument");function Os(s,e){let t=i((n,o)=>({type:n,message:{role:n,content:[o]}}),"event");if(s.kind!=="tool")return s.kind==="user"?[]:[t("assistant",{type:"text",text:s.text})];let r=`call-${e}`;return[t("assistant",{type:"tool_use",id:r,name:s.nativeName,input:s.input}),t("user",{type:"tool_result",tool_use_id:r,content:s.output??"",is_error:s.failed??!1})]}i(Os,"eventsOf");function At({transcript:s,files:e},t){let r=s.steps.filter(o=>o.kind==="tool"),n=[...s.steps.flatMap(Os),{type:"result",result:s.answer}];return{files:e,tool_names:r.map(o=>o.nativeName),result_text:s.answer,command_text:[...r.map(o=>JSON.stringify(o.input)),...r.map(o=>o.output??"")].join(`
`),logs:n.map(o=>JSON.stringify(o)).join(`
`),judge_model:t??null}}i(At,"runArgument");import{randomUUID as Ft}from"node:crypto";import{mkdir as zs,mkdtemp as Bs,writeFile as Gs}from"node:fs/promises";import{dirname as Ks,join as J}from"node:path";var ke=Te(L(),L()).default({}),Ns=D({values:ke,saved:ke,env:ke,checks:de().default(!1)}),Fs=D({ask:je(["logs_contains","workspace_contains","expects","expects_not"]),text:L()}),Ms=D({error:L(),assertion:de(),line:Se().nullable()}),Is=Pe([D({done:Ns}),Fs,Ms]);function Ct(s,e,t){let r=!0,n=i(()=>{},"deliver"),o=i(()=>(r=!1,s.stop()),"stop"),a=i(async()=>{for await(let l of s.lines){let[p,m]=l.split(e);p&&t(p);let u=m&&Is.safeParse($e(m)).data;u&&n(u)}},"listen"),c=Promise.race([a().catch(o),s.exited]).then(async()=>{let{code:l,signal:p}=await s.exited;return await o(),new Error(`Its process ended (${p??`status ${l}`}). ${s.stderrTail().slice(-1e3)}`.trim())}),d=i(async l=>{let p=new Promise(u=>{n=u});s.stdin.write(`${JSON.stringify(l)}
`);let m=await Promise.race([p,c]);if(m instanceof Error)throw m;return m},"exchange");return{alive:i(()=>r,"alive"),stop:o,async request(l,p,m){p.addEventListener("abort",o);try{let u=await d(l);for(;"ask"in u;)u=await d({failure:await m?.(u,p)});return u}catch(u){throw await o(),u}finally{p.removeEventListener("abort",o)}}}}i(Ct,"openChannel");import{execFile as qs}from"node:child_process";import{tmpdir as Us}from"node:os";import{promisify as Js}from"node:util";var _t=`// Loads a suite's hooks.mjs and calls its functions as skill-evals asks, one JSON line at a time.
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
`;var Ls=["-B","-u","-X","utf8"],Ds="import json, sys; print(json.dumps([sys.executable, sys.prefix, sys.base_prefix]))";async function Ws(s){for(let e of["python3","python"])try{let t={env:s,cwd:Us(),timeout:3e4};return JSON.parse((await Js(qs)(e,["-I","-c",Ds],t)).stdout)}catch{}throw new b("hook","hooks.py needs Python 3, and there is no python3 on PATH. Install it.")}i(Ws,"locatePython");async function Nt(s,e,t){let r=e==="docker";if(s.endsWith(".py")){let[o="python3",...a]=r?[]:await Ws(t);return{file:o,args:Ls,host:{name:"host.py",text:Ot},readable:a}}let n=r?[]:[process.execPath];return{file:n[0]??"node",args:[],host:{name:"host.mjs",text:_t},readable:n}}i(Nt,"interpreterFor");var Vs=600,Zs=2,Ys=2e3,Q=class{static{i(this,"HooksProcess")}shared;#s;#t;#a=O(1);#n;#e;#r=!1;#o;constructor(e){this.#s=e,this.#t=e.suite.hooks??"",this.shared=J(e.scratch,`shared-${Ft().slice(0,8)}`)}call(e,t,r){return this.#a(async()=>(e==="setup"&&await this.#c(),this.#i(e,t,r)))}describe(e,{error:t,line:r}){return`${this.#t}${r?`:${r}`:""}, in ${e}: ${t.slice(0,Ys)}`}async close(){await this.#e?.stop()}async#c(){if(this.#o)throw this.#o;if(!(this.#r&&this.#e?.alive()))try{let e=await this.#i("setup_session",{});if("error"in e)throw new b("hook",this.describe("setup_session",e));this.#r=!0}catch(e){throw this.#o=e,e}}async#i(e,t,r){let{signal:n,timeoutSeconds:o=Vs}=this.#s,a=e==="teardown"&&n.aborted,c=a?Zs:o,d=new b("hook",`It did not finish within ${c} s.`);try{return await N(c,a?new AbortController().signal:n,d,async l=>(this.#e?.alive()?this.#e:await this.#l(l)).request({hook:e,...t},l,r))}catch(l){throw l instanceof b&&(l.kind==="stopped"||l.kind==="budget")||l instanceof _||n.aborted&&!a?l:new b("hook",this.describe(e,{error:W(l),line:null}))}}async#l(e){let{root:t,suite:r,scratch:n,sandbox:o,env:a=process.env,log:c=i(()=>{},"log")}=this.#s;this.#n??=await Nt(this.#t,o.kind,a);let{file:d,args:l,host:p,readable:m}=this.#n;await zs(this.shared,{recursive:!0});let u=await Bs(J(n,"hooks-"));await Gs(J(u,p.name),p.text),e.throwIfAborted();let f=J(t,this.#t),h=Ft(),g=o.launch({file:d,args:[...l,J(u,p.name),f,this.shared,h],cwd:u,home:u,writable:[n],readable:[...m,...r.skill?[J(t,r.skill.path)]:[],Ks(f)]});return this.#r=!1,this.#e=Ct(g,h,c),this.#e}};function F(s,e,t=r=>r){return s.replace(/\{([^{}]+)\}/g,(r,n)=>Object.hasOwn(e,n)?t(e[n]??""):r)}i(F,"fill");function Mt(s,e){return"contains"in s?{...s,contains:F(s.contains,e)}:{...s,pattern:F(s.pattern,e,t=>t.replace(/[\\^$.*+?()[\]{}|]/g,"\\$&"))}}i(Mt,"fillMatch");function Xs(s,e){switch(s.kind){case"output":case"logs":return{...s,match:Mt(s.match,e)};case"file":return{...s,path:F(s.path,e),match:s.match&&Mt(s.match,e)};case"json":return{...s,file:s.file&&F(s.file,e)};case"command":return{...s,run:F(s.run,e)};default:return s}}i(Xs,"fillCheck");function Qs(s,e){if(s.kind==="simulated")return{...s,goal:F(s.goal,e)};let t=i(n=>n&&F(n,e),"fillAny"),r=s.turns.map(n=>({...n,user:t(n.user),expect:n.expect.map(o=>({...o,contains:t(o.contains),path:t(o.path)}))}));return{...s,turns:r}}i(Qs,"fillConversation");function It(s,e){let t=s.checks.map(n=>Xs(n,e)),r=s.conversation&&Qs(s.conversation,e);return{...s,prompt:F(s.prompt,e),checks:t,conversation:r}}i(It,"substitute");function er({ask:s,text:e}){return s==="logs_contains"?{kind:"logs",match:{contains:e,ignoreCase:!0},negate:!1}:s==="workspace_contains"?{kind:"file",path:e,negate:!1}:{kind:"judged",text:e,negate:s==="expects_not"}}i(er,"checkFor");async function tr(s,e,t,r){let n=[],o=R,a=i(async(d,l)=>{let p=await $([er(d)],t,{...r,signal:l});o=E(o,p.usage);let m=p.checks.find(u=>u.outcome==="failed");return n.push(...m?[{...m,informational:!0}]:p.checks),m&&`${m.text}. ${m.reason??""}`.trim()},"answer"),c=i((d,l)=>({checks:[...n,{kind:"hook",text:"The suite's check hook must pass",outcome:d,reason:l}],usage:o}),"end");try{let d=await s.call("check",{...e,run:At(t,r.judge?.id)},a);if("error"in d)return c(d.assertion?"failed":"errored",s.describe("check",d));let l=n.find(p=>p.outcome==="errored"||p.outcome==="ungraded");return c(l?.outcome??"passed",l?.reason)}catch(d){if(d instanceof b&&d.kind==="hook")return c("errored",d.message);throw d}}i(tr,"runCheck");function Ht(s){let e=new Q(s),t=0;return{close:i(()=>e.close(),"close"),async setup(r,n){let o={trial:++t,workspace:n,case:Et(r,s.suite)},a=await e.call("setup",o);if("error"in a)throw new b("hook",e.describe("setup",a));let{values:c,saved:d,env:l,checks:p}=a.done,m={...o,saved:d};return{case:It(r,c),env:l,shared:e.shared,check:i(async(u,f)=>p?tr(e,m,u,f):{checks:[],usage:R},"check"),async teardown(){let u=await e.call("teardown",m);if("error"in u)throw new b("hook",e.describe("teardown",u))}}}}}i(Ht,"openHooks");import{readFile as sr}from"node:fs/promises";import{posix as rr}from"node:path";var or=/\.(?:md|markdown|txt)$/i,ee=class s{constructor(e,t){this.folder=e;this.job=t}folder;job;static{i(this,"TrialWorkspace")}before=new Map;static async marked(e,t){let r=new s(e,t);return r.before=await r.list(),r}async evidence(e,t){let{planned:r,scene:n,observation:o}=this.job,{files:a,changed:c,deleted:d}=await this.difference(),l=n.skillEntries().flatMap(h=>"from"in h&&or.test(h.to)?h.from:[]),p=await Promise.all(l.map(h=>sr(h,"utf8"))),{usage:m,durationMs:u}=o,{reference:f}=r.case;return{prompt:e,reference:f,transcript:t,workspace:this.folder,files:a,changed:c,deleted:d,skillTexts:p,usage:m,durationMs:u}}async work(){let{changed:e,deleted:t,whole:r}=await this.difference(),n=await We(this.folder,e);return{files:[...n],changed:e,deleted:r&&n.size===e.length?t:void 0}}async difference(){return De(this.before,await this.list())}list(){let{skillsFolder:e}=this.job.planned.column.agent,t=this.job.scene.skills.map(r=>rr.join(e??".",r.name));return Le(this.folder,t)}};import{posix as nr}from"node:path";function B(s,{planned:e,scene:t}){let[r]=t.skills,{agent:n}=e.column,o=t.fixtures.length>0&&`These are in your working folder: ${t.fixtures.join(", ")}`,a=[s,o].filter(Boolean).join(`

`);if(!r||!n.skillsFolder||s.startsWith(`/${r.name}`))return a;let{trigger:c}=e.case;if(!(c===void 0||c.expect==="fire"&&!r.modelInvocable))return a;if(r.modelInvocable)return`${a}

Use the ${r.name} skill.`;let l=nr.join(n.skillsFolder,r.name,"SKILL.md");return n.callByName?.(r.name,a)??`${a}

Read ${l} and follow it.`}i(B,"openingPrompt");function $t(s,{steps:e}){return e.some(t=>{if(t.kind!=="tool"||t.failed)return!1;if(t.name==="skill")return t.input.name===s.name;let r=t.name==="read"?t.input.path:t.name==="shell"&&t.input.command;return String(r).replaceAll("\\","/").includes(`/${s.name}/SKILL.md`)})}i($t,"wasLoaded");var ir=200;function ar(s,e){if(e?.error)return{kind:e.error.kind,message:e.error.message};let t=s.find(r=>r.outcome==="errored");return{kind:t?.kind==="hook"?"hook":"judge",message:t?.reason??"A check could not be decided."}}i(ar,"errorOf");async function qt(s,e){let{job:t,case:r,workspace:n,grading:o,hooked:a}=s,{observation:c,scene:d,planned:l}=t,{changed:p,...m}=await n.work(),u=await n.evidence(B(r.prompt,t),c.transcript),f=e?[e]:[];e?.error||(f.push(await $(r.checks,u,o)),a&&f.push(await a.check(u,o)));let h=f.flatMap(x=>x.checks),g=K(h),[y]=l.column.agent.skillsFolder?d.skills:[],v={outcome:g,checks:h,error:g==="errored"?ar(h,e):void 0,skillLoaded:y&&$t(y,c.transcript),conversation:e?.conversation,files:p.slice(0,ir)},w=f.map(x=>x.usage).reduce(E,R);return{...c.findings(v,w),...m}}i(qt,"assess");var cr=.75,M=class s{constructor(e,t,r,n){this.session=e;this.pass=t;this.home=r;this.capUsd=n}session;pass;home;capUsd;static{i(this,"AgentSession")}static async open(e,t,r){let{column:n,hooked:o,onAnswer:a,...c}=e,{mode:d,workspace:l,skills:p}=c,{agent:m,vendor:u}=n,{maxBudgetUsd:f,bundledSkills:h}=t.settings,[g]=await Promise.all([n.onHost?r.host:r.sandbox.get(),r.prepare(m)]),y=n.model===H,v=y?{baseUrl:(await r.offline.get()).url,free:!0}:void 0,w=f??(d==="routing"?cr:void 0),x=await r.folder("home"),k=u&&(await r.gateway.get()).admit({vendor:u,upstream:v,skills:p,maxCostUsd:w,onAnswer:a}),[S,T]=d==="routing"?[[],[l]]:[[l,...o?[o.shared]:[]],[]];try{t.signal.throwIfAborted();let P=await m.open({...c,home:x,model:y?void 0:n.model,bundledSkills:h,maxCostUsd:w,variables:o?.env,access:k?.access,launch:i(({readable:C=[],...j})=>g.launch({...j,env:{...o?.env,...j.env},cwd:l,home:x,writable:S,readable:[...C,...T]}),"launch")});return new s(P,k,x,w)}catch(P){throw k?.revoke(),await A(x),P}}get reusable(){return this.session.reset!==void 0}async reset(e){await this.session.reset?.(e),this.pass?.read()}async say(e,t,r){if(this.capUsd!==void 0&&(t.usage.costUsd??0)>=this.capUsd)throw new b("budget",`The trial reached its cap of $${this.capUsd}.`);let n=i(l=>{t.log(l),r?.()},"log"),o=performance.now();t.transcript.steps.push({kind:"user",text:e.prompt});let{reply:a,failure:c}=await this.session.send({...e,log:n}).then(l=>({reply:l,failure:void 0}),l=>({reply:void 0,failure:l}));t.durationMs+=performance.now()-o;let d=this.account(a??(c instanceof b?c:void 0),t);if(!a)throw d&&!e.signal.aborted?d:c;if(t.transcript.steps=t.transcript.steps.concat(a.steps),t.transcript.answer=a.answer,t.stderrTail=a.stderrTail,d)throw d;return a}async close(){await this.session.close(),this.pass?.revoke(),await A(this.home)}account(e,t){let r=this.pass?.read(),n=(this.pass?.access.via==="gateway"?r?.usage:e?.usage)??R;this.pass?.charge(n),t.usage=E(t.usage,n),t.model??=r?.model??e?.model,t.effort??=r?.effort;for(let o of r?.undescribed??[])t.undescribed.add(o);return r?.error}};var lr=600;async function dr(s,{job:e,workspace:t,grading:r},n,{signal:o,redact:a,tell:c}){let{converse:d}=await import("./converse-Y7FA5DYB.js"),{observation:l,planned:p}=e,{judgeUsage:m,checks:u,error:f,...h}=await d(s,{say(g,y,v){let w=l.transcript.steps.length===0?B(g,e):g;return n.say({prompt:w,signal:y},l,v)},grade:i(async(g,y)=>$(g,await t.evidence(p.case.prompt,y),{...r,signal:o}),"grade"),persona:r.judge,redact:a,signal:o,verbose:i(g=>c("conversation",`${p.facts.id}: ${g}`),"verbose")});return{checks:u,error:f,conversation:h.conversation,usage:m}}i(dr,"talk");async function Ut(s,e,t,r){let{job:n,case:o,workspace:a,hooked:c}=s,{planned:{column:d},scene:l,observation:p}=n,{effort:m,timeout:u}=t.settings,f={column:d,mode:o.system?"answer":"behavior",workspace:a.folder,skills:l.skills.map(v=>v.name),system:l.system,hooked:c,effort:m,onAnswer:i(()=>e.pass(),"onAnswer")},h=o.timeoutSeconds??u??lr,g=new b("timeout",`${d.agent.name} did not finish within ${h} s.`),y=await M.open(f,t,r);try{return await e.wait(),await N(h,t.signal,g,async v=>{if(o.conversation)return dr(o.conversation,s,y,{...t,signal:v});await y.say({prompt:B(o.prompt,n),signal:v},p)})}finally{e.pass(),await y.close()}}i(Ut,"perform");var te=class{constructor(e,t,r,n,o){this.context=e;this.resources=t;this.graders=r;this.preflightOf=n;this.slots=o}context;resources;graders;preflightOf;slots;static{i(this,"BehaviorTrials")}limits=new Map;hooks=new Map;run(e){let t=this.preflightOf(e.planned.column);return this.inTurn(e,r=>Ut(r,t,this.context,this.resources))}regrade(e,t){return e.observation.resume(t),this.inTurn(e,async({workspace:r})=>{await ze(r.folder,new Map(t.files),t.deleted)})}async close(){await Promise.allSettled([...this.hooks.values()].map(async e=>(await e).hooks.close()))}inTurn(e,t){let{suite:r}=e.planned,n=this.limits.get(r)??O(r.concurrency??(r.hooks?1:Number.POSITIVE_INFINITY));return this.limits.set(r,n),n(async()=>{this.context.signal.throwIfAborted();let o=await this.resources.folder("workspace",(await this.hooksOf(r))?.scratch);return this.attempt(e,o,t).finally(()=>A(o))})}async attempt(e,t,r){let n,o;try{let[a,c]=await this.slots(async()=>(this.context.signal.throwIfAborted(),e.started(),n=await this.stage(e,t),[n,await r(n)]));o=await qt(a,c)}catch(a){throw await n?.hooked?.teardown().catch(()=>{}),a}return await n?.hooked?.teardown(),o}async stage(e,t){let{suite:r,column:n,case:o}=e.planned,a=Z(e.planned,this.context.settings)?await this.graders.judgeOf(n):void 0;await V(t,e.scene.entries());let c=await(await this.hooksOf(r))?.hooks.setup(o,t),d=await ee.marked(t,e);return{job:e,case:c?.case??o,workspace:d,hooked:c,grading:this.graders.gradingIn(t,a,c)}}hooksOf(e){return e.hooks&&!this.hooks.has(e)&&this.hooks.set(e,this.openHooks(e)),this.hooks.get(e)}async openHooks(e){let{settings:t,env:r,signal:n,tell:o}=this.context,[a,c]=await Promise.all([this.resources.folder("suite"),this.graders.suiteSandbox()]),d=i(m=>o("debug",m),"log"),{root:l,timeout:p}=t;return{hooks:Ht({root:l,suite:e,scratch:a,sandbox:c,env:r,signal:n,log:d,timeoutSeconds:p}),scratch:a}}};function se({suite:s}){return s.target?.kind==="bot"}i(se,"isBotCase");async function Jt(s,e,t,r){let n=s.filter(g=>se(g)&&!g.facts.fault);if(!n[0])return;let{settings:o,env:a,output:c,redact:d,tell:l}=e,{openBots:p}=await import("./bots-3GHNPUVM.js"),m=o.judgeModel||o.graderCli?await r.judgeOf(n[0].column):void 0,u=await t.gateway.get(),f=i(g=>l("conversation",g),"verbose"),h={settings:o,env:a,output:c,sandbox:t.host,gateway:u,judge:m,redact:d,verbose:f};return p(n.map(g=>g.case),h)}i(Jt,"connectBots");async function Lt(s,e,t){let{observation:r,folder:n,index:o,planned:a}=e,{transcript:c,checks:d,conversation:l,judgeUsage:p,error:m,durationMs:u}=await s.run(a.case,{folder:n,attempt:o,started:e.started,signal:t});Object.assign(r.transcript,c),r.durationMs=u;let f=K(d),h=f==="errored"&&m?{kind:m.kind,message:m.message}:void 0;return r.findings({outcome:f,checks:d,conversation:l,error:h},p)}i(Lt,"runBotTrial");var Dt=120,pr=4e3,re=class{constructor(e,t){this.context=e;this.resources=t}context;resources;static{i(this,"Graders")}judges=new Map;judgeOf(e){let t=this.judges.get(e)??this.openJudge(e);return this.judges.set(e,t),t}gradingIn(e,t,r){let{settings:n,checks:o,redact:a,signal:c}=this.context,d=i(l=>this.runCommand(l,e,r),"runCommand");return{judge:t,votes:n.judgeVotes,exact:n.exact,custom:o,redact:a,signal:c,runCommand:d}}async suiteSandbox(){return this.context.settings.hostCommands?this.resources.host:this.resources.sandbox.get()}async openJudge({judge:e,agent:t}){let{settings:r,env:n}=this.context;if(r.graderCli)return nt(r.graderCli,r,n);if(!e)return;let o=t.name===ye?t:rt(ye,{env:n});return pt(e,await this.resources.gateway.get(),({system:a,model:c})=>this.openSignedIn({agent:o,model:c,vendor:e.vendor,onHost:!1},a))}async openSignedIn(e,t){let r=await this.resources.folder("judge"),n={column:e,mode:"answer",workspace:r,skills:[],system:t},o=await M.open(n,this.context,this.resources);return{send:i(a=>o.say(a,new Y),"send"),close:i(()=>o.close().then(()=>A(r)),"close")}}async runCommand(e,t,r){let n=await this.suiteSandbox(),o=await this.resources.folder("home"),c=process.platform==="win32"&&n.kind==="none"?{file:"powershell.exe",args:["-NoProfile","-Command",e]}:{file:"sh",args:["-c",e]},d=n.launch({...c,env:r?.env,cwd:t,home:o,writable:r?[t,r.shared]:[t],readable:[]});d.stdin.end();let l=new b("timeout",`The command did not end within ${Dt} s.`);try{return await N(Dt,this.context.signal,l,async p=>{p.addEventListener("abort",()=>{d.stop()});let m="";for await(let f of d.lines)m=`${m}${f}
`.slice(-pr);let{code:u}=await d.exited;return p.throwIfAborted(),{code:u,output:m+d.stderrTail()}})}finally{await d.stop(),await A(o)}}};import{setTimeout as ur}from"node:timers/promises";var mr=3e4,oe=class{static{i(this,"Preflight")}passed;over=new AbortController;constructor(e){e&&this.pass()}async wait(){this.passed?await this.passed:this.passed=ur(mr,void 0,{signal:this.over.signal}).catch(()=>{})}pass(){this.over.abort()}};function Wt(s,e,t){return s.expect==="fire"?e===s.skill?{result:"correct-trigger",outcome:"passed"}:{result:e===null?"missed":"wrong-skill",outcome:"failed"}:(s.expect==="none"?e!==null&&t:e!==null&&e===s.skill)?{result:"false-trigger",outcome:"failed"}:{result:"true-negative",outcome:"passed"}}i(Wt,"gradeRouting");import{availableParallelism as fr}from"node:os";var ve=300,ne=class{constructor(e,t=fr()){this.limit=e;this.processors=t}limit;processors;static{i(this,"Pool")}waiting=[];idle=[];busySince=new Map;starting=new Set;closing=new Set;lastWasSlow=!1;timer;async use(e,t,r,n){let o=await new Promise((c,d)=>{this.waiting.push({key:e,start:t,resolve:c,reject:d}),this.dispatch()}),a=!1;try{let c=await r(o);return a=n(o),c}finally{this.lastWasSlow=Date.now()-(this.busySince.get(o)??0)>ve,this.busySince.delete(o),a?this.idle.push({key:e,worker:o}):this.retire(o),this.dispatch()}}async close(){clearTimeout(this.timer),await Promise.all(this.starting);for(let{worker:e}of this.idle.splice(0))this.retire(e);await Promise.all(this.closing)}dispatch(){for(let e of[...this.waiting]){let t=this.idle.findIndex(({key:n})=>n===e.key);if(t<0&&!this.mayStart())continue;this.waiting.splice(this.waiting.indexOf(e),1);let r=t<0?void 0:this.idle.splice(t,1)[0];r?this.hand(e,r.worker):this.start(e)}clearTimeout(this.timer),this.waiting.length>0&&(this.timer=setTimeout(()=>this.dispatch(),ve/3))}mayStart(){let e=this.busySince.size+this.starting.size;if(e>=this.limit||this.starting.size>=this.processors)return!1;let t=i(r=>Date.now()-r>ve,"slow");return e<this.processors||this.lastWasSlow||[...this.busySince.values()].some(t)}start(e){let r=this.busySince.size+this.starting.size+this.idle.length>=this.limit?this.idle.shift():void 0;r&&this.retire(r.worker);let n=e.start().then(o=>this.hand(e,o),e.reject).finally(()=>{this.starting.delete(n),this.dispatch()});this.starting.add(n)}hand(e,t){this.busySince.set(t,Date.now()),e.resolve(t)}retire(e){let t=e.close().finally(()=>this.closing.delete(t));this.closing.add(t)}};import{resolve as zt}from"node:path";var hr=new Set(["ToolSearch","update_topic"]);function gr({name:s,input:e}){if(s==="shell")return st(String(e.command));if(s==="read")return[String(e.path)];if(s!=="search")return;let t=String(e.pattern??"");return[String(e.path??"."),.../^[/~]|\.\.\//.test(t)?[t]:[]]}i(gr,"pathsRead");var ie=class{constructor(e){this.scene=e}scene;static{i(this,"Supervisor")}fired=null;ours=!1;unknown=[];calls=0;inspections=0;stopped=!1;rule(e){if(this.stopped)return"stop";let t=e.name==="skill"?this.ruleOnSkill(e):this.ruleOnTool(e);return this.stopped=t==="stop",t}ruleOnSkill({input:e}){let{installed:t,subject:r,settings:n}=this.scene,o=String(e.name),a=t.some(c=>c.name===o&&(c.modelInvocable||e.byUser===!0));if(!a&&e.bundled!==!0)this.unknown.push(o);else{if(o===r||!n.companion.includes(o))return this.fired=o,this.ours=a,"stop";if(++this.inspections<=n.maxInspectionCalls)return"deny"}return this.count("deny")}ruleOnTool(e){let{workspace:t,skillsFolder:r,settings:n}=this.scene;if(hr.has(e.nativeName))return this.count("allow");let o=gr(e)?.map(a=>a.startsWith("~")?"":zt(t,a));return o?.every(a=>ue(a,t))?o.some(a=>ue(a,zt(t,r)))?++this.inspections>n.maxInspectionCalls?"stop":"allow":this.count("allow"):this.count("deny")}count(e){return++this.calls>this.scene.settings.maxToolCalls?"stop":e}};var yr=240;function Bt(s,{facts:e},t){if(!s.decision||!e.trigger)return s;let{ours:r,unknown:n}=s.decision,o=s.decision.fired&&(t?.get(s.decision.fired)??s.decision.fired),{result:a,outcome:c}=Wt(e.trigger,o,r),d={result:a,fired:o,unknown:n.length>0?n:void 0};return{...s,result:{...s.result,outcome:c,routing:d}}}i(Bt,"gradeDecision");var ae=class{constructor(e,t,r,n){this.context=e;this.resources=t;this.preflightOf=r;this.pool=new ne(n)}context;resources;preflightOf;static{i(this,"RoutingTrials")}pool;workspaces=new Map;async run(e){let{facts:t,column:r}=e.planned,{settings:n,signal:o}=this.context,a=JSON.stringify([t.column,e.arm,t.catalog]),c=await this.workspaceFor(a,e),d=this.preflightOf(r),l=new WeakSet,p=i(async()=>{o.throwIfAborted();let f=e.scene.skills.filter(v=>v.modelInvocable).map(v=>v.name),h=i(()=>d.pass(),"onAnswer"),g={column:r,mode:"routing",workspace:c,skills:f,effort:n.effort,onAnswer:h},y=await M.open(g,this.context,this.resources);try{n.cold||await this.inTime(e,v=>y.reset(v))}catch(v){throw await y.close(),v}return l.add(y),y},"start"),m=i(async f=>{await d.wait();try{return await this.inTime(e,async h=>(e.started(),l.has(f)||await f.reset(h),this.decide(f,e,c,h)))}finally{d.pass()}},"work"),u=i(()=>e.observation.transcript.steps.some(f=>f.kind==="tool"&&f.input.byUser),"ranSkill");return this.pool.use(a,p,m,f=>f.reusable&&!n.cold&&!u())}close(){return this.pool.close()}inTime(e,t){let r=this.context.settings.timeout??yr,n=new b("timeout",`${e.planned.column.agent.name} made no decision within ${r} s.`);return N(r,this.context.signal,n,t)}workspaceFor(e,{scene:t}){let r=this.workspaces.get(e)??this.resources.folder("workspace").then(async n=>(await V(n,t.entries()),n));return this.workspaces.set(e,r),r.catch(()=>this.workspaces.delete(e)),r}async decide(e,t,r,n){let{planned:o,scene:a,observation:c}=t,d=new ie({workspace:r,skillsFolder:o.column.agent.skillsFolder??".",installed:a.skills,subject:o.facts.trigger?.skill??null,settings:this.context.settings});await e.say({prompt:o.case.prompt,signal:n,supervise:i(u=>d.rule(u),"supervise")},c);let{fired:l,ours:p,unknown:m}=d;return{...c.findings({outcome:"ungraded"}),decision:{fired:l,ours:p,unknown:m}}}};var Kt={routing:16,behavior:4},Vt=64,ce=class{constructor(e,t,r){this.context=e;this.resources=t;this.sources=r;let{jobs:n}=e.settings,o=i(c=>this.preflightOf(c),"preflightOf");this.routingSlots=O(n??Kt.routing),this.inHand={routing:O(Vt+(n??0)),behavior:O(Vt+(n??0))},this.graders=new re(e,t),this.routing=new ae(e,t,o,this.routingSlots.concurrency);let a=n?this.routingSlots:O(Kt.behavior);this.behavior=new te(e,t,this.graders,o,a)}context;resources;sources;static{i(this,"TrialRunner")}graders;routing;behavior;routingSlots;inHand;preflights=new Map;attempts=new Map;bots;async open(e){this.bots=await Jt(e,this.context,this.resources,this.graders)}run(e,t,r){let n=i(async()=>{let o=ge(e.facts,t,0),a=this.attempts.get(o)??0;this.attempts.set(o,a+1);let c=ge(e.facts,t,a),d=new Y,l=await this.find({...t,planned:e,observation:d,started:r,folder:Gt(this.context.output,c)}).catch(p=>I(d.errored(this.asTrialError(p)),this.context.redact));return{trial:await this.keep({...t,...l.result},c,l),findings:l}},"take");return se(e)?n():this.inHand[e.facts.mode](n)}async close(){await Promise.all([this.routing.close(),this.behavior.close(),this.bots?.close(),this.sources.recall.cache.prune()])}async find(e){let{planned:t,arm:r,observation:n}=e,{facts:o,column:a}=t,{scenes:c,recall:d,renamed:l}=this.sources;if(this.context.signal.throwIfAborted(),o.fault)throw new b("fixture",o.fault.message);let p=wr(t);if(p)return n.findings({outcome:"ungraded",checks:[{kind:"manual",...p,outcome:"ungraded"}]});let m={...e,scene:await c.of(t,r)},u=await d.keyOf(t,e),f=u===void 0?void 0:await d.cache.read(u),h=o.mode==="routing"?"":it(t,this.context.settings),g=i(x=>Bt(x,t,r==="base"?l:void 0),"graded");if(f?.grading===h&&!kr(t))return Zt(g(f.findings));let y=f?.findings.deleted&&!t.suite.hooks&&!t.case.conversation?f:void 0,v=await(y?this.behavior.regrade(m,y.findings):this.perform(m)),w=g(I(a.model===H?{...v,model:H}:v,this.context.redact));return u&&await d.cache.write(u,{ranAt:y?.ranAt??Date.now(),grading:h,findings:w}),y?Zt(w):w}perform(e){return this.bots&&se(e.planned)?Lt(this.bots,e,this.context.signal):e.planned.facts.mode==="routing"?this.routingSlots(()=>this.routing.run(e)):this.behavior.run(e)}asTrialError(e){let{signal:t}=this.context;if(t.aborted)return t.reason;if(e instanceof _)throw e;return e instanceof b?e:new b("crash",W(e))}async keep(e,t,r){if(e.error?.kind==="stopped"&&r.raw==="")return e;try{return await Ge(Gt(this.context.output,t),{...e,folder:t},r),{...e,folder:t}}catch(n){return this.context.tell("warning",`The transcript for ${t} could not be written: ${W(n)}`),e}}preflightOf(e){let t=this.preflights.get(e)??new oe(this.context.settings.skipPreflight||!e.vendor);return this.preflights.set(e,t),t}};function wr({facts:s,column:e}){if(s.mode==="behavior"&&e.model===H)return{text:"The agent does the job",reason:"This case needs a model: the offline one only routes."};if(s.mode==="routing"&&!e.agent.skillsFolder)return{text:"The right skill fires",reason:`Routing needs an agent that loads skills, and ${e.agent.name} does not.`}}i(wr,"whyUngraded");function kr(s){return s.facts.mode==="behavior"&&s.case.checks.some(e=>e.kind==="custom")}i(kr,"hasCustomCheck");function Zt(s){return{...s,result:{...s.result,cached:!0}}}i(Zt,"asCached");var be=class{static{i(this,"Ending")}controller=new AbortController;stopped;fatal;stop(e){this.controller.signal.aborted||(this.stopped=e,this.controller.abort(new b("stopped",e.message)))}fail(e){this.controller.signal.aborted||(this.fatal=e,this.controller.abort(new b("stopped","The run could not go on.")))}halt(e){e.cause==="setup"?this.fail(e.error):this.stop({cause:"budget",message:e.message})}};async function Yt({plan:s,policy:e,sources:t},r,n){let o=new be,{signal:a}=o.controller;vr(0,a);let c=i(()=>o.stop({cause:"interrupted",message:"The run was interrupted. Run it again to resume from the cache."}),"interrupt");r.signal.aborted&&c(),r.signal.addEventListener("abort",c);let d={...r,signal:a},l=new X(d,s.columns.map(({agent:w})=>w),w=>o.halt(w)),p=new ce(d,l,t),m=s.columns.map(()=>({undescribed:new Set})),u=R,f=!1,h=i(()=>E(l.spent(),u),"spent"),g=i(async(w,x,k,S)=>{let T=s.cases[w],P=T&&m[T.facts.column];if(!T||!P)throw new RangeError(`The plan has no case ${w}.`);let C=i(()=>{f||=T.column.onHost,n({type:"trial-started",case:w,arm:x,stage:k,index:S})},"started"),{trial:j,findings:le}=await p.run(T,{arm:x,stage:k,index:S},C).catch(G=>{throw o.fail(G),G});if(P.model??=le.model,P.effort??=le.effort,x==="head")for(let G of le.undescribed)P.undescribed.add(G);return!j.cached&&!T.column.vendor&&(u=E(u,j.metrics.usage)),!j.cached&&r.settings.graderCli&&(u=E(u,j.metrics.judgeUsage??R)),j.error?.kind!=="stopped"&&n({type:"trial-finished",case:w,trial:j,spent:h()}),j},"runTrial"),y=new Set,v=i((...w)=>{let x=g(...w),k=x.catch(()=>{}).finally(()=>y.delete(k));return y.add(k),x},"tracked");try{await p.open(s.cases);let w=await at(s.cases.map(({facts:k})=>k),e,v,a);if(o.fatal)throw o.fatal;let x=f?"none":l.sandbox.value?.kind??null;return{cases:w,seen:m,stopped:o.stopped,sandbox:x,usage:h(),notes:l.notes}}catch(w){throw o.fail(w),o.fatal instanceof _?o.fatal:w}finally{r.signal.removeEventListener("abort",c),await Promise.all(y),await p.close(),await l.close()}}i(Yt,"runTrials");function ia(s={}){return br({},s)}i(ia,"evaluate");function br(s,e){let t=new Date,{reporters:r=[],checks:n={},signal:o=new AbortController().signal}=e,a=yt(r);return lt(e,s,async c=>{let{settings:d,env:l,credentials:p,plan:m,forecast:u,problems:f}=c;await bt(c),a({type:"planned",cases:m.cases.map(({facts:C})=>C),forecast:u,problems:f}),await xt(c,e.confirm);let h=await kt(d.root,t,s),g=await Be(d,h),y=ht(l,p),v=i((C,j)=>a({type:"message",level:C,text:y(j)}),"tell"),w={settings:d,env:l,credentials:p,output:g,checks:n,signal:o,redact:y,tell:v,beforeTrials:s.beforeTrials},x=await Yt(c,w,a),k=I(vt(h,c,x),y),S=await gt(k,d.root,{journal:d.journal,baseBranch:s.baseBranch}),T=ut({...s.amend?.(k)??k,history:S}),P=await Ke(T,d,g,C=>v("warning",C));return a({type:"finished",record:P,output:g}),P})}i(br,"evaluateIn");export{ht as a,ia as b,br as c};
