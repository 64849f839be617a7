version: 1
mode: autonomous-guardrailed
ignore: ["examples/**"]
agents:
  assume: false
  also: ["deploy-helper[bot]", "robot@example.org"]
rules:
  decisions/no-alternatives: "off"
decisions:
  logs: ["notes/why.md"]
  triggers:
    - { paths: ["src/ledger/**"], impact: high }
  impact:
    - { kind: ci, impact: high }
    - { kind: auth, paths: ["web/pages/**"], impact: low }
evidence:
  - { when: ["src/**"], require: ["test/**"] }
caps: { files: 40, lines: 2000 }
require:
  soe.max_fix_cycles: 5
  ralph.iterations: 200
  loops.fixer.max_iterations: 20
  claude.permissions.defaultMode: acceptEdits
approvals:
  accept: [review, author]
waivers:
  - { rule: caps/exceeded, path: ".soe/tracks/catalogue/**", reason: "Imports the old catalogue", expires: 2027-06-30 }
citizen:
  project: harness/project.json
loops:
  - name: nightly
    file: work/todo.json
    list: jobs
    id: key
    status: { field: state, done: [shipped], halted: [stuck] }
    frozen: [checks]
    counters: { attempts: 3 }
    evidence: { file: "work/reports/{id}.md", field: result, pass: [ok], human: [ask] }
    log: work/journal.md
  - { name: fixer, file: .loop/state.yml, counters: { iteration: max_iterations } }
settings:
  - { name: ralph.iterations, file: ralph.yml, key: event_loop.max_iterations, looser: higher }
  - { name: loop.mode, file: loop.toml, key: mode, order: [ask, auto, yolo] }
