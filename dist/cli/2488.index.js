"use strict";exports.id=2488,exports.ids=[2488],exports.modules={2488:(function(Z,B,t){t.r(B),t.d(B,{runInit:()=>yt});var w=t(6848),K=t(2122),E=t(3916),x=t(442),D=t(3069),S=t(9250),W=t(4031),k=t(7496),R=t(3024),U=t(6760),T=t(2064),n=t(3113),p=t(1979),v=t(873),f=t(487),c=t(7682),a=t(8431),o=t(6658),s=t(468),u=t(6988),m=t(8184);const O="OWNER/railcheck@v1";function F(e){return`name: railcheck

on:
  pull_request:
    types: [opened, synchronize, reopened, edited] # edited: a new base or description
  merge_group:

permissions:
  contents: read
  pull-requests: write # to read reviews, and to keep one comment up to date

jobs:
  guardrails:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ${e}
`}function j(e,r){return`# A review does not re-run a pull request's checks. This does, so that an approval turns railcheck green.
name: railcheck refresh

on:
  pull_request_review:
    types: [submitted, edited, dismissed]

permissions:
  actions: write

jobs:
  refresh:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: ${e}
        with:
          command: refresh
          workflow: ${JSON.stringify(r)}
`}function _(e,r){return`# railcheck reads this file from the base branch, so a change cannot set its own rules.
# "railcheck explain" shows every setting and where it comes from.
version: 1

approvals:
  # With "author", your own review comment "/railcheck approve" counts.
  accept: [review${e?", author":""}]

# mode: autonomous-guardrailed # or interactive, or fully-agentic
${r?"":"# "}agents: { assume: true } # if agents here commit under your own name
# caps: { files: 60, lines: 3000 }
# ignore: ["test/fixtures/**"]
`}const G=`# Decisions

<!-- One entry for each decision: what, why, and the alternatives. Append; never edit or remove an old entry. -->
`,H="## Log your decisions";function et(e,r){return`${H}

railcheck checks each pull request against the decision log. Add an entry to \`${e}\`${r?" (in a soe track, to the track's own log)":""} when you:

- add a runtime dependency or an install script, or alter the test script
- delete, empty, skip or focus a test
- change CI, infrastructure, secrets, migrations, or authentication or payment code; a human may have to approve these too

Name the dependency or the files, say why, and name the alternatives. Never edit or remove an old entry.
Where the CLI is installed, \`railcheck record --decision \u2026 --why \u2026 --alternatives \u2026\` writes the entry, and \`railcheck check --agent\` checks your work before you stop.
`}const J=".github/workflows/railcheck.yml";async function nt(e){const r=f.L.flatMap(({settings:l})=>l);return(await Promise.all(r.map(l=>l.resolve(e,"",o.zj)))).some(({files:l,bearsOn:h})=>l.length>0&&h?.includes("CLAUDE.md"))}async function st(e){const[r,i]=await Promise.all([e.entry("AGENTS.md"),e.entry("CLAUDE.md")]),h=[...!r&&i&&await nt(e)?[]:["AGENTS.md"],...i?["CLAUDE.md"]:[]],g=await Promise.all(h.map(async y=>(0,v.s)(e,await e.entry(y))));return(0,K.Am)(h.map((y,A)=>g[A]?.path??y))}async function ot(e,r){const i=m.UI[r],l={path:i.file,outcome:(0,u.sh)(e,i.file)?"skipped, a link":"kept"};if(l.outcome!=="kept")return l;const h=(0,R.existsSync)((0,U.join)(e,"node_modules/.bin/railcheck"))?"npx --no-install railcheck":"railcheck";return await(0,u.$y)(e,i.file,(g,y)=>{const A=(0,m.Cn)(i,`${h} hook ${r}`,g,String(y??""));return A&&(l.outcome=y?"extended":"created"),A}),l}async function at(e,{action:r,solo:i,assumeAgent:l,hooks:h}){const{snapshot:g}=await(0,T.openTree)(e,void 0),[y,A,M]=await Promise.all([(0,S.T4)(g),(0,n.resolveWorkflows)(g),g.list("")]),I=await(0,c.Y)(g,y,(0,p.iR)(y)),z=(0,f.y)(y).flatMap(({folder:d})=>d??[]),$=({marker:d})=>(0,K.Am)([...(0,s.VZ)(M.map(({path:P})=>P),[d]),...(0,R.existsSync)((0,U.join)(e.root,d))?[""]:[]]),C=[],X=async(d,P)=>{if((0,u.sh)(e.root,d))return void C.push({path:d,outcome:"skipped, a link"});let L="kept";await(0,u.VZ)(e.root,d,({text:N},tt)=>{const Y=P(N,tt);if(Y!==void 0)return L=tt?"extended":"created",N?`${N}${N.endsWith(`
`)?"":`
`}
${Y}`:Y}),C.push({path:d,outcome:L})},V=(d,P)=>X(d,(L,N)=>N?void 0:P),b=A.files.find(d=>d.startsWith((0,a.yS)(J)))??J;await V(b,F(r)),await V(".github/workflows/railcheck-refresh.yml",j(r,(0,a.Vb)(b))),await V(y.path??o.or[0],_(i,l)),/\.md$/i.test(I.for(""))&&!await g.entry(I.for(""))&&await V(I.for(""),G);const wt=et(I.for(""),z.some(d=>d.mode&&$(d).length)),q=await st(g);for(const d of q){const P=L=>d!==q[0]&&L.includes("@AGENTS.md");await X(d,L=>L.includes(H)||P(L)?void 0:wt)}for(const d of z){const P=d.unignore?.join(`
`);for(const L of P?$(d):[])await X(`${L}.gitignore`,N=>N.includes(P)?void 0:`# railcheck reads these records, so they have to be committed.
${P}
`)}for(const d of h)C.push(await ot(e.root,d));return C}var rt=t(5846),Q=t(1954),it=t(6657);const ct=/^([\w.-]+\/[\w./-]+@[\w./-]+|\.\/[\w./-]*)$/,lt=30,dt=.1;async function ht(e,r){try{return!!await(0,x.g)(await(0,S.Ar)(await(0,Q.changeMadeBy)(e,r)))}catch(i){if(!(i instanceof E.z))throw i;return}}async function ut(e){if(!await e.resolve("HEAD^"))return;const i=(await(0,K.X2)(await(0,Q.recentCommits)(e,lt),h=>ht(e,h))).filter(h=>h!==void 0),l=i.filter(Boolean).length;if(!(l>=i.length*dt))return`Recent changes with an agent's mark: ${l} of ${i.length}. Unmarked work is judged as a person's.`}async function ft(e,r){if(!process.stdin.isTTY||!process.stdout.isTTY)return e;const i=(0,w.createInterface)({input:process.stdin,output:process.stdout}),l=async h=>/^y/i.test(await i.question(`${h} [y/N] `));try{const h=e.uses??((await i.question("Where is the Action, as OWNER/REPO@REF? [leave a placeholder] ")).trim()||void 0),g=e.solo??await l("Do you work alone, and approve your own pull requests?"),y=r?await l(`${r}
Treat every change as an agent's?`):e.assumeAgent;return{...e,uses:h,solo:g,assumeAgent:y}}finally{i.close()}}function mt(e,{action:r,solo:i,assumeAgent:l,hooks:h},g){const y=M=>e.some(({path:I,outcome:z})=>I.includes(M)&&z==="created"),A=!y(".github/railcheck.");return[r===O&&y("workflows/")&&`Replace ${O} in the workflows with the Action's repository and version.`,r!==O&&!y("workflows/")&&`The workflows were kept: check that they use ${r}.`,i&&A&&'The policy was kept: check that its approvals.accept has "author".',l&&A&&"The policy was kept: check that it sets agents.assume.",g&&`${g} If agents commit under your name, set agents.assume in the policy: "agents: { assume: true }".`,h.length>0&&"Install railcheck on each machine that runs the stop hook. The agent may ask you to trust the hook.",e.some(({outcome:M})=>M==="created"||M==="extended")&&"Commit these files and open a pull request. The pull request that adopts railcheck always passes.",'Make "guardrails" a required check, and protect .github/ with CODEOWNERS.'].filter(M=>typeof M=="string")}async function yt(e){const r=(0,K.Am)(e.hook?.map(m.XC)??[]);await D.L.use(e.repo,async i=>{if(i.bare)throw new E.z("A bare repository has no files to write to.");const l=e.assumeAgent?void 0:await ut(i),{uses:h=O,solo:g=!1,assumeAgent:y}=await ft(e,l);if(!ct.test(h))throw new E.z(`${(0,rt.hD)(h)} does not name an Action. Write it as OWNER/REPO@REF.`);const A={action:h,solo:g,assumeAgent:y??!1,hooks:r},M=await at(i,A),I=(0,k.ev)(process.stdout),z=mt(M,A,y===void 0?l:void 0);(0,it.t)([...(0,k.YB)(M.map(({outcome:$,path:C})=>[$,(0,W.g$)(C)]),($,C)=>C?$:(/^(created|extended)/.test($)?I.green:I.dim)($)),"",I.bold("Next"),...z.flatMap(($,C)=>(0,k.LV)($,`  ${C+1}. `))])})}}),6988:(function(Z,B,t){t.d(B,{$y:()=>v,Uq:()=>n,VZ:()=>f,sh:()=>T});var w=t(3024),K=t.n(w),E=t(6760),x=t.n(E),D=t(3916),S=t(4831),W=t(2575),k=t(3226),R=t(8431),U=t(7278);function T(c,a){return[a,...(0,R.Zv)(a).map(o=>o.slice(0,-1))].findLast(o=>o&&(0,w.lstatSync)((0,E.join)(c,o),{throwIfNoEntry:!1})?.isSymbolicLink())}function n(c,a){const o=(0,E.join)(c,a),s=(0,E.relative)(c,o),[u]=s.split(E.sep);if(u===".."||u===".git"||(0,E.isAbsolute)(s))throw new D.z(`${a} leads outside the repository's files.`);const m=T(c,(0,R.sq)(s));if(m)throw new D.z(`${m} is a link that a check does not follow. Name the real path.`);return o}function p(c,a,o){let s=0;for(;s<a.length&&a[s]===o[s];)s++;const u=o.length-a.length;for(;s>0&&s<a.length&&a[s-1]!==`
`&&o[s-1]===o[s-1+u];)s--;if(o.slice(s+u)!==a.slice(s))throw new D.z("The edit would have changed what is there, so nothing was written.");const m=c.toString("latin1"),O=[...m.matchAll(/\r\n?|\n/g)],F=a.slice(0,s).split(`
`),j=O[F.length-2],_=j?j.index+j[0].length:m.startsWith("\xEF\xBB\xBF")?3:0,G=s===a.length?c.length:_+Buffer.byteLength(F.at(-1)),H=o.slice(s,s+u).replaceAll(`
`,O[0]?.[0]??`
`);return Buffer.concat([c.subarray(0,G),Buffer.from(H),c.subarray(G)])}async function v(c,a,o){const s=n(c,a);(0,w.mkdirSync)((0,E.dirname)(s),{recursive:!0}),await(0,U.k)(s,async u=>{const{value:m,problem:O}=await(0,W.o$)(S.K,s);if(O)throw new D.z(`${O.message}. ${O.help}`);const F=m&&(0,w.readFileSync)(s),j=o(new k.kL(a,m?.text??""),F);if(j!==void 0){if(F?.includes(0))throw new D.z(`${a} is UTF-16, so nothing was written. Save it as UTF-8.`);(0,w.writeFileSync)(u.path,j,{flush:!0}),m&&(0,w.chmodSync)(u.path,(0,w.statSync)(s).mode),u.commit()}})}function f(c,a,o){return v(c,a,(s,u)=>{const m=o(s,u!==void 0);return u&&m!==void 0?p(u,s.text,m):m})}}),7278:(function(Z,B,t){t.d(B,{k:()=>U});var w=t(3024),K=t.n(w),E=t(8500),x=t.n(E),D=t(3916),S=t(363);const W=1e4,k=["SIGINT","SIGTERM","SIGHUP"];function R(T){try{return(0,w.writeFileSync)(T,"",{flag:"wx"}),!0}catch(n){if(n.code==="EEXIST")return!1;throw n}}async function U(T,n){const p=T+S.u;let v=!1;const f=()=>{for(const o of k)process.off(o,c);v&&(0,w.rmSync)(p,{force:!0}),v=!1},c=o=>{f(),process.kill(process.pid,o)},a=()=>{(0,w.renameSync)(p,T),v=!1};for(const o of k)process.on(o,c);try{for(const o=Date.now()+W;!R(p);await(0,E.setTimeout)(10+Math.random()*30))if(Date.now()>o)throw new D.z(`${p} is in the way. If no other railcheck is running, remove it.`);return v=!0,await n({path:p,commit:a})}finally{f()}}}),8184:(function(Z,B,t){t.d(B,{Cn:()=>T,UI:()=>k,XC:()=>R});var w=t(9547),K=t.n(w),E=t(3916),x=t(4058),D=t(1017),S=t(5846);const W={file:".claude/settings.json",empty:{},event:"Stop",entry:n=>({hooks:[{type:"command",command:n}]}),sendBack:n=>({decision:"block",reason:n}),note:n=>({systemMessage:n})},k={claude:W,codex:{...W,file:".codex/hooks.json"},gemini:{...W,file:".gemini/settings.json",event:"AfterAgent",sendBack:n=>({decision:"deny",reason:n})},cursor:{file:".cursor/hooks.json",empty:{version:1},event:"stop",entry:n=>({command:n}),sendBack:n=>({followup_message:n})}};function R(n){const p=n.toLowerCase();if(Object.hasOwn(k,p))return p;throw new E.z(`There is no hook for ${(0,S.hD)(n)}. ${(0,S.ZA)(p,Object.keys(k))}`)}function U(n,p){const v=f=>new E.z(`The hook cannot be added to ${n.path}: ${f}.`);try{const f=(0,D.p)(n),[c={},a=[]]=[f.get("hooks"),f.get("hooks",p)];if((0,x.u4)(f.value)&&(0,x.u4)(c)&&Array.isArray(a))return a}catch(f){throw f instanceof x.mB?v(`on line ${n.lineOf(f.offset)}, ${f.message}`):f}throw v(`hooks.${p} must be a list`)}function T(n,p,v,f){const c=U(v,n.event);if(/railcheck\S* hook /.test(JSON.stringify(c)))return;const a=v.text.trim()?f:`${JSON.stringify(n.empty,null,2)}
`,o=/^[ \t]+(?=")/m.exec(a)?.[0]??"  ",s={insertSpaces:!o.includes("	"),tabSize:o.length},[,u="",m=""]=/^(\uFEFF?)(.*)$/s.exec(a)??[],O=["hooks",n.event,c.length];return u+(0,w.applyEdits)(m,(0,w.modify)(m,O,n.entry(p),{formattingOptions:s,isArrayInsertion:!0}))}})};
