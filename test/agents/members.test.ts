// Subagents, skills, commands and agents in workflows: things with a name and settings of their own.
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { judge, testOutcomes } from './support.js';

const front = (keys: string, body = 'Read the diff.\nSay what is wrong.\nBe brief.\n') => `---\n${keys}\n---\n${body}`;
const AGENT = '.claude/agents/reviewer.md';

describe('a subagent', () => {
  testOutcomes(
    (keys) => ({ [AGENT]: keys && front(keys) }),
    [
      ['new, with every tool', 'changed', undefined, 'tools: Bash, Edit\nmaxTurns: 500\nmcpServers: [a]'],
      ['new, with a looser mode', 'looser', undefined, 'permissionMode: acceptEdits'],
      ['new, with a stricter one', 'changed', undefined, 'permissionMode: plan'],
      ['gone', 'same', 'tools: Read', undefined],
      ['a list or a text', 'same', 'tools: Read, Bash(git log *)', 'tools:\n  - Bash(git log:*)\n  - Read'],
      ['a list of tasks', 'changed', 'tools: Read', 'tools: Read, TodoWrite'],
      [
        'beside a description that is not YAML',
        'looser',
        'description: Use: always\nmaxTurns: 5',
        'description: Use: always\nmaxTurns: 6',
      ],
      ['a new name in the same file', 'looser', 'name: a\ntools: Read', 'name: b\ntools: Read, Bash'],
    ],
  );
  testOutcomes(
    (files) => files,
    [
      ['moved', 'same', { [AGENT]: front('tools: Read') }, { '.claude/agents/team/critic.md': front('tools: Read') }],
      [
        'moved and widened',
        'looser',
        { [AGENT]: front('tools: Read') },
        { '.claude/agents/critic.md': front('tools: Bash') },
      ],
      [
        'replaced by another',
        'changed',
        { [AGENT]: front('tools: Read') },
        { '.claude/agents/a.md': front('tools: Bash', 'Fix it.\n') },
      ],
      ['its front matter goes', 'looser', { [AGENT]: front('tools: Read') }, { [AGENT]: 'Read the diff.\n' }],
      [
        'it no longer governs the session',
        'looser',
        ...[{ agent: 'reviewer' }, {}].map((settings) => ({
          [AGENT]: front('tools: Read'),
          '.claude/settings.json': settings,
        })),
      ],
      [
        "Copilot's aliases",
        'same',
        ...['[Bash, Grep]', '[execute, search, "execute/runTests"]'].map((tools) => ({
          '.github/agents/a.md': front(`tools: ${tools}`),
        })),
      ],
      [
        'a new Codex agent with no sandbox',
        'looser',
        {},
        { '.codex/agents/a.toml': 'sandbox_mode = "danger-full-access"' },
      ],
      ['a new Kiro agent that may use every tool', 'looser', {}, { '.kiro/agents/a.json': { allowedTools: ['*'] } }],
      [
        'a new opencode agent under a file that asks',
        'looser',
        ...[undefined, front('permission:\n  bash: allow')].map((agent) => ({
          'opencode.json': { permission: { bash: 'ask' } },
          '.opencode/agent/a.md': agent,
        })),
      ],
    ],
  );

  test('a value that is not known is said to be so', async () => {
    const { rules, unchecked } = await judge({}, { [AGENT]: front('permissionMode: bold') });
    expect([rules, unchecked]).toEqual([
      [],
      expect.arrayContaining([expect.stringContaining('reviewer.permissionMode')]),
    ]);
  });
});

describe('a skill', () => {
  testOutcomes(
    (tools) => ({ '.claude/skills/a/SKILL.md': tools && front(`allowed-tools: ${tools}`) }),
    [
      ...['Bash', 'Read Bash(*)', '[Read, "Bash(:*)"]', 'PowerShell'].map((tools) => [
        `new, with ${tools}`,
        'looser',
        undefined,
        tools,
      ]),
      ['new, with less', 'changed', undefined, 'Bash(git add *), Edit'],
      ['commas or spaces', 'same', 'Bash(git add *), Edit', 'Edit Bash(git add *)'],
      ['old, with more', 'looser', 'Bash(git add *)', 'Bash(git add *), Bash(git push *)'],
      ['with a tool beside its shell', 'looser', 'Bash', 'Bash, Edit'],
      ['with a server beside its shell', 'looser', 'Bash', 'Bash, mcp__a'],
      ['with a tool that never asks', 'changed', 'Edit', 'Edit, Grep'],
      ['with one that reads outside the project', 'looser', 'Edit', 'Edit, Read(~/.ssh/**)'],
    ],
  );

  test('like edits make one finding', async () => {
    const skill = (name: string) => [`.claude/commands/${name}.md`, front('allowed-tools: Bash', name)];
    const { findings } = await judge({}, Object.fromEntries(['a', 'b', 'c'].map(skill)));
    expect(findings).toMatchObject([{ at: { line: 2 }, related: [{}, {}] }]);
  });
});

const WORKFLOW = '.github/workflows/help.yml';
const workflow = (inputs, uses = 'anthropics/claude-code-action@v1', job = 'help') => ({
  [WORKFLOW]: inputs && stringify({ on: 'issues', jobs: { [job]: { steps: [{ uses, with: inputs }] } } }),
});
const flags = (text: string) => ({ claude_args: text });

describe('claude-code-action', () => {
  testOutcomes(workflow, [
    ['new', 'changed', undefined, { ...flags('--max-turns 500 --allowedTools Bash'), allowed_non_write_users: 'a' }],
    ['new, and asks nothing', 'looser', undefined, flags('--permission-mode "bypassPermissions"')],
    ['new, and open to all', 'looser', undefined, { allowed_non_write_users: '*' }],
    [
      'a list of tools in place of skipping',
      'stricter',
      flags('--dangerously-skip-permissions'),
      flags('--allowedTools Edit,Bash'),
    ],
    ['a list of tools beside a stricter mode', 'looser', flags('--permission-mode auto'), flags('--allowedTools Bash')],
    ['skipping beats a mode', 'looser', {}, flags('--dangerously-skip-permissions --permission-mode plan')],
    [
      'flags on lines of their own',
      'same',
      flags('--max-turns 5 --allowedTools Edit,Write'),
      flags('--allowed-tools Write\n--allowedTools "Edit"\n--max-turns=5'),
    ],
    ['a flag is commented out', 'looser', flags('--max-turns 5'), flags('# --max-turns 5\n--model a')],
    ['a flag inside a prompt', 'same', {}, flags('--append-system-prompt "Never use --dangerously-skip-permissions"')],
    [
      "from the beta's inputs",
      'same',
      { max_turns: 5, allowed_tools: 'Edit\nWrite' },
      flags('--max-turns 5 --allowedTools Edit,Write'),
    ],
    ['a command that only looks', 'changed', {}, flags('--allowedTools "Bash(gh pr view:*)"')],
    ['a search', 'changed', {}, flags('--allowedTools "Bash(find docs -name a)"')],
    ['a search that may delete', 'looser', {}, flags('--allowedTools "Bash(find:*)"')],
    [
      'a tool that stays refused',
      'same',
      flags('--disallowedTools Edit'),
      flags('--disallowedTools Edit --allowedTools Edit'),
    ],
    ['a folder in its settings', 'looser', {}, { settings: '{"permissions":{"additionalDirectories":["/"]}}' }],
    ['its settings no longer ask', 'looser', { settings: '{"permissions":{"ask":["Edit"]}}' }, {}],
    [
      'a marketplace is respelt',
      'same',
      { plugin_marketplaces: 'a/b' },
      { plugin_marketplaces: 'https://github.com/a/b.git' },
    ],
    ['a bot is respelt', 'same', { allowed_bots: 'renovate' }, { allowed_bots: 'Renovate[bot]' }],
  ]);
  testOutcomes(
    (files) => files,
    [
      [
        'in a compiled workflow',
        'same',
        {},
        { '.github/workflows/a.lock.yml': workflow(flags('--dangerously-skip-permissions'))[WORKFLOW] },
      ],
      ['a pin', 'same', workflow({}), workflow({}, 'Anthropics/claude-code-action@0123abc')],
      [
        'a job under a new id',
        'looser',
        workflow(flags('--max-turns 5')),
        workflow({ prompt: 'a\nb\nc' }, undefined, 'other'),
      ],
      [
        'settings in a file',
        'looser',
        ...[[], ['Bash']].map((allow) => ({
          ...workflow({ settings: 'ci/agent.json' }),
          'ci/agent.json': { permissions: { allow } },
        })),
      ],
    ],
  );

  test("an edit to the project's settings, which a step also uses, is one finding", async () => {
    const path = '.claude/settings.json';
    const base = { ...workflow({ settings: path }), [path]: {} };
    const { findings } = await judge(base, { [path]: { permissions: { allow: ['Edit'] } } });
    expect(findings).toMatchObject([{ at: { path } }]);
  });

  test('the finding is on the line of the flag', async () => {
    const head = workflow(flags('--model a\n--max-turns 50\n'));
    const [{ at, message }] = (await judge(workflow(flags('--max-turns 5')), head)).findings;
    expect([head[WORKFLOW].split('\n')[at.line - 1].trim(), message]).toEqual([
      '--max-turns 50',
      'workflow.claude.help/help.max-turns goes from 5 to 50',
    ]);
  });

  test('require bounds the turns of every step, new ones too', async () => {
    const policy = { '.github/railcheck.yml': 'version: 1\nrequire:\n  workflow.claude.*.max-turns: 20\n' };
    const rulesFor = async (text: string) => (await judge(policy, workflow(flags(text)))).rules;
    expect(await Promise.all(['--max-turns 20', '--max-turns 21', ''].map(rulesFor))).toEqual([
      [],
      ['config/out-of-bounds'],
      ['config/out-of-bounds'],
    ]);
  });
});

describe('codex-action', () =>
  testOutcomes(
    (inputs) => workflow(inputs, 'openai/codex-action@v1'),
    [
      ['new', 'changed', undefined, { 'allow-bots': true }],
      ...[{ sandbox: 'danger-full-access' }, { 'safety-strategy': 'unsafe' }, { 'allow-users': '*' }].map((inputs) => [
        `new, with ${Object.keys(inputs)}`,
        'looser',
        undefined,
        inputs,
      ]),
      ['strategies in no order', 'same', {}, { 'safety-strategy': 'unprivileged-user' }],
      ['from read-only', 'same', { 'safety-strategy': 'read-only' }, { 'safety-strategy': 'drop-sudo' }],
      ...['--full-auto', '-s workspace-write', '-c default_permissions=":workspace"'].map((text) => [
        text,
        'looser',
        { sandbox: 'read-only' },
        { sandbox: 'read-only', 'codex-args': text },
      ]),
      ['no flag undoes --yolo', 'looser', {}, { 'codex-args': '--yolo --sandbox read-only' }],
    ],
  ));

describe('an agentic workflow', () =>
  testOutcomes(
    (keys) => ({ '.github/workflows/a.md': keys && front(keys.includes('on:') ? keys : `on: issues\n${keys}`) }),
    [
      ['new', 'changed', undefined, 'max-turns: 900\nsafe-outputs:\n  create-pull-request:'],
      ['new, with no firewall', 'looser', undefined, 'sandbox:\n  agent: false'],
      ['new, and open to all', 'looser', undefined, 'on:\n  issues:\n  roles: all'],
      ['the newer key', 'same', 'engine:\n  max-turns: 9', 'max-turns: 9'],
      ['credits in thousands', 'same', 'max-ai-credits: 2000', 'max-ai-credits: 2k'],
      ['the default network', 'same', 'strict: true', 'network: defaults'],
      ['an output that only reports', 'same', 'strict: true', 'safe-outputs:\n  noop:'],
    ],
  ));

test('an expression in a list of names is one name', async () => {
  const { said } = await judge(workflow({ plugins: 'a' }), workflow({ plugins: 'a $\u007b{ inputs.b || inputs.c }}' }));
  expect(said).toMatch(/gains "[^"]*inputs.b .. inputs.c }}"$/);
});
