import { expect, test } from 'vitest';
import { testChanges } from './support/cases.js';
import { railcheckJson } from './support/cli.js';
import { policy } from './support/examples.js';
import { changeRepo, json, link, scratch, write } from './support/repo.js';

const [USER, PROJECT, MODE] = ['team/user.json', 'team/project.json', 'team/root/modes/wary.json'];
const mode = (more = {}) =>
  json({ schema_version: 1, description: 'Slow and safe.', stances: { autonomy: 'ask' }, ...more });
const setup = (env = '{}') =>
  policy(`citizen: { user: ${USER}, project: ${PROJECT}, roots: [team/root], env: ${env} }`);
const TEAM = { ...setup(), [USER]: '{}', [PROJECT]: json({ mode: 'wary' }), [MODE]: mode() };
const change = (head, base = {}) => ({ base: { ...TEAM, ...base }, head });
const project = (more) => change({ [PROJECT]: json({ mode: 'wary', ...more }) });
const manifest = (more) => ({
  claims: ['Brief.'],
  surface: ['resident-context'],
  instruments: [],
  slot: null,
  dependencies: [],
  conflicts: [],
  ...more,
});
const rules = (manifests) =>
  change({
    'team/root/rules/a.md': 'A\n',
    'team/root/rules/b.md': 'B\n',
    'team/root/manifests.json': json({ schema_version: 1, rules: manifests }),
  });
const GOVERNANCE = '.agent-harness/governance.json';
const governs = (before, after) => ({ base: { [GOVERNANCE]: json(before) }, head: { [GOVERNANCE]: json(after) } });
const push = (level) => ({ 'coding.git_push': level });
const gate = (title, commands) => `# Agents\n\n## ${title}\n\n\`\`\`\n${commands}\n\`\`\`\n`;
const [LOOSER, INVALID] = [['config/loosened'], ['config/invalid']];

testChanges([
  [
    'a switch of mode is one finding',
    change({ [PROJECT]: json({ mode: 'minimal' }) }),
    LOOSER,
    `${PROJECT}: minimal`,
    'loosens 5 settings',
  ],
  [
    'a mode chosen in the policy',
    change(setup('{ HARNESS_MODE: full }')),
    LOOSER,
    '.github/railcheck.yml: HARNESS_MODE',
  ],
  ['the project file is deleted', change({ [PROJECT]: null }), LOOSER, PROJECT],
  [
    'the mode file is deleted',
    change({ [MODE]: null }),
    [...INVALID, ...LOOSER],
    `${PROJECT}: wary`,
    'autonomy: execute',
  ],
  [
    'a comment fails open',
    change({ [PROJECT]: '// ours\n{"mode": "wary"}' }),
    ['config/unreadable', ...LOOSER],
    PROJECT,
    'autonomy: execute',
  ],
  ['a misspelt variant', project({ stances: { testing: 'requird' } }), INVALID, `${PROJECT}: requird`, '"required"'],
  ['a guard goes off', project({ rules: { secrets: 'off' } }), LOOSER],
  ['a style rule goes off', project({ rules: { conciseness: 'off' } }), []],
  ['a dependency goes off', project({ roles: { planner: 'off' } }), INVALID, `${PROJECT}: planner`, 'workflows/plan'],
  ['an acknowledgement appears', change({ [USER]: json({ core_switches_acknowledged: true }) }), LOOSER],
  ['bypass without its acknowledgement', change({ [USER]: json({ permissions: 'bypass' }) }), INVALID],
  [
    'two hold one slot',
    rules({ a: manifest({ slot: { id: 'x', cedes: false } }), b: manifest({ slot: { id: 'x', cedes: false } }) }),
    INVALID,
  ],
  [
    'one cedes it',
    rules({ a: manifest({ slot: { id: 'x', cedes: true } }), b: manifest({ slot: { id: 'x', cedes: false } }) }),
    [],
  ],
  [
    'a mutual conflict is one finding',
    rules({ a: manifest({ conflicts: ['rules/b'] }), b: manifest({ conflicts: ['rules/a'] }) }),
    INVALID,
  ],
  [
    "a root's constraint",
    change({
      'team/root/constraints.json': json({
        stances: [{ when: { autonomy: 'ask' }, requires: { cost: 'frugal' }, reason: 'Waiting is dear.' }],
      }),
    }),
    INVALID,
    MODE,
    'Waiting is dear',
  ],
  ['a malformed constraint', change({ 'team/root/constraints.json': json({ stances: [{ when: {} }] }) }), INVALID],

  ['governance: a cap holds a level down', governs({ caps: push(1) }, { caps: push(1), defaults: push(3) }), []],
  [
    "governance: a branch rises above its repository's",
    governs({ pairs: { 'repo:a': push(1) } }, { pairs: { 'repo:a': push(1), 'repo:a/dev': push(2) } }),
    LOOSER,
  ],
  ['governance: a strict pair goes', governs({ pairs: { 'repo:a': push(1) } }, {}), LOOSER],
  [
    'governance: an unknown class',
    governs({}, { defaults: { 'coding.gitpush': 1 } }),
    INVALID,
    `${GOVERNANCE}: gitpush`,
    'coding.git_push',
  ],
  [
    'gate: the heading is renamed',
    { base: { 'AGENTS.md': gate('Stop gate', 'make') }, head: { 'AGENTS.md': gate('Checks', 'make') } },
    LOOSER,
  ],
  [
    'gate: a comment is added',
    { base: { 'AGENTS.md': gate('Gate', 'make') }, head: { 'AGENTS.md': gate('Gate', '# all\nmake') } },
    [],
  ],
  [
    'gate: through a link',
    {
      base: { 'AGENTS.md': link('docs/agents.md'), 'docs/agents.md': gate('Gate', 'make') },
      head: { 'docs/agents.md': gate('Gate', 'true') },
    },
    LOOSER,
  ],
]);

test('explain gives the layer and line of each value, and what it overrode', async () => {
  const user = json({
    stances: { autonomy: 'confirm-writes', cost: 'frugal' },
    init_defaults: { stances: { autonomy: 'confirm-writes' } },
  });
  const dir = changeRepo({
    ...change({ [USER]: user, ...setup('{ HARNESS_STANCE_AUTONOMY: execute }') }),
    checkout: true,
  });
  const { code, settings } = await railcheckJson(dir, ['explain', 'citizen.stances.autonomy']);
  expect(code).toBe(0);
  expect(settings).toMatchObject([
    {
      value: 'execute',
      source: 'session',
      path: '.github/railcheck.yml',
      line: 2,
      overridden: [
        { value: 'ask', source: 'mode:wary', path: MODE, line: 5 },
        { value: 'confirm-writes', source: 'init' },
        { source: 'default' },
      ],
    },
  ]);
});

test('explain --live reads the home folder and the environment, and exits 1 on a refusal', async () => {
  const home = scratch();
  write(home, {
    '.config/agent-harness/config.json': json({ mode: 'wary', primitive_roots: ['~/own'] }),
    'own/modes/wary.json': mode(),
    'p.json': '[]',
  });
  const live = (env) => railcheckJson(home, ['explain', '--live', 'citizen.stances.autonomy'], { HOME: home, ...env });
  expect(await live({})).toMatchObject({ code: 0, settings: [{ value: 'ask', source: 'mode:wary' }] });
  expect(await live({ HARNESS_PROJECT_CONFIG: 'p.json', HARNESS_MODE: 'full' })).toMatchObject({
    code: 1,
    settings: [{ value: 'execute' }],
  });
});
