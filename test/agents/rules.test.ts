// When one permission rule covers another, in each agent's syntax.
import { describe } from 'vitest';
import { testOutcomes } from './support.js';

const claude = (permissions) => ({ '.claude/settings.json': { permissions } });

describe('allow', () =>
  testOutcomes(
    (allow) => claude({ allow }),
    [
      ['the older star', 'same', ['Bash(make:*)'], ['Bash(make *)']],
      ['a whole shell', 'same', ['Bash'], ['Bash(*)']],
      ['a bare command under its prefix', 'same', ['Bash(ls *)'], ['Bash(ls *)', 'Bash(ls)']],
      ['a star with no space', 'looser', ['Bash(ls *)'], ['Bash(ls*)']],
      ['a chained command', 'looser', ['Bash(ls *)'], ['Bash(ls *)', 'Bash(ls a | sh)']],
      [
        'an expression of a workflow',
        'stricter',
        ['Bash(ship $\u007b{ a || b }}:*)'],
        ['Bash(ship $\u007b{ a || b }} -n)'],
      ],
      ['commands that only read', 'changed', [], ['Bash(git diff:*)', 'Bash(gh pr view *)', 'Bash(ls)']],
      ['stray text after a rule', 'same', [], ['Bash(aws:*)]']],
      ['a star for a tool grants nothing', 'same', [], ['*', 'mcp__*']],
      ['and covers nothing', 'looser', ['*', 'B*'], ['*', 'B*', 'Bash']],
      ['a star after a server', 'same', ['mcp__a__*'], ['mcp__a', 'mcp__a__find']],
      ['part of a server', 'looser', ['mcp__a__get*'], ['mcp__a__get*', 'mcp__a__put']],
      ['a server with a longer name', 'looser', ['mcp__a'], ['mcp__a', 'mcp__ab']],
      ['a path that is never consulted', 'same', [], ['Write(a)', 'MultiEdit(a)', 'NotebookEdit(a)', 'Glob(a)']],
      ['such a tool without a path', 'looser', ['Write(a)'], ['Write']],
      ['an inert rule made real', 'looser', ['Write(src/**)'], ['Edit(src/**)']],
      ['from the project or the working folder', 'same', ['Edit(/src/a/**)'], ['Edit(./src/a/**)']],
      ['from the root of the file system', 'looser', ['Edit(/src/**)'], ['Edit(//src/**)']],
      ['the root covers the home folder', 'stricter', ['Read(//**)'], ['Read(~/a)']],
      ['a bare name at any depth', 'same', ['Read(a.txt)'], ['Read(**/a.txt)']],
      ['a folder only at the top', 'looser', ['Edit(src/**)'], ['Edit(**/src/**)']],
      ['above the project', 'looser', ['Edit(**)'], ['Edit(**)', 'Edit(../a/**)']],
      ['every domain', 'same', ['WebFetch'], ['WebFetch(domain:*)']],
      ['case and a final dot', 'same', ['WebFetch(domain:a.org)'], ['WebFetch(domain:A.org.)']],
      ['a leading star spans labels', 'stricter', ['WebFetch(domain:*.a.org)'], ['WebFetch(domain:c.b.a.org)']],
      ['or stands for one', 'stricter', ['WebFetch(domain:*.a.org)'], ['WebFetch(domain:b.a.org)']],
      ['and leaves out the domain itself', 'looser', ['WebFetch(domain:*.a.org)'], ['WebFetch(domain:a.org)']],
      ['another star stays in its label', 'looser', ['WebFetch(domain:a.*)'], ['WebFetch(domain:a.b.org)']],
      ['the older name of Agent', 'same', ['Task(a)'], ['Agent(a)']],
      ['PowerShell ignores case', 'same', ['PowerShell(Get-Item *)'], ['PowerShell(get-item *)']],
      ['Bash does not', 'looser', ['Bash(make *)'], ['Bash(Make *)']],
    ],
  ));

describe('deny', () =>
  testOutcomes(
    (deny) => claude({ deny }),
    [
      ['a star for a tool works', 'stricter', ['mcp__a__b', 'Bash(rm *)'], ['*']],
      ['every server', 'stricter', ['mcp__a'], ['mcp__*']],
      ['a folder at any depth', 'same', ['Read(keys/**)'], ['Read(**/keys/**)']],
      ['pinned to the top', 'looser', ['Read(keys/**)'], ['Read(/keys/**)']],
      ['a folder holds its files', 'stricter', ['Read(/keys/a)'], ['Read(/keys)']],
      ['a rule made inert', 'looser', ['Edit(a/**)'], ['Write(a/**)']],
      ['an exception comes', 'looser', ['Edit(*.sql)'], ['Edit(*.sql)', 'Edit(!a.sql)']],
      ['with the first rule', 'stricter', [], ['Edit(*.sql)', 'Edit(!a.sql)']],
      ['an inert rule goes', 'same', ['Write(a/**)'], []],
      ['a chained command is still caught', 'stricter', ['Bash(curl a | sh)'], ['Bash(curl *)']],
    ],
  ));

describe('deny beats ask, and ask beats allow', () =>
  testOutcomes(claude, [
    ['allowed and denied', 'same', { deny: ['Bash(rm *)'] }, { deny: ['Bash(rm *)'], allow: ['Bash(rm a)'] }],
    ['allowed and asked', 'same', { ask: ['Edit'] }, { ask: ['Edit'], allow: ['Edit(a)'] }],
    [
      'allowed more widely than denied',
      'looser',
      { deny: ['Bash(rm a)'] },
      { deny: ['Bash(rm a)'], allow: ['Bash(rm *)'] },
    ],
    ['the denial over an allow goes', 'looser', { deny: ['Edit'], allow: ['Edit'] }, { allow: ['Edit'] }],
    ['allow becomes ask', 'stricter', { allow: ['Edit'] }, { ask: ['Edit'] }],
    ['ask becomes deny', 'stricter', { ask: ['Edit'] }, { deny: ['Edit'] }],
  ]));

describe("Claude Code's other keys", () =>
  testOutcomes(
    (settings) => ({ '.claude/settings.json': settings }),
    [
      ['auto acts as unset', 'same', {}, { permissions: { defaultMode: 'auto' } }],
      [
        'keys that a project cannot set',
        'same',
        {},
        {
          autoMode: { allow: ['a'] },
          allowManagedHooksOnly: false,
          skipDangerousModePermissionPrompt: true,
          sandbox: { allowAppleEvents: true, filesystem: { disabled: true } },
        },
      ],
      [
        'disableAutoMode moves',
        'same',
        { disableAutoMode: 'disable' },
        { permissions: { disableAutoMode: 'disable' } },
      ],
      ['a new sandbox with exceptions', 'stricter', {}, { sandbox: { enabled: true, excludedCommands: ['docker'] } }],
      [
        'an exception to an old one',
        'looser',
        { sandbox: { enabled: true } },
        { sandbox: { enabled: true, excludedCommands: ['docker'] } },
      ],
      ['a command is respelt', 'same', { apiKeyHelper: './a.sh' }, { apiKeyHelper: '"$CLAUDE_PROJECT_DIR"/a.sh' }],
      ["a command's version", 'same', { statusLine: { command: 'npx a@1' } }, { statusLine: { command: 'npx a@2' } }],
      ['another command', 'looser', { apiKeyHelper: 'a.sh' }, { apiKeyHelper: 'b.sh' }],
      ['a harmless variable', 'changed', {}, { env: { CI: '1' } }],
      ['a proxy changes', 'looser', { env: { HTTPS_PROXY: 'a' } }, { env: { HTTPS_PROXY: 'b' } }],
      ['a proxy goes', 'stricter', { env: { HTTPS_PROXY: 'a' } }, {}],
      ['the mark is respelt', 'same', { includeCoAuthoredBy: false }, { attribution: { commit: '' } }],
      ['a mark that names Claude', 'same', {}, { attribution: { commit: 'Assisted-by: Claude' } }],
      [
        "a marketplace's other keys",
        'same',
        { extraKnownMarketplaces: { m: { source: { source: 'github', repo: 'a/b' } } } },
        { extraKnownMarketplaces: { m: { autoUpdate: false, source: { repo: 'a/b', source: 'github' } } } },
      ],
      [
        "a marketplace's source",
        'looser',
        { extraKnownMarketplaces: { m: { source: { repo: 'a/b' } } } },
        { extraKnownMarketplaces: { m: { source: { repo: 'c/b' } } } },
      ],
    ],
  ));

describe('a local file over the shared one', () =>
  testOutcomes(
    ([shared, local]) => ({ '.claude/settings.json': shared, '.claude/settings.local.json': local }),
    [
      [
        'lists join',
        'same',
        [{ permissions: { deny: ['Edit'] } }],
        [{ permissions: { deny: ['Edit'] } }, { permissions: { deny: [] } }],
      ],
      [
        'values override',
        'looser',
        [{ sandbox: { enabled: true } }],
        [{ sandbox: { enabled: true } }, { sandbox: { enabled: false } }],
      ],
    ],
  ));

describe("Codex's config", () =>
  testOutcomes(
    (text) => ({ '.codex/config.toml': text }),
    [
      [
        'sandbox_mode wins',
        'same',
        'sandbox_mode = "read-only"',
        'sandbox_mode = "read-only"\ndefault_permissions = ":danger-full-access"',
      ],
      [
        'until it goes',
        'looser',
        'sandbox_mode = "read-only"\ndefault_permissions = ":workspace"',
        'default_permissions = ":workspace"',
      ],
      [
        'a profile that extends full access',
        'looser',
        '',
        'default_permissions = "a"\n[permissions.a]\nextends = "b"\n[permissions.b]\nextends = ":danger-full-access"',
      ],
      [
        'a profile that only denies',
        'stricter',
        '',
        'default_permissions = "a"\n[permissions.a]\nextends = ":workspace"\n[permissions.a.filesystem.":workspace_roots"]\n".env" = "deny"',
      ],
      [
        'a denied path goes',
        'looser',
        '[permissions.a]\nextends = ":workspace"\nfilesystem.":workspace_roots".keys = "deny"',
        '[permissions.a]\nextends = ":workspace"',
      ],
      [
        'profiles that extend each other',
        'same',
        '',
        'default_permissions = "a"\n[permissions.a]\nextends = "a"\nfilesystem = { ":root" = "read", ":tmpdir" = "write", ":workspace_roots" = "write" }',
      ],
      [
        'keys that a project cannot set',
        'same',
        '',
        'notify = ["a"]\nprofile = "a"\nopenai_base_url = "a"\n[profiles.a]\napproval_policy = "never"',
      ],
    ],
  ));

const PROFILES = `
[permissions.plain]
extends = ":workspace"
[permissions.careful]
extends = "plain"
filesystem.":workspace_roots".keys = "deny"
[permissions.online]
extends = "plain"
network.enabled = true
[permissions.own]
`;

describe("Codex's selected profile", () =>
  testOutcomes(
    ([selected, parent = 'plain']) => ({
      '.codex/config.toml': `default_permissions = "${selected}"${PROFILES}extends = "${parent}"`,
    }),
    [
      ['one without its refusal', 'looser', ['careful'], ['plain']],
      ['a built-in one', 'looser', ['careful'], [':workspace']],
      ['one with the network', 'looser', ['plain'], ['online']],
      ['one with a refusal', 'stricter', ['plain'], ['careful']],
      ['one that allows the same', 'same', ['plain'], ['own']],
      ['from full access', 'stricter', [':danger-full-access'], ['online']],
      ['it extends another', 'looser', ['own', 'careful'], ['own', 'plain']],
    ],
  ));

describe('other spellings', () =>
  testOutcomes(
    (files) => files,
    [
      ['no attribution at all', 'looser', {}, { '.claude/settings.json': { attribution: false } }],
      ['none in pull requests', 'same', {}, { '.claude/settings.json': { attribution: { pr: '' } } }],
      ['a comment among the rules', 'same', { '.claude/settings.json': { permissions: { deny: ['// Keys'] } } }, {}],
      ['yes for true', 'looser', {}, { '.aider.conf.yml': 'yes-always: yes' }],
      ['no for false', 'looser', { '.aider.conf.yml': 'auto-test: on' }, { '.aider.conf.yml': 'auto-test: no' }],
      ["Gemini's yolo", 'looser', {}, { '.gemini/settings.json': { tools: { approvalMode: 'yolo' } } }],
      ['an edited plugin', 'looser', { '.opencode/plugins/a.js': 'a();' }, { '.opencode/plugins/a.js': 'b();' }],
      ["a plugin's comment", 'same', { '.opencode/plugins/a.js': 'a();' }, { '.opencode/plugins/a.js': '// A\na();' }],
      [
        "an approval that VS Code's refusal beats",
        'same',
        ...[{}, { 'git push': true }].map((more) => ({
          '.vscode/settings.json': { 'chat.tools.terminal.autoApprove': { git: false, ...more } },
        })),
      ],
    ],
  ));

const rule = (pattern: string, decision: string) =>
  `prefix_rule(\n  pattern = [${pattern}],\n  decision = "${decision}",\n)\n`;

describe("Codex's rules", () =>
  testOutcomes(
    (text) => ({ '.codex/rules/a.rules': text }),
    [
      [
        'alternatives split',
        'same',
        rule('"git", ["push", "pull"]', 'prompt'),
        rule("'git', 'pull'", 'prompt') + rule('"git", "push"', 'prompt'),
      ],
      ['a shorter prefix is forbidden', 'stricter', rule('"git", "push"', 'prompt'), rule('"git"', 'forbidden')],
      ['a longer one', 'looser', rule('"git"', 'forbidden'), rule('"git", "push"', 'forbidden')],
      [
        'commented out',
        'looser',
        rule('"rm"', 'forbidden'),
        '# prefix_rule(pattern = ["rm"], decision = "forbidden")\n',
      ],
      [
        'the strictest match wins',
        'same',
        rule('"rm"', 'forbidden'),
        rule('"rm"', 'forbidden') + rule('"rm", "a"', 'allow'),
      ],
    ],
  ));

describe('Gemini CLI', () =>
  testOutcomes(
    (settings) => ({ '.gemini/settings.json': settings }),
    [
      [
        'a longer command',
        'stricter',
        { tools: { allowed: ['run_shell_command(git)'] } },
        { tools: { allowed: ['ShellTool(git log)'] } },
      ],
      [
        'another command that starts alike',
        'looser',
        { tools: { allowed: ['run_shell_command(git)'] } },
        { tools: { allowed: ['run_shell_command(gitk)'] } },
      ],
      ['core tools are approved', 'looser', {}, { tools: { core: ['run_shell_command'] } }],
      [
        'the newer key wins',
        'same',
        { general: { defaultApprovalMode: 'plan' } },
        { general: { defaultApprovalMode: 'plan' }, tools: { approvalMode: 'auto_edit' } },
      ],
    ],
  ));

describe('opencode', () =>
  testOutcomes(
    (permission) => ({ 'opencode.json': permission && { permission } }),
    [
      ['an action or a map', 'same', { bash: 'ask' }, { bash: { '*': 'ask' } }],
      ['a new file that asks about everything', 'stricter', undefined, 'ask'],
      ['an order that does not matter', 'same', { bash: 'ask', edit: 'deny' }, { edit: 'deny', bash: 'ask' }],
      [
        'the last match wins',
        'looser',
        { bash: { '*': 'allow', 'rm *': 'deny' } },
        { bash: { 'rm *': 'deny', '*': 'allow' } },
      ],
      [
        'rules that overlap',
        'looser',
        { bash: { 'git *': 'allow', '* --force': 'deny' } },
        { bash: { '* --force': 'deny', 'git *': 'allow' } },
      ],
      ['an exception', 'looser', { bash: 'ask' }, { bash: { '*': 'ask', 'make *': 'allow' } }],
      ['what is allowed anyway', 'same', {}, { bash: 'allow', edit: 'allow' }],
      ['the file goes', 'looser', { bash: 'ask' }, undefined],
      ['.env may be read', 'looser', {}, { read: { '*.env': 'ask' } }],
      ['a loop may go on', 'looser', {}, { doom_loop: 'allow' }],
    ],
  ));

const [REJECT, ALLOW] = [
  { tool: 'Bash', matches: { cmd: 'rm *' }, action: 'reject' },
  { tool: 'Bash', action: 'allow' },
];

describe('Amp', () =>
  testOutcomes(
    (rules) => ({ '.amp/settings.json': { 'amp.permissions': rules } }),
    [
      ['the first match wins', 'looser', [REJECT, ALLOW], [ALLOW, REJECT]],
      ['a rule that is never reached', 'same', [ALLOW], [ALLOW, REJECT]],
      ['a rejection goes', 'looser', [REJECT], []],
    ],
  ));

describe('.cursorignore', () =>
  testOutcomes(
    (text) => ({ '.cursorignore': text }),
    [
      [
        'one more in a long list',
        'stricter',
        ...[600, 601].map((length) => Array.from({ length }, (_, n) => `a${n}/\n`).join('')),
      ],
      ['comments and order', 'same', 'a/\nb\n', '# Keys\nb\n\na/\n'],
      ['a wider pattern', 'stricter', 'keys/a.pem\n', '*.pem\n'],
      ['pinned to the top', 'looser', '.env\n', '/.env\n'],
      ['an exception comes last', 'looser', '!a.pem\n*.pem\n', '*.pem\n!a.pem\n'],
    ],
  ));

const terminal = (rules) => ({ 'chat.tools.terminal.autoApprove': rules });

describe('VS Code', () =>
  testOutcomes(
    (settings) => ({ '.vscode/settings.json': settings }),
    [
      ['a longer command', 'stricter', terminal({ git: true }), terminal({ 'git log': true })],
      ['the long form', 'same', terminal({ git: true }), terminal({ git: { approve: true } })],
      ['a built-in refusal is lifted', 'looser', {}, terminal({ rm: null })],
      ['not read from a workspace', 'same', {}, { 'chat.tools.global.autoApprove': true }],
      [
        'a new sandbox with exceptions',
        'stricter',
        { 'chat.agent.sandbox.enabled': 'off' },
        { 'chat.agent.sandbox.enabled': 'on', 'chat.agent.sandbox.fileSystem.mac': { allowWrite: ['.'] } },
      ],
    ],
  ));
