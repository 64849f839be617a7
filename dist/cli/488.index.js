"use strict";exports.id=488,exports.ids=[488],exports.modules={2488:(function(b,$,e){e.r($),e.d($,{runInit:()=>te});var l=e(6848),k=e(3916),d=e(3069),H=e(4031),I=e(7496),J=e(3024),A=e(6760),K=e(8350),U=e(2122),j=e(8617),F=e(5080),R=e(3351),C=e(2568),x=e(8431),S=e(6658),z=e(1063),G=e(468),s=e(6988);const o="OWNER/railcheck@v1";function r(n){return`name: railcheck

on:
  pull_request:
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
      - uses: ${n}
`}function t(n,c){return`# A review does not re-run a pull request's checks. This does, so that an approval turns railcheck green.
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
      - uses: ${n}
        with:
          command: refresh
          workflow: ${JSON.stringify(c)}
`}function y(n){return`# railcheck reads this file from the base branch, so a change cannot set its own rules.
# "railcheck explain" shows every setting and where it comes from.
version: 1

approvals:
  # With "author", your own review comment "/railcheck approve" counts.
  accept: [review${n?", author":""}]

# mode: autonomous-guardrailed # or interactive, or fully-agentic
# agents: { assume: true } # if agents here commit under your own name
# caps: { files: 60, lines: 3000 }
# ignore: ["test/fixtures/**"]
`}const E=`# Decisions

<!-- One entry for each decision: what, why, and the alternatives. Append; never edit or remove an old entry. -->
`,g="## Log your decisions";function v(n,c){return`${g}

railcheck checks each pull request against the decision log. Add an entry to \`${n}\`${c?" (in a soe track, to the track's own log)":""} when you:

- add a runtime dependency or an install script, or alter the test script
- delete, empty, skip or focus a test
- change CI, infrastructure, secrets, migrations, or authentication or payment code; a human may have to approve these too

Name the dependency or the files, say why, and name the alternatives. Never edit or remove an old entry.
Where the CLI is installed, \`railcheck record --decision \u2026 --why \u2026 --alternatives \u2026\` writes the entry, and \`railcheck check --agent\` checks your work before you stop.
`}const p=".github/workflows/railcheck.yml";async function D(n){const[c,h]=await Promise.all([n.entry("AGENTS.md"),n.entry("CLAUDE.md")]);return[...!c&&(await F.G.resolve(n,"",S.z)).files.length>0?[]:["AGENTS.md"],...h?["CLAUDE.md"]:[]]}async function O(n,c,h){const{snapshot:u}=await(0,K.rB)(n,void 0),[P,M,B]=await Promise.all([(0,z.T4)(u),(0,C.ng)(u),u.list("")]),W=await(0,j.Y)(u,P),i=({marker:a})=>(0,U.Am)([...(0,G.VZ)(B.map(({path:f})=>f),[a]),...(0,J.existsSync)((0,A.join)(n.root,a))?[""]:[]]),m=[],L=async(a,f)=>{let w="kept";await(0,s.V)(n.root,a,({text:T},Q)=>{const Y=f(T,Q);if(Y!==void 0)return w=Q?"extended":"created",T?`${T}${T.endsWith(`
`)?"":`
`}
${Y}`:Y}),m.push({path:a,outcome:w})},N=(a,f)=>L(a,(w,T)=>T?void 0:f),X=M.files[0]??p;await N(X,r(c)),await N(".github/workflows/railcheck-refresh.yml",t(c,(0,x.Vb)(X))),await N(P.path??S.o[0],y(h)),/\.md$/i.test(W.for(""))&&!await u.entry(W.for(""))&&await N(W.for(""),E);const ne=v(W.for(""),R.I.some(a=>a.mode&&i(a).length)),Z=await D(u);for(const a of Z){const f=w=>a!==Z[0]&&w.includes("@AGENTS.md");await L(a,w=>w.includes(g)||f(w)?void 0:ne)}for(const a of R.I){const f=a.unignore?.join(`
`);for(const w of f?i(a):[])await L(`${w}.gitignore`,T=>T.includes(f)?void 0:`# railcheck reads these records, so they have to be committed.
${f}
`)}return m}var V=e(5846),q=e(6657);const _=/^([\w.-]+\/[\w./-]+@[\w./-]+|\.\/[\w./-]*)$/;async function ee(n){if(!process.stdin.isTTY||!process.stdout.isTTY||n.uses&&n.solo)return n;const c=(0,l.createInterface)({input:process.stdin,output:process.stdout});try{const h=n.uses??((await c.question("Where is the Action, as OWNER/REPO@REF? [leave a placeholder] ")).trim()||void 0),u=n.solo??/^y/i.test(await c.question("Do you work alone, and approve your own pull requests? [y/N] "));return{...n,uses:h,solo:u}}finally{c.close()}}async function te(n){await d.L.use(n.repo,async c=>{if(c.bare)throw new k.z("A bare repository has no files to write to.");const{uses:h,solo:u=!1}=await ee(n);if(h!==void 0&&!_.test(h))throw new k.z(`${(0,V.hD)(h)} does not name an Action. Write it as OWNER/REPO@REF.`);const P=await O(c,h??o,u),M=(0,I.ev)(process.stdout),B=i=>P.some(({path:m,outcome:L})=>m.includes(i)&&L==="created"),W=[!h&&B("workflows/")&&`Replace ${o} in the workflows with the Action's repository and version.`,u&&!B(".github/railcheck.")&&'The policy was kept: see that its approvals.accept has "author".',P.some(({outcome:i})=>i!=="kept")&&"Commit these files and open a pull request. The one that adopts railcheck passes.",'Make "guardrails" a required check, and protect .github/ with CODEOWNERS.'].filter(i=>typeof i=="string");(0,q.t)([...(0,I.YB)(P.map(({outcome:i,path:m})=>[i,(0,H.g$)(m)]),(i,m)=>m?i:(i.startsWith("kept")?M.dim:M.green)(i)),"",M.bold("Next"),...W.map((i,m)=>`  ${m+1}. ${i}`)])})}}),6988:(function(b,$,e){e.d($,{V:()=>G});var l=e(3024),k=e.n(l),d=e(6760),H=e.n(d),I=e(8500),J=e.n(I),A=e(3916),K=e(4831),U=e(6516),j=e(3581),F=e(3226);const R=1e4;function C(s){return(0,l.existsSync)(s)?(0,l.realpathSync)(s):(0,d.join)(C((0,d.dirname)(s)),(0,d.basename)(s))}function x(s,o){const r=C((0,d.join)(s,o)),[t]=(0,d.relative)(s,r).split(d.sep);if(t===".."||t===".git"||(0,d.isAbsolute)((0,d.relative)(s,r)))throw new A.z(`${o} leads outside the repository's files.`);return r}async function S(s){for(const o=Date.now()+R;;await(0,I.setTimeout)(10+Math.random()*30))try{return(0,l.openSync)(s,"wx")}catch(r){if(r.code!=="EEXIST")throw r;if(Date.now()>o)throw new A.z(`${s} is in the way. If no other railcheck is running, remove it.`)}}function z(s,o,r){let t=0;for(;t<o.length&&o[t]===r[t];)t++;const y=r.length-o.length;for(;t>0&&t<o.length&&o[t-1]!==`
`&&r[t-1]===r[t-1+y];)t--;if(r.slice(t+y)!==o.slice(t))throw new A.z("The edit would have changed what is there, so nothing was written.");const E=s.toString("latin1"),g=[...E.matchAll(/\r\n?|\n/g)],v=o.slice(0,t).split(`
`),p=g[v.length-2],D=p?p.index+p[0].length:E.startsWith("\xEF\xBB\xBF")?3:0,O=t===o.length?s.length:D+Buffer.byteLength(v.at(-1)),V=r.slice(t,t+y).replaceAll(`
`,g[0]?.[0]??`
`);return Buffer.concat([s.subarray(0,O),Buffer.from(V),s.subarray(O)])}async function G(s,o,r){const t=x(s,o),y=t+U.u;(0,l.mkdirSync)((0,d.dirname)(t),{recursive:!0});const E=await S(y);let g=!1;try{const{value:v,problem:p}=await(0,j.o$)(K.K,t);if(p)throw new A.z(`${p.message}. ${p.help}`);const D=new F.kL(o,v?.text??""),O=r(D,v!==void 0);if(O===void 0)return;v&&(0,l.fchmodSync)(E,(0,l.statSync)(t).mode),(0,l.writeFileSync)(E,v?z((0,l.readFileSync)(t),D.text,O):O,{flush:!0}),g=!0}finally{(0,l.closeSync)(E),g?(0,l.renameSync)(y,t):(0,l.rmSync)(y)}}})};
