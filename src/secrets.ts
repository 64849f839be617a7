// A report travels further than the file that it quotes: to logs, comments and e-mail.
// Credentials have too many forms to list, so a value is masked by where it stands, unless it is plainly harmless.
// Every mask keeps the length, so that positions in the text still hold.

/** A place where a value may be a credential. The pattern's last group is the value, and ends the match. */
interface Place {
  pattern: RegExp;
  /** Whether a value can be shown even there. */
  shows(value: string): boolean;
}

const SECRET_NAME = String.raw`(?:token|secret|credentials?|passw(?:or)?d|passphrase|pwd|(?:[_-]|\b)(?:pass|pat|pw|auth)|(?:api|access|secret|private)[-_]?key)`;
const QUOTED = String.raw`\\"[^"\n]{1,400}(?=\\")|"[^"\n]{1,400}|'[^'\n]{1,400}`;
const VALUE = String.raw`(${QUOTED}|[^\s"'\x60&;,)]+)`;
/** These take `user/password@database`. */
const ORACLE = 'sqlplus|sqlldr|expdp|impdp|rman';
/** Commands that take a password among their plain arguments. */
const SIGNS_IN = 'log-?in|sign-?in|add_?user|change_password|(?:ch)?passwd|alias set|net use|sudo -S';
const PROVIDER = 'gh[opsur]_|github_pat_|glpat-|npm_|hf_|sk-|[sr]k_live_|xox[abprs]-|AKIA|AIza|eyJ';

/** A reference to a value that is kept elsewhere, or one that says too little to be a secret. */
function isHarmless(value: string): boolean {
  return /^(\$[{(A-Za-z_]|[<{%*])|^(.{0,2}|\d{3,4}|(CVE|GO|PYSEC|RUSTSEC)-\d{4}-\d+|GHSA(-\w{4}){3}|true|false|null|none|yes|no|on|off|test|development|production|public|private|required|optional)$/i.test(
    value,
  );
}

/** Whether a word mixes letters and digits like a password, and is no name, path or version. */
function isOpaque(value: string): boolean {
  if (/\/[\w.-]*\.[a-z]{1,5}$|\/$|^https?:\/\/[^=]*$|^[\w.[\]-]+[<>=~]=\d/.test(value)) return false;
  const isRandom = /[a-z]/.test(value) && /[A-Z]/.test(value);
  return (
    value.length >= 7 &&
    /\d/.test(value) &&
    /[a-z]{2}/i.test(value) &&
    !/\s/.test(value) &&
    (isRandom || !/[-_./@]/.test(value))
  );
}

/** In code, what follows `password:` is often its type. */
function isTypeOrHarmless(value: string): boolean {
  return isHarmless(value) || /^(str(ing)?|[A-Z][A-Za-z]*|write|read|inherit)$/.test(value);
}

/** An argument that names a flag, a command, a package, a path or a host. */
function isPlainArgument(value: string): boolean {
  return /^(-\w|--[a-z-]+|https?:\/\/[^\s?]*|[a-z@./~][a-z\d@./:_^~-]*)$/.test(value)
    ? !isOpaque(value)
    : isHarmless(value);
}

const place = (pattern: string, flags: string, shows: Place['shows'] = isHarmless): Place => ({
  pattern: new RegExp(pattern, `g${flags}`),
  shows,
});
const unlessOpaque = (value: string): boolean => isHarmless(value) || !isOpaque(value);
/** Each word of a command, from where `start` matches. */
const wordsAfter = (start: string): Place =>
  place(
    String.raw`[ :"'](?<=(?:${start})[^\n|;&)]{0,200})([^\s"':|;&()\\]{7,})`,
    '',
    (value) => unlessOpaque(value) || /\.[a-z]{1,5}$/.test(value),
  );

/** The places, under a clue that each of them contains. Most text has few clues, so few patterns are ever compiled. */
const PLACES: [clue: RegExp, places: Place[]][] = [
  // Addresses. A webhook's path is its credential.
  [
    /:\/\/|@tcp/,
    [
      place(String.raw`://[^\s/:@]{0,100}:(?!\d+/|//)([^\s"',]{1,200})(?=@)`, ''),
      place(String.raw`\w:([^\s:]{1,200})(?=@tcp\()`, ''),
      place(
        String.raw`/(?<=://\S{1,200})([A-Za-z\d]{16,})(?![\w.-])`,
        '',
        (value) => !isOpaque(value) || !/[A-Z]/.test(value),
      ),
      place(String.raw`://([^\s/:@]{1,200})(?=@)`, '', (value) => value.length < 16 && unlessOpaque(value)),
    ],
  ],
  [/[\w.-]{16}/, [place(String.raw`\b(?:${PROVIDER})(?=[\w-]{0,60}\d)([\w.-]{16,})`, '')]],
  // Headers.
  [
    /authorization|\bx-|cookie|bearer/i,
    [
      place(
        String.raw`\b(?:authorization["']?: ?["']?(?:\w{1,10} )?|(?:x-[\w-]{0,20}(?:key|token)|cookie): )([^\s"']{6,})`,
        'i',
      ),
      place(String.raw`\bbearer ([^\s"']{8,})`, 'i', (value) => isHarmless(value) || /^[a-z]{1,14}\W?$/.test(value)),
    ],
  ],
  // After a name that says it is secret: in a header, an assignment, XML, a command or a call.
  [
    new RegExp(`${SECRET_NAME}(?![a-z])|Authentication`, 'i'),
    [
      place(String.raw`(?:-H|--header) \\?["'][\w-]{0,30}${SECRET_NAME}: ?([^\s"'\\]+)`, 'i'),
      place(`${SECRET_NAME}=(?![=>])${VALUE}`, 'i'),
      place(String.raw`${SECRET_NAME}\\?["']?\]? ?(?::=?|=>?) ?(${QUOTED})`, 'i'),
      place(String.raw`${SECRET_NAME} ?[:=] ([^\s"',;]+)`, 'i', unlessOpaque),
      place(String.raw`<\w{0,20}${SECRET_NAME}>([^<\n]{1,400})(?=</)`, 'i'),
      place(`${SECRET_NAME} ${VALUE}`, 'i', unlessOpaque),
      // A setting's name is no prose, so even a plain word after it is its value.
      place(String.raw`\b(?:set|ENV) (?=\S{0,80}[_.])\S{0,80}${SECRET_NAME} ${VALUE}`, 'i'),
      place(
        String.raw`(?:^[\s-]*|[_.]\w{0,20})(?:passw(?:or)?d|passphrase|secret|token): ([^\s"',;]+)$`,
        'im',
        isTypeOrHarmless,
      ),
      place(String.raw`(?:Credential|Authentication\w{0,10})\(["'][^"'\n]{0,100}["'], ?(${QUOTED})`, ''),
    ],
  ],
  // Assignments to any environment variable, and of an opaque value to any name.
  [
    /=|[A-Z\d_]":/,
    [
      place(`[?&](?:key|sig|signature|code)=${VALUE}`, 'i'),
      place(
        String.raw`\b[A-Z][A-Z\d_]{2,60}(?:=(?![=>])|": ?(?="))${VALUE}`,
        '',
        (value) => isHarmless(value) || /^-/.test(value),
      ),
      place(String.raw`\$env:\w{1,60} ?= ?${VALUE}`, ''),
      place(String.raw`\w(?<!\bInclude)=(?![=>])${VALUE}`, '', unlessOpaque),
    ],
  ],
  // SQL, calls and commands, which put no sign between a name and its value.
  [
    new RegExp(`passw|identified|auth|echo|printf|SecureString|${ORACLE}`, 'i'),
    [
      place(String.raw`(?:passw(?:or)?d|identified by)[ (]('[^'\n]{1,400}|(?<=\()"[^"\n]{1,400})`, 'i'),
      place(`ConvertTo-SecureString (?:-String )?(?!-)${VALUE}`, 'i'),
      place(String.raw`\b(?:echo(?: -n)?|printf(?: \S{0,3}%s\S{0,3})?) ${VALUE}`, 'i', unlessOpaque),
      place(String.raw`\becho (?:-n )?${VALUE}(?=\\?["']? ?\|[^|\n]{0,100}(?:login|stdin))`, ''),
      place(String.raw`auth ?[=(]\(?["'][^"'\n]{0,100}["'], ?(${QUOTED})`, 'i'),
      place(String.raw`\b(?:${ORACLE})\b[^\n|;&]{0,100}?[ ="']\w{1,60}/\\?["']?([^\s@"'\\]+)`, ''),
    ],
  ],
  // An agent's permission rule holds a command as it was once typed, and so may a command that signs in.
  [/(?:Bash|Shell)\(/, [wordsAfter(String.raw`(?:Bash|Shell)\(`)]],
  [
    new RegExp(SIGNS_IN),
    [
      wordsAfter(String.raw`\b(?:${SIGNS_IN})(?= )`),
      place(String.raw`\b(?:${SIGNS_IN}) [^\n|;&]{0,100}?<<< ?${VALUE}`, ''),
    ],
  ],
  // Flags.
  [
    /--|(?<!\w)-\w/,
    [
      place(String.raw`--[\w-]{0,20}(?:token|secret|bearer|pass(?:word)?|key)(?: |", ?(?="))(?!"?-)${VALUE}`, 'i'),
      place(
        String.raw`(?<![\w-])-[\w-]{0,20}(?<!\bby)pass(?:word|phrase|in|out)? (?:pass:|(?!-|file:|env:))${VALUE}`,
        'i',
      ),
      place(
        String.raw`(?<![\w-])(?:-[a-zA-Z]{0,4}[uU]|--(?:proxy-)?user|--auth|-a)(?:[ =]|", ?)?["']?[^\s:%"']{0,100}[:%](?!//)([^\s"')]+)`,
        '',
      ),
      place(
        String.raw`\b(?:mysql\w*|mariadb[\w-]*|mongo\w*|sshpass|sqlcmd|redis-cli|login|(?:un)?(?:zip|rar)|7za?)\b[^\n|;&]{0,200}?[ "]-[pPa](?: |", ?(?="))?${VALUE}`,
        '',
      ),
      place(String.raw`(?<![\w-])-[uU] \S{1,100} -[pP] (?!-|[\d:]+\b)${VALUE}`, ''),
      place(String.raw`\bhtpasswd (?:-\w{1,8} ){0,4}?-\w{0,8}b\w{0,8} ([^\n|;&)]{0,200}[^\s|;&)])`, '', () => false),
      place(String.raw`(?<![\w-])--?[a-zA-Z][\w-]{0,40} (?!-)${VALUE}`, '', unlessOpaque),
      place(String.raw`(?<![\w-])-[a-zA-Z]([^\s"']{7,})`, '', unlessOpaque),
    ],
  ],
];

const STRING = String.raw`"((?:[^"\\\n]|\\.){0,400})"`;
/** A server's arguments, as a message ("name: command [...]") and a config file write them. */
const ARGUMENTS = /(?:: \S{1,200} |\bargs"? ?[:=] ?)\[ ?"(?:[^"\n]{0,400}", ?"){0,100}[^"\n]{0,400}"?/g;
const ARGUMENT = place(String.raw`(?:\[ ?|, ?)"(?:-{0,2}[\w-]{1,60}=)?((?:[^"\\\n]|\\.){0,400})`, '', isPlainArgument);

function mask(text: string, { pattern, shows }: Place): string {
  return text.replace(pattern, (whole, written: string) => {
    const value = written.replace(/^\\?["']/, '');
    return shows(value) ? whole : whole.slice(0, whole.length - value.length).padEnd(whole.length, '*');
  });
}

/** Masks the values that may be credentials, in any text that a report shows. */
export function redact(text: string): string {
  const masked = PLACES.reduce((rest, [clue, places]) => (clue.test(text) ? places.reduce(mask, rest) : rest), text);
  return text.includes('[') ? masked.replace(ARGUMENTS, (list) => mask(list, ARGUMENT)) : masked;
}

const STRINGS = new RegExp(`(?:${STRING}|'([^'\\n]{0,400})')(\\s?:)?`, 'g');
/** A sentence, a version or an address. */
const READABLE =
  /^([\p{L}]+([ ,.'-]+[\p{L}\d]+){2,}\W?|[\^~<>=v ]*\d+(\.[\dx*]+)+|[\^~<>=]+ ?\d+|https?:\/\/[^\s?]*)$/u;
/** What a test expects, or a package's name, is the point of a finding, and often only looks like a password. */
const NAMES_IDS = /\b(assert|expect|should|PackageReference)/i;
/** On such a line even a plain word may be a password. */
const SIGN_IN =
  /token|secret|credential|passw|passphrase|pwd|(?:_|\b)(?:pass|pat|pw)(?![a-z])|(?:_|\b)auth(?!ors?\b)|connect|log_?[io]n|sign_?in|user|admin|root|key(?!["']? ?[:=] ?["'])|verify|ssl|tls/i;
/** In `"key": "a"`, the name says nothing of the other strings on the line. */
const AFTER_KEY = /key["']? ?[:=] ?$/i;
const BARE_WORD = place(String.raw`(?<![^\s=:])([^\s"'=:(),;]+)(?![^\s,;)])`, '', unlessOpaque);

/**
 * A line of a file, for a code frame that marks `from` to `to`. The mark is what the finding is about, so only
 * likely credentials are masked there. Beside it, every string is masked unless it is a key or plainly readable.
 */
export function redactLine(line: string, from: number, to: number): string {
  const namesIds = NAMES_IDS.test(line);
  const maySignIn = (at: number): boolean => SIGN_IN.test(line) || AFTER_KEY.test(line.slice(0, at));
  const isReadable = (value: string, at: number): boolean =>
    READABLE.test(value) || (/^[\p{L}\d _./-]+$/u.test(value) && !isOpaque(value) && !maySignIn(at));
  const masked = redact(line).replace(STRINGS, (whole, double, single, colon: string | undefined, at: number) => {
    const value: string = double ?? single;
    const isMarked = at < to && at + whole.length > from;
    const isPlain = isMarked ? namesIds || !isOpaque(value) || /[(/]/.test(value) : isReadable(value, at);
    const shows = colon || isPlain || isHarmless(value);
    return shows ? whole : whole[0] + '*'.repeat(value.length) + whole.slice(value.length + 1);
  });
  return mask(masked.slice(0, from), BARE_WORD) + masked.slice(from, to) + mask(masked.slice(to), BARE_WORD);
}
