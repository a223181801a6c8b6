import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as Ke,b as ke,c as mt,d as pt,f as _t}from"./chunk-ZKOPLEZS.js";import{a as Pt}from"./chunk-6EMOMCK7.js";import{a as Ye,b as Tt,c as Et,f as Ct}from"./chunk-WWNLHVVD.js";import{a as Rt}from"./chunk-LURHXL47.js";import{a as Se}from"./chunk-CT5VQHZK.js";import{a as X,c as st,d as rt,e as ot,f as nt,h as Q,i as we,j as ee,k as K}from"./chunk-EEKDLHEH.js";import{a as gt}from"./chunk-YURSFMK6.js";import{b as ft}from"./chunk-M5GIL4AO.js";import{b as U,d as Ze,e as Y,i as it,j as at,r as yt,s as wt,u as kt,w as be,x as vt,y as bt,z as St}from"./chunk-IWNCGJCW.js";import{a as q}from"./chunk-ZMR3P2CS.js";import{a as lt,b as ut}from"./chunk-HKCFVXBR.js";import{A as dt,n as ct}from"./chunk-7W737SOI.js";import{b as Le}from"./chunk-7NAJCJQS.js";import{a as et}from"./chunk-T3BBSJAC.js";import{a as tt,c as N}from"./chunk-25QGW3A4.js";import{d as Qe}from"./chunk-7CVSZTBM.js";import{a as qe}from"./chunk-UJ3PU5JC.js";import{a as jt,b as At}from"./chunk-OTL2DRX6.js";import{f as B}from"./chunk-RZWQK62Q.js";import{b as De,f as ze,g as Je,h as Ge,l as ye,m as Be}from"./chunk-BKDCOTGH.js";import{e as xe}from"./chunk-VFKCY5HV.js";import{d as Me,e as Ie,f as He,h as Fe}from"./chunk-DSUGAEF5.js";import{d as Xe,g as ve,h as ht}from"./chunk-BNPJNRD6.js";import{b as $e,e as Ue,h as ge}from"./chunk-EGBVKDVI.js";import{b as xt}from"./chunk-HVOVOPP3.js";import{a as A}from"./chunk-RDXHED5J.js";import{a as We}from"./chunk-L73IO2PL.js";import{a as Ve}from"./chunk-V2VPIKDK.js";import{a as _,b as he,d as Ne}from"./chunk-HG4V3KYG.js";import{b as w}from"./chunk-YN455SUN.js";import{b as j,c as O}from"./chunk-YQPK7ZQS.js";import{L as E,M as Z,h as J,k as je,n as fe,o as Ae,r as G,u as Ce,x as _e,z as Oe}from"./chunk-5R3QYZY4.js";import{a}from"./chunk-4U7MVYZN.js";var D="[redacted]",ks=/(?<!\\)(?:\\\\){0,8}\\(?=\[redacted\])/g;var vs=/(^|[_-])((API)?KEY|(AUTH)?TOKEN|SECRET|PAT|AUTH|CREDENTIALS?)$|PASSW(OR)?D$|TOKEN_BEDROCK$|(^|_)SECRET_KEY_/i,bs=/KEY|TOKEN|SECRET|PASS|AUTH(?!OR_)|CREDENTIAL|WEBHOOK|COOKIE|DSN|CONNECTION_STRING/i,Ot=/^(\/[\w.-]+\/[\w./-]*\.\w+|[a-z]{1,12})$/,Ss=String.raw`(?:(?<!\\)(?<!(?<!\\)[\w-])|(?<=\dm))`,xs=[String.raw`sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}`,"sk-[A-Za-z0-9]{32,}","gh[pousr]_[A-Za-z0-9_]{30,}",String.raw`github_pat_\w{30,}`,String.raw`glpat-[\w-]{20,}`,"(?:npm|hf)_[A-Za-z0-9]{30,}",String.raw`pypi-AgE[\w-]{30,}`,String.raw`xox[abeprs]-[\w-]{16,}`,"[sr]k_live_[A-Za-z0-9]{16,}",String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}\b`,String.raw`AIza[\w-]{35,}`,String.raw`ya29\.[\w-]{20,}`,String.raw`eyJ[\w-]{8,512}\.eyJ[\w-]{8,}\.[\w-]*`,"skill-evals-pass-[a-f0-9]{48}"],Ts=new RegExp(`${Ss}(?:${xs.join("|")})`,"g"),Ps=/-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:(?:\s|\\{1,2}[nr]){0,20}[A-Za-z0-9+/=]{16,}){1,200}(?:(?:[\sA-Za-z0-9+/=]|\\{1,2}[nr]){0,60}-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g,Nt=/(:\/\/[^\s:/@"\\]{0,256}:)([^\s/@"\\$<{]{1,256})@/g,Rs=/(authorization\\?["']?: ?\\?["']?(?:bearer|basic|token) )[\w.~+/=-]{16,}/gi,Es=/(?<!\\)(?<!(?<!\\)[A-Za-z0-9+/])(?:[A-Za-z0-9+/]{60,76}(?:\r?\n|\\n)){1,2000}[A-Za-z0-9+/]*={0,2}/g;function js(s,e){let t=a(r=>vs.test(r)||e.includes(r)&&bs.test(r),"isSecret");return Object.entries(s).flatMap(([r,o=""])=>[...t(r)&&!Ot.test(o)?[o.trim()]:[],...[...o.matchAll(Nt)].map(n=>n[2]??"").filter(n=>!Ot.test(n))])}a(js,"secretsIn");function As(s){let e=[0,1,2].map(t=>Buffer.concat([Buffer.alloc(t),s]).toString("base64").slice(Math.ceil(t*4/3),Math.floor((t+s.length)*4/3)));return[s.toString("base64"),...e].flatMap(t=>[t,t.replaceAll("+","-").replaceAll("/","_")])}a(As,"base64Forms");function Cs(s){let e=Buffer.from(s),t=e.toString("hex"),r=JSON.stringify(s).slice(1,-1),o=[...s].reverse().join("");return[s,r,encodeURIComponent(e.toString()),o,t,t.toUpperCase(),...As(e)].map(n=>n.replace(/\\+$/,""))}a(Cs,"formsOf");function Mt(s,e={},t=[]){let r=[...js(s,t),...Object.values(e).flatMap(i=>i.secrets)],o=[...new Set(r.filter(i=>i.length>=8).flatMap(Cs))];o.sort((i,c)=>c.length-i.length);function n(i){let c=i.replace(/\r?\n|\\n/g,"");return o.some(d=>c.includes(d))?D:i}return a(n,"redactWrapped"),i=>i.length<8?i:o.reduce((c,d)=>c.replaceAll(d,D),i.replace(Es,n)).replace(ks,"$&\\").replace(Ps,D).replace(Ts,D).replace(Nt,`$1${D}@`).replace(Rs,`$1${D}`)}a(Mt,"createRedactor");function F(s,e){return typeof s=="string"?e(s):Array.isArray(s)?s.map(t=>F(t,e)):typeof s!="object"||s===null?s:Object.fromEntries(Object.entries(s).map(([t,r])=>[e(t),F(r,e)]))}a(F,"redactAll");var _s=10,Os=20;async function Ns(s,e,t){if(e)return B(s,e,t);let r=new Map;for(let o of t)r.set(o,await De(s,o).catch(()=>""));return r}a(Ns,"keptJournals");async function Ms(s,e){let t=await qe(s).catch(()=>{});return t?B(s,t,e):new Map}a(Ms,"publishedJournals");function Is({path:s,results:e,legacy:t},r){return e?s===r:!t&&(!s||Ne(r,s))}a(Is,"isAbout");function Hs(s,e,t){let r=e.map(Je),o=e.slice(-_s).map(({date:c,passed:d,failed:l,cost:u})=>({date:c,passed:d??0,graded:(d??0)+(l??0),costUsd:u?.usd??null})),n=new Map(t.map(c=>[ze(c),c])),i=Array.from(n,([c,{id:d,mode:l}])=>{let u=r.flatMap(m=>m.get(c)??[]).slice(-Os);return{id:d,mode:l,passed:u.filter(Boolean).length,graded:u.length}});return{suite:s,runs:o,cases:i.filter(c=>c.graded>0)}}a(Hs,"historyOf");async function Fs(s,e,{journal:t=!0,baseBranch:r}){let o=[...new Set(s.suites.map(l=>ge(l,e,t)))],[n,i]=await Promise.all([Ns(e,s.base,o),Ms(e,o)]),c=a(l=>{let u=n.get(l)??"",p=ye(Be(u,i.get(l)??"").join(`
`),l).records.filter(f=>!f.pull_request&&f.branch===(r??f.branch));return[...ye(u,l).records,...p].filter(f=>f.run_id!==s.id).sort(Ge)},"recordsOf"),d=new Map(o.map(l=>[l,c(l)]));return s.suites.flatMap(l=>{let u=d.get(ge(l,e,t))?.filter(p=>Is(p,l.path))??[];if(u.length===0)return[];let m=s.cases.filter(p=>p.suite===l.path);return[Hs(l.path,u,m)]})}a(Fs,"collect");async function It(s,e,t={}){let r=s.suites.length===0?[]:await Fs(s,e,t).catch(()=>[]);return r.length>0?r:void 0}a(It,"readHistory");import{join as Gr}from"node:path";import{chmod as Ls,readdir as $s,rm as Us}from"node:fs/promises";import{join as qs}from"node:path";async function Ht(s){await Ls(s,448);for(let e of await $s(s,{withFileTypes:!0}))e.isDirectory()&&await Ht(qs(s,e.name))}a(Ht,"unlock");async function P(s){let e=a(()=>Us(s,{recursive:!0,force:!0,maxRetries:2}),"remove");await e().catch(()=>Ht(s).then(e).catch(()=>{}))}a(P,"removeFolder");import{dirname as lr,join as dr}from"node:path";function Ft(s,e){let t=e.skill?.name??null,r=(s.trigger?.expect??"fire")==="fire";return{skill_should_trigger:r,expected_behavior:[],unexpected_behavior:[],logs_contain:[],files_exist:[],workspace:null,note:"",category:r?"positive":t?"near_miss":"unrelated",...s.raw,id:s.id,prompt:s.prompt,skill:t,expect_skill:r?t:null,has_behavior:s.checks.length>0}}a(Ft,"caseArgument");function Ds(s,e){let t=a((o,n)=>({type:o,message:{role:o,content:[n]}}),"event");if(s.kind!=="tool")return s.kind==="user"?[]:[t("assistant",{type:"text",text:s.text})];let r=`call-${e}`;return[t("assistant",{type:"tool_use",id:r,name:s.nativeName,input:s.input}),t("user",{type:"tool_result",tool_use_id:r,content:s.output??"",is_error:s.failed??!1})]}a(Ds,"eventsOf");function Lt({transcript:s,files:e},t){let r=et(s.steps),o=[...s.steps.flatMap(Ds),{type:"result",result:s.answer}];return{files:e,tool_names:r.map(n=>n.nativeName),result_text:s.answer,command_text:[...r.map(n=>JSON.stringify(n.input)),...r.map(n=>n.output??"")].join(`
`),logs:o.map(n=>JSON.stringify(n)).join(`
`),judge_model:t??null}}a(Lt,"runArgument");import{randomUUID as Wt}from"node:crypto";import{mkdir as tr,mkdtemp as sr,writeFile as rr}from"node:fs/promises";import{join as V}from"node:path";var Te=_e(J(),J()).default({}),Ws=G({values:Te,saved:Te,env:Te,checks:fe().default(!1),result:Ae().optional()}),zs=G({ask:Oe(["logs_contains","workspace_contains","expects","expects_not"]),text:J()}),Js=G({error:J(),assertion:fe(),line:je().nullable()}),Gs=Ce([G({done:Ws}),zs,Js]);function $t(s,e,t){let r=!0,o=a(()=>{},"deliver"),n=a(()=>(r=!1,s.stop()),"stop"),i=a(async()=>{for await(let l of s.lines){let[u,m]=l.split(e);u&&t(u);let p=m&&Gs.safeParse(We(m)).data;p&&o(p)}},"listen"),c=Promise.race([i().catch(n),s.exited]).then(async()=>{let{code:l,signal:u}=await s.exited;return await n(),new Error(`Its process ended (${u??`status ${l}`}). ${s.stderrTail().slice(-1e3)}`.trim())}),d=a(async l=>{let u=new Promise(p=>{o=p});s.stdin.write(`${JSON.stringify(l)}
`);let m=await Promise.race([u,c]);if(m instanceof Error)throw m;return m},"exchange");return{alive:a(()=>r,"alive"),stop:n,async request(l,u,m){u.addEventListener("abort",n);try{let p=await d(l);for(;"ask"in p;)p=await d({failure:await m?.(p,u)});return p}catch(p){throw await n(),p}finally{u.removeEventListener("abort",n)}}}}a($t,"openChannel");import{execFile as Vs}from"node:child_process";import{tmpdir as Zs}from"node:os";import{promisify as Ys}from"node:util";var Ut=`// Loads a suite's hooks.mjs, or the \`checks\` module, and calls its functions as skill-evals asks, one JSON line at a time.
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
  const all = { __proto__: null, ...module.default, ...module };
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

async function customCheck({ name, evidence, options }) {
  const run = await hook(name);
  if (typeof run !== 'function') throw new Error(\`The module exports no function named \${name}.\`);
  const { passed, reason } = (await run(evidence, options)) ?? {};
  return { result: { passed, reason } };
}

async function serve(request) {
  if (request.hook === 'a custom check') return customCheck(request);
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
`;var qt=`"""Loads a suite's hooks.py and calls its functions as skill-evals asks, one JSON line at a time."""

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
`;var Xs=["-B","-u","-X","utf8"],Qs="import json, sys; print(json.dumps([sys.executable, sys.prefix, sys.base_prefix]))";async function er(s){for(let e of["python3","python"])try{let t={env:s,cwd:Zs(),timeout:3e4};return JSON.parse((await Ys(Vs)(e,["-I","-c",Qs],t)).stdout)}catch{}throw new w("hook","hooks.py needs Python 3, and there is no python3 on PATH. Install it.")}a(er,"locatePython");async function Dt(s,e,t){let r=e==="docker";if(s.endsWith(".py")){let[n="python3",...i]=r?[]:await er(t);return{file:n,args:Xs,host:{name:"host.py",text:qt},readable:i}}let o=r?[]:[process.execPath];return{file:o[0]??"node",args:[],host:{name:"host.mjs",text:Ut},readable:o}}a(Dt,"interpreterFor");var or=600,nr=2,ir=2e3,W=class{constructor(e){this.setting=e;this.shared=V(e.scratch,`shared-${Wt().slice(0,8)}`)}setting;static{a(this,"HooksProcess")}shared;#n=A(1);#t;#e;#s=!1;#r;call(e,t,r){return this.#n(async()=>(e==="setup"&&await this.#i(),this.#o(e,t,r)))}describe(e,{error:t,line:r}){return`${this.setting.file}${r?`:${r}`:""}, in ${e}: ${t.slice(0,ir)}`}async close(){await this.#e?.stop()}async#i(){if(this.#r)throw this.#r;if(!(this.#s&&this.#e?.alive()))try{let e=await this.#o("setup_session",{});if("error"in e)throw new w("hook",this.describe("setup_session",e));this.#s=!0}catch(e){throw this.#r=e,e}}async#o(e,t,r){let{signal:o,timeoutSeconds:n=or}=this.setting,i=e==="teardown"&&o.aborted,c=i?nr:n,d=new w("hook",`It did not finish within ${c} s.`);try{return await N(c,i?new AbortController().signal:o,d,async l=>(this.#e?.alive()?this.#e:await this.#a(l)).request({hook:e,...t},l,r))}catch(l){throw l instanceof w&&(l.kind==="stopped"||l.kind==="budget")||l instanceof E||o.aborted&&!i?l:new w("hook",this.describe(e,{error:Z(l),line:null}))}}async#a(e){let{root:t,readable:r,scratch:o,sandbox:n,env:i=process.env,log:c=a(()=>{},"log")}=this.setting;this.#t??=await Dt(this.setting.file,n.kind,i);let{file:d,args:l,host:u}=this.#t;await tr(this.shared,{recursive:!0});let m=await sr(V(o,"hooks-"));await rr(V(m,u.name),u.text),e.throwIfAborted();let p=V(t,this.setting.file),f=Wt(),k=n.launch({file:d,args:[...l,V(m,u.name),p,this.shared,f],cwd:m,home:m,writable:[o],readable:[...this.#t.readable,...r]});return this.#s=!1,this.#e=$t(k,f,c),this.#e}};function M(s,e,t=r=>r){return s.replace(/\{([^{}]+)\}/g,(r,o)=>Object.hasOwn(e,o)?t(e[o]??""):r)}a(M,"fill");function zt(s,e){return"contains"in s?{...s,contains:M(s.contains,e)}:{...s,pattern:M(s.pattern,e,t=>t.replace(/[\\^$.*+?()[\]{}|]/g,"\\$&"))}}a(zt,"fillMatch");function ar(s,e){switch(s.kind){case"output":case"logs":return{...s,match:zt(s.match,e)};case"file":return{...s,path:M(s.path,e),match:s.match&&zt(s.match,e)};case"json":return{...s,file:s.file&&M(s.file,e)};case"command":return{...s,run:M(s.run,e)};default:return s}}a(ar,"fillCheck");function cr(s,e){if(s.kind==="simulated")return{...s,goal:M(s.goal,e)};let t=a(o=>o&&M(o,e),"fillAny"),r=s.turns.map(o=>({...o,user:t(o.user),expect:o.expect.map(n=>({...n,contains:t(n.contains),path:t(n.path)}))}));return{...s,turns:r}}a(cr,"fillConversation");function Jt(s,e){let t=s.checks.map(o=>ar(o,e)),r=s.conversation&&cr(s.conversation,e);return{...s,prompt:M(s.prompt,e),checks:t,conversation:r}}a(Jt,"substitute");function ur({ask:s,text:e}){return s==="logs_contains"?{kind:"logs",match:{contains:e,ignoreCase:!0},negate:!1}:s==="workspace_contains"?{kind:"file",path:e,negate:!1}:{kind:"judged",text:e,negate:s==="expects_not"}}a(ur,"checkFor");async function mr(s,e,t,r){let o=[],n=j,i=a(async(d,l)=>{let u=await q([ur(d)],t,{...r,signal:l});n=O(n,u.usage);let m=u.checks.find(p=>p.outcome==="failed");return o.push(...m?[{...m,informational:!0}]:u.checks),m&&`${m.text}. ${m.reason??""}`.trim()},"answer"),c=a((d,l)=>({checks:[...o,{kind:"hook",text:"The suite's check hook must pass",outcome:d,reason:l}],usage:n}),"end");try{let d=await s.call("check",{...e,run:Lt(t,r.judge?.id)},i);if("error"in d)return c(d.assertion?"failed":"errored",s.describe("check",d));let l=o.find(u=>u.outcome==="errored"||u.outcome==="ungraded");return c(l?.outcome??"passed",l?.reason)}catch(d){if(d instanceof w&&d.kind==="hook")return c("errored",d.message);throw d}}a(mr,"runCheck");function Gt(s){let{hooks:e="",skill:t}=s.suite,r=[...t?[t.path]:[],lr(e)].map(i=>dr(s.root,i)),o=new W({...s,file:e,readable:r}),n=0;return{close:a(()=>o.close(),"close"),async setup(i,c){let d={trial:++n,workspace:c,case:Ft(i,s.suite)},l=await o.call("setup",d);if("error"in l)throw new w("hook",o.describe("setup",l));let{values:u,saved:m,env:p,checks:f}=l.done,k={...d,saved:m};return{case:Jt(i,u),env:p,shared:o.shared,check:a(async(g,b)=>f?mr(o,k,g,b):{checks:[],usage:j},"check"),async teardown(){let g=await o.call("teardown",k);if("error"in g)throw new w("hook",o.describe("teardown",g))}}}}}a(Gt,"openHooks");import{readFile as pr}from"node:fs/promises";import{posix as fr}from"node:path";var hr=/\.(?:md|markdown|txt)$/i,te=class{constructor(e,t,r,o){this.trial=e;this.folder=t;this.grading=r;this.hooked=o}trial;folder;grading;hooked;static{a(this,"TrialWorkspace")}before={files:new Map,folders:[],unrestorable:new Set};get case(){return this.hooked?.case??this.trial.planned.case}async markStart(){this.before=await this.list()}async evidence(e,t){let{planned:r,inputs:o,log:n}=this.trial,{whole:i,...c}=await this.difference(),d=o.skillFiles().filter(f=>hr.test(f.to)),l=await Promise.all(d.map(f=>"from"in f?pr(f.from,"utf8"):f.content)),{usage:u,durationMs:m}=n,{reference:p}=r.case;return{prompt:e,reference:p,transcript:t,workspace:this.folder,...c,skillTexts:l,usage:u,durationMs:m}}async work(){let{changed:e,deleted:t,whole:r}=await this.difference(),o=await ot(this.folder,e);return{files:[...o],changed:e,deleted:r&&o.size===e.length?t:void 0}}async difference(){return rt(this.before,await this.list())}list(){let{skillsFolder:e}=this.trial.planned.column.agent,t=this.trial.inputs.skills.map(r=>fr.join(e??".",r.name));return st(this.folder,t)}};import{posix as gr}from"node:path";function se(s,{planned:e,inputs:t}){let[r]=t.skills,{agent:o}=e.column,n=t.fixtures.length>0&&`These are in your working folder: ${t.fixtures.join(", ")}`,i=[s,n].filter(Boolean).join(`

`);if(!r||!o.skillsFolder||s.startsWith(`/${r.name}`))return i;let{trigger:c}=e.case;if(!(c===void 0||c.expect==="fire"&&!r.modelInvocable))return i;if(r.modelInvocable)return`${i}

Use the ${r.name} skill.`;let l=gr.join(o.skillsFolder,r.name,"SKILL.md");return o.callByName?.(r.name,i)??`${i}

Read ${l} and follow it.`}a(se,"openingPrompt");function Bt(s,{steps:e}){return e.some(t=>{if(t.kind!=="tool"||t.failed)return!1;if(t.name==="skill")return t.input.name===s.name;let r=t.name==="read"?t.input.path:t.name==="shell"&&t.input.command;return String(r).replaceAll("\\","/").includes(`/${s.name}/SKILL.md`)})}a(Bt,"wasLoaded");var yr=.75,I=class s{constructor(e,t,r,o){this.session=e;this.token=t;this.home=r;this.capUsd=o}session;token;home;capUsd;static{a(this,"AgentSession")}static async open(e,t){let{context:r}=e,{column:o,hooked:n,onAnswer:i,...c}=t,{mode:d,workspace:l,skills:u}=c,{agent:m,vendor:p}=o,{maxBudgetUsd:f,bundledSkills:k}=r.settings,g=await e.checkServer(o),[b]=await Promise.all([o.onHost?e.host:e.sandbox.get(),e.install(m)]),y=o.model===U,S=y?{baseUrl:(await e.offline.get()).url,free:!0}:o.selfHosted&&it(o.selfHosted.server,r.settings.jobs),T=f??(d==="routing"?yr:void 0),h=await e.folder("home"),v=p&&(await e.gateway.get()).issueToken({vendor:p,upstream:S,skills:u,maxCostUsd:T,onAnswer:i}),[x,C]=d==="routing"?[[],[l]]:[[l,...n?[n.shared]:[]],[]];try{r.signal.throwIfAborted();let H=await m.open({...c,home:h,model:y?void 0:o.model,bundledSkills:k,maxCostUsd:T,variables:n?.env,access:v?.access,replyEnded:v?.replyEnded,selfHosted:o.selfHosted&&at(g),launch:a(({readable:$=[],...R})=>b.launch({...R,env:{...n?.env,...R.env},cwd:l,home:h,writable:x,readable:[...$,...C]}),"launch")});return new s(H,v,h,T)}catch(H){throw v?.revoke(),await P(h),H}}get reusable(){return this.session.reset!==void 0}async reset(e){await this.session.reset?.(e),this.token?.read()}async say(e,t,r){if(this.capUsd!==void 0&&(t.usage.costUsd??0)>=this.capUsd)throw new w("budget",`The trial reached its cap of $${this.capUsd}.`);let o=a(l=>{t.addLine(l),r?.()},"onLine"),n=performance.now();t.transcript.steps.push({kind:"user",text:e.prompt});let{reply:i,failure:c}=await this.session.send({...e,log:o}).then(l=>({reply:l,failure:void 0}),l=>({reply:void 0,failure:l}));t.durationMs+=performance.now()-n,e.signal.aborted||await this.token?.settle();let d=this.account(i??(c instanceof w?c:void 0),t);if(!i)throw d&&!e.signal.aborted?d:c;if(t.transcript.steps=t.transcript.steps.concat(i.steps),t.transcript.answer=i.answer,t.stderrTail=i.stderrTail,d)throw d;return i}async close(){await this.session.close(),this.token?.revoke(),await P(this.home)}account(e,t){let r=this.token?.read(),o=(this.token?.access.via==="gateway"?r?.usage:e?.usage)??j;this.token?.charge(o),t.usage=O(t.usage,o),t.model??=r?.model??e?.model,t.effort??=r?.effort;for(let i of r?.undescribed??[])t.undescribed.add(i);let n=r?.refused&&!(e instanceof w);return r?.error??(n&&e?new w("model","The model refused to answer."):void 0)}};var wr=600;async function Kt(s,e,t){let{planned:r,inputs:o,log:n}=s,{column:i}=r,{case:c,hooked:d,grading:l}=e,{settings:u,signal:m,redact:p,tell:f}=t.context,k=t.preflightOf(i),g=c.timeoutSeconds??u.timeout??wr,b=new w("timeout",`${i.agent.name} did not finish within ${g} s.`),y=await I.open(t,{column:i,mode:c.system?"answer":"behavior",workspace:e.folder,skills:o.skills.map(v=>v.name),system:o.system,hooked:d,effort:u.effort,onAnswer:a(()=>k.pass(),"onAnswer")}),S=i.selfHosted&&t.serverTime,T=0,h=a(async(v,x,C)=>{let H=n.transcript.steps.length===0?se(v,s):v,$=Math.max(0,g-(n.durationMs-T)/1e3),R=S?.elapsedMs()??0,pe=await N($,x,b,ws=>y.say({prompt:H,signal:ws},n,C),S);return T+=(S?.elapsedMs()??0)-R,pe},"say");try{if(await k.wait(),!c.conversation)return void await h(c.prompt,m);let{converse:v}=await import("./converse-BK5TKZCS.js");n.conversation=await v(c.conversation,{say:h,grade:a(async(x,C)=>q(x,await e.evidence(r.case.prompt,C),l),"grade"),persona:l.judge,excused:t.serverTime,redact:p,signal:m,verbose:a(x=>f("conversation",`${r.facts.id}: ${x}`),"verbose")})}finally{k.pass(),await y.close()}}a(Kt,"runAgent");var kr=200,re=class{constructor(e,t){this.resources=e;this.limit=t}resources;limit;static{a(this,"BehaviorRunner")}limitOf=_(e=>A(e.concurrency??(e.hooks?1:1/0)));hooks=new Map;run(e){let{suite:t}=e.planned,{signal:r}=this.resources.context;return e.regrade&&vr(e,e.regrade),this.limitOf(t)(async()=>{r.throwIfAborted();let o=await this.resources.folder("workspace",(await this.hooksOf(t))?.scratch),n,i=this.limit(async()=>(r.throwIfAborted(),e.started?.(),n=await this.stage(e,o),e.regrade?await nt(o,new Map(e.regrade.files),e.regrade.deleted):await Kt(e,n,this.resources),n)),[c]=await Promise.allSettled([i.then(l=>br(e,l))]),[d]=await Promise.allSettled([n?.hooked?.teardown()]);if(await P(o),c.status==="rejected")throw c.reason;if(d.status==="rejected")throw d.reason;return{...c.value,judge:n?.grading.judge?.reportedId}})}async close(){await Promise.allSettled([...this.hooks.values()].map(async e=>(await e).hooks.close()))}async stage(e,t){let{planned:r,inputs:o}=e,{context:n,graders:i}=this.resources,c=Y(r,n.settings)?await i.judgeOf(r.column):void 0;await X(t,o.files());let d=await(await this.hooksOf(r.suite))?.hooks.setup(r.case,t),l=new te(e,t,i.gradingIn(t,c,d),d);return await l.markStart(),l}hooksOf(e){return e.hooks&&!this.hooks.has(e)&&this.hooks.set(e,this.openHooks(e)),this.hooks.get(e)}async openHooks(e){let{settings:t,env:r,signal:o,tell:n}=this.resources.context,[i,c]=await Promise.all([this.resources.folder("suite"),this.resources.graders.suiteSandbox()]),d=a(m=>n("debug",m),"log"),{root:l,timeout:u}=t;return{hooks:Gt({root:l,suite:e,scratch:i,sandbox:c,env:r,signal:o,log:d,timeoutSeconds:u}),scratch:i}}};function vr({log:s},{trial:e,transcript:t,raw:r,model:o,effort:n,undescribed:i}){let{usage:c,durationMs:d,stderrTail:l}=e.metrics;Object.assign(s,{transcript:t,raw:r,model:o,effort:n,usage:c,durationMs:d,stderrTail:l}),s.undescribed=new Set(i)}a(vr,"resumeLog");async function br(s,e){let{log:t,inputs:r,planned:o}=s,{case:n,grading:i,hooked:c}=e,{changed:d,...l}=await e.work();t.work=l;let u=await e.evidence(se(n.prompt,s),t.transcript),m=t.conversation?.error?[]:[await q(n.checks,u,i)];c&&!t.conversation?.error&&m.push(await c.check(u,i));let[p]=o.column.agent.skillsFolder?r.skills:[],f=p&&Bt(p,t.transcript);return ee(s,m,{skillLoaded:f,files:d.slice(0,kr)})}a(br,"gradeWork");function oe({suite:s}){return s.target?.kind==="bot"}a(oe,"isBotCase");async function Vt(s,e){let t=s.filter(g=>oe(g)&&!g.facts.fault);if(!t[0])return;let{settings:r,env:o,output:n,signal:i,redact:c,tell:d}=e.context,{openBots:l}=await import("./bots-ESWQIPEO.js"),u=r.judgeModel||r.graderCli?await e.graders.judgeOf(t[0].column):void 0,m=await e.gateway.get(),p=a(g=>d("conversation",g),"verbose"),f=t.map(g=>g.case),k=l(f,{settings:r,env:o,output:n,sandbox:e.host,gateway:m,judge:u,redact:c,verbose:p});return{close:a(()=>k.close(),"close"),async run({planned:g,position:b,log:y,folder:S,started:T}){let h=await k.run(g.case,{folder:S,attempt:b.index,started:T,signal:i});return y.conversation=h,y.transcript=h.transcript,y.durationMs=h.durationMs,ee({position:b,log:y})}}}a(Vt,"openBotRunner");import{setMaxListeners as Sr}from"node:events";var ne=class{static{a(this,"EarlyStop")}controller=new AbortController;signal=this.controller.signal;stopped;error;constructor(){Sr(0,this.signal)}stop(e){this.signal.aborted||(this.stopped=e,this.controller.abort(new w("stopped",e.message)))}fail(e){this.signal.aborted||(this.error=e,e instanceof E&&(this.stopped={cause:"interrupted",fault:"set-up",message:e.message}),this.controller.abort(new w("stopped","The run could not go on.")))}halt(e){e.cause==="setup"?this.fail(e.error):e.cause==="budget"?this.stop({cause:"budget",message:e.message}):this.stop({cause:"interrupted",fault:e.cause,message:e.message})}};import{existsSync as Ur}from"node:fs";import{mkdtemp as qr}from"node:fs/promises";import{dirname as is,join as as}from"node:path";import{createServer as xr}from"node:http";import{text as Tr}from"node:stream/consumers";var Pr=2;function Zt({content:s}){return typeof s=="string"?[s]:s.flatMap(e=>e.text??[])}a(Zt,"textsOf");function Rr(s,e){let t=ve(s),r=[...e.matchAll(/^- (\S+?): (.*)$/gm)].map(([,n="",i=""])=>{let c=ve(i);return{name:n,shared:ht(t,c),size:c.size}}),[o]=r.sort((n,i)=>i.shared-n.shared||n.size-i.size);return o&&o.shared>=Pr?o.name:void 0}a(Rr,"routeByWords");function Er(s){if(s.some(n=>n.role==="assistant"))return;let t=s.filter(n=>n.role==="user").flatMap(Zt).findLast(n=>!n.startsWith("<system-reminder>"))??"",r=s.flatMap(Zt).filter(n=>n!==t),o=/available for use with the Skill tool:\n\n((?:- .*\n?)*)/.exec(r.join(`
`))?.[1];return Rr(t,o??"")}a(Er,"decide");function jr(s,e){let[t,r]=e?[{type:"tool_use",id:"toolu_offline",name:"Skill",input:{}},{type:"input_json_delta",partial_json:JSON.stringify({skill:e})}]:[{type:"text",text:""},{type:"text_delta",text:"No listed description shares enough words with this prompt."}],o={input_tokens:0,output_tokens:0},n=[{type:"message_start",message:{id:"msg_offline",type:"message",role:"assistant",model:"offline",content:[],usage:o}},{type:"content_block_start",index:0,content_block:t},{type:"content_block_delta",index:0,delta:r},{type:"content_block_stop",index:0},{type:"message_delta",delta:{stop_reason:e?"tool_use":"end_turn"},usage:o},{type:"message_stop"}];s.writeHead(200,{"content-type":"text/event-stream"}),s.end(n.map(i=>`event: ${i.type}
data: ${JSON.stringify(i)}

`).join(""))}a(jr,"reply");async function Yt(){let s=xr((e,t)=>{Tr(e).then(r=>jr(t,Er(JSON.parse(r).messages))).catch(()=>t.writeHead(400).end())});return await new Promise(e=>s.listen(0,"127.0.0.1",e)),{url:`http://127.0.0.1:${s.address().port}`,close:a(()=>s.close().closeAllConnections(),"close")}}a(Yt,"startOfflineModel");import{mkdtemp as Ar}from"node:fs/promises";import{tmpdir as Cr}from"node:os";import{join as _r}from"node:path";function Xt(s,e,t){return lt("command",async r=>{let o=await Ar(_r(Cr(),"skill-evals-judge-")),n=St("--grader-cli",s,e,t,{workspace:o,home:o,system:r});return{send:n.send,close:a(()=>n.close().then(()=>P(o)),"close")}})}a(Xt,"commandJudge");import{join as Or}from"node:path";async function Qt(s,e,[t,r]){let o=[Or(s.root,xt(s.file)),t.workspace],n=new W({...s,readable:o});try{let i=await n.call("a custom check",{name:e,evidence:t,options:r});if("error"in i)throw new Error(n.describe("a custom check",i));return i.done.result}finally{await n.close(),await P(s.scratch)}}a(Qt,"runModuleCheck");var Nr=8*1024*1024,L=class{static{a(this,"TrialLog")}transcript={steps:[],answer:""};undescribed=new Set;usage=j;model;effort;stderrTail;durationMs=0;work={files:[]};conversation;raw="";linesLeftOut=0;addLine(e){this.linesLeftOut===0&&this.raw.length+e.length<Nr?this.raw+=`${e}
`:this.linesLeftOut++}};var es=120,Mr=4e3,ie=class{constructor(e){this.resources=e}resources;static{a(this,"Graders")}judgeOf=_(e=>this.openJudge(e));gradingIn(e,t,r){let{settings:o,checks:n,redact:i,signal:c}=this.resources.context,d=a(m=>this.runCommand(m,e,r),"runCommand"),{judgeVotes:l,exact:u}=o;return{judge:t,votes:l,exact:u,custom:n,runModuleCheck:this.moduleRunner(),redact:i,signal:c,runCommand:d}}moduleRunner(){let{settings:e,signal:t,tell:r}=this.resources.context,{root:o,checks:n,timeout:i}=e;if(!n)return;let c=a(d=>r("debug",d),"log");return async(d,l)=>{let[u,m]=await Promise.all([this.resources.folder("check"),this.suiteSandbox()]);return Qt({root:o,file:n,scratch:u,sandbox:m,signal:t,timeoutSeconds:i,log:c},d,l)}}async suiteSandbox(){return this.resources.context.settings.hostCommands?this.resources.host:this.resources.sandbox.get()}async openJudge({judge:e,agent:t}){let{settings:r,env:o}=this.resources.context;if(r.graderCli)return Xt(r.graderCli,r,o);if(!e)return;let n=t.name===be?t:vt(be,{env:o});return ut(e,await this.resources.gateway.get(),({system:i,model:c})=>this.openSignedIn({agent:n,model:c,vendor:e.vendor,onHost:!1},i))}async openSignedIn(e,t){let r=await this.resources.folder("judge"),o={column:e,mode:"answer",workspace:r,skills:[],system:t},n=await I.open(this.resources,o);return{send:a(i=>n.say(i,new L),"send"),close:a(()=>n.close().then(()=>P(r)),"close")}}async runCommand(e,t,r){let o=await this.suiteSandbox(),n=await this.resources.folder("home"),c=process.platform==="win32"&&o.kind==="none"?{file:"powershell.exe",args:["-NoProfile","-Command",e]}:{file:"sh",args:["-c",e]},d=o.launch({...c,env:r?.env,cwd:t,home:n,writable:r?[t,r.shared]:[t],readable:[]}),l=new w("timeout",`The command did not end within ${es} s.`);try{return await N(es,this.resources.context.signal,l,async u=>{let m="",{code:p}=await ct(d,"",u,f=>{m=`${m}${f}
`.slice(-Mr)});return{code:p,output:m+d.stderrTail()}})}finally{await d.stop(),await P(n)}}};import{setTimeout as Ir}from"node:timers/promises";var Hr=3e4,ae=class{static{a(this,"Preflight")}passed;over=new AbortController;constructor(e){e&&this.pass()}async wait(){this.passed?await this.passed:this.passed=Ir(Hr,void 0,{signal:this.over.signal}).catch(()=>{})}pass(){this.over.abort()}};import{existsSync as rs,realpathSync as Fr}from"node:fs";import{mkdtemp as Lr}from"node:fs/promises";import{tmpdir as ts}from"node:os";import{dirname as ss,join as Pe}from"node:path";var $r=["CLAUDE.md","AGENTS.md","GEMINI.md",".claude/skills",".claude/CLAUDE.md",".agents/skills",".git"];function os(s,e){return s===e||$r.some(t=>rs(Pe(s,t)))?!0:ss(s)!==s&&os(ss(s),e)}a(os,"inherits");async function ns(s){let e=process.platform==="win32"?[Pe(process.env.SystemRoot??"C:\\Windows","Temp")]:["/tmp","/var/tmp"],t=[ts(),...e].filter(o=>rs(o)).map(o=>Fr(o)),r=t.find(o=>!os(o,s));return{folder:await Lr(Pe(r??t[0]??ts(),"skill-evals-")),clean:r!==void 0}}a(ns,"makeScratch");var z=class{constructor(e){this.make=e}make;static{a(this,"Lazy")}promise;value;get(){return this.promise??=this.make().then(e=>this.value??=e),this.promise}async close(e){await this.promise?.then(e,()=>{})}};function cs(s,e=s){return Ur(as(e,".git"))?e:is(e)===e?s:cs(s,is(e))}a(cs,"checkoutOf");var ce=class{constructor(e,t,r){this.context=e;let{settings:o,env:n,credentials:i,signal:c,tell:d}=e;this.host=yt(o,n),this.gateway=new z(async()=>{let l=await ft({credentials:i,settings:o,env:n,onHalt:r,debug:a(u=>d("debug",u),"debug")});return{...l,issueToken:a(u=>l.issueToken({...u,onWait:this.serverTime.onWait}),"issueToken")}}),this.sandbox=new z(async()=>(await e.beforeTrials?.(),wt(o,{env:n,signal:c,gatewayPort:(await this.gateway.get()).port,hidden:[cs(o.root),e.output,Le(n),await this.scratch.get()],agents:t.columns.flatMap(({agent:l})=>l.package??[]),progress:a(l=>d("info",l),"progress")})))}context;static{a(this,"Resources")}notes=[];gateway;sandbox;offline=new z(Yt);host;graders=new ie(this);serverTime=new tt;scratch=new z(()=>this.openScratch());async folder(e,t){return qr(as(t??await this.scratch.get(),`${e}-`))}install=_(async e=>{await e.prepare?.(t=>this.context.tell("info",t),this.context.signal)});checkServer=_(async({selfHosted:e,vendor:t,agent:r})=>{let{settings:o,env:n,signal:i}=this.context;return!e||!t||o.skipPreflight?e?.model.contextTokens:gt({...e,vendor:t,agent:r.name,gateway:await this.gateway.get(),env:n,signal:i})});preflightOf=_(({vendor:e})=>new ae(this.context.settings.skipPreflight||!e));async close(){await Promise.all([this.host.close(),this.sandbox.close(e=>e.close())]),await Promise.all([this.gateway.close(e=>e.close()),this.offline.close(e=>e.close()),this.scratch.close(P)])}async openScratch(){let{folder:e,clean:t}=await ns(this.context.settings.root);return t||this.notes.push({code:"inherited-skills",message:"A parent of the temporary folder holds skills or agent instructions, which a trial with no sandbox loads. Set TMPDIR to another folder."}),e}};function ls({expect:s,skill:e},t){let r=t.find(({name:c,ours:d})=>s==="none"?d:c===e),o=(r??t[0])?.name??null,n=t.map(({name:c})=>c).filter(c=>c!==o),i={fired:o,alsoFired:n.length>0?n:void 0};return s!=="fire"?r?{result:"false-trigger",outcome:"failed",...i}:{result:"true-negative",outcome:"passed",...i}:r?{result:"correct-trigger",outcome:"passed",...i}:{result:o===null?"missed":"wrong-skill",outcome:"failed",...i}}a(ls,"gradeRouting");import{availableParallelism as Dr}from"node:os";var Re=300,le=class{constructor(e,t=Dr()){this.limit=e;this.processors=t}limit;processors;static{a(this,"Pool")}waiting=[];idle=[];busySince=new Map;starting=new Set;closing=new Set;lastWasSlow=!1;timer;async use(e,t,r,o){let n=await new Promise((c,d)=>{this.waiting.push({key:e,start:t,resolve:c,reject:d}),this.dispatch()}),i=!1;try{let c=await r(n);return i=o(n),c}finally{this.lastWasSlow=Date.now()-(this.busySince.get(n)??0)>Re,this.busySince.delete(n),i?this.idle.push({key:e,worker:n}):this.retire(n),this.dispatch()}}async close(){clearTimeout(this.timer),await Promise.all(this.starting);for(let{worker:e}of this.idle.splice(0))this.retire(e);await Promise.all(this.closing)}dispatch(){for(let e of[...this.waiting]){let t=this.idle.findIndex(({key:o})=>o===e.key);if(t<0&&!this.mayStart())continue;this.waiting.splice(this.waiting.indexOf(e),1);let r=t<0?void 0:this.idle.splice(t,1)[0];r?this.hand(e,r.worker):this.start(e)}clearTimeout(this.timer),this.waiting.length>0&&(this.timer=setTimeout(()=>this.dispatch(),Re/3))}mayStart(){let e=this.busySince.size+this.starting.size;if(e>=this.limit||this.starting.size>=this.processors)return!1;let t=a(r=>Date.now()-r>Re,"slow");return e<this.processors||this.lastWasSlow||[...this.busySince.values()].some(t)}start(e){let r=this.busySince.size+this.starting.size+this.idle.length>=this.limit?this.idle.shift():void 0;r&&this.retire(r.worker);let o=e.start().then(n=>this.hand(e,n),e.reject).finally(()=>{this.starting.delete(o),this.dispatch()});this.starting.add(o)}hand(e,t){this.busySince.set(t,Date.now()),e.resolve(t)}retire(e){let t=e.close().finally(()=>this.closing.delete(t));this.closing.add(t)}};import{resolve as ds}from"node:path";var Wr=new Set(["ToolSearch","update_topic"]);function zr({name:s,input:e}){if(s==="shell")return kt(String(e.command));if(s==="read")return[String(e.path)];if(s!=="search")return;let t=String(e.pattern??"");return[String(e.path??"."),.../^[/~]|\.\.\//.test(t)?[t]:[]]}a(zr,"pathsRead");var de=class{constructor(e){this.trial=e}trial;static{a(this,"Supervisor")}fired=[];unknown=[];calls=0;inspections=0;stopped=!1;byUser=!1;rule(e){if(this.stopped)return this.fired.length>0&&this.byUser===(e.input.byUser===!0)&&e.name==="skill"&&this.ruleOnSkill(e),"stop";let t=e.name==="skill"?this.ruleOnSkill(e):this.ruleOnTool(e);return this.stopped=t==="stop",t}ruleOnSkill({input:e}){let{installed:t,subject:r,settings:o}=this.trial,{name:n}=e;if(typeof n!="string")return this.count("deny");let i=t.some(c=>c.name===n&&(c.modelInvocable||e.byUser===!0));if(!i&&e.bundled!==!0)this.unknown.push(n);else{if(n===r||!o.companion.includes(n))return this.fired.some(c=>c.name===n)||this.fired.push({name:n,ours:i}),this.byUser=e.byUser===!0,"stop";if(++this.inspections<=o.maxInspectionCalls)return"deny"}return this.count("deny")}ruleOnTool(e){let{workspace:t,skillsFolder:r,settings:o}=this.trial;if(Wr.has(e.nativeName))return this.count("allow");let n=zr(e)?.map(i=>i.startsWith("~")?"":ds(t,i));return n?.every(i=>he(i,t))?n.some(i=>he(i,ds(t,r)))?++this.inspections>o.maxInspectionCalls?"stop":"allow":this.count("allow"):this.count("deny")}count(e){return++this.calls>this.trial.settings.maxToolCalls?"stop":e}};var Jr=240;function Ee(s,{facts:e},t){if(!s.decision||!e.trigger)return s;let{fired:r,unknown:o}=s.decision,n=r.map(({name:l,ours:u})=>({name:t?.get(l)??l,ours:u})),{outcome:i,...c}=ls(e.trigger,n),d={...c,unknown:o.length>0?o:void 0};return K(s,{outcome:i,routing:d})}a(Ee,"gradeDecision");var ue=class{constructor(e,t){this.resources=e;this.limit=t;this.pool=new le(t.concurrency)}resources;limit;static{a(this,"RoutingRunner")}pool;workspaces=new Map;run(e){return this.limit(()=>this.runInPool(e))}async runInPool(e){let{facts:t,column:r}=e.planned,{settings:o,signal:n}=this.resources.context,i=JSON.stringify([t.column,e.position.arm,e.edits?.id,t.catalog]),c=await this.workspaceFor(i,e),d=this.resources.preflightOf(r),l=new WeakSet,u=a(async()=>{n.throwIfAborted();let f=e.inputs.skills.filter(y=>y.modelInvocable).map(y=>y.name),k=a(()=>d.pass(),"onAnswer"),g={column:r,mode:"routing",workspace:c,skills:f,effort:o.effort,onAnswer:k},b=await I.open(this.resources,g);try{o.cold||await this.inTime(e,y=>b.reset(y))}catch(y){throw await b.close(),y}return l.add(b),b},"start"),m=a(async f=>{await d.wait();try{return await this.inTime(e,async k=>(e.started?.(),l.has(f)||await f.reset(k),this.decide(f,e,c,k)))}finally{d.pass()}},"work"),p=a(()=>e.log.transcript.steps.some(f=>f.kind==="tool"&&f.input.byUser),"ranSkill");return this.pool.use(i,u,m,f=>f.reusable&&!o.cold&&!p())}close(){return this.pool.close()}inTime(e,t){let r=this.resources.context.settings.timeout??Jr,o=new w("timeout",`${e.planned.column.agent.name} made no decision within ${r} s.`),n=e.planned.column.selfHosted&&this.resources.serverTime;return N(r,this.resources.context.signal,o,t,n)}workspaceFor(e,{inputs:t}){let r=this.workspaces.get(e)??this.resources.folder("workspace").then(async o=>(await X(o,t.files()),o));return this.workspaces.set(e,r),r.catch(()=>this.workspaces.delete(e)),r}async decide(e,t,r,o){let{planned:n,inputs:i,log:c}=t,d=new de({workspace:r,skillsFolder:n.column.agent.skillsFolder??".",installed:i.skills,subject:n.facts.trigger?.skill??null,settings:this.resources.context.settings});await e.say({prompt:n.case.prompt,signal:o,supervise:a(m=>d.rule(m),"supervise")},c);let{fired:l,unknown:u}=d;return{...Q(t,{outcome:"ungraded"}),decision:{fired:l,unknown:u}}}};var us={routing:16,behavior:4},Br=64,me=class s{constructor(e,t){this.prepared=e;this.context=t;let{jobs:r}=t.settings;this.signal=this.earlyStop.signal,this.resources=new ce({...t,signal:this.signal},e.plan,i=>this.earlyStop.halt(i));let o=A(r??us.routing);this.runners={routing:new ue(this.resources,o),behavior:new re(this.resources,r?o:A(us.behavior))};let n=Br+(r??0);this.unwritten={routing:A(n),behavior:A(n),bots:A(1/0)}}prepared;context;static{a(this,"Engine")}signal;earlyStop=new ne;resources;runners;unwritten;running=new Set;attempts=new Map;spentElsewhere=j;ranOnHost=!1;agentFinished=!1;static async open(e,t,r){let o=new s(e,t),{earlyStop:n,runners:i,resources:c}=o,d="The run was interrupted. Run it again to resume from the cache.",l=a(()=>n.stop({cause:"interrupted",message:d}),"interrupt");t.signal.aborted&&l(),t.signal.addEventListener("abort",l);try{return i.bots=await Vt(e.plan.cases,c),[await r(o),o.summary()]}catch(u){throw n.fail(u),n.error instanceof E?n.error:u}finally{t.signal.removeEventListener("abort",l),await Promise.allSettled(o.running),await Promise.all([...Object.values(i).map(u=>u?.close()),e.cache.prune()]),await c.close()}}run(e){let{planned:t}=e,r=this.unwritten[oe(t)?"bots":t.facts.mode](async()=>{let o=ke(e,0),n=this.attempts.get(o)??0;this.attempts.set(o,n+1);let i=ke(e,n),d={...e,started:a(()=>{this.ranOnHost||=t.column.onHost,e.started?.()},"started"),log:new L,folder:Gr(this.context.output,i)},l=await this.readOrRun(d).catch(u=>this.errored(d,u));return this.count(t,l),pt(this.context,i,l)});return this.running.add(r),r.finally(()=>this.running.delete(r))}spent(){return O(this.resources.gateway.value?.spent()??j,this.spentElsewhere)}async readOrRun(e){let{planned:t,position:r,edits:o}=e,{facts:n,column:i}=t,{cache:c,selection:d}=this.prepared;if(this.signal.throwIfAborted(),n.fault)throw new w("fixture",n.fault.message);let l=Kr(t),u="ungraded";if(l)return Q(e,{outcome:u,checks:[{kind:"manual",...l,outcome:u}]});let m=await this.prepared.inputs.of(t,r.arm,o),p=await c.keyOf(e),f=p===void 0?void 0:await c.read(p),k=n.mode==="routing"?"":Ye(t,this.context.settings),g=r.arm==="base"?d.renamed:void 0,b=t.facts.mode==="behavior"&&Xe(t.case);if(f?.grading===k&&!b)return K(Ee(f.result,t,g),{...r,cached:!0});let y=!t.suite.hooks&&!t.case.conversation,S=y&&f?.result.deleted?f:void 0,h=await(oe(t)&&this.runners.bots||this.runners[n.mode]).run({...e,inputs:m,regrade:S?.result}).then(x=>F(x,this.context.redact),x=>this.errored(e,x)),v=Ee(i.model===U?{...h,model:U}:h,t,g);return p&&(y||v.trial.outcome!=="errored")&&await c.write(p,{ranAt:S?.ranAt??Date.now(),grading:k,result:v}),S?K(v,{cached:!0}):v}errored(e,t){if(t instanceof E&&!this.signal.aborted)return this.earlyStop.fail(t),we({position:e.position,log:new L},this.signal.reason);let r=t instanceof w?t:new w("crash",Z(t));return F(we(e,this.signal.aborted?this.signal.reason:r),this.context.redact)}count({column:e},{trial:t,transcript:r}){if(t.cached)return;let{usage:o,judgeUsage:n=j}=t.metrics;this.agentFinished||=Qe(t)||r.answer!=="",e.vendor||(this.spentElsewhere=O(this.spentElsewhere,o)),this.context.settings.graderCli&&(this.spentElsewhere=O(this.spentElsewhere,n))}summary(){let{error:e,stopped:t}=this.earlyStop,r=this.spent(),o=(this.agentFinished||r.requests>0)&&e instanceof E?e:void 0;if(e&&!o)throw e;let n=this.ranOnHost?"none":this.resources.sandbox.value?.kind??null;return{stopped:t,sandbox:n,usage:r,notes:this.resources.notes,setupError:o}}};function Kr({facts:s,column:e}){return s.mode==="behavior"&&e.model===U?{text:"The agent does the job",reason:"This case needs a model: the offline one only routes."}:s.mode!=="routing"||e.agent.skillsFolder?void 0:{text:"The right skill fires",reason:`Routing needs an agent that loads skills, and ${e.agent.name} does not.`}}a(Kr,"whyUngraded");async function ms(s,e,t,r){let o=e.columns.map(()=>({undescribed:new Set})),n=a(async(c,d,l,u)=>{let m=e.cases[c],p=m&&o[m.facts.column];if(!m||!p)throw new RangeError(`The plan has no case ${c}.`);let f={arm:d,stage:l,index:u},k=a(()=>r({type:"trial-started",case:c,...f}),"started"),{trial:g,model:b,effort:y,judge:S,undescribed:T}=await s.run({planned:m,position:f,started:k});if(p.model??=b,p.effort??=y,p.judge??=S,d==="head")for(let h of T)p.undescribed.add(h);return g.error?.kind!=="stopped"&&r({type:"trial-finished",case:c,trial:g,spent:s.spent()}),g},"runTrial"),i=e.cases.map(c=>c.facts);return{cases:await Tt(i,t,n,s.signal),seen:o}}a(ms,"runCases");var Vr=2e5;async function ps({plan:s,settings:e,env:t,keyless:r}){for(let n of new Set(s.cases.map(i=>i.suite)))bt(n,t);if(r.length>0)throw new E(r.flatMap(n=>dt(n,t).problems));let o=new Set(s.cases.flatMap(({column:n})=>n.faults??[]));if(o.size>0)throw new E([...o]);await Rt(e)}a(ps,"requireSetup");async function fs({forecast:s,leastTokens:e,settings:t},r){let o=e<=Vr||s.costUsd===0;if(!(t.yes||o||!r||await r(s)))throw E.of("unconfirmed-cost",`The run would use about ${s.tokens.toLocaleString("en-US")} tokens, and was not confirmed.`,"Pass --yes to go ahead, with --max-cost for a cap, or narrow it with --skill or --base.")}a(fs,"requireConsent");import{randomUUID as eo}from"node:crypto";import{readFile as Zr}from"node:fs/promises";import{join as Yr,posix as Xr}from"node:path";async function Qr(s,e,t){if(!t.every(o=>Xr.basename(o)===$e))return!1;let r=await B(s,e,t);for(let o of t){let n=await Zr(Yr(s,o),"utf8").catch(()=>"");if(xe(n)!==xe(r.get(o)??""))return!1}return!0}a(Qr,"onlyTablesDiffer");async function hs(s){let e=await He(s)&&await Fe(s,"HEAD");if(!e)return null;let t=await jt(s),r={config:At(t,{keepLfs:!0})},[o,n]=await Promise.all([Me(s,["rev-parse","--symbolic-full-name","HEAD","--show-prefix"]),Ie(s,["status","--porcelain","-z","--branch","--no-renames","--untracked-files=all","."],r)]),[i="HEAD",c=""]=o.split(`
`),l=n.slice(1).map(m=>m.slice(3+c.length)).filter(m=>!Ue(m)),u=!await Qr(s,e,l);return{commit:e,branch:i.replace(/^refs\/heads\//,""),dirty:u}}a(hs,"readRevision");async function gs(s,e,{head:t,pullRequest:r,runUrl:o}){let n=await hs(s);return{id:eo(),startedAt:e.toISOString(),revision:n&&{...n,...t},pullRequest:r,runUrl:o}}a(gs,"noteStart");function to(s,e,{settings:t,selection:r}){let{cli:o,graderCli:n,effort:i}=t,c=r.cases.some(d=>Y(d,t));return{agent:s.agent.name,agentVersion:s.agent.version??null,model:e?.model??s.model??null,effort:e?.effort??i??null,judge:c&&(n?"command":e?.judge??s.judge?.id)||null,asked:[s.model??null,i??null,t.judgeModel??null],cli:o&&Se(o),graderCli:n&&Se(n)}}a(to,"columnOf");function so({plan:s,credentials:e,settings:t},r){let o=[...r.notes],n=new Set(s.columns.flatMap(({vendor:i,judge:c})=>[i,c?.vendor]));for(let i of n){let c=i&&e[i];c?.via==="direct"&&r.usage.requests>0&&o.push(c.note)}return s.columns.forEach((i,c)=>{let d=[...r.seen[c]?.undescribed??[]].sort();if(d.length===0)return;let l=`${Ze(i)} listed these skills without their description, so the model saw only their names, as your users' would: ${d.join(", ")}.`;o.push({code:"undescribed",message:l})}),t.maxCost!==void 0&&t.maxTokens===void 0&&r.usage.costUsd===null&&o.push({code:"unknown-price",message:"A price is unknown, so `max-cost` counted those tokens at $10 a million in and $50 out. Set `prices`, or cap the run with `max-tokens`."}),o}a(so,"notesOf");function ys(s,e,t){let{settings:r,selection:o,plan:n,head:i,contents:c,change:d}=e,{mode:l,paths:u,skill:m,only:p,tag:f,evals:k,botUrl:g,shard:b}=r,y=new Map(i.skills.map(h=>[h.path,h])),S=a(h=>{let v=y.get(h);return v?c.digest(c.ofSkill(v)):""},"digestAt"),T=[...new Set(o.cases.map(({suite:h})=>h))].filter(({cases:h})=>h.length>0);return{schema:1,...s,version:Ve,durationMs:Date.now()-Date.parse(s.startedAt),estimate:e.forecast.estimate,policy:e.policy,columns:n.columns.map((h,v)=>to(h,t.seen[v],e)),base:d?.base??null,sandbox:t.sandbox,filters:{mode:l,paths:u,skill:m,only:p,tag:f},evals:k,botUrl:g,shard:b===void 0?void 0:Et(b),stopped:t.stopped??e.stopped,skills:o.skills.map(h=>({...h,digest:S(h.path)})),suites:T.map(({path:h,dialect:v,skill:x,journal:C})=>({path:h,dialect:v,skillPath:x?.path??null,journal:C})),caseChanges:o.caseChanges,cases:t.cases,problems:e.problems,notes:[...o.notes,...so(e,t)],usage:t.usage}}a(ys,"draftOf");function Tc(s={}){return ro({},s)}a(Tc,"evaluate");function ro(s,e){let t=new Date,{reporters:r=[],checks:o={},signal:n=new AbortController().signal}=e,i=Ke(r);return Ct(e,s,async c=>{let{settings:d,env:l,credentials:u,plan:m,policy:p,forecast:f,problems:k}=c;await ps(c),i({type:"planned",cases:m.cases.map(({facts:R})=>R),forecast:f,problems:k}),await fs(c,e.confirm);let g=await gs(d.root,t,s),b=await mt(d,g),y=Mt(l,u,d.passEnv),S=a((R,pe)=>i({type:"message",level:R,text:y(pe)}),"tell"),T={settings:d,env:l,credentials:u,output:b,checks:o,signal:n,redact:y,tell:S,beforeTrials:s.beforeTrials},[h,v]=await me.open(c,T,R=>ms(R,m,p,i)),x=F(ys(g,c,{...h,...v}),y),C=await It(x,d.root,{journal:d.journal,baseBranch:s.baseBranch}),H=Pt({...s.amend?.(x)??x,history:C}),$=await _t(H,d,b,R=>S("warning",R));if(i({type:"finished",record:$,output:b}),v.setupError)throw v.setupError;return $})}a(ro,"evaluateIn");export{Mt as a,Tc as b,ro as c};
