// A report travels further than the file that it quotes: to logs, comments and e-mail.

const NAME = '(?:token|secret|passw(?:or)?d|[_-]pass|api[-_]?key|access[-_]?key|secret[-_]?key)';
const VALUE = String.raw`[^\s"'&$<]`;

/** The first group of each leads up to the secret. */
const SHAPES = [
  String.raw`(://[^\s/:@]{0,100}:)[^\s/@]{1,200}(?=@)`,
  String.raw`((?:${NAME}|[?&]key)(?:=|["']? ?: ?["'])|x-[\w-]{0,20}(?:key|token): )${VALUE}{6,}`,
  String.raw`(--[\w-]{0,20}(?:token|secret|password|key)(?: |", ?")|bearer )${VALUE}{12,}`,
  String.raw`(\b(?:gh[opsur]_|github_pat_|glpat-|sk-|[sr]k_live_|xox[abprs]-|AKIA))(?=[\w-]{0,60}\d)[\w-]{16,}`,
];
const CREDENTIAL = new RegExp(SHAPES.join('|'), 'gi');
const CLUE = /:\/\/|token|secret|pass|key|bearer|gh[opsur]_|_pat_|glpat|sk-|_live_|xox|AKIA/i;

/** Masks what looks like a credential. The length stays, so that positions in the text still hold. */
export function redact(text: string): string {
  if (!CLUE.test(text)) return text;
  return text.replace(CREDENTIAL, (whole, ...leads: (string | undefined)[]) =>
    (leads.slice(0, SHAPES.length).find(Boolean) as string).padEnd(whole.length, '*'),
  );
}
