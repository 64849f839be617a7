// When one permission rule covers another, in each agent's syntax.
import { globCovers } from '../../glob.js';
import { literalOf, pathKey, starReach } from '../../settings/coverage.js';
import type { Coverage } from '../../settings/covering.js';

type Covers = (other: string) => boolean;

const RULE = /^([^(]*)\((.*)\)$/s;
const PATH_TOOL = /^(Read|Edit|Write|MultiEdit|NotebookEdit|Glob|Grep)$/;
/** Claude Code takes a path with these, and never consults it. */
const IGNORES_PATH = /^(Write|MultiEdit|NotebookEdit|Glob)$/;
/** What a path starts with when it starts at the file system's root, or in the home folder. */
const OUTSIDE = /^(\/\/|~\/)?/;

export function splitRule(rule: string): [tool: string, specifier: string] {
  const [, tool = rule.trim(), specifier] = RULE.exec(rule.trim()) ?? [];
  return [tool, specifier?.trim() || '*'];
}

export function isWholeShell(rule: string): boolean {
  const [tool, specifier] = splitRule(rule);
  return /^(Bash|PowerShell)$/.test(tool) && /^[:* ]+$/.test(specifier);
}

/** A rule's path as a glob from the project's folder, unless it starts outside. */
export function globOfRule(path: string, allows: boolean): string {
  if (OUTSIDE.exec(path)?.[0]) return pathKey(path);
  if (path.startsWith('/')) return pathKey(path.slice(1));
  const glob = pathKey(path.replace(/^\.\/\*$/, '**'));
  const atAnyDepth = !glob.includes('/') || (!allows && /^[^/]+\/\*\*$/.test(glob));
  return atAnyDepth && !glob.startsWith('**') ? `**/${glob}` : glob;
}

function fileReach(glob: string): Covers {
  const anchor = (path: string): string => OUTSIDE.exec(path)?.[0] ?? '';
  // As in .gitignore, a pattern that matches a folder covers what is in it.
  const globs = [glob, ...(glob.endsWith('*') ? [] : [`${glob}/**`])].map(globCovers);
  return (path) => glob === '//**' || (anchor(path) === anchor(glob) && globs.some((covers) => covers(path)));
}

/** "ls *" also matches a bare "ls". As an allow rule it matches nothing that is chained to it. */
function commandReach(pattern: string, allows: boolean): Covers {
  const covers = starReach(pattern);
  // GitHub fills in a workflow's expression first, so its operators chain nothing.
  const isChained = (command: string): boolean => /[;&|`]|\$\(/.test(command.replace(/\$\{\{[^}]*\}\}/g, ''));
  return (command) => !(allows && isChained(command)) && (pattern === `${command} *` || Boolean(covers?.(command)));
}

/** A leading "*." spans labels. Any other star stays within one. */
function domainReach(pattern: string): Covers {
  const labelsOf = (domain: string): string[] => domain.replace('domain:', '').split('.');
  const labels = labelsOf(pattern);
  const spans = labels[0] === '*';
  return (domain) => {
    const others = labelsOf(domain);
    if (spans ? others.length < labels.length : others.length !== labels.length || others[0] === '*') return false;
    const tail = others.slice(-labels.length);
    return labels.every((label, index) => label === tail[index] || starReach(label)?.(tail[index] as string));
  };
}

function specifierKey(tool: string, specifier: string, allows: boolean): string {
  if (specifier === '*') return specifier;
  if (PATH_TOOL.test(tool)) return globOfRule(specifier, allows);
  if (tool === 'WebFetch')
    return specifier
      .toLowerCase()
      .replace(/\.$/, '')
      .replace(/^domain:\*$/, '*');
  const command = specifier.replace(/:\*$/, ' *').replace(/^[ *]+$/, '*');
  return tool === 'PowerShell' ? command.toLowerCase() : command;
}

function specifierReach(tool: string, specifier: string, allows: boolean): Covers {
  if (PATH_TOOL.test(tool)) return fileReach(specifier);
  return tool === 'WebFetch' && specifier.startsWith('domain:')
    ? domainReach(specifier)
    : commandReach(specifier, allows);
}

/** Rules of the form Tool(specifier). */
function toolRules(allows: boolean): Coverage {
  return {
    key(rule) {
      const [tool, specifier] = splitRule(rule);
      const wholeServer = tool.startsWith('mcp__') && tool.split('__').length === 2 && !tool.endsWith('*');
      const name = tool === 'Task' ? 'Agent' : wholeServer ? `${tool}__*` : tool;
      return `${name}(${specifierKey(tool, specifier, allows)})`;
    },
    stem: (rule) => splitRule(rule).map(literalOf).join(' '),
    reach(rule) {
      const [tool, specifier] = splitRule(rule);
      if (!rule.includes('*') && !PATH_TOOL.test(tool)) return undefined;
      const coversTool = starReach(tool);
      const covers = specifierReach(tool, specifier, allows);
      return (other) => {
        const [otherTool, narrow] = splitRule(other);
        if (tool !== otherTool && !coversTool?.(otherTool)) return false;
        return specifier === '*' || (narrow !== '*' && covers(narrow));
      };
    },
  };
}

/** A path that is never consulted, a rule with stray text, or a comment, which people write as an entry since JSON has none. */
function isIgnored(rule: string): boolean {
  const [tool, specifier] = splitRule(rule);
  return (IGNORES_PATH.test(tool) && specifier !== '*') || /^(\/\/|#)|\(/.test(tool);
}

/** In an allow rule, a star in the tool's name works only after the name of a server. */
function hasIgnoredStar(rule: string): boolean {
  const [tool] = splitRule(rule);
  return tool.includes('*') && !/^mcp__[^*]+__/.test(tool);
}

export const TOOL_GRANTS = toolRules(true);
export const TOOL_GUARDS = toolRules(false);
export const ALLOW_RULES: Coverage = {
  ...TOOL_GRANTS,
  isInert: (rule) => isIgnored(rule) || hasIgnoredStar(rule),
};
export const DENY_RULES: Coverage = { ...TOOL_GUARDS, isInert: isIgnored };

/** Gemini CLI's rules: a bare tool covers all its uses, and a command covers the longer ones that start with it. */
export const PREFIX_RULES: Coverage = {
  key: (rule) => rule.trim().replace(/^ShellTool\b/, 'run_shell_command'),
  stem: literalOf,
  reach: (rule) => (other) => other.startsWith(rule.endsWith(')') ? `${rule.slice(0, -1)} ` : `${rule}(`),
};

/** A command covers the longer ones that start with its words. */
export const BY_WORDS: Coverage = {
  key: (command) => command.trim().replace(/\s+/g, ' '),
  stem: literalOf,
  reach: (command) => starReach(command) ?? ((other) => other.startsWith(`${command} `)),
};

/** A set of tools, such as a server, covers those named "set/tool". */
export const TOOL_NAMES: Coverage = {
  key: (name) => name.toLowerCase().replace(/\/\*$/, ''),
  stem: literalOf,
  reach: (name) => starReach(name) ?? ((other) => other.startsWith(`${name}/`)),
};

/** Copilot takes other agents' names for its own tools. */
const COPILOT_ALIASES: [RegExp, string][] = [
  [
    /^(shell|bash|powershell|runcommands|runinterminal|runtasks|runtests|terminallastcommand|terminalselection)$/,
    'execute',
  ],
  [/^(notebookread|view|problems)$/, 'read'],
  [/^(write|multiedit|notebookedit|editfiles|create)$/, 'edit'],
  [/^(grep|glob|codebase|usages|changes|searchresults)$/, 'search'],
  [/^(task|custom-agent|runsubagent)$/, 'agent'],
  [/^(websearch|webfetch|fetch|githubrepo)$/, 'web'],
];

export const COPILOT_TOOLS: Coverage = {
  ...TOOL_NAMES,
  key(written) {
    const name = TOOL_NAMES.key?.(written) as string;
    return COPILOT_ALIASES.find(([aliases]) => aliases.test(name))?.[1] ?? name;
  },
};

/** GitHub's logins, with or without "[bot]". */
export const ACCOUNTS: Coverage = { reach: starReach, key: (login) => login.toLowerCase().replace('[bot]', '') };

/** A token's permissions, such as "actions: read". */
export const SCOPES: Coverage = {
  key: (scope) => scope.replace(/\s/g, ''),
  reach: (scope) => (other) => other === scope.replace(':write', ':read'),
};
