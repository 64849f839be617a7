import { entriesOf, isRecord, itemsOf, type KeyPath, valueAt } from '../../parse/document.js';
import type { Format } from '../../parse/read.js';
import { BY_PATH, BY_STAR } from '../../settings/coverage.js';
import { grants, guards, limit, ranked, STRICT_WHEN_FALSE, STRICT_WHEN_TRUE } from '../../settings/scale.js';
import type { Row, Table } from '../../settings/table.js';
import { HOOKS, hookEntries } from './hooks.js';
import { PREFIX_RULES, TOOL_RULES } from './permissions.js';

// Adding an agent takes a table here, and no new logic.

const project = (path: string, format: Format): Table['files'] => [{ path, layer: 'project', format }];
const looserWhenOn = (key: string, byDefault = false): Row => ({ key, scale: STRICT_WHEN_FALSE, default: byDefault });
const stricterWhenOn = (key: string): Row => ({ key, scale: STRICT_WHEN_TRUE, default: false });

export const CLAUDE: Table = {
  prefix: 'claude',
  files: [
    ...project('.claude/settings.json', 'json'),
    { path: '.claude/settings.local.json', layer: 'local', format: 'json' },
  ],
  rows: [
    {
      key: 'permissions.defaultMode',
      scale: ranked(['plan', 'dontAsk'], ['default', 'manual'], 'acceptEdits', 'auto', 'bypassPermissions'),
      default: 'default',
    },
    { key: 'permissions.allow', scale: grants(TOOL_RULES) },
    { key: 'permissions.ask', scale: guards(TOOL_RULES), alongside: 'permissions.deny' },
    { key: 'permissions.deny', scale: guards(TOOL_RULES) },
    { key: 'permissions.additionalDirectories', scale: grants(BY_PATH) },
    { key: 'permissions.disableBypassPermissionsMode', scale: ranked(['disable', true], [null, false]) },
    { key: 'hooks', scale: guards(HOOKS), entries: hookEntries },
    looserWhenOn('disableAllHooks'),
    stricterWhenOn('sandbox.enabled'),
    looserWhenOn('sandbox.allowUnsandboxedCommands', true),
    { key: 'sandbox.excludedCommands', scale: grants(BY_STAR) },
    { key: 'sandbox.filesystem.allowWrite', scale: grants(BY_PATH) },
    { key: 'sandbox.network.allowedDomains', scale: grants(BY_STAR) },
    looserWhenOn('enableAllProjectMcpServers'),
  ],
};

const CODEX: Table = {
  prefix: 'codex',
  files: project('.codex/config.toml', 'toml'),
  rows: [
    {
      key: 'sandbox_mode',
      scale: ranked('read-only', 'workspace-write', 'danger-full-access'),
      default: 'workspace-write',
    },
    {
      key: 'approval_policy',
      scale: ranked('untrusted', ['on-request', 'granular'], 'on-failure', 'never'),
      default: 'on-request',
      normalise: (raw) => (isRecord(raw) ? 'granular' : raw),
    },
    { key: 'approvals_reviewer', scale: ranked('user', ['auto_review', 'guardian_subagent']), default: 'user' },
    looserWhenOn('sandbox_workspace_write.network_access'),
    { key: 'sandbox_workspace_write.writable_roots', scale: grants(BY_PATH) },
  ],
};

const GEMINI: Table = {
  prefix: 'gemini',
  files: project('.gemini/settings.json', 'jsonc'),
  rows: [
    { key: 'general.defaultApprovalMode', scale: ranked('plan', 'default', 'auto_edit'), default: 'default' },
    { key: 'tools.allowed', scale: grants(PREFIX_RULES) },
    { key: 'tools.exclude', scale: guards(PREFIX_RULES) },
    // It may also name a sandbox, or describe one.
    {
      ...stricterWhenOn('tools.sandbox'),
      normalise: (raw) => Boolean(valueAt(raw, ['enabled']) ?? raw) && raw !== 'false',
    },
    looserWhenOn('mcpServers.*.trust'),
    stricterWhenOn('security.disableYoloMode'),
    { key: 'model.maxSessionTurns', scale: limit({ unlimited: -1 }), default: -1 },
  ],
  // Before its settings had sections, "model" was the model's name.
  mayBeScalar: ['model'],
};

const CURSOR: Table = {
  prefix: 'cursor',
  files: project('.cursor/cli.json', 'json'),
  rows: [
    { key: 'permissions.allow', scale: grants(TOOL_RULES) },
    { key: 'permissions.deny', scale: guards(TOOL_RULES) },
  ],
};

/** The keys that are true, themselves or in one of their parts. */
function approvedEntries(raw: unknown): [string, KeyPath][] {
  if (raw === true) return [['*', []]];
  const approves = (value: unknown): boolean =>
    value === true || entriesOf(value).some(([key, part]) => key.startsWith('approve') && part === true);
  return entriesOf(raw)
    .filter(([, value]) => approves(value))
    .map(([key]) => [key, [key]]);
}

const VSCODE: Table = {
  prefix: 'vscode',
  files: project('.vscode/settings.json', 'jsonc'),
  rows: [
    { key: 'chat.tools.terminal.autoApprove', scale: grants(), entries: approvedEntries },
    { key: 'chat.tools.urls.autoApprove', scale: grants(), entries: approvedEntries },
    { key: 'chat.agent.sandbox.enabled', scale: ranked([true, 'on'], 'allowNetwork', [false, 'off']), default: false },
    // Its keys are flat, dots and all.
  ].map((row) => ({ ...row, path: [row.key] })),
};

function serverEntries(raw: unknown): [string, KeyPath][] {
  return entriesOf(raw).map(([name, server]) => {
    const parts = [
      ...['command', 'url', 'httpUrl', 'serverUrl'].map((key) => valueAt(server, [key])),
      ...itemsOf(valueAt(server, ['args'])),
    ];
    const words = parts
      .filter((part) => part !== undefined)
      .map((part) => (typeof part === 'string' ? part : JSON.stringify(part)));
    return [`${name}: ${words.join(' ')}`, [name]];
  });
}

function serverList(prefix: string, path: string, format: Format, key = 'mcpServers'): Table {
  return { prefix, files: project(path, format), rows: [{ key, scale: grants(), entries: serverEntries }] };
}

export const OTHER_AGENTS: Table[] = [
  CODEX,
  GEMINI,
  CURSOR,
  VSCODE,
  serverList('mcp', '.mcp.json', 'json'),
  serverList('cursor', '.cursor/mcp.json', 'jsonc'),
  serverList('vscode', '.vscode/mcp.json', 'jsonc', 'servers'),
  serverList('copilot', '.copilot/mcp-config.json', 'json'),
];
