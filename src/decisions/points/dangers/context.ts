import { isComment } from '../code-lines.js';
import { wordsOf } from '../scope.js';

/** How far back the list, comment or docstring around a line is looked for. */
export const LOOK_BACK = 3000;

const REFUSAL =
  /^(deny|denied|denylist|blocked|blocklist|blacklist|forbid|forbidden|disallow|disallowed|prohibited|banned|dangerous|destructive|risky|never|refuses?|guardrails?|patterns?)$/;
/** The text is compared with something or shown to someone, and not run. */
const ONLY_MENTIONED =
  /(?:\b(?:includes|contains|startswith|hasprefix|match(?:es)?|search|compile|mustcompile|regexp?|error|print(?:ln|f)?|log|warn(?:ing)?|info)!?\(|\b(?:grep(?: -\w+)*|echo(?: -e)?) |[=!]=|=~) ?\*?[rf]?["'`][^"'`]*$|(?:[(,=:[]|^) *\/[^/]*$|\b(?:do not|don't|avoid|no) [\w `'"]{0,12}$/i;
const FEEDS_A_PROGRAM = /\| *(?:psql|mysql|sqlite3?|sqlcmd|(?:ba)?sh)\b/;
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
    if (!line.trim() || indentOf(line) >= indent || /^\s*- [^:]*$/.test(line) || isComment(line.trim())) continue;
    if (!OPENS_LIST.test(line.trimEnd().slice(-80)) || FUNCTION.test(line)) return false;
    if (refuses(line)) return true;
    indent = indentOf(line);
  }
  return false;
}

function isInComment(before: string, lead: string): boolean {
  if (isComment(lead.trimStart()) || /\s(?:\/\/|#|--) [^"'`]*$|\/\*[^/"'`]*$/.test(lead)) return true;
  const opened = (opener: RegExp, closer: string): boolean => {
    const last = [...before.matchAll(opener)].at(-1);
    return last !== undefined && !before.includes(closer, last.index + last[0].length);
  };
  // A docstring follows a colon or starts the file. Any other long string may be a query.
  return (
    opened(/^[ \t]*\{?\/\*/gm, '*/') || opened(/<!--/g, '-->') || opened(/(?:^(?:#.*\n|\n)*|:\n[ \t]*)r?"""/g, '"""')
  );
}

/** Whether dangerous words, between `before` and `rest`, do nothing: in a comment, a message, a check or a deny list. */
export function isInert(before: string, lead: string, rest: string): boolean {
  const restOfLine = rest.split('\n', 1)[0] as string;
  if (ONLY_MENTIONED.test(lead) && !FEEDS_A_PROGRAM.test(restOfLine)) return true;
  const isCompared =
    /^[^"'\n]*["']\*?(?: in |\)\s*(?:$|echo|exit|deny|block))/.test(restOfLine) &&
    /(?:\b(?:if|or|and) |\*)["']?[\w ]*$/.test(lead);
  return isCompared || refuses(lead) || isInComment(before, lead) || isInDenyList(before.split('\n'));
}
