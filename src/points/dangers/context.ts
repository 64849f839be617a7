import { wordsOf } from '../../change/in-effect.js';
import { matchesAny } from '../../change/path-patterns.js';
import type { Statement } from './statement.js';

/** How far back the list around a line is looked for. */
const LOOK_BACK = 3000;
const LINE_REACH = 200;

const REFUSAL =
  /^(deny|denied|denylist|blocked|blocklist|blacklist|forbid|forbidden|disallow|disallowed|prohibited|banned|dangerous|destructive|risky|never|refuses?|guardrails?|patterns?)$/;
/** The start of a string that is searched for, compared or shown. */
const SHOWN_OR_SEARCHED =
  /(?:\b(?:includes|contains|startswith|hasprefix|match(?:es)?|search|compile|mustcompile|regexp?|error|print(?:ln|f)?|log|warn(?:ing)?|info)!?\(|\b(?:grep(?: -\w+)*|echo(?: -e)?) |[=!]=|=~) ?\*?[rf]?["'`][^"'`]*$/i;
/** Starts of a line that goes on to talk about a command, and not to run it. */
const MENTIONS = [
  // A regular expression, or a shell's case pattern.
  /(?:[(,=:[]|^) *\/[^/]*$|\\[bs]|(?<!\*)\.\*|\*["'][\w ]*$/,
  // Code quoted in a report, with its line ends escaped.
  /\\n.*\\n {2}/,
  // Advice against it.
  /\b(?:do not|don't|avoid|no) [\w `'"]{0,12}$/i,
];
/** Ends of such a line: `"…" in command`, `"…": "deny"`. */
const MENTION_ENDS = /^[^"']*["'](?: (?:not )?in \w|: ["'](?:deny|ask)["'])/;
const ASKS_FOR_NO_CHECKS =
  /^\s*(?:\} else |el)?if\b(?:[^!=]*(?<!not [\w.]*)(?:insecure|skip_?(?:tls|ssl|cert)?_?verif)|.*(?:!|not )[\w.]*verify)/i;
const ONLY_RENDERS = /\bhelm (?:template|lint) [^|;&]*$/;
const FEEDS_A_PROGRAM = /\| *(?:psql|mysql|sqlite3?|sqlcmd|kubectl|oc|(?:ba)?sh)\b|>>/;
const IN_A_CALL_THAT_RUNS = /(?:query|exec|run|raw|system|spawn|\.get|\.post|\.request)\w*\([^)]*$/i;
const LIST_ITEM = /^\s*(?:[-{([/*]|[rf]?["'`]|\w+: ["'`])/;
const OPENS_LIST = /(?:[[({]|^\s*["'\w-]+:|["'`])\s*$/;
const FUNCTION = /\b(?:function|func|def|fn|if|class)\b|=>|\) ?\{/;

function refuses(text: string): boolean {
  return wordsOf(text).some((word) => REFUSAL.test(word));
}

function indentOf(line: string): number {
  return line.search(/\S|$/);
}

/** Whether one of the lists that the last of `lines` lies in has a name such as "deny". */
function isInDenyList(lines: string[]): boolean {
  const own = lines.at(-1) as string;
  if (!LIST_ITEM.test(own)) return false;
  // YAML may keep a list's items level with its key.
  let indent = indentOf(own) + Number(own.trimStart().startsWith('- '));
  for (const line of lines.toReversed().slice(1)) {
    if (!line.trim() || indentOf(line) >= indent || /^\s*- [^:]*$/.test(line)) continue;
    if (!OPENS_LIST.test(line.trimEnd().slice(-80)) || FUNCTION.test(line)) return false;
    if (refuses(line)) return true;
    indent = indentOf(line);
  }
  return false;
}

/** Whether the code at `offset` runs only for a user who asks, with a setting such as `insecure`, for no checks. */
export function isOptedInto(code: string, offset: number): boolean {
  const lines = code
    .slice(Math.max(0, offset - LOOK_BACK), offset)
    .split('\n')
    .slice(-8);
  let indent = indentOf(lines.pop() as string);
  for (const line of lines.reverse()) {
    if (!line.trim() || indentOf(line) >= indent) continue;
    if (ASKS_FOR_NO_CHECKS.test(line.slice(0, LINE_REACH))) return true;
    indent = indentOf(line);
  }
  return false;
}

/** Whether the dangerous words at `offset` are in a message, a check for them or a deny list. Comments are blanked. */
export function isOnlyMentioned(code: string, offset: number, statement: Statement): boolean {
  const lines = code.slice(Math.max(0, offset - LOOK_BACK), offset).split('\n');
  const lead = (lines.at(-1) as string).slice(-LINE_REACH);
  const [rest = ''] = statement.rest.split('\n', 1);
  if (FEEDS_A_PROGRAM.test(rest)) return false;
  if (
    matchesAny([SHOWN_OR_SEARCHED, ONLY_RENDERS], statement.lead) ||
    matchesAny(MENTIONS, lead) ||
    MENTION_ENDS.test(rest)
  )
    return true;
  return (refuses(lead) && !IN_A_CALL_THAT_RUNS.test(lead)) || isInDenyList(lines);
}
