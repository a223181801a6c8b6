import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as it}from"./chunk-Y3K4DLEL.js";import{a as nt}from"./chunk-3XDBGB47.js";import{a as W}from"./chunk-6HWKNTQI.js";import{a as ot}from"./chunk-LRQWR3OL.js";import{g as Ce}from"./chunk-OMJ6S7VK.js";import{a as N}from"./chunk-RDXHED5J.js";import{a as Ge}from"./chunk-NWDGOCKD.js";import{a as fe,b as We,c as Be}from"./chunk-VF6D3TDF.js";import{a as qe,b as K,c as Xe,d as R,e as Qe,f as et,g as V,h as tt,i as rt}from"./chunk-TXBU5IPS.js";import{b as Ke}from"./chunk-L6KS2YDD.js";import{b as Me,c as Ie}from"./chunk-MYNGZIST.js";import{a as $,c as ze}from"./chunk-AGPDACIP.js";import{g as Ze,i as he,j as Ye}from"./chunk-7ROAOANE.js";import{a as F}from"./chunk-BK6LRNDL.js";import{j as $e}from"./chunk-DAK6VGAY.js";import{b as ve}from"./chunk-ZUMBBXCT.js";import{g as ge,h as st}from"./chunk-DXRJNEGV.js";import{b as be,c as xe,d as Se,f as Pe,m as D}from"./chunk-AY4KPVER.js";import{a as He}from"./chunk-6YRXICLF.js";import{a as z,c as Ue,d as Je,e as Le,f as De}from"./chunk-QS4I6NOC.js";import{a as de,c as Ae}from"./chunk-3Y7T6KUS.js";import{a as Ve}from"./chunk-3DI2QR44.js";import{a as Fe}from"./chunk-GP43AT4H.js";import{a as me}from"./chunk-GCIQ5PLZ.js";import{b as Ee,c as _e,d as Re,h as ue,i as Oe,l as Ne}from"./chunk-6YTN5X7C.js";import{e as pe}from"./chunk-NE7V7TYK.js";import{b as Te,e as je,h as le}from"./chunk-RWTNUC3U.js";import{b as v,d as G}from"./chunk-Y27FLVZC.js";import{b as E,c as _}from"./chunk-63OL4LCH.js";import{c as O,d as L}from"./chunk-HJZMIRWR.js";import{b as P}from"./chunk-PUBR3XMP.js";import{a as i}from"./chunk-4U7MVYZN.js";var q="[redacted]",Wt=/(?<!\\)(?:\\\\){0,8}\\(?=\[redacted\])/g;var Bt=/(^|[_-])((API)?KEY|(AUTH)?TOKEN|SECRET|PAT|AUTH|CREDENTIALS?)$|PASSW(OR)?D$|TOKEN_BEDROCK$|(^|_)SECRET_KEY_/i,at=/^(\/[\w.-]+\/[\w./-]*\.\w+|[a-z]{1,12})$/,Gt=String.raw`(?:(?<!\\)(?<!(?<!\\)[\w-])|(?<=\dm))`,zt=[String.raw`sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}`,"sk-[A-Za-z0-9]{32,}","gh[pousr]_[A-Za-z0-9_]{30,}",String.raw`github_pat_\w{30,}`,String.raw`glpat-[\w-]{20,}`,"(?:npm|hf)_[A-Za-z0-9]{30,}",String.raw`pypi-AgE[\w-]{30,}`,String.raw`xox[abeprs]-[\w-]{16,}`,"[sr]k_live_[A-Za-z0-9]{16,}",String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}\b`,String.raw`AIza[\w-]{35,}`,String.raw`ya29\.[\w-]{20,}`,String.raw`eyJ[\w-]{8,512}\.eyJ[\w-]{8,}\.[\w-]*`,"skill-evals-pass-[a-f0-9]{48}"],Kt=new RegExp(`${Gt}(?:${zt.join("|")})`,"g"),Vt=/-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:(?:\s|\\{1,2}[nr]){0,20}[A-Za-z0-9+/=]{16,}){1,200}(?:(?:[\sA-Za-z0-9+/=]|\\{1,2}[nr]){0,60}-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g,ct=/(:\/\/[^\s:/@"\\]{0,256}:)([^\s/@"\\$<{]{1,256})@/g,Zt=/(authorization\\?["']?: ?\\?["']?(?:bearer|basic|token) )[\w.~+/=-]{16,}/gi,Yt=/(?<!\\)(?<!(?<!\\)[A-Za-z0-9+/])(?:[A-Za-z0-9+/]{60,76}(?:\r?\n|\\n)){1,2000}[A-Za-z0-9+/]*={0,2}/g;function Xt(s){return Object.entries(s).flatMap(([e,t=""])=>[...Bt.test(e)&&!at.test(t)?[t.trim()]:[],...[...t.matchAll(ct)].map(r=>r[2]??"").filter(r=>!at.test(r))])}i(Xt,"secretsIn");function Qt(s){let e=[0,1,2].map(t=>Buffer.concat([Buffer.alloc(t),s]).toString("base64").slice(Math.ceil(t*4/3),Math.floor((t+s.length)*4/3)));return[s.toString("base64"),...e].flatMap(t=>[t,t.replaceAll("+","-").replaceAll("/","_")])}i(Qt,"base64Forms");function es(s){let e=Buffer.from(s),t=e.toString("hex"),r=JSON.stringify(s).slice(1,-1),n=[...s].reverse().join("");return[s,r,encodeURIComponent(e.toString()),n,t,t.toUpperCase(),...Qt(e)].map(o=>o.replace(/\\+$/,""))}i(es,"formsOf");function lt(s,e={}){let t=[...Xt(s),...Object.values(e).flatMap(o=>o.secrets)],r=[...new Set(t.filter(o=>o.length>=8).flatMap(es))];r.sort((o,a)=>a.length-o.length);function n(o){let a=o.replace(/\r?\n|\\n/g,"");return r.some(l=>a.includes(l))?q:o}return i(n,"redactWrapped"),o=>o.length<8?o:r.reduce((a,l)=>a.replaceAll(l,q),o.replace(Yt,n)).replace(Wt,"$&\\").replace(Vt,q).replace(Kt,q).replace(ct,`$1${q}@`).replace(Zt,`$1${q}`)}i(lt,"createRedactor");var ts=10,ss=20;async function rs(s,e,t){if(e)return D(s,e,t);let r=new Map;for(let n of t)r.set(n,await Ne(s,n).catch(()=>"")??"");return r}i(rs,"keptJournals");async function ns(s,e){let t=await Ce(s).catch(()=>{});return t?D(s,t,e):new Map}i(ns,"publishedJournals");function os({path:s,results:e,legacy:t},r){return e?s===r:!t&&(!s||Ae(r,s))}i(os,"isAbout");function is(s,e,t){let r=e.map(_e),n=e.slice(-ts).map(({date:l,passed:d,failed:c,cost:u})=>({date:l,passed:d??0,graded:(d??0)+(c??0),costUsd:u?.usd??null})),o=new Map(t.map(l=>[Ee(l),l])),a=Array.from(o,([l,{id:d,mode:c}])=>{let u=r.flatMap(m=>m.get(l)??[]).slice(-ss);return{id:d,mode:c,passed:u.filter(Boolean).length,graded:u.length}});return{suite:s,runs:n,cases:a.filter(l=>l.graded>0)}}i(is,"historyOf");async function as(s,e,{journal:t=!0,baseBranch:r}){let n=[...new Set(s.suites.map(c=>le(c,e,t)))],[o,a]=await Promise.all([rs(e,s.base,n),ns(e,n)]),l=i(c=>{let u=o.get(c)??"",p=ue(Oe(u,a.get(c)??"").join(`
`),c).records.filter(f=>!f.pull_request&&f.branch===(r??f.branch));return[...ue(u,c).records,...p].filter(f=>f.run_id!==s.id).sort(Re)},"recordsOf"),d=new Map(n.map(c=>[c,l(c)]));return s.suites.flatMap(c=>{let u=d.get(le(c,e,t))?.filter(p=>os(p,c.path))??[];if(u.length===0)return[];let m=s.cases.filter(p=>p.suite===c.path);return[is(c.path,u,m)]})}i(as,"collect");async function dt(s,e,t={}){let r=s.suites.length===0?[]:await as(s,e,t).catch(()=>[]);return r.length>0?r:void 0}i(dt,"readHistory");function ut(s){return e=>{for(let t of s)try{Promise.resolve(t(e)).catch(()=>{})}catch{}}}i(ut,"broadcast");var cs=2e5;async function pt({plan:s,settings:e,env:t,keyless:r}){for(let n of new Set(s.cases.map(o=>o.suite)))qe(n,t);if(r.length>0)throw new O(r.flatMap(n=>$e(n).problems));await Fe(e)}i(pt,"requireSetup");async function mt({forecast:s,settings:e},t){if(!(e.yes||s.tokens<=cs||!t||await t(s)))throw O.of("unconfirmed-cost",`The run would use about ${s.tokens.toLocaleString("en-US")} tokens, and was not confirmed.`,"Pass --yes to go ahead, with --max-cost for a cap, or narrow it with --skill or --base.")}i(mt,"requireConsent");import{randomUUID as ms}from"node:crypto";import{readFile as ls}from"node:fs/promises";import{join as ds,posix as us}from"node:path";async function ps(s,e,t){if(!t.every(n=>us.basename(n)===Te))return!1;let r=await D(s,e,t);for(let n of t){let o=await ls(ds(s,n),"utf8").catch(()=>"");if(pe(o)!==pe(r.get(n)??""))return!1}return!0}i(ps,"onlyTablesDiffer");async function ft(s){let e=await Se(s)&&await Pe(s,"HEAD");if(!e)return null;let[t,r]=await Promise.all([be(s,["rev-parse","--symbolic-full-name","HEAD","--show-prefix"]),xe(s,["status","--porcelain","-z","--branch","--no-renames","--untracked-files=all","."])]),[n="HEAD",o=""]=t.split(`
`),a=r.slice(1).map(d=>d.slice(3+o.length)),l=!await ps(s,e,a.filter(d=>!je(d)));return{commit:e,branch:n.replace(/^refs\/heads\//,""),dirty:l}}i(ft,"readRevision");async function ht(s,e,{head:t,pullRequest:r,runUrl:n}){let o=await ft(s);return{id:ms(),startedAt:e.toISOString(),revision:o&&{...o,...t},pullRequest:r,runUrl:n}}i(ht,"begin");function fs(s,e,{settings:t,selection:r}){let{cli:n,graderCli:o,effort:a,exact:l}=t,d=r.cases.some(({facts:c,suite:u,case:m})=>c.mode==="behavior"&&(K(m.checks,l)||m.conversation||u.hooks));return{agent:s.agent.name,agentVersion:s.agent.version??null,model:e?.model??s.model??null,effort:e?.effort??a??null,judge:d&&(o?"command":s.judge?.id)||null,cli:n&&me(n),graderCli:o&&me(o)}}i(fs,"columnOf");function hs({plan:s,credentials:e,settings:t},r){let n=[...r.notes],o=new Set(s.columns.flatMap(({vendor:a,judge:l})=>[a,l?.vendor]));for(let a of o){let l=a&&e[a];l?.via==="direct"&&r.usage.requests>0&&n.push(l.note)}return s.columns.forEach((a,l)=>{let d=[...r.seen[l]?.undescribed??[]].sort();if(d.length===0)return;let c=`${ze(a)} listed these skills without their description, so the model saw only their names, as your users' would: ${d.join(", ")}.`;n.push({code:"undescribed",message:c})}),t.maxCost!==void 0&&t.maxTokens===void 0&&r.usage.costUsd===null&&n.push({code:"unknown-price",message:"A price is unknown, so `max-cost` counted those tokens at $10 a million in and $50 out. Set `prices`, or cap the run with `max-tokens`."}),n}i(hs,"notesOf");function gt(s,e,t){let{settings:r,selection:n,plan:o,head:a,contents:l,change:d}=e,{mode:c,paths:u,skill:m,only:p,tag:f,evals:h,botUrl:g,shard:y}=r,b=new Map(a.skills.map(w=>[w.path,w])),k=i(w=>{let S=b.get(w);return S?l.digest(l.ofSkill(S)):""},"digestAt"),x=[...new Set(n.cases.map(({suite:w})=>w))].filter(({cases:w})=>w.length>0);return{schema:1,...s,version:Ve,durationMs:Date.now()-Date.parse(s.startedAt),estimate:e.forecast.estimate,policy:e.policy,columns:o.columns.map((w,S)=>fs(w,t.seen[S],e)),base:d?.base??null,sandbox:t.sandbox,filters:{mode:c,paths:u,skill:m,only:p,tag:f},evals:h,botUrl:g,shard:y===void 0?void 0:Ke(y),stopped:t.stopped??e.stopped,skills:n.skills.map(w=>({...w,digest:k(w.path)})),suites:x.map(({path:w,dialect:S,skill:j,journal:T})=>({path:w,dialect:S,skillPath:j?.path??null,journal:T})),caseChanges:n.caseChanges,cases:t.cases,problems:e.problems,notes:[...n.notes,...hs(e,t)],usage:t.usage}}i(gt,"draftOf");function H(s,e){return typeof s=="string"?e(s):Array.isArray(s)?s.map(t=>H(t,e)):typeof s!="object"||s===null?s:Object.fromEntries(Object.entries(s).map(([t,r])=>[e(t),H(r,e)]))}i(H,"redactAll");import{setMaxListeners as dr}from"node:events";import{existsSync as xs}from"node:fs";import{mkdtemp as Ss}from"node:fs/promises";import{dirname as kt,join as vt}from"node:path";import{createServer as gs}from"node:http";import{text as ys}from"node:stream/consumers";var ws=2;function yt({content:s}){return typeof s=="string"?[s]:s.flatMap(e=>e.text??[])}i(yt,"textsOf");function ks(s,e){let t=ge(s),r=[...e.matchAll(/^- (\S+?): (.*)$/gm)].map(([,o="",a=""])=>{let l=ge(a);return{name:o,shared:st(t,l),size:l.size}}),[n]=r.sort((o,a)=>a.shared-o.shared||o.size-a.size);return n&&n.shared>=ws?n.name:void 0}i(ks,"routeByWords");function vs(s){if(s.some(o=>o.role==="assistant"))return;let t=s.filter(o=>o.role==="user").flatMap(yt).findLast(o=>!o.startsWith("<system-reminder>"))??"",r=s.flatMap(yt).filter(o=>o!==t),n=/available for use with the Skill tool:\n\n((?:- .*\n?)*)/.exec(r.join(`
`))?.[1];return ks(t,n??"")}i(vs,"decide");function bs(s,e){let[t,r]=e?[{type:"tool_use",id:"toolu_offline",name:"Skill",input:{}},{type:"input_json_delta",partial_json:JSON.stringify({skill:e})}]:[{type:"text",text:""},{type:"text_delta",text:"No listed description shares enough words with this prompt."}],n={input_tokens:0,output_tokens:0},o=[{type:"message_start",message:{id:"msg_offline",type:"message",role:"assistant",model:"offline",content:[],usage:n}},{type:"content_block_start",index:0,content_block:t},{type:"content_block_delta",index:0,delta:r},{type:"content_block_stop",index:0},{type:"message_delta",delta:{stop_reason:e?"tool_use":"end_turn"},usage:n},{type:"message_stop"}];s.writeHead(200,{"content-type":"text/event-stream"}),s.end(o.map(a=>`event: ${a.type}
data: ${JSON.stringify(a)}

`).join(""))}i(bs,"reply");async function wt(){let s=gs((e,t)=>{ys(e).then(r=>bs(t,vs(JSON.parse(r).messages))).catch(()=>t.writeHead(400).end())});return await new Promise(e=>s.listen(0,"127.0.0.1",e)),{url:`http://127.0.0.1:${s.address().port}`,close:i(()=>s.close().closeAllConnections(),"close")}}i(wt,"startOfflineModel");var U=class{constructor(e){this.make=e}make;static{i(this,"Lazy")}promise;value;get(){return this.promise??=this.make().then(e=>this.value??=e),this.promise}async close(e){await this.promise?.then(e,()=>{})}};function bt(s,e=s){return xs(vt(e,".git"))?e:kt(e)===e?s:bt(s,kt(e))}i(bt,"checkoutOf");var Z=class{constructor(e,t,r){this.context=e;let{settings:n,env:o,credentials:a,signal:l,tell:d}=e;this.host=Me(n,o),this.gateway=new U(()=>nt({credentials:a,settings:n,env:o,onHalt:r,debug:i(c=>d("debug",c),"debug")})),this.sandbox=new U(async()=>(await e.beforeTrials?.(),Ie(n,{env:o,signal:l,gatewayPort:(await this.gateway.get()).port,hidden:[bt(n.root),e.output,ve(o),await this.scratch.get()],agents:t.flatMap(c=>c.package??[]),progress:i(c=>d("info",c),"progress")})))}context;static{i(this,"Resources")}notes=[];gateway;sandbox;offline=new U(wt);host;scratch=new U(()=>this.openScratch());prepared=new Map;async folder(e,t){return Ss(vt(t??await this.scratch.get(),`${e}-`))}async prepare(e){let{tell:t,signal:r}=this.context;this.prepared.has(e)||this.prepared.set(e,e.prepare?.(n=>t("info",n),r)),await this.prepared.get(e)}spent(){return this.gateway.value?.spent()??E}async close(){await Promise.all([this.host.close(),this.sandbox.close(e=>e.close())]),await Promise.all([this.gateway.close(e=>e.close()),this.offline.close(e=>e.close()),this.scratch.close(R)])}async openScratch(){let{folder:e,clean:t}=await Xe(this.context.settings.root);return t||this.notes.push({code:"inherited-skills",message:"A parent of the temporary folder holds skills or agent instructions, which a trial with no sandbox loads. Set TMPDIR to another folder."}),e}};import{join as qt}from"node:path";var Ps=.75,M=class s{constructor(e,t,r,n){this.session=e;this.pass=t;this.home=r;this.capUsd=n}session;pass;home;capUsd;static{i(this,"AgentSession")}static async open(e,t,r){let{column:n,hooked:o,onAnswer:a,...l}=e,{mode:d,workspace:c,skills:u}=l,{agent:m,vendor:p}=n,{maxBudgetUsd:f,bundledSkills:h}=t.settings,[g]=await Promise.all([n.onHost?r.host:r.sandbox.get(),r.prepare(m)]),y=n.model===$,b=y?{baseUrl:(await r.offline.get()).url,free:!0}:void 0,k=f??(d==="routing"?Ps:void 0),x=await r.folder("home"),w=p&&(await r.gateway.get()).admit({vendor:p,upstream:b,skills:u,maxCostUsd:k,onAnswer:a}),[S,j]=d==="routing"?[[],[c]]:[[c,...o?[o.shared]:[]],[]];try{t.signal.throwIfAborted();let T=await m.open({...l,home:x,model:y?void 0:n.model,bundledSkills:h,maxCostUsd:k,variables:o?.env,access:w?.access,launch:i(({readable:C=[],...A})=>g.launch({...A,env:{...o?.env,...A.env},cwd:c,home:x,writable:S,readable:[...C,...j]}),"launch")});return new s(T,w,x,k)}catch(T){throw w?.revoke(),await R(x),T}}get reusable(){return this.session.reset!==void 0}async reset(e){await this.session.reset?.(e),this.pass?.read()}async say(e,t,r){if(this.capUsd!==void 0&&(t.usage.costUsd??0)>=this.capUsd)throw new v("budget",`The trial reached its cap of $${this.capUsd}.`);let n=i(c=>{t.log(c),r?.()},"log"),o=performance.now();t.transcript.steps.push({kind:"user",text:e.prompt});let{reply:a,failure:l}=await this.session.send({...e,log:n}).then(c=>({reply:c,failure:void 0}),c=>({reply:void 0,failure:c}));t.durationMs+=performance.now()-o;let d=this.account(a??(l instanceof v?l:void 0),t);if(!a)throw d&&!e.signal.aborted?d:l;if(t.transcript.steps=t.transcript.steps.concat(a.steps),t.transcript.answer=a.answer,t.stderrTail=a.stderrTail,d)throw d;return a}async close(){await this.session.close(),this.pass?.revoke(),await R(this.home)}account(e,t){let r=this.pass?.read(),n=(this.pass?.access.via==="gateway"?r?.usage:e?.usage)??E;this.pass?.charge(n),t.usage=_(t.usage,n),t.model??=r?.model??e?.model,t.effort??=r?.effort;for(let o of r?.undescribed??[])t.undescribed.add(o);return r?.error}};import{posix as Ts}from"node:path";function Y(s,{planned:e,scene:t}){let[r]=t.skills,{agent:n}=e.column,o=t.fixtures.length>0&&`These are in your working folder: ${t.fixtures.join(", ")}`,a=[s,o].filter(Boolean).join(`

`);if(!r||!n.skillsFolder||s.startsWith(`/${r.name}`))return a;let{trigger:l}=e.case;if(!(l===void 0||l.expect==="fire"&&!r.modelInvocable))return a;if(r.modelInvocable)return`${a}

Use the ${r.name} skill.`;let c=Ts.join(n.skillsFolder,r.name,"SKILL.md");return n.callByName?.(r.name,a)??`${a}

Read ${c} and follow it.`}i(Y,"openingPrompt");function xt(s,{steps:e}){return e.some(t=>{if(t.kind!=="tool"||t.failed)return!1;if(t.name==="skill")return t.input.name===s.name;let r=t.name==="read"?t.input.path:t.name==="shell"&&t.input.command;return String(r).replaceAll("\\","/").includes(`/${s.name}/SKILL.md`)})}i(xt,"wasLoaded");function St(s,e){let t=e.skill?.name??null,r=(s.trigger?.expect??"fire")==="fire";return{skill_should_trigger:r,expected_behavior:[],unexpected_behavior:[],logs_contain:[],files_exist:[],workspace:null,note:"",category:r?"positive":t?"near_miss":"unrelated",...s.raw,id:s.id,prompt:s.prompt,skill:t,expect_skill:r?t:null,has_behavior:s.checks.length>0}}i(St,"caseArgument");function js(s,e){let t=i((n,o)=>({type:n,message:{role:n,content:[o]}}),"event");if(s.kind!=="tool")return s.kind==="user"?[]:[t("assistant",{type:"text",text:s.text})];let r=`call-${e}`;return[t("assistant",{type:"tool_use",id:r,name:s.nativeName,input:s.input}),t("user",{type:"tool_result",tool_use_id:r,content:s.output??"",is_error:s.failed??!1})]}i(js,"eventsOf");function Pt({transcript:s,files:e},t){let r=s.steps.filter(o=>o.kind==="tool"),n=[...s.steps.flatMap(js),{type:"result",result:s.answer}];return{files:e,tool_names:r.map(o=>o.nativeName),result_text:s.answer,command_text:[...r.map(o=>JSON.stringify(o.input)),...r.map(o=>o.output??"")].join(`
`),logs:n.map(o=>JSON.stringify(o)).join(`
`),judge_model:t??null}}i(Pt,"runArgument");import{randomUUID as _t}from"node:crypto";import{mkdir as qs,mkdtemp as Us,writeFile as Js}from"node:fs/promises";import{dirname as Ls,join as J}from"node:path";var ye=P.record(P.string(),P.string()).default({}),As=P.object({values:ye,saved:ye,env:ye,checks:P.boolean().default(!1)}),Es=P.object({ask:P.enum(["logs_contains","workspace_contains","expects","expects_not"]),text:P.string()}),_s=P.object({error:P.string(),assertion:P.boolean(),line:P.number().nullable()}),Rs=P.union([P.object({done:As}),Es,_s]);function Tt(s,e,t){let r=!0,n=i(()=>{},"deliver"),o=i(()=>(r=!1,s.stop()),"stop"),a=i(async()=>{for await(let c of s.lines){let[u,m]=c.split(e);u&&t(u);let p=m&&Rs.safeParse(He(m)).data;p&&n(p)}},"listen"),l=Promise.race([a().catch(o),s.exited]).then(async()=>{let{code:c,signal:u}=await s.exited;return await o(),new Error(`Its process ended (${u??`status ${c}`}). ${s.stderrTail().slice(-1e3)}`.trim())}),d=i(async c=>{let u=new Promise(p=>{n=p});s.stdin.write(`${JSON.stringify(c)}
`);let m=await Promise.race([u,l]);if(m instanceof Error)throw m;return m},"exchange");return{alive:i(()=>r,"alive"),stop:o,async request(c,u,m){u.addEventListener("abort",o);try{let p=await d(c);for(;"ask"in p;)p=await d({failure:await m?.(p,u)});return p}catch(p){throw await o(),p}finally{u.removeEventListener("abort",o)}}}}i(Tt,"openChannel");import{execFile as Ns}from"node:child_process";import{tmpdir as Fs}from"node:os";import{promisify as Ms}from"node:util";var jt=`// Loads a suite's hooks.mjs and calls its functions as skill-evals asks, one JSON line at a time.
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
`;var At=`"""Loads a suite's hooks.py and calls its functions as skill-evals asks, one JSON line at a time."""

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
`;var Is=["-B","-u","-X","utf8"],Hs="import json, sys; print(json.dumps([sys.executable, sys.prefix, sys.base_prefix]))";async function $s(s){for(let e of["python3","python"])try{let t={env:s,cwd:Fs(),timeout:3e4};return JSON.parse((await Ms(Ns)(e,["-I","-c",Hs],t)).stdout)}catch{}throw new v("hook","hooks.py needs Python 3, and there is no python3 on PATH. Install it.")}i($s,"locatePython");async function Et(s,e,t){let r=e==="docker";if(s.endsWith(".py")){let[o="python3",...a]=r?[]:await $s(t);return{file:o,args:Is,host:{name:"host.py",text:At},readable:a}}let n=r?[]:[process.execPath];return{file:n[0]??"node",args:[],host:{name:"host.mjs",text:jt},readable:n}}i(Et,"interpreterFor");var Ds=600,Ws=2,Bs=2e3,X=class{static{i(this,"HooksProcess")}shared;#s;#t;#a=N(1);#o;#e;#r=!1;#n;constructor(e){this.#s=e,this.#t=e.suite.hooks??"",this.shared=J(e.scratch,`shared-${_t().slice(0,8)}`)}call(e,t,r){return this.#a(async()=>(e==="setup"&&await this.#c(),this.#i(e,t,r)))}describe(e,{error:t,line:r}){return`${this.#t}${r?`:${r}`:""}, in ${e}: ${t.slice(0,Bs)}`}async close(){await this.#e?.stop()}async#c(){if(this.#n)throw this.#n;if(!(this.#r&&this.#e?.alive()))try{let e=await this.#i("setup_session",{});if("error"in e)throw new v("hook",this.describe("setup_session",e));this.#r=!0}catch(e){throw this.#n=e,e}}async#i(e,t,r){let{signal:n,timeoutSeconds:o=Ds}=this.#s,a=e==="teardown"&&n.aborted,l=a?Ws:o,d=new v("hook",`It did not finish within ${l} s.`);try{return await F(l,a?new AbortController().signal:n,d,async c=>(this.#e?.alive()?this.#e:await this.#l(c)).request({hook:e,...t},c,r))}catch(c){throw c instanceof v&&(c.kind==="stopped"||c.kind==="budget")||c instanceof O||n.aborted&&!a?c:new v("hook",this.describe(e,{error:L(c),line:null}))}}async#l(e){let{root:t,suite:r,scratch:n,sandbox:o,env:a=process.env,log:l=i(()=>{},"log")}=this.#s;this.#o??=await Et(this.#t,o.kind,a);let{file:d,args:c,host:u,readable:m}=this.#o;await qs(this.shared,{recursive:!0});let p=await Us(J(n,"hooks-"));await Js(J(p,u.name),u.text),e.throwIfAborted();let f=J(t,this.#t),h=_t(),g=o.launch({file:d,args:[...c,J(p,u.name),f,this.shared,h],cwd:p,home:p,writable:[n],readable:[...m,...r.skill?[J(t,r.skill.path)]:[],Ls(f)]});return this.#r=!1,this.#e=Tt(g,h,l),this.#e}};function I(s,e,t=r=>r){return s.replace(/\{([^{}]+)\}/g,(r,n)=>Object.hasOwn(e,n)?t(e[n]??""):r)}i(I,"fill");function Rt(s,e){return"contains"in s?{...s,contains:I(s.contains,e)}:{...s,pattern:I(s.pattern,e,t=>t.replace(/[\\^$.*+?()[\]{}|]/g,"\\$&"))}}i(Rt,"fillMatch");function Gs(s,e){switch(s.kind){case"output":case"logs":return{...s,match:Rt(s.match,e)};case"file":return{...s,path:I(s.path,e),match:s.match&&Rt(s.match,e)};case"json":return{...s,file:s.file&&I(s.file,e)};case"command":return{...s,run:I(s.run,e)};default:return s}}i(Gs,"fillCheck");function zs(s,e){if(s.kind==="simulated")return{...s,goal:I(s.goal,e)};let t=i(n=>n&&I(n,e),"fillAny"),r=s.turns.map(n=>({...n,user:t(n.user),expect:n.expect.map(o=>({...o,contains:t(o.contains),path:t(o.path)}))}));return{...s,turns:r}}i(zs,"fillConversation");function Ct(s,e){let t=s.checks.map(n=>Gs(n,e)),r=s.conversation&&zs(s.conversation,e);return{...s,prompt:I(s.prompt,e),checks:t,conversation:r}}i(Ct,"substitute");function Ks({ask:s,text:e}){return s==="logs_contains"?{kind:"logs",match:{contains:e,ignoreCase:!0},negate:!1}:s==="workspace_contains"?{kind:"file",path:e,negate:!1}:{kind:"judged",text:e,negate:s==="expects_not"}}i(Ks,"checkFor");async function Vs(s,e,t,r){let n=[],o=E,a=i(async(d,c)=>{let u=await W([Ks(d)],t,{...r,signal:c});o=_(o,u.usage);let m=u.checks.find(p=>p.outcome==="failed");return n.push(...m?[{...m,informational:!0}]:u.checks),m&&`${m.text}. ${m.reason??""}`.trim()},"answer"),l=i((d,c)=>({checks:[...n,{kind:"hook",text:"The suite's check hook must pass",outcome:d,reason:c}],usage:o}),"end");try{let d=await s.call("check",{...e,run:Pt(t,r.judge?.id)},a);if("error"in d)return l(d.assertion?"failed":"errored",s.describe("check",d));let c=n.find(u=>u.outcome==="errored"||u.outcome==="ungraded");return l(c?.outcome??"passed",c?.reason)}catch(d){if(d instanceof v&&d.kind==="hook")return l("errored",d.message);throw d}}i(Vs,"runCheck");function Ot(s){let e=new X(s),t=0;return{close:i(()=>e.close(),"close"),async setup(r,n){let o={trial:++t,workspace:n,case:St(r,s.suite)},a=await e.call("setup",o);if("error"in a)throw new v("hook",e.describe("setup",a));let{values:l,saved:d,env:c,checks:u}=a.done,m={...o,saved:d};return{case:Ct(r,l),env:c,shared:e.shared,check:i(async(p,f)=>u?Vs(e,m,p,f):{checks:[],usage:E},"check"),async teardown(){let p=await e.call("teardown",m);if("error"in p)throw new v("hook",e.describe("teardown",p))}}}}}i(Ot,"openHooks");import{readFile as Zs}from"node:fs/promises";import{posix as Ys}from"node:path";var Xs=/\.(?:md|markdown|txt)$/i,Q=class{constructor(e,t){this.folder=e;this.job=t}folder;job;static{i(this,"TrialWorkspace")}before=new Map;async mark(){this.before=await this.list()}async evidence(e,t){let{planned:r,scene:n,observation:o}=this.job,{files:a,changed:l,deleted:d}=await this.difference(),c=n.skillEntries().flatMap(h=>"from"in h&&Xs.test(h.to)?h.from:[]),u=await Promise.all(c.map(h=>Zs(h,"utf8"))),{usage:m,durationMs:p}=o,{reference:f}=r.case;return{prompt:e,reference:f,transcript:t,workspace:this.folder,files:a,changed:l,deleted:d,skillTexts:u,usage:m,durationMs:p}}async work(){let{changed:e,deleted:t,whole:r}=await this.difference(),n=await Le(this.folder,e);return{files:[...n],changed:e,deleted:r&&n.size===e.length?t:void 0}}async difference(){return Je(this.before,await this.list())}list(){let{skillsFolder:e}=this.job.planned.column.agent,t=this.job.scene.skills.map(r=>Ys.join(e??".",r.name));return Ue(this.folder,t)}};var Qs=600,er=200,ee=class{constructor(e,t,r,n,o){this.context=e;this.resources=t;this.graders=r;this.preflightOf=n;this.slots=o}context;resources;graders;preflightOf;slots;static{i(this,"BehaviorTrials")}suites=new Map;run(e){return this.inWorkspace(e,async(t,r)=>{let{workspace:n}=t;t.hooked=await(await this.stateOf(e.planned.suite).hooks)?.hooks.setup(e.planned.case,n.folder),await n.mark(),t.talk=await this.perform(e,t,r)})}regrade(e,t){return e.observation.resume(t),this.inWorkspace(e,async({workspace:r})=>{await r.mark(),await De(r.folder,new Map(t.files),t.deleted)})}async close(){await Promise.allSettled([...this.suites.values()].map(async e=>(await e.hooks)?.hooks.close()))}inWorkspace(e,t){let{suite:r,column:n,case:o}=e.planned,a=this.stateOf(r);return a.limit(async()=>{let d=K(o.checks,this.context.settings.exact)||o.conversation||r.hooks?await this.graders.judgeOf(n):void 0,c;try{let u=await this.slots(async()=>{this.context.signal.throwIfAborted(),e.started();let f=await this.resources.folder("workspace",(await a.hooks)?.scratch);return c={workspace:new Q(f,e)},await z(f,e.scene.entries()),await t(c,d),c}),m=await this.assess(e,u,d),{hooked:p}=u;return u.hooked=void 0,await p?.teardown(),m}finally{await c?.hooked?.teardown().catch(()=>{}),c&&await R(c.workspace.folder)}})}stateOf(e){let t=this.suites.get(e)??{limit:N(e.concurrency??(e.hooks?1:Number.POSITIVE_INFINITY)),hooks:e.hooks?this.openHooks(e):void 0};return t.hooks?.catch(()=>{}),this.suites.set(e,t),t}async openHooks(e){let{settings:t,env:r,signal:n,tell:o}=this.context,[a,l]=await Promise.all([this.resources.folder("suite"),this.graders.suiteSandbox()]),d=i(c=>o("debug",c),"log");return{hooks:Ot({root:t.root,suite:e,scratch:a,sandbox:l,env:r,signal:n,log:d,timeoutSeconds:t.timeout}),scratch:a}}async perform(e,t,r){let{workspace:n,hooked:o}=t,a=o?.case??e.planned.case,{settings:l}=this.context,{planned:d,scene:c,observation:u}=e,m=this.preflightOf(d.column),p={column:d.column,mode:a.system?"answer":"behavior",workspace:n.folder,skills:c.skills.map(y=>y.name),system:c.system,hooked:o,effort:l.effort,onAnswer:i(()=>m.pass(),"onAnswer")},f=a.timeoutSeconds??l.timeout??Qs,h=new v("timeout",`${d.column.agent.name} did not finish within ${f} s.`);await this.resources.prepare(d.column.agent),await m.wait();let g;try{let y=await M.open(p,this.context,this.resources);return g=y,await F(f,this.context.signal,h,async b=>{if(a.conversation)return this.converse(e,a.conversation,y,t,r,b);await y.say({prompt:Y(a.prompt,e),signal:b},u)})}finally{m.pass(),await g?.close()}}async converse(e,t,r,{workspace:n,hooked:o},a,l){let{converse:d}=await import("./converse-WHRNXLDR.js"),{observation:c,planned:u}=e,m={...this.graders.gradingIn(n.folder,a,o),signal:l},{judgeUsage:p,transcript:f,...h}=await d(t,{say(g,y,b){let k=c.transcript.steps.length===0?Y(g,e):g;return r.say({prompt:k,signal:y},c,b)},grade:i(async(g,y)=>W(g,await n.evidence(u.case.prompt,y),m),"grade"),persona:a,redact:this.context.redact,signal:l,verbose:i(g=>this.context.tell("conversation",`${u.facts.id}: ${g}`),"verbose")});return{...h,usage:p}}async assess(e,{workspace:t,hooked:r,talk:n},o){let{observation:a,scene:l}=e,d=r?.case??e.planned.case,{changed:c,...u}=await t.work(),m=await t.evidence(Y(d.prompt,e),a.transcript),p=this.graders.gradingIn(t.folder,o,r),f=n?[n]:[];n?.error||(f.push(await W(d.checks,m,p)),r&&f.push(await r.check(m,p)));let h=f.flatMap(S=>S.checks),g=G(h),[y]=l.skills,b=h.find(S=>S.outcome==="errored"),k=b?.kind==="hook"?"hook":"judge",x=n?.error??new v(k,b?.reason??"A check could not be decided."),w={outcome:g,checks:h,error:g==="errored"?{kind:x.kind,message:x.message}:void 0,skillLoaded:y&&e.planned.column.agent.skillsFolder?xt(y,a.transcript):void 0,conversation:n?.conversation,files:c.slice(0,er)};return{...a.findings(w,f.map(S=>S.usage).reduce(_,E)),...u}}};function te({suite:s}){return s.target?.kind==="bot"}i(te,"isBotCase");async function Nt(s,e,t,r){let n=s.filter(g=>te(g)&&!g.facts.fault);if(!n[0])return;let{settings:o,env:a,output:l,redact:d,tell:c}=e,{openBots:u}=await import("./bots-XQZVKHTV.js"),m=o.judgeModel||o.graderCli?await r.judgeOf(n[0].column):void 0,p=await t.gateway.get(),f=i(g=>c("conversation",g),"verbose"),h={settings:o,env:a,output:l,sandbox:t.host,gateway:p,judge:m,redact:d,verbose:f};return u(n.map(g=>g.case),h)}i(Nt,"connectBots");async function Ft(s,e,t){let{observation:r,folder:n,index:o,planned:a}=e,{transcript:l,checks:d,conversation:c,judgeUsage:u,error:m,durationMs:p}=await s.run(a.case,{folder:n,attempt:o,started:e.started,signal:t});Object.assign(r.transcript,l),r.durationMs=p;let f=G(d),h=f==="errored"&&m?{kind:m.kind,message:m.message}:void 0;return r.findings({outcome:f,checks:d,conversation:c,error:h},u)}i(Ft,"runBotTrial");var Mt=120,tr=4e3,se=class{constructor(e,t){this.context=e;this.resources=t}context;resources;static{i(this,"Graders")}judges=new Map;judgeOf(e){let t=this.judges.get(e)??this.openJudge(e);return this.judges.set(e,t),t}gradingIn(e,t,r){let{settings:n,checks:o,redact:a,signal:l}=this.context,d=i(c=>this.runCommand(c,e,r),"runCommand");return{judge:t,votes:n.judgeVotes,exact:n.exact,custom:o,redact:a,signal:l,runCommand:d}}async suiteSandbox(){return this.context.settings.hostCommands?this.resources.host:this.resources.sandbox.get()}async openJudge({judge:e,agent:t}){let{settings:r,env:n}=this.context;if(r.graderCli)return Qe(r.graderCli,r,n);if(!e)return;let o=t.name===he?t:Ye(he,{env:n});return ot(e,await this.resources.gateway.get(),({system:a,model:l})=>this.openSignedIn({agent:o,model:l,vendor:e.vendor,onHost:!1},a))}async openSignedIn(e,t){let r=await this.resources.folder("judge"),n={column:e,mode:"answer",workspace:r,skills:[],system:t},o=await M.open(n,this.context,this.resources);return{send:i(a=>o.say(a,new V),"send"),close:i(()=>o.close().then(()=>R(r)),"close")}}async runCommand(e,t,r){let n=await this.suiteSandbox(),o=await this.resources.folder("home"),l=process.platform==="win32"&&n.kind==="none"?{file:"powershell.exe",args:["-NoProfile","-Command",e]}:{file:"sh",args:["-c",e]},d=n.launch({...l,env:r?.env,cwd:t,home:o,writable:r?[t,r.shared]:[t],readable:[]});d.stdin.end();let c=new v("timeout",`The command did not end within ${Mt} s.`);try{return await F(Mt,this.context.signal,c,async u=>{u.addEventListener("abort",()=>{d.stop()});let m="";for await(let f of d.lines)m=`${m}${f}
`.slice(-tr);let{code:p}=await d.exited;return u.throwIfAborted(),{code:p,output:m+d.stderrTail()}})}finally{await d.stop(),await R(o)}}};import{setTimeout as sr}from"node:timers/promises";var rr=3e4,re=class{static{i(this,"Preflight")}passed;over=new AbortController;constructor(e){e&&this.pass()}async wait(){this.passed?await this.passed:this.passed=sr(rr,void 0,{signal:this.over.signal}).catch(()=>{})}pass(){this.over.abort()}};function It(s,e,t){return s.expect==="fire"?e===s.skill?{result:"correct-trigger",outcome:"passed"}:{result:e===null?"missed":"wrong-skill",outcome:"failed"}:(s.expect==="none"?e!==null&&t:e!==null&&e===s.skill)?{result:"false-trigger",outcome:"failed"}:{result:"true-negative",outcome:"passed"}}i(It,"gradeRouting");import{availableParallelism as nr}from"node:os";var we=300,ne=class{constructor(e,t=nr()){this.limit=e;this.processors=t}limit;processors;static{i(this,"Pool")}waiting=[];idle=[];busySince=new Map;starting=new Set;closing=new Set;lastWasSlow=!1;timer;async use(e,t,r,n){let o=await new Promise((l,d)=>{this.waiting.push({key:e,start:t,resolve:l,reject:d}),this.dispatch()}),a=!1;try{let l=await r(o);return a=n(o),l}finally{this.lastWasSlow=Date.now()-(this.busySince.get(o)??0)>we,this.busySince.delete(o),a?this.idle.push({key:e,worker:o}):this.retire(o),this.dispatch()}}async close(){clearTimeout(this.timer),await Promise.all(this.starting);for(let{worker:e}of this.idle.splice(0))this.retire(e);await Promise.all(this.closing)}dispatch(){for(let e of[...this.waiting]){let t=this.idle.findIndex(({key:n})=>n===e.key);if(t<0&&!this.mayStart())continue;this.waiting.splice(this.waiting.indexOf(e),1);let r=t<0?void 0:this.idle.splice(t,1)[0];r?this.hand(e,r.worker):this.start(e)}clearTimeout(this.timer),this.waiting.length>0&&(this.timer=setTimeout(()=>this.dispatch(),we/3))}mayStart(){let e=this.busySince.size+this.starting.size;if(e>=this.limit||this.starting.size>=this.processors)return!1;let t=i(r=>Date.now()-r>we,"slow");return e<this.processors||this.lastWasSlow||[...this.busySince.values()].some(t)}start(e){let r=this.busySince.size+this.starting.size+this.idle.length>=this.limit?this.idle.shift():void 0;r&&this.retire(r.worker);let n=e.start().then(o=>this.hand(e,o),e.reject).finally(()=>{this.starting.delete(n),this.dispatch()});this.starting.add(n)}hand(e,t){this.busySince.set(t,Date.now()),e.resolve(t)}retire(e){let t=e.close().finally(()=>this.closing.delete(t));this.closing.add(t)}};import{resolve as Ht}from"node:path";var or=new Set(["ToolSearch","update_topic"]);function ir({name:s,input:e}){if(s==="shell")return Ze(String(e.command));if(s==="read")return[String(e.path)];if(s!=="search")return;let t=String(e.pattern??"");return[String(e.path??"."),.../^[/~]|\.\.\//.test(t)?[t]:[]]}i(ir,"pathsRead");var oe=class{constructor(e){this.scene=e}scene;static{i(this,"Supervisor")}fired=null;ours=!1;unknown=[];calls=0;inspections=0;stopped=!1;rule(e){if(this.stopped)return"stop";let t=e.name==="skill"?this.ruleOnSkill(e):this.ruleOnTool(e);return this.stopped=t==="stop",t}ruleOnSkill({input:e}){let{installed:t,subject:r,settings:n}=this.scene,o=String(e.name),a=t.some(l=>l.name===o&&(l.modelInvocable||e.byUser===!0));if(!a&&e.bundled!==!0)this.unknown.push(o);else{if(o===r||!n.companion.includes(o))return this.fired=o,this.ours=a,"stop";if(++this.inspections<=n.maxInspectionCalls)return"deny"}return this.count("deny")}ruleOnTool(e){let{workspace:t,skillsFolder:r,settings:n}=this.scene;if(or.has(e.nativeName))return this.count("allow");let o=ir(e)?.map(a=>a.startsWith("~")?"":Ht(t,a));return o?.every(a=>de(a,t))?o.some(a=>de(a,Ht(t,r)))?++this.inspections>n.maxInspectionCalls?"stop":"allow":this.count("allow"):this.count("deny")}count(e){return++this.calls>this.scene.settings.maxToolCalls?"stop":e}};var ar=240;function $t(s,{facts:e},t){if(!s.decision||!e.trigger)return s;let{ours:r,unknown:n}=s.decision,o=s.decision.fired&&(t?.get(s.decision.fired)??s.decision.fired),{result:a,outcome:l}=It(e.trigger,o,r),d={result:a,fired:o,unknown:n.length>0?n:void 0};return{...s,result:{...s.result,outcome:l,routing:d}}}i($t,"gradeDecision");var ie=class{constructor(e,t,r,n){this.context=e;this.resources=t;this.preflightOf=r;this.pool=new ne(n)}context;resources;preflightOf;static{i(this,"RoutingTrials")}pool;workspaces=new Map;async run(e){let{facts:t,column:r}=e.planned,{settings:n,signal:o}=this.context,a=JSON.stringify([t.column,e.arm,t.catalog]),l=await this.workspaceFor(a,e),d=this.preflightOf(r),c=new WeakSet,u=i(async()=>{o.throwIfAborted();let f=e.scene.skills.filter(b=>b.modelInvocable).map(b=>b.name),h=i(()=>d.pass(),"onAnswer"),g={column:r,mode:"routing",workspace:l,skills:f,effort:n.effort,onAnswer:h},y=await M.open(g,this.context,this.resources);try{n.cold||await this.inTime(e,b=>y.reset(b))}catch(b){throw await y.close(),b}return c.add(y),y},"start"),m=i(async f=>{await d.wait();try{return await this.inTime(e,async h=>(e.started(),c.has(f)||await f.reset(h),this.decide(f,e,l,h)))}finally{d.pass()}},"work"),p=i(()=>e.observation.transcript.steps.some(f=>f.kind==="tool"&&f.input.byUser),"ranSkill");return this.pool.use(a,u,m,f=>f.reusable&&!n.cold&&!p())}close(){return this.pool.close()}inTime(e,t){let r=this.context.settings.timeout??ar,n=new v("timeout",`${e.planned.column.agent.name} made no decision within ${r} s.`);return F(r,this.context.signal,n,t)}workspaceFor(e,{scene:t}){let r=this.workspaces.get(e)??this.resources.folder("workspace").then(async n=>(await z(n,t.entries()),n));return this.workspaces.set(e,r),r.catch(()=>this.workspaces.delete(e)),r}async decide(e,t,r,n){let{planned:o,scene:a,observation:l}=t,d=new oe({workspace:r,skillsFolder:o.column.agent.skillsFolder??".",installed:a.skills,subject:o.facts.trigger?.skill??null,settings:this.context.settings});await e.say({prompt:o.case.prompt,signal:n,supervise:i(p=>d.rule(p),"supervise")},l);let{fired:c,ours:u,unknown:m}=d;return{...l.findings({outcome:"ungraded"}),decision:{fired:c,ours:u,unknown:m}}}};var Ut={routing:16,behavior:4},Jt=64,ae=class{constructor(e,t,r){this.context=e;this.resources=t;this.sources=r;let{jobs:n}=e.settings,o=i(l=>this.preflightOf(l),"preflightOf");this.routingSlots=N(n??Ut.routing),this.inHand={routing:N(Jt+(n??0)),behavior:N(Jt+(n??0))},this.graders=new se(e,t),this.routing=new ie(e,t,o,this.routingSlots.concurrency);let a=n?this.routingSlots:N(Ut.behavior);this.behavior=new ee(e,t,this.graders,o,a)}context;resources;sources;static{i(this,"TrialRunner")}graders;routing;behavior;routingSlots;inHand;preflights=new Map;attempts=new Map;bots;async open(e){this.bots=await Nt(e,this.context,this.resources,this.graders)}run(e,t,r){let n=i(async()=>{let o=fe(e.facts,t,0),a=this.attempts.get(o)??0;this.attempts.set(o,a+1);let l=fe(e.facts,t,a),d=new V,c=await this.find({...t,planned:e,observation:d,started:r,folder:qt(this.context.output,l)}).catch(u=>H(d.errored(this.asTrialError(u)),this.context.redact));return{trial:await this.keep({...t,...c.result},l,c),findings:c}},"take");return te(e)?n():this.inHand[e.facts.mode](n)}async close(){await Promise.all([this.routing.close(),this.behavior.close(),this.bots?.close(),this.sources.recall.cache.prune()])}async find(e){let{planned:t,arm:r,observation:n}=e,{facts:o,column:a}=t,{scenes:l,recall:d,renamed:c}=this.sources;if(this.context.signal.throwIfAborted(),o.fault)throw new v("fixture",o.fault.message);let u=cr(t);if(u)return n.findings({outcome:"ungraded",checks:[{kind:"manual",...u,outcome:"ungraded"}]});let m={...e,scene:await l.of(t,r)},p=await d.keyOf(t,e),f=p===void 0?void 0:await d.cache.read(p),h=o.mode==="routing"?"":et(t,this.context.settings),g=i(x=>$t(x,t,r==="base"?c:void 0),"graded");if(f?.grading===h&&!lr(t))return Lt(g(f.findings));let y=f?.findings.deleted&&!t.suite.hooks&&!t.case.conversation?f:void 0,b=await(y?this.behavior.regrade(m,y.findings):this.perform(m)),k=g(H(a.model===$?{...b,model:$}:b,this.context.redact));return p&&await d.cache.write(p,{ranAt:y?.ranAt??Date.now(),grading:h,findings:k}),y?Lt(k):k}perform(e){return this.bots&&te(e.planned)?Ft(this.bots,e,this.context.signal):e.planned.facts.mode==="routing"?this.routingSlots(()=>this.routing.run(e)):this.behavior.run(e)}asTrialError(e){let{signal:t}=this.context;if(t.aborted)return t.reason;if(e instanceof O)throw e;return e instanceof v?e:new v("crash",L(e))}async keep(e,t,r){if(e.error?.kind==="stopped"&&r.raw==="")return e;try{return await Be(qt(this.context.output,t),{...e,folder:t},r),{...e,folder:t}}catch(n){return this.context.tell("warning",`The transcript for ${t} could not be written: ${L(n)}`),e}}preflightOf(e){let t=this.preflights.get(e)??new re(this.context.settings.skipPreflight||!e.vendor);return this.preflights.set(e,t),t}};function cr({facts:s,column:e}){if(s.mode==="behavior"&&e.model===$)return{text:"The agent does the job",reason:"This case needs a model: the offline one only routes."};if(s.mode==="routing"&&!e.agent.skillsFolder)return{text:"The right skill fires",reason:`Routing needs an agent that loads skills, and ${e.agent.name} does not.`}}i(cr,"whyUngraded");function lr(s){return s.facts.mode==="behavior"&&s.case.checks.some(e=>e.kind==="custom")}i(lr,"hasCustomCheck");function Lt(s){return{...s,result:{...s.result,cached:!0}}}i(Lt,"asCached");var ke=class{static{i(this,"Ending")}controller=new AbortController;stopped;fatal;stop(e){this.controller.signal.aborted||(this.stopped=e,this.controller.abort(new v("stopped",e.message)))}fail(e){this.controller.signal.aborted||(this.fatal=e,this.controller.abort(new v("stopped","The run could not go on.")))}halt(e){e.cause==="setup"?this.fail(e.error):this.stop({cause:"budget",message:e.message})}};async function Dt({plan:s,policy:e,sources:t},r,n){let o=new ke,{signal:a}=o.controller;dr(0,a);let l=i(()=>o.stop({cause:"interrupted",message:"The run was interrupted. Run it again to resume from the cache."}),"interrupt");r.signal.aborted&&l(),r.signal.addEventListener("abort",l);let d={...r,signal:a},c=new Z(d,s.columns.map(({agent:k})=>k),k=>o.halt(k)),u=new ae(d,c,t),m=s.columns.map(()=>({undescribed:new Set})),p=E,f=!1,h=i(()=>_(c.spent(),p),"spent"),g=i(async(k,x,w,S)=>{let j=s.cases[k],T=j&&m[j.facts.column];if(!j||!T)throw new RangeError(`The plan has no case ${k}.`);let C=i(()=>{f||=j.column.onHost,n({type:"trial-started",case:k,arm:x,stage:w,index:S})},"started"),{trial:A,findings:ce}=await u.run(j,{arm:x,stage:w,index:S},C).catch(B=>{throw o.fail(B),B});if(T.model??=ce.model,T.effort??=ce.effort,x==="head")for(let B of ce.undescribed)T.undescribed.add(B);return!A.cached&&!j.column.vendor&&(p=_(p,A.metrics.usage)),!A.cached&&r.settings.graderCli&&(p=_(p,A.metrics.judgeUsage??E)),A.error?.kind!=="stopped"&&n({type:"trial-finished",case:k,trial:A,spent:h()}),A},"runTrial"),y=new Set,b=i((...k)=>{let x=g(...k),w=x.catch(()=>{}).finally(()=>y.delete(w));return y.add(w),x},"tracked");try{await u.open(s.cases);let k=await tt(s.cases.map(({facts:w})=>w),e,b,a);if(o.fatal)throw o.fatal;let x=f?"none":c.sandbox.value?.kind??null;return{cases:k,seen:m,stopped:o.stopped,sandbox:x,usage:h(),notes:c.notes}}catch(k){throw o.fail(k),o.fatal instanceof O?o.fatal:k}finally{r.signal.removeEventListener("abort",l),await Promise.all(y),await u.close(),await c.close()}}i(Dt,"runTrials");function Li(s={}){return ur({},s)}i(Li,"evaluate");function ur(s,e){let t=new Date,{reporters:r=[],checks:n={},signal:o=new AbortController().signal}=e,a=ut(r);return rt(e,s,async l=>{let{settings:d,env:c,credentials:u,plan:m,forecast:p,problems:f}=l;await pt(l),a({type:"planned",cases:m.cases.map(({facts:C})=>C),forecast:p,problems:f}),await mt(l,e.confirm);let h=await ht(d.root,t,s),g=await We(d,h),y=lt(c,u),b=i((C,A)=>a({type:"message",level:C,text:y(A)}),"tell"),k={settings:d,env:c,credentials:u,output:g,checks:n,signal:o,redact:y,tell:b,beforeTrials:s.beforeTrials},x=await Dt(l,k,a),w=H(gt(h,l,x),y),S=await dt(w,d.root,{journal:d.journal,baseBranch:s.baseBranch}),j=it({...s.amend?.(w)??w,history:S}),T=await Ge(j,d,g,C=>b("warning",C));return a({type:"finished",record:T,output:g}),T})}i(ur,"evaluateIn");export{lt as a,Li as b,ur as c};
