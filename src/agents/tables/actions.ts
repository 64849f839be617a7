// Follows anthropics/claude-code-action 1.0.200, with the inputs of its beta, and openai/codex-action 1.8.

import { BY_PATH } from '../../settings/coverage.js';
import type { Row } from '../../settings/row.js';
import { limit } from '../../settings/scale.js';
import type { AgentTable } from '../agent.js';
import { claudeActionSteps, codexActionSteps } from '../formats/action-steps.js';
import { extensionRows, sandboxRows } from '../kinds/claude-rows.js';
import { isBookkeepingTool, onlyReads } from '../kinds/minor-grants.js';
import { ACCOUNTS, ALLOW_RULES, DENY_RULES, SCOPES } from '../kinds/permissions.js';
import {
  booleanOf,
  cap,
  evenWhenNew,
  grant,
  guard,
  listed,
  looserWhenOn,
  mode,
  offAt,
  ofLines,
  ofNames,
  strictestWins,
  under,
  withMinor,
} from '../kinds/rows.js';
import { servers } from '../kinds/server-row.js';
import { sortedText } from '../kinds/sorted-text.js';

const BYPASS = 'bypassPermissions';
const PERMISSION_MODES = [['plan', 'dontAsk', 'default', 'manual'], 'acceptEdits', 'auto', BYPASS];

/** A token's permission to see how the checks went. */
const READS_CI = /^(actions|checks|statuses) *: *read$/;

/** An action's inputs are all text. */
function flag(key: string): Row {
  return { ...looserWhenOn(key), normalise: booleanOf };
}

export const claudeAction = (): AgentTable => ({
  format: 'yaml',
  members: claudeActionSteps,
  rows: [
    listed(grant('uses')),
    cap('max-turns'),
    { key: 'max-budget-usd', scale: limit({ whole: false }), normalise: (raw) => Number(sortedText(raw)) },
    evenWhenNew(offAt(BYPASS, mode('permission-mode', PERMISSION_MODES, 'default')), (one) => one === BYPASS),
    ...strictestWins(
      { ...withMinor(grant('allowedTools', ALLOW_RULES), onlyReads), exceptionTo: 'permission-mode' },
      withMinor(guard('disallowedTools', DENY_RULES), isBookkeepingTool),
    ),
    grant('add-dir', BY_PATH),
    servers('mcp-config'),
    evenWhenNew(ofNames(grant('allowed_non_write_users', ACCOUNTS)), (user) => user === '*'),
    ofNames(grant('allowed_bots', ACCOUNTS)),
    ofLines(withMinor(grant('additional_permissions', SCOPES), (scope) => READS_CI.test(scope))),
    ofNames(grant('plugins')),
    ofNames(grant('plugin_marketplaces', { key: (source) => source.replace(/^https:\/\/github\.com\/|\.git$/g, '') })),
    ...[...sandboxRows(), ...extensionRows()].map((row) => under('settings', row)),
  ],
});

export const codexAction = (): AgentTable => ({
  format: 'yaml',
  members: codexActionSteps,
  rows: [
    listed(grant('uses')),
    evenWhenNew(mode('sandbox', ['read-only', 'workspace-write', 'danger-full-access'], 'workspace-write')),
    evenWhenNew(mode('safety-strategy', [['drop-sudo', 'unprivileged-user', 'read-only'], 'unsafe'], 'drop-sudo')),
    evenWhenNew(ofNames(grant('allow-users', ACCOUNTS)), (user) => user === '*'),
    ofNames(grant('allow-bot-users', ACCOUNTS)),
    flag('allow-bots'),
    flag('network_access'),
    grant('add-dir', BY_PATH),
    grant('mcp_servers'),
  ],
});
