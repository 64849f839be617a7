// A framework's guard that an edit takes off a handler, in a file whose path says nothing of authentication.
import type { ChangedLine, TextChange } from '../../change/text-change.js';
import { scanOutComments } from '../../parse/blank.js';
import type { Source } from '../../parse/source.js';
import { quote } from '../../words.js';
import type { Edit } from '../edits.js';

/** Lets in whoever asks. */
const OPENS =
  /^@(csrf_exempt|Public\(|PermitAll)|^\[AllowAnonymous\b|permission_classes\b.*\bAllowAny\b|\.permitAll\(|^skip_before_action :\w*(authenticat|authori[sz]e|login|authenticity)/;
/** Stands above the handler that it guards, or at the top of a controller. */
const GUARDS =
  /^@(\w*(login|permission|staff_member|admin|jwt|auth)_required|PreAuthorize|RolesAllowed|UseGuards)\b|^\[Authorize\b|^before_action :\w*(authenticat|authori[sz]e|require_(login|admin))/;
const GUARDED_PROCEDURE = /\b(protected|admin|authed)Procedure\b/;

/** `lines` of `source`, trimmed and without comments. */
function codeOf(source: Source, lines: Iterable<ChangedLine>): ChangedLine[] {
  const code = scanOutComments(source).split('\n');
  return Array.from(lines, ({ line }) => ({ line, text: code[line - 1]?.trim() ?? '' }));
}

/** A line counts once for each guard that it names, so that two lines may become one. */
function guardsIn(lines: ChangedLine[]): ChangedLine[] {
  return lines
    .filter(({ text }) => GUARDS.test(text))
    .flatMap((one) => (one.text.startsWith('@UseGuards') ? one.text.split(',').map(() => one) : one));
}

export function liftedGuard(text: TextChange): Omit<Edit, 'path'> | undefined {
  const { before, after } = text;
  if (!after) return undefined;
  const [added, removed] = [codeOf(after, text.addedLines()), before ? codeOf(before, text.removedLines()) : []];
  const matching = (lines: ChangedLine[], form: RegExp): ChangedLine[] => lines.filter((one) => form.test(one.text));
  const unguarded = new Set(
    matching(removed, GUARDED_PROCEDURE).map((one) => one.text.replace(GUARDED_PROCEDURE, 'publicProcedure')),
  );
  const opening =
    matching(added, OPENS)[matching(removed, OPENS).length] ?? added.find((one) => unguarded.has(one.text));
  if (opening)
    return { does: `lets requests skip a check: ${quote(opening.text)}`, at: after.atLine(opening.line), weight: 20 };

  // A guard that goes along with its handler opens nothing.
  const leavesItsHandler = ({ line }: ChangedLine): boolean => {
    let next = line + 1;
    while (/^\s*[@[]/.test(before?.lineText(next) ?? '')) next++;
    return !text.isRemoved(next);
  };
  const gone = guardsIn(removed).filter(leavesItsHandler)[guardsIn(added).length];
  return gone && { does: `takes a guard away: ${quote(gone.text)}`, at: before?.atLine(gone.line), weight: 20 };
}
