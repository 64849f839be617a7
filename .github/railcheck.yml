# yaml-language-server: $schema=../dist/policy.schema.json
version: 1
ignore: ["dist/**"]
agents: { assume: true }
decisions:
  triggers:
    # Users' stored files and workflows depend on these.
    - { paths: [action.yml, src/policy/schema.ts, src/report/json.ts], impact: ordinary }
evidence:
  - { when: ["src/**"], require: ["test/**"] }
