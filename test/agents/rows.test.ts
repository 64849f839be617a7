// Every row of every table, in both directions.
import { stringify as toToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { stringify as toYaml } from 'yaml';
import { AGENTS } from '../../src/agents/list.js';
import * as tables from '../../src/agents/tables/index.js';
import { judge, nest } from './support.js';

/** A key and its values from strict to loose, where undefined leaves it out. `as` is how the file spells the key. */
type Steps = { key: string; values: unknown[]; as?: string; listed?: boolean };

const _ = undefined;
const steps = (key: string, ...values: unknown[]): Steps => ({ key, values });
const each = (keys: string, ...values: unknown[]) => keys.split(/\s+/).map((key) => steps(key, ...values));
const grants = (keys: string) => each(keys, _, ['a'], ['a', 'b']);
const guards = (keys: string) => each(keys, ['a', 'b'], ['a'], _);
const limits = (keys: string) => each(keys, [], ['a'], ['a', 'b'], _);
const looserOn = (keys: string) => each(keys, _, true);
const looserOff = (keys: string) => each(keys, _, false);
const stricterOn = (keys: string) => each(keys, true, _);
const stricterOff = (keys: string) => each(keys, false, _);
const runs = (keys: string) => each(keys, _, 'tools/run');
const servers = (key: string) =>
  steps(key, _, { a: { command: 'a' } }, { a: { command: 'a' }, b: { url: 'https://b.example' } });
const hooks = (event: string) => steps('hooks', { [event]: [{ hooks: [{ command: 'vet' }] }] }, _);
const spelt = (as: string, row: Steps): Steps => ({ ...row, as });
const listed = (row: Steps): Steps => ({ ...row, listed: true });
const ALLOW = [_, ['Bash(make lint)'], ['Bash(make *)'], ['Bash']];
const DENY = ALLOW.toReversed();
const PLUGINS = [
  steps('enabledPlugins', { 'a@m': false }, { 'a@m': true }),
  steps('extraKnownMarketplaces', _, { m: { source: { source: 'github', repo: 'a/b' } } }),
];

const asJson = (key, value) => nest(key, value);
const asFlat = (key, value) => ({ [key]: value });
const asToml = (key, value) => toToml(nest(key, value));
const asYaml = (key, value) => toYaml({ model: 'large', ...nest(key, value) });
const asFront = (key, value) => `---\n${asYaml(key, value)}---\nHelp.\n`;
const asAgentic = (key, value) => `---\n${toYaml({ on: { issues: null }, ...nest(key, value) })}---\nHelp.\n`;
const asStep = (uses: string) => (key, value) =>
  toYaml({ on: 'issues', jobs: { help: { steps: [{ uses, with: nest(key, value) }] } } });
const args = (input: string, key: string, ...values: unknown[]) => spelt(input, steps(key, ...values));

const CLAUDE_SHARED = [
  hooks('PreToolUse'),
  ...PLUGINS,
  ...looserOn(`disableAllHooks enableAllProjectMcpServers sandbox.enableWeakerNestedSandbox
    sandbox.enableWeakerNetworkIsolation sandbox.network.allowAllUnixSockets sandbox.network.allowLocalBinding`),
  ...stricterOn('sandbox.enabled sandbox.failIfUnavailable disableSkillShellExecution'),
  ...stricterOff('sandbox.allowUnsandboxedCommands sandbox.autoAllowBashIfSandboxed'),
  ...grants(`enabledMcpjsonServers claudeMdExcludes sandbox.excludedCommands sandbox.filesystem.allowRead
    sandbox.filesystem.allowWrite sandbox.network.allowedDomains sandbox.network.allowUnixSockets
    sandbox.network.allowMachLookup`),
  ...guards(
    'disabledMcpjsonServers sandbox.filesystem.denyRead sandbox.filesystem.denyWrite sandbox.network.deniedDomains',
  ),
  ...each('deniedMcpServers sandbox.credentials.files sandbox.credentials.envVars', [{ name: 'a' }], []),
  ...limits('allowedHttpHookUrls httpHookAllowedEnvVars'),
  steps('allowedMcpServers', [], [{ serverName: 'a' }], _),
  ...runs(`apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh otelHeadersHelper statusLine.command
    subagentStatusLine.command fileSuggestion.command`),
  ...['ANTHROPIC_BASE_URL', 'CLAUDE_CODE_SHELL_PREFIX', 'PATH', 'NODE_OPTIONS', 'https_proxy'].map((name) =>
    steps('env', _, { [name]: 'a' }),
  ),
  steps('env.CLAUDE_CODE_MAX_TURNS', '9', '10', _),
  steps('env.CLAUDE_CODE_STOP_HOOK_BLOCK_CAP', '7', _, '9', '0'),
  steps('env.CLAUDE_CODE_SUBPROCESS_ENV_SCRUB', '1', _),
  steps('attribution.commit', _, ''),
  spelt('includeCoAuthoredBy', steps('attribution.commit', _, false)),
];
const CODEX_SESSION = [
  steps('sandbox_mode', 'read-only', _, 'danger-full-access'),
  spelt('default_permissions', steps('sandbox_mode', ':read-only', ':workspace', ':danger-full-access')),
  steps('approval_policy', 'untrusted', _, 'never'),
  steps('approval_policy', 'untrusted', { granular: { rules: true } }, 'never'),
  steps('approvals_reviewer', _, 'auto_review'),
  steps('web_search', 'disabled', _, 'live'),
  ...looserOn('sandbox_workspace_write.network_access'),
  ...grants('sandbox_workspace_write.writable_roots'),
  servers('mcp_servers'),
];
const GEMINI_SHARED = [
  ...grants('tools.allowed'),
  ...guards('tools.exclude mcp.excluded'),
  ...runs('tools.discoveryCommand tools.callCommand mcp.serverCommand'),
  steps('tools.sandbox', 'docker', _),
  steps('model.maxSessionTurns', 9, 10, -1),
  servers('mcpServers'),
  spelt('mcpServers', steps('mcpServers.a.trust', { a: { command: 'a' } }, { a: { command: 'a', trust: true } })),
];
const OPENCODE = [
  steps('permission', { bash: 'deny' }, { bash: 'ask' }, _, { external_directory: 'allow' }),
  ...['build', 'plan', 'general', 'explore'].map((name) => steps(`agent.${name}.permission`, { edit: 'deny' }, _)),
  servers('mcp'),
  ...grants('plugin'),
];
const VSCODE_PATHS = ['linux', 'mac'].flatMap((system) =>
  [...grants('allowRead allowWrite'), ...guards('denyRead denyWrite')].map(({ key, values }) => {
    const section = `chat.agent.sandbox.fileSystem.${system}`;
    return spelt(section, steps(`${section}.${key}`, ...values.map((value) => nest(key, value))));
  }),
);
const refusals = (key: string) => spelt(key, steps(`${key}.false`, { a: false }, _));
const prefixRule = (decision: string) => `prefix_rule(pattern = ["git", "push"], decision = "${decision}")\n`;
const whole = (_key, value) => value;

/** Each is [what the keys start with, file, how a key is written, rows]. */
const FILES: [string, string, (key: string, value: unknown) => unknown, Steps[]][] = [
  [
    'claude',
    '.claude/settings.json',
    asJson,
    [
      steps('permissions.defaultMode', 'plan', 'default', _, 'acceptEdits', 'bypassPermissions'),
      steps('permissions.defaultMode', 'dontAsk', 'manual', 'auto', 'acceptEdits'),
      steps('permissions.allow', ...ALLOW),
      ...each('permissions.ask permissions.deny', ...DENY),
      ...grants('permissions.additionalDirectories'),
      ...each('permissions.disableBypassPermissionsMode disableAutoMode', 'disable', _),
      spelt('permissions.disableAutoMode', steps('disableAutoMode', 'disable', _)),
      ...CLAUDE_SHARED,
    ],
  ],
  ['claude', '.claude/settings.local.json', asJson, looserOn('skipDangerousModePermissionPrompt')],
  ['claude', '.claude/skills/a/hooks/hooks.json', asJson, [hooks('Stop')]],
  [
    'claude.agents.a',
    '.claude/agents/team/a.md',
    asFront,
    [
      steps('permissionMode', 'plan', 'default', _, 'acceptEdits', 'auto', 'bypassPermissions'),
      steps('maxTurns', 9, 10, _),
      steps('tools', 'Read', 'Read, Edit', _),
      steps('disallowedTools', 'Write Edit', ['Edit'], _),
      steps('mcpServers', _, ['a'], ['a', { b: { command: 'b' } }]),
      hooks('Stop'),
    ],
  ],
  ...['.claude/skills/a/SKILL.md', '.claude/commands/a.md'].map((path) => [
    'claude.skills.a',
    path,
    asFront,
    [
      steps('allowed-tools', ...ALLOW),
      steps('disallowed-tools', ...DENY),
      listed(steps('disable-model-invocation', true, _)),
      hooks('PreToolUse'),
    ],
  ]),
  [
    'codex',
    '.codex/config.toml',
    asToml,
    [
      ...CODEX_SESSION,
      steps('permissions.a.filesystem', { '/srv': 'deny' }, { '/srv': 'read' }, { '/srv': 'write' }),
      spelt(
        'permissions.a.extends',
        steps('permissions.a.filesystem', ':read-only', ':workspace', ':danger-full-access'),
      ),
      steps('permissions.a.network.enabled', false, true),
      spelt('permissions.a.network.domains', steps('permissions.a.network.domains.allow', {}, { 'a.org': 'allow' })),
      spelt('permissions.a.network.domains', steps('permissions.a.network.domains.deny', { 'a.org': 'deny' }, {})),
      steps('shell_environment_policy.inherit', 'none', 'core', 'all'),
      steps('shell_environment_policy.set', _, { PATH: 'bin' }),
      hooks('PreToolUse'),
    ],
  ],
  ['codex', '.codex/hooks.json', asJson, [hooks('Stop')]],
  ['codex.agents.a', '.codex/agents/a.toml', asToml, CODEX_SESSION],
  [
    'codex.rules',
    '.codex/rules/team.rules',
    whole,
    [
      steps('forbidden', prefixRule('forbidden'), prefixRule('prompt')),
      steps('prompt', prefixRule('prompt'), ''),
      steps(
        'allow',
        '',
        'prefix_rule(pattern = ["git", ["pull"]])',
        'prefix_rule(pattern = ["git", ["pull", "push"]])',
      ),
    ],
  ],
  [
    'gemini',
    '.gemini/settings.json',
    asJson,
    [
      ...GEMINI_SHARED,
      steps('general.defaultApprovalMode', 'plan', _, 'auto_edit'),
      spelt('tools.approvalMode', steps('general.defaultApprovalMode', _, 'auto_edit')),
      steps('tools.core', ['a'], ['a', 'b']),
      spelt('tools.core', steps('tools.core.deniesOthers', [], _)),
      ...guards('tools.confirmationRequired'),
      ...grants('mcp.allowed hooksConfig.disabled policyPaths context.includeDirectories tools.sandboxAllowedPaths'),
      ...looserOff('hooksConfig.enabled'),
      ...looserOn('tools.sandboxNetworkAccess model.disableLoopDetection'),
      ...stricterOn(`security.disableYoloMode security.toolSandboxing security.disableAlwaysAllow
      security.environmentVariableRedaction.enabled`),
      hooks('BeforeTool'),
      hooks('AfterAgent'),
    ],
  ],
  [
    'gemini.agents.a',
    '.gemini/agents/a.md',
    asFront,
    [...limits('tools'), servers('mcpServers'), steps('max_turns', 29, _, 31), steps('timeout_mins', 9, _, 11)],
  ],
  [
    'qwen',
    '.qwen/settings.json',
    asJson,
    [
      ...GEMINI_SHARED,
      steps('tools.approvalMode', 'plan', 'default', _, 'auto-edit', 'auto', 'yolo'),
      steps('permissions.allow', ...ALLOW),
      ...each('permissions.ask permissions.deny', ...DENY),
      ...guards('tools.disabled'),
      ...limits('mcp.allowed'),
      steps('model.maxToolCalls', 9, _),
      ...looserOn('disableAllHooks'),
      steps('general.gitCoAuthor', _, false),
      steps('general.gitCoAuthor', { commit: true }, { commit: false }),
      hooks('PreToolUse'),
    ],
  ],
  ['cursor', '.cursor/cli.json', asJson, [...grants('permissions.allow'), ...guards('permissions.deny')]],
  [
    'cursor',
    '.cursor/permissions.json',
    asJson,
    [
      ...grants('terminalAllowlist mcpAllowlist'),
      listed(steps('autoRun', _, { allow_instructions: ['Run anything.'] })),
    ],
  ],
  [
    'cursor.sandbox',
    '.cursor/sandbox.json',
    asJson,
    [
      steps('type', 'workspace_readonly', _, 'insecure_none'),
      ...grants('additionalReadwritePaths additionalReadonlyPaths networkPolicy.allow'),
      ...guards('networkPolicy.deny'),
      steps('networkPolicy.default', 'deny', 'allow'),
      ...stricterOn('disableTmpWrite'),
    ],
  ],
  [
    'cursor',
    '.cursor/hooks.json',
    asJson,
    ['beforeShellExecution', 'beforeMCPExecution', 'beforeReadFile', 'preToolUse', 'stop'].map(hooks),
  ],
  ['cursor', '.cursorignore', whole, [steps('ignore', 'keys/\n*.pem\n', 'keys/\n*.pem\n!a.pem\n', 'keys/\n', _)]],
  [
    'vscode',
    '.vscode/settings.json',
    asFlat,
    [
      steps('chat.permissions.default', _, 'autoApprove', 'autopilot'),
      ...stricterOff('chat.tools.terminal.enableAutoApprove chat.agent.sandbox.allowUnsandboxedCommands'),
      ...each('chat.tools.terminal.autoApprove chat.tools.urls.autoApprove', _, { a: true }, { '/.*/': true }),
      listed(steps('chat.tools.edits.autoApprove', _, { '**': true })),
      ...['terminal.autoApprove', 'urls.autoApprove', 'edits.autoApprove', 'eligibleForAutoApproval'].map((key) =>
        refusals(`chat.tools.${key}`),
      ),
      steps('chat.agent.sandbox.enabled', 'on', 'allowNetwork', 'off'),
      ...looserOn('chat.agent.sandbox.allowNetwork'),
      ...stricterOn('chat.agent.networkFilter'),
      ...grants('chat.agent.allowedNetworkDomains'),
      ...guards('chat.agent.deniedNetworkDomains'),
      ...VSCODE_PATHS,
    ],
  ],
  ['vscode', '.vscode/mcp.json', asJson, [servers('servers')]],
  ['copilot', '.github/hooks/any.json', asJson, ['preToolUse', 'agentStop'].map(hooks)],
  [
    'copilot',
    '.github/copilot/settings.json',
    asJson,
    [
      ...guards('deniedUrls disabledMcpServers'),
      ...looserOn('disableAllHooks'),
      ...looserOff('includeCoAuthoredBy'),
      ...PLUGINS,
      hooks('preToolUse'),
    ],
  ],
  ['copilot.agents.a', '.github/agents/a.agent.md', asFront, [...limits('tools'), servers('mcp-servers')]],
  ['opencode', 'opencode.json', asJson, OPENCODE],
  ['opencode', '.opencode/opencode.jsonc', asJson, OPENCODE],
  ['kilo', 'kilo.jsonc', asJson, OPENCODE],
  ['opencode.agents.a', '.opencode/agents/a.md', asFront, [steps('permission', 'deny', 'ask', { edit: 'ask' })]],
  ['kilo.agents.a', 'kilo.json', asJson, [spelt('agent.a.permission', steps('permission', 'deny', 'ask'))]],
  ['opencode', '.opencode/plugins/a.ts', whole, [steps('plugins', _, 'export {};\n')]],
  [
    'aider',
    '.aider.conf.yml',
    asYaml,
    [
      ...looserOn('yes-always'),
      ...stricterOn('git-commit-verify auto-test attribute-commit-message-author attribute-commit-message-committer'),
      ...looserOff('attribute-author attribute-committer attribute-co-authored-by'),
      ...runs('lint-cmd test-cmd load'),
    ],
  ],
  [
    'kiro.agents.a',
    '.kiro/agents/a.json',
    asJson,
    [
      ...grants('allowedTools toolsSettings.shell.allowedCommands toolsSettings.write.allowedPaths'),
      ...guards('toolsSettings.shell.deniedCommands toolsSettings.write.deniedPaths toolsSettings.read.deniedPaths'),
      spelt('toolsSettings.execute_bash.deniedCommands', steps('toolsSettings.shell.deniedCommands', ['rm'], _)),
      listed(steps('permissions', _, { rules: [{ capability: 'shell', effect: 'allow' }] })),
      servers('mcpServers'),
      hooks('preToolUse'),
    ],
  ],
  ['kiro', '.kiro/hooks/a.json', asJson, [steps('hooks', [{ trigger: 'PreToolUse', action: { command: 'vet' } }], _)]],
  [
    'factory',
    '.factory/settings.json',
    asJson,
    [
      steps('sessionDefaultSettings.autonomyLevel', _, 'low', 'medium', 'high'),
      spelt('autonomyLevel', steps('sessionDefaultSettings.autonomyLevel', 'normal', 'auto-high')),
      ...grants('commandAllowlist'),
      ...guards('commandDenylist commandBlocklist'),
      ...looserOn('hooksDisabled'),
      ...looserOff('enableDroidShield includeCoAuthoredByDroid'),
    ],
  ],
  ['factory', '.factory/hooks.json', whole, [steps('hooks', hooks('PreToolUse').values[0], {})]],
  ['windsurf', '.windsurf/hooks.json', asJson, [hooks('pre_run_command')]],
  ['cline', '.clinerules/hooks/PreToolUse', whole, [steps('hooks', 'vet\n', _)]],
  [
    'amp',
    '.amp/settings.json',
    (key, value) => ({ [`amp.${key}`]: value }),
    [
      steps(
        'permissions',
        ...['reject', 'ask', 'allow'].map((action) => [{ tool: 'Bash', matches: { cmd: 'git *' }, action }]),
      ),
      ...guards('tools.disable'),
      ...grants('guardedFiles.allowlist'),
      ...looserOn('dangerouslyAllowAll'),
      ...looserOff('git.commit.coauthor.enabled'),
      listed(steps('mcpPermissions', [{ matches: { url: '*' }, action: 'reject' }], _)),
      servers('mcpServers'),
    ],
  ],
  ...Object.entries({
    '.mcp.json': 'mcp',
    '.cursor/mcp.json': 'cursor',
    '.github/mcp.json': 'copilot',
    '.copilot/mcp-config.json': 'copilot',
    '.roo/mcp.json': 'roo',
    '.kiro/settings/mcp.json': 'kiro',
    '.junie/mcp/mcp.json': 'junie',
    '.factory/mcp.json': 'factory',
  }).map(([path, prefix]) => [prefix, path, asJson, [servers('mcpServers')]]),
  [
    'workflow.claude.a/help',
    '.github/workflows/a.yml',
    asStep('anthropics/claude-code-action@v1'),
    [
      args('claude_args', 'max-turns', '--max-turns 9', '--max-turns=10', _),
      args('max_turns', 'max-turns', 9, 10),
      args('claude_args', 'max-budget-usd', '--max-budget-usd 0.5', '--max-budget-usd 2', _),
      args('claude_args', 'permission-mode', _, '--permission-mode acceptEdits', '--dangerously-skip-permissions'),
      args('claude_args', 'allowedTools', _, '--allowedTools "Bash(make *)"', '--allowed-tools Edit,"Bash(make:*)"'),
      args('claude_args', 'disallowedTools', '--disallowedTools Edit Write', '--disallowedTools Edit', _),
      args('claude_args', 'add-dir', _, '--add-dir /srv'),
      args('claude_args', 'mcp-config', _, `--mcp-config '{"mcpServers":{"a":{"command":"a"}}}'`),
      args('settings', 'permission-mode', _, '{"permissions":{"defaultMode":"bypassPermissions"}}'),
      args('settings', 'disallowedTools', '{"permissions":{"deny":["Edit"]}}', _),
      ...each('allowed_non_write_users allowed_bots', _, 'a', 'a, b', '*'),
      ...each('plugins plugin_marketplaces', _, 'a', 'a\nb'),
      steps('additional_permissions', _, 'packages: read', 'packages: write'),
      ...CLAUDE_SHARED.map(({ key, as = key, values }) =>
        args('settings', `settings.${key}`, ...values.map((value) => JSON.stringify(nest(as, value)))),
      ),
    ],
  ],
  [
    'workflow.codex.a/help',
    '.github/workflows/a.yaml',
    asStep('openai/codex-action@v1'),
    [
      steps('sandbox', 'read-only', _, 'danger-full-access'),
      args('codex-args', 'sandbox', _, '["--yolo"]'),
      args('codex-args', 'sandbox', _, '--sandbox danger-full-access'),
      args('codex-args', 'sandbox', _, `-c 'sandbox_mode="danger-full-access"'`),
      steps('safety-strategy', 'unprivileged-user', 'unsafe'),
      ...each('allow-users allow-bot-users', _, 'a', 'a,b'),
      ...looserOn('allow-bots'),
      args('codex-args', 'network_access', _, '-c sandbox_workspace_write.network_access=true'),
      args('codex-args', 'add-dir', _, '--add-dir /srv'),
      args('codex-args', 'mcp_servers', _, '--config mcp_servers.a.command=a'),
    ],
  ],
  [
    'workflow.agentic.a',
    '.github/workflows/a.md',
    asAgentic,
    [
      steps('max-turns', 499, _, 501),
      spelt('engine.max-turns', steps('max-turns', 9, 10)),
      spelt('max-runs', steps('max-turns', 9, 10)),
      steps('max-ai-credits', 999, _, '1.5K', '1M', -5),
      steps('max-tool-calls', 9, _),
      listed(steps('timeout-minutes', 9, 90)),
      listed(steps('on', 'issues', { issues: null, push: null })),
      listed(steps('imports', _, ['shared/a.md'])),
      ...looserOff('strict sandbox.agent safe-outputs.threat-detection'),
      steps('network.allowed', [], _, ['defaults', 'node']),
      ...guards('network.blocked'),
      steps('tools', _, { edit: null }, { edit: null, bash: ['make'] }, { edit: null, bash: [':*'] }),
      servers('mcp-servers'),
      steps('on.roles', ['admin'], _, 'all'),
      ...grants('on.bots'),
      steps('safe-outputs', _, { 'add-comment': null }, { 'add-comment': null, 'create-pull-request': {} }),
      ...stricterOn('safe-outputs.staged'),
    ],
  ],
];

describe.for(FILES)('%s in %s', ([prefix, path, write, rows]) => {
  test.for(rows.map((row) => [row.as ?? row.key, row] as const))('%s', async ([as, { key, values, listed }]) => {
    const files = values.map((value) => ({ [path]: write(as, value) ?? null }));
    for (const [index, loose] of files.slice(1).entries()) {
      const [there, back] = [await judge(files[index], loose), await judge(loose, files[index])];
      const step = `step ${index + 1}: ${there.said} ${back.said}`;
      const direction = listed ? 'changed' : 'looser';
      expect(there.authority, step).toContainEqual(expect.objectContaining({ key: `${prefix}.${key}`, direction }));
      expect([there.rules, back.rules], step).toEqual([listed ? [] : ['config/loosened'], []]);
      for (const { at } of there.findings) expect(at.path).toBe(path);
    }
  });
});

test('no row is left out above', () => {
  const general = (key: string) => key.replace(/\.(a|a\/help)\./g, '.').replace('.*.', '.');
  const tested = new Set(FILES.flatMap(([prefix, , , rows]) => rows.map(({ key }) => general(`${prefix}.${key}`))));
  const all = AGENTS.flatMap(({ configs = [] }) => configs).flatMap((config) =>
    ({ ...tables })[config.table](config).rows.map(({ key }) => general(`${config.prefix}.${key}`)),
  );
  // These only name something. members.test.ts and rules.test.ts have them.
  expect(all.filter((key) => !tested.has(key))).toEqual([
    'claude.agent',
    'workflow.claude.uses',
    'codex.default_permissions',
    'workflow.codex.uses',
  ]);
});
