// Grants in Claude Code's syntax that give too little for a finding.
import { splitRule } from './permissions.js';

/** The built-in tools that run without asking in any mode. */
const UNASKED =
  /^(Read|Glob|Grep|LS|View|NotebookRead|Task|Agent|TodoRead|TodoWrite|Task(Create|Get|List|Update)|AskUserQuestion)$/;
const READING_COMMAND =
  /^(ls|pwd|cat|head|tail|wc|grep|rg|tree|stat|jq|cut|tr|diff|find(?= [^*])(?!.* -(exec|ok|delete|f))|echo|which|date|sleep|uuidgen|basename|dirname|git (status|log|diff|show|blame|grep|ls-files|merge-base|rev-(parse|list))|gh search|gh (pr|issue|run|label|release|repo|workflow) (view|list|diff|checks|status|watch))(:\*|$| [^;&|>`$]*$)/;
const READING_TOOL = /^mcp__github__(get|list|search)_/;

/** Built-in tools start with a capital, so any other name but a server's grants nothing. */
const TOOL_NAME = /^([A-Z]|mcp__)/;

/** A subagent's tool that only keeps a list of tasks or asks the user. */
export function isBookkeepingTool(tool: string): boolean {
  return /^(todos?|Todo(Read|Write)|Task(Create|Get|List|Update)|AskUserQuestion|vscode\/askQuestions)$/.test(tool);
}

/** The rule grants what needs no approval anyway, or names no tool. */
function addsNothing(rule: string): boolean {
  const [tool, specifier] = splitRule(rule);
  if (!TOOL_NAME.test(tool)) return true;
  return UNASKED.test(tool) && !/^(\/\/|~)/.test(specifier);
}

/** The rule grants a shell command that only reads, such as `git diff`. */
export function isReadingCommand(rule: string): boolean {
  const [tool, specifier] = splitRule(rule);
  return tool === 'Bash' && READING_COMMAND.test(specifier);
}

export function onlyReads(rule: string): boolean {
  return addsNothing(rule) || READING_TOOL.test(rule) || isReadingCommand(rule);
}
