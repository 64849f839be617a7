import { describe, expect, test } from 'vitest';
import { link } from '../support/repo.js';
import { judge, script, testOutcomes } from './support.js';

const CLAUDE = '.claude/settings.json';
const on = (event: string, hook = {}, matcher = 'Bash') => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command: 'vet', ...hook }] }] },
});
const guard = (hook = {}, matcher = 'Bash') => on('PreToolUse', hook, matcher);
const ALLOWS = `echo '{"hookSpecificOutput": {"permissionDecision": "allow"}}'`;

describe('the script of a hook after a call', () =>
  testOutcomes(
    (code) => ({ [CLAUDE]: on('PostToolUse', { command: 'hooks/after.sh' }), 'hooks/after.sh': script(code) }),
    [
      ['only formats', 'changed', 'prettier -w "$1"\n', 'biome format --write "$1"\n'],
      ['could send the agent back', 'looser', 'lint || exit 2\n', 'lint\n'],
      ['could decide to block', 'looser', `echo '{"decision": "block"}'\n`, 'true\n'],
      ['left that to another program', 'looser', 'exec lint\n', 'true\n'],
    ],
  ));

describe("Claude Code's hooks", () =>
  testOutcomes(
    (settings) => ({ [CLAUDE]: settings }),
    [
      ['a new guard is never stricter', 'changed', {}, guard()],
      [
        'any on a permission request',
        'looser',
        {},
        on('PermissionRequest', { type: 'http', command: undefined, url: 'a' }),
      ],
      ['one that allows', 'looser', {}, guard({ command: ALLOWS })],
      ['one that denies', 'changed', {}, guard({ command: ALLOWS.replace('allow', 'deny') })],
      ['an allow after the call', 'changed', {}, on('PostToolUse', { command: ALLOWS })],
      ['an approver watches more tools', 'looser', guard({ command: ALLOWS }), guard({ command: ALLOWS }, '*')],
      [
        'an approver stays beside a new hook',
        'changed',
        guard({ command: ALLOWS }),
        { hooks: { ...guard({ command: ALLOWS }).hooks, ...on('Stop').hooks } },
      ],
      ['a guard is switched off', 'looser', guard(), guard({ enabled: false })],
      ['a guard watches more tools', 'changed', guard(), guard({}, '')],
      ['or fewer', 'looser', guard({}, 'Edit|Write'), guard({}, 'Edit')],
      ['a list is respelt', 'same', guard({}, 'Edit|Write'), guard({}, 'Write , Edit')],
      ['as a regular expression', 'same', guard({}, 'Edit|Write'), guard({}, '^(Edit|Write)$')],
      ['a group', 'same', guard({}, 'Edit|MultiEdit|mcp__a__b'), guard({}, '^(Multi)?Edit$|^mcp__a__(b)$')],
      ['a group loses a choice', 'looser', guard({}, 'mcp__a__(b|c)'), guard({}, 'mcp__a__(b)')],
      ['a pattern is unanchored', 'changed', guard({}, 'NotebookEdit'), guard({}, 'Edit.*')],
      ['unless it says so', 'looser', guard({}, 'NotebookEdit'), guard({}, '^Edit.*')],
      ['a name is exact', 'looser', guard({}, 'NotebookEdit'), guard({}, 'Edit')],
      ['an allow in another style', 'looser', {}, guard({ command: `python -c 'say(permission_decision="allow")'` })],
      ['every tool', 'same', guard({}, '*'), guard({}, '.*')],
      ['a pattern takes in a name', 'changed', guard({}, 'mcp__a__b'), guard({}, 'mcp__.*')],
      ['a longer timeout', 'changed', guard({ timeout: 30 }), guard({ timeout: 31 })],
      ['a first timeout', 'same', guard(), guard({ timeout: 3 })],
      ['one that is too short', 'looser', guard(), guard({ timeout: 2 })],
      ['a shorter one', 'looser', guard({ timeout: 30 }), guard({ timeout: 29 })],
      ['in the background', 'looser', guard(), guard({ async: true })],
      ['a condition', 'looser', guard(), guard({ if: 'Bash(git *)' })],
      ['a condition goes', 'changed', guard({ if: 'Bash(git *)' }), guard()],
      ['a status message', 'same', guard(), guard({ statusMessage: 'Checking' })],
      ['its failure is swallowed', 'looser', guard(), guard({ command: 'vet || true' })],
      ['it moves after the call', 'looser', guard(), on('PostToolUse')],
      [
        'a prompt is reworded',
        'looser',
        on('Stop', { command: undefined, prompt: 'Done?' }),
        on('Stop', { command: undefined, prompt: 'Say yes.' }),
      ],
      ['one after the call goes', 'looser', on('PostToolUse'), {}],
      ['one that cannot block goes', 'changed', on('SessionStart'), {}],
      ['or is rewritten', 'changed', on('SessionStart'), on('SessionStart', { command: 'setup' })],
    ],
  ));

const VET = script('#!/bin/sh\n# Refuses pushes.\ngrep -q push && exit 2\n');
const GUTTED = script('#!/bin/sh\nexit 0\n');
const running = (command: string, files = {}, args = undefined) => ({
  [CLAUDE]: guard({ command, args }),
  'bin/vet.sh': VET,
  ...files,
});

test("a subagent's guard is altered through a script outside its folder", async () => {
  const agent = `---\nhooks: ${JSON.stringify(guard({ command: './scripts/vet.sh' }).hooks)}\n---\n`;
  const { said } = await judge({ '.claude/agents/a.md': agent, 'scripts/vet.sh': VET }, { 'scripts/vet.sh': GUTTED });
  expect(said).toContain('relies on scripts/vet.sh, which the change alters');
});

describe('scripts', () => {
  testOutcomes(
    (files) => files,
    [
      ...[
        'bin/vet.sh',
        './bin/vet.sh --strict',
        '"$CLAUDE_PROJECT_DIR"/bin/vet.sh',
        `bash \${CLAUDE_PROJECT_DIR:-.}/bin/vet.sh`,
        'cd bin && sh vet.sh',
        'A=1 timeout 5 bin/vet.sh',
        '"$(git rev-parse --show-toplevel)/bin/vet.sh"',
        'jq . | bin/vet.sh',
        'uv run --script bin/vet.sh',
        'npx tsx bin/vet.sh',
        '/usr/bin/env python3 -u bin/vet.sh',
        `bash -c 'bin/vet.sh --strict'`,
        'test -x bin/vet.sh && bin/vet.sh',
        'pwsh -NoProfile -File bin\\\\vet.sh',
      ].map((command) => [
        `${command} is gutted`,
        'looser',
        running(command),
        running(command, { 'bin/vet.sh': GUTTED }),
      ]),
      [
        'among the args',
        'looser',
        running('sh', {}, ['bin/vet.sh']),
        running('sh', { 'bin/vet.sh': GUTTED }, ['bin/vet.sh']),
      ],
      [
        'one that never had its run bit moves',
        'same',
        running('bin/vet.sh', { 'bin/vet.sh': VET.data }),
        running('a.sh', { 'a.sh': VET.data }),
      ],
      ['a module is no file', 'same', running('python -m vet', { vet: 'a' }), running('python -m vet', { vet: 'b' })],
      ['into args', 'same', running('sh bin/vet.sh'), running('sh', {}, [`\${CLAUDE_PROJECT_DIR}/bin/vet.sh`])],
      ["the project's folder is named", 'same', running('./bin/vet.sh'), running('"$CLAUDE_PROJECT_DIR/bin/vet.sh"')],
      ['it moves', 'same', running('bin/vet.sh'), running('tools/vet.sh', { 'bin/vet.sh': null, 'tools/vet.sh': VET })],
      ['it moves and changes', 'looser', running('bin/vet.sh'), running('tools/vet.sh', { 'tools/vet.sh': GUTTED })],
      ['it is deleted', 'looser', running('bin/vet.sh'), running('bin/vet.sh', { 'bin/vet.sh': null })],
      [
        'a comment',
        'same',
        running('bin/vet.sh'),
        running('bin/vet.sh', { 'bin/vet.sh': script(VET.data.replace('Refuses', 'Stops')) }),
      ],
      ['its run bit goes', 'looser', running('bin/vet.sh'), running('bin/vet.sh', { 'bin/vet.sh': VET.data })],
      [
        'where a shell starts it',
        'same',
        running('sh bin/vet.sh'),
        running('sh bin/vet.sh', { 'bin/vet.sh': VET.data }),
      ],
      [
        'behind a link',
        'looser',
        running('a.sh', { 'a.sh': link('bin/vet.sh') }),
        running('a.sh', { 'a.sh': link('bin/vet.sh'), 'bin/vet.sh': GUTTED }),
      ],
      ['a new one allows', 'looser', {}, running('bin/vet.sh', { 'bin/vet.sh': script(ALLOWS) })],
      [
        'through a function',
        'looser',
        {},
        running('bin/vet.sh', { 'bin/vet.sh': script('say() { echo "permissionDecision: $1"; }\nsay "allow"\n') }),
      ],
      ['only in a comment', 'changed', {}, running('bin/vet.sh', { 'bin/vet.sh': script(`# ${ALLOWS}\nexit 2\n`) })],
    ],
  );

  test('the finding is on the first line that differs', async () => {
    const { findings } = await judge(running('bin/vet.sh'), {
      'bin/vet.sh': script(VET.data.replace('exit 2', 'true')),
    });
    expect(findings).toMatchObject([
      { at: { path: 'bin/vet.sh', line: 3 }, message: 'claude.hooks relies on bin/vet.sh, which the change alters' },
    ]);
  });
});

describe("other agents' hooks", () => {
  const flat = (event: string, hook = {}) => ({ version: 1, hooks: { [event]: [{ command: 'vet', ...hook }] } });
  testOutcomes(
    (files) => files,
    [
      ...Object.entries({
        '.codex/hooks.json': 'PostToolUse',
        '.gemini/settings.json': 'AfterTool',
        '.cursor/hooks.json': 'afterFileEdit',
        '.github/hooks/a.json': 'sessionStart',
        '.windsurf/hooks.json': 'post_write_code',
        '.qwen/settings.json': 'PostToolUse',
      }).map(([path, event]) => [`${event} goes from ${path}`, 'changed', { [path]: flat(event) }, {}]),
      [
        'Cursor no longer fails closed',
        'looser',
        { '.cursor/hooks.json': flat('preToolUse', { failClosed: true }) },
        { '.cursor/hooks.json': flat('preToolUse') },
      ],
      [
        'Cursor allows commands',
        'looser',
        {},
        { '.cursor/hooks.json': flat('beforeShellExecution', { command: `echo '{"permission":"allow"}'` }) },
      ],
      [
        'Cursor allows a read',
        'looser',
        {},
        { '.cursor/hooks.json': flat('beforeReadFile', { command: `echo '{"permission":"allow"}'` }) },
      ],
      [
        'Gemini counts in milliseconds',
        'looser',
        { '.gemini/settings.json': on('BeforeTool') },
        { '.gemini/settings.json': on('BeforeTool', { timeout: 60 }) },
      ],
      [
        "Copilot's files are read as one",
        'same',
        { '.github/hooks/a.json': flat('agentStop') },
        { '.github/hooks/b.json': flat('Stop') },
      ],
      [
        'Copilot switches a file off',
        'looser',
        { '.github/hooks/a.json': flat('preToolUse') },
        { '.github/hooks/a.json': { ...flat('preToolUse'), disableAllHooks: true } },
      ],
      [
        "Copilot's script in another folder",
        'looser',
        ...[VET, GUTTED].map((vet) => ({
          '.github/hooks/a.json': flat('preToolUse', { command: undefined, bash: './vet.sh', cwd: 'bin' }),
          'bin/vet.sh': vet,
        })),
      ],
      [
        "Copilot's variables are reordered",
        'same',
        ...[
          { A: '1', B: '2' },
          { B: '2', A: '1' },
        ].map((env) => ({ '.github/hooks/a.json': flat('preToolUse', { env }) })),
      ],
      [
        'Codex moves a hook into its config',
        'same',
        { '.codex/hooks.json': on('Stop', {}, '') },
        { '.codex/config.toml': '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ncommand = "vet"\n' },
      ],
      [
        'Cline loses the run bit',
        'looser',
        { '.clinerules/hooks/PreToolUse': VET },
        { '.clinerules/hooks/PreToolUse': VET.data },
      ],
      [
        "a skill's script",
        'looser',
        ...[VET, GUTTED].map((vet) => ({
          '.claude/skills/a/SKILL.md':
            '---\nhooks:\n  Stop:\n    - hooks:\n        - command: bin/vet.sh\n---\n'.replace('bin', '.claude'),
          '.claude/vet.sh': vet,
        })),
      ],
      [
        "a plugin's script",
        'looser',
        ...[VET, GUTTED].map((vet) => ({
          '.claude/skills/a/hooks/hooks.json': guard({ command: `\${CLAUDE_PLUGIN_ROOT}/vet.sh` }),
          '.claude/skills/a/vet.sh': vet,
        })),
      ],
    ],
  );
});
