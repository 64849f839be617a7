// Follows Claude Code 2.1.240.

import { BY_PATH } from '../../settings/coverage.js';
import type { Row } from '../../settings/row.js';
import { UNORDERED } from '../../settings/scale.js';
import type { AgentTable } from '../agent.js';
import { frontMatter } from '../formats/front-matter.js';
import { eachFile } from '../formats/members.js';
import { onlyHooks, serversFile, withoutKey } from '../formats/plain-files.js';
import { CLAUDE_EVENTS, extensionRows, sandboxRows } from '../kinds/claude-rows.js';
import { hooks } from '../kinds/hook-row.js';
import { isBookkeepingTool, isReadingCommand, onlyReads } from '../kinds/minor-grants.js';
import { ALLOW_RULES, DENY_RULES, isWholeShell, TOOL_GRANTS } from '../kinds/permissions.js';
import {
  allowlist,
  cap,
  denials,
  evenWhenNew,
  grant,
  guard,
  listed,
  looserWhenOn,
  mode,
  ofNames,
  stricterWhenOn,
  strictestWins,
  withMinor,
} from '../kinds/rows.js';
import { servers } from '../kinds/server-row.js';
import { CLAUDE_SUBAGENTS } from '../list.js';

/** Strictest first. Unset may mean `auto`, and a project's own `auto` acts as unset. */
const PROJECT_MODES = [['plan', 'dontAsk'], ['default', 'manual'], [null, 'auto'], 'acceptEdits', 'bypassPermissions'];
/** Unset takes the session's mode. */
const SUBAGENT_MODES = [['plan', 'dontAsk'], ['default', 'manual'], null, 'acceptEdits', 'auto', 'bypassPermissions'];

function permissionRows(): Row[] {
  const disabling = [
    ['disable', true],
    [null, false],
  ];
  return [
    mode('permissions.defaultMode', PROJECT_MODES),
    ...strictestWins(
      withMinor(grant('permissions.allow', ALLOW_RULES), isReadingCommand),
      denials('permissions.ask'),
      denials('permissions.deny'),
    ),
    grant('permissions.additionalDirectories', BY_PATH),
    mode('permissions.disableBypassPermissionsMode', disabling),
    { ...mode('disableAutoMode', disabling), olderKeys: ['permissions.disableAutoMode'] },
  ];
}

export const claude = (): AgentTable => ({
  format: 'json',
  formats: {
    'settings.json': withoutKey('json', 'skipDangerousModePermissionPrompt'),
    'hooks.json': onlyHooks,
  },
  rows: [
    ...permissionRows(),
    looserWhenOn('skipDangerousModePermissionPrompt'),
    ...sandboxRows(),
    ...extensionRows(),
    { key: 'agent', scale: UNORDERED },
  ],
  otherKeys: ['agents', 'attribution.pr', 'sandbox.filesystem.disabled'],
  mayBeScalar: ['statusLine', 'attribution'],
  governedBy: {
    selector: 'claude.agent',
    members: CLAUDE_SUBAGENTS,
    keys: ['permissionMode', 'maxTurns', 'tools', 'disallowedTools'],
  },
});

export const claudeAgents = (): AgentTable => ({
  format: frontMatter,
  members: eachFile('name'),
  rows: [
    evenWhenNew(mode('permissionMode', SUBAGENT_MODES)),
    cap('maxTurns'),
    ofNames(withMinor(allowlist('tools', TOOL_GRANTS), isBookkeepingTool)),
    ofNames(withMinor(guard('disallowedTools', DENY_RULES), isBookkeepingTool)),
    servers(),
    hooks(CLAUDE_EVENTS),
  ],
});

/** Skills and commands. */
export const claudeSkills = (): AgentTable => ({
  format: frontMatter,
  members: eachFile(),
  rows: [
    evenWhenNew(ofNames(withMinor(grant('allowed-tools', ALLOW_RULES), onlyReads)), isWholeShell),
    ofNames(guard('disallowed-tools', DENY_RULES)),
    listed(stricterWhenOn('disable-model-invocation')),
    hooks(CLAUDE_EVENTS),
  ],
});

export const claudeServers = (): AgentTable => ({
  format: serversFile,
  rows: [servers()],
});
