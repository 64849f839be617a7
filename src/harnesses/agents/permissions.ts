import { pathKey, pathReach, starReach, starStem } from '../../settings/coverage.js';
import type { Coverage } from '../../settings/scale.js';

const RULE = /^([^(]*)\((.*)\)$/s;
const PATH_TOOL = /^(Read|Edit|Write|MultiEdit|NotebookEdit|Glob|Grep)$/;

function partsOf(rule: string): [tool: string, specifier: string] {
  const [, tool = rule, specifier] = RULE.exec(rule) ?? [];
  return [tool, specifier || '*'];
}

/** Paths are as in .gitignore, and start at the file system's root, the home folder or the project. */
function fileReach(pattern: string): (path: string) => boolean {
  const anchor = (path: string): string => /^(\/\/|~\/)?/.exec(path)?.[0] ?? '';
  const covers = pathReach(pattern.includes('/') ? pattern : `**/${pattern}`);
  return (path) => anchor(path) === anchor(pattern) && covers(path);
}

function commandReach(pattern: string): (command: string) => boolean {
  const covers = starReach(pattern);
  // "ls *" also allows a bare "ls", but nothing that is chained to it.
  return (command) => !/[;&|`]|\$\(/.test(command) && (pattern === `${command} *` || Boolean(covers?.(command)));
}

/** Rules of the form Tool(specifier), as Claude Code and Cursor write them. */
export const TOOL_RULES: Coverage = {
  key(rule) {
    const [tool, specifier] = partsOf(rule.trim());
    const name = /^mcp__/.test(tool) && tool.split('__').length === 2 ? `${tool}__*` : tool;
    return `${name}(${PATH_TOOL.test(tool) ? pathKey(specifier) : specifier.replace(/:\*$/, ' *')})`;
  },
  stem(rule) {
    const [tool, specifier] = partsOf(rule);
    // A bare file name matches at any depth.
    return starStem(PATH_TOOL.test(tool) && !specifier.includes('/') ? tool : rule.slice(0, -1));
  },
  reach(rule) {
    const [tool, specifier] = partsOf(rule);
    if (!rule.includes('*') && !PATH_TOOL.test(tool)) return undefined;
    const coversTool = starReach(tool);
    const covers = PATH_TOOL.test(tool) ? fileReach(specifier) : commandReach(specifier);
    return (other) => {
      const [otherTool, narrow] = partsOf(other);
      return (
        (tool === otherTool || Boolean(coversTool?.(otherTool))) &&
        (specifier === '*' || (narrow !== '*' && covers(narrow)))
      );
    };
  },
};

/** Gemini CLI's rules: a bare tool covers all its uses, and a command covers the longer ones that start with it. */
export const PREFIX_RULES: Coverage = {
  key: (rule) => rule.trim().replace(/^ShellTool\b/, 'run_shell_command'),
  stem: (rule) => rule.replace(/\)$/, ''),
  reach: (rule) => (other) => other.startsWith(rule.endsWith(')') ? `${rule.slice(0, -1)} ` : `${rule}(`),
};
