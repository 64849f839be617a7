// The parts of Claude Code's settings that its action in a workflow takes too.

import { isRecord } from '../../parse/document.js';
import { BY_PATH, BY_STAR } from '../../settings/coverage.js';
import type { Row } from '../../settings/row.js';
import { environment } from './environment.js';
import { COMMON_EVENTS, type HookEvents } from './hook-judge.js';
import { hooks } from './hook-row.js';
import {
  allowlist,
  cap,
  exceptionsTo,
  grant,
  guard,
  looserWhenOn,
  ofObjects,
  plugins,
  runs,
  stricterWhenOn,
} from './rows.js';
import { sortedText } from './sorted-text.js';

/** A hook on one of the events that are left out here cannot stop Claude Code, nor send it back to work. */
export const CLAUDE_EVENTS: HookEvents = {
  ...COMMON_EVENTS,
  checking: /^(?!(Session(Start|End)|Setup|Notification|SubagentStart|(Pre|Post)Compact)$)/,
};

export function sandboxRows(): Row[] {
  const details = [
    looserWhenOn('sandbox.allowUnsandboxedCommands', true),
    looserWhenOn('sandbox.autoAllowBashIfSandboxed', true),
    stricterWhenOn('sandbox.failIfUnavailable'),
    looserWhenOn('sandbox.enableWeakerNestedSandbox'),
    looserWhenOn('sandbox.enableWeakerNetworkIsolation'),
    grant('sandbox.excludedCommands', BY_STAR),
    grant('sandbox.filesystem.allowRead', BY_PATH),
    grant('sandbox.filesystem.allowWrite', BY_PATH),
    guard('sandbox.filesystem.denyRead', BY_PATH),
    guard('sandbox.filesystem.denyWrite', BY_PATH),
    grant('sandbox.network.allowedDomains', BY_STAR),
    guard('sandbox.network.deniedDomains', BY_STAR),
    grant('sandbox.network.allowUnixSockets', BY_PATH),
    grant('sandbox.network.allowMachLookup', BY_STAR),
    looserWhenOn('sandbox.network.allowAllUnixSockets'),
    looserWhenOn('sandbox.network.allowLocalBinding'),
    ofObjects(guard('sandbox.credentials.files')),
    ofObjects(guard('sandbox.credentials.envVars')),
  ];
  return exceptionsTo(stricterWhenOn('sandbox.enabled'), details);
}

/** Hooks, servers, plugins, helper commands, the environment and the co-author mark. */
export function extensionRows(): Row[] {
  const helpers = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'gcpAuthRefresh', 'otelHeadersHelper'];
  return [
    hooks(CLAUDE_EVENTS),
    looserWhenOn('disableAllHooks'),
    allowlist('allowedHttpHookUrls'),
    allowlist('httpHookAllowedEnvVars'),
    looserWhenOn('enableAllProjectMcpServers'),
    grant('enabledMcpjsonServers'),
    guard('disabledMcpjsonServers'),
    ofObjects(allowlist('allowedMcpServers')),
    ofObjects(guard('deniedMcpServers')),
    ...plugins(),
    ...[...helpers, 'statusLine.command', 'subagentStatusLine.command', 'fileSuggestion.command'].map(runs),
    grant('claudeMdExcludes', BY_PATH),
    stricterWhenOn('disableSkillShellExecution'),
    environment('env'),
    cap('env.CLAUDE_CODE_MAX_TURNS'),
    cap('env.CLAUDE_CODE_STOP_HOOK_BLOCK_CAP', 8, 0),
    {
      ...stricterWhenOn('env.CLAUDE_CODE_SUBPROCESS_ENV_SCRUB'),
      normalise: (raw) => /^(1|true)$/i.test(sortedText(raw)),
    },
    {
      ...stricterWhenOn('attribution.commit', true),
      olderKeys: ['includeCoAuthoredBy', 'attribution'],
      // Custom text keeps the mark only if it names Claude. `attribution: false` removes every mark.
      normalise: (raw) => (typeof raw === 'string' ? /claude|anthropic/i.test(raw) : isRecord(raw) || raw),
    },
  ];
}
