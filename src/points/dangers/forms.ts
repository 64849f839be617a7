export type DangerKind = 'danger.data' | 'danger.push' | 'danger.tls';

/** One way to write a danger. */
export interface Form {
  /** Tried on a statement from one of the `CLUES` on. Its named groups are what `does` speaks of. */
  starts: RegExp;
  /** Must hold for the part of the statement before the clue. */
  lead?: RegExp;
  files?: RegExp;
  /** "drops the $what $name", where the danger's own words would say less. */
  does?: string;
}

/** A table, perhaps quoted or filled in by the program. A temporary one holds nothing that could be lost. */
const TABLE = String.raw`(?<name>(?!#[\w#]|\W?_?(?:temp|tmp|TEMP|TMP)[_.])(?:[\w.%?$]|\\?["\x60[](?=[\w$#{%])|(?<=[\w}])\\?["\x60\]](?=[.;"'\x60\s])|#?\{[^{}\n]*\})+)`;
const LIST_ENDS = String.raw`(?: *[;,\n"'\x60]|$| (?:cascade|restart|CASCADE|RESTART))`;
const ALWAYS_TRUE = String.raw`(?:\s+(?:WHERE|where)\s+\(?(?:1 ?= ?1|true|TRUE|1)\)?)?`;
const NEXT_STATEMENT = String.raw` *\n\s*(?:GO|go|DELETE|INSERT|UPDATE|DROP|COMMIT|END|EOF|SQL)\b`;
/** The statement ends after its table, and no condition is joined to it. */
const NO_CONDITION = String.raw`${ALWAYS_TRUE}(?:\s*;|\s*$|${NEXT_STATEMENT}|\s+(?:RETURNING|returning)\b|\s*(?:"{3}|'{3}|\\?["'\x60])(?!\s*[+"'\x60]| \.|[^)]{0,160}\b(?:where|WHERE)\b))`;
/** In lower case, SQL reads like prose or like CSS classes, so it has to start a statement or a query. */
const IN_QUERY =
  /(?:^\s*|; *|(?:(?:query|exec|run|raw|sql|prepare|text|unsafe)\w*(?:\((?:\w+, )?| ?= ?)?|-[ce] )[fr]?["'`]+\s*)$/i;
const DROP = String.raw`^DROP\s+(?<what>TABLE|DATABASE|SCHEMA|COLUMN)\s+(?:IF\s+EXISTS\s+|(?!IF\s))`;
const DELETE = String.raw`^DELETE\s+FROM\s+${TABLE}${NO_CONDITION}`;
const KEEPS_DATA = 'constraint|index|key|primary|foreign|check|default|not|identity|expression|projection|trigger|if';
/** A name as an argument, perhaps after its keyword. */
const argument = (group: string): string => String.raw`(?:\w+ ?[=:] ?)?\[?["':](?<${group}>[\w.]+)["']?`;

const DROPS = 'drops the $what $name';
const DROPS_COLUMN = 'drops the column $table.$name';
const EMPTIES = 'deletes every row of $name';

const DESTROYS_DATA: Form[] = [
  {
    // The word COLUMN may be left out.
    starts: new RegExp(
      String.raw`^alter\s+table\s+(?:if exists |only )*(?<table>\S+)\s(?:(?!alter\s+table|["'\x60]\))[^;])*?(?<=\s)drop\s+(?:column\s+)?(?:if exists\s+)?(?!(?:${KEEPS_DATA}|column|partition)\b)\W{0,2}(?<name>\w+)`,
      'i',
    ),
    does: DROPS_COLUMN,
  },
  { starts: new RegExp(`${DROP}${TABLE}`), does: DROPS },
  { starts: new RegExp(`${DROP}["'] ?\\+`), does: 'drops a $what' },
  { starts: new RegExp(`${DROP}${TABLE}${LIST_ENDS}`, 'i'), lead: IN_QUERY, does: DROPS },
  { starts: new RegExp(DELETE), does: EMPTIES },
  { starts: new RegExp(DELETE, 'i'), lead: IN_QUERY, does: EMPTIES },
  { starts: new RegExp(`^TRUNCATE\\s+TABLE\\s+${TABLE}`), does: EMPTIES },
  { starts: new RegExp(`^TRUNCATE\\s+${TABLE}${LIST_ENDS}`), does: EMPTIES },
  { starts: new RegExp(`^truncate (?:table )?${TABLE}${LIST_ENDS}`, 'i'), lead: IN_QUERY, does: EMPTIES },
  {
    starts: new RegExp(`^(?:drop|remove)_?column[( ]${argument('table')}, ${argument('name')}`),
    lead: /\.$|^\s*$/,
    does: DROPS_COLUMN,
  },
  {
    starts: new RegExp(`^RemoveField\\(${argument('table')}, ${argument('name')}`),
    lead: /migrations\.$/,
    does: DROPS_COLUMN,
  },
  { starts: new RegExp(`^DeleteModel\\(${argument('name')}`), lead: /migrations\.$/, does: 'drops the table of $name' },
  {
    starts: new RegExp(`^dropIfExists\\(${argument('name')}`),
    lead: /Schema.*(?:::|->)$/,
    does: 'drops the table $name',
  },
  {
    // A data frame's drop_columns() makes a copy.
    starts: new RegExp(
      `^(?!drop_columns)drop[_ ]?(?<what>table|column|database|collection)(?:s|IfExists)?[( ]${argument('name')}`,
      'i',
    ),
    lead: /(?:\.|->|^\s*)$/,
    does: DROPS,
  },
  { starts: /^drop_?(?:table(?:IfExists)?|column|database|collection|all)\(/i, lead: /\.$|^\s*$/ },
  {
    starts: /^delete_?many\((?:\{ ?(?:where: \{\},? ?)?\})?\)/i,
    lead: /\.$/,
    does: 'deletes every record of a collection',
  },
  {
    starts: /^flush(?:all|db)\(/i,
    lead: /(?:redis\w*|valkey|client|conn\w*|\br|\brdb)(?:\(\))?\.$/i,
    does: 'empties Redis',
  },
  { starts: /^flush(?:all|db)\b/i, lead: /\bredis-cli\b/, does: 'empties Redis' },
  {
    starts: /^\.delete\(\)/,
    lead: /(?:\.objects\s*\.all\(|\.query\([A-Z]\w*)\)\s*$/,
    does: 'deletes every row of a table',
  },
  {
    starts: /^(?:delete|destroy)_all\b(?!\()/,
    lead: /\b[A-Z]\w*(?:\.all)?\s*\.$/,
    files: /\.(rb|rake)$/,
    does: 'deletes every row of a table',
  },
  {
    starts: /^truncate\(/,
    lead: /\b(?:knex|db|table)\(['"]\w+['"]\)\s*(?:\.|->)$/,
    does: 'deletes every row of a table',
  },
];

const FORCE = String.raw`(?:--force(?:-with-lease)?(?![\w-])|--mirror\b|-[uq]?f[uq]?\b(?!-)|\+[a-zA-Z$])`;
const SHELL_WORD = String.raw`(?:\$\{\{[^}\n]*\}\}|[^\s;&|#"'\x60]|\\?"[^"\s]*"|'[^'\s]*')+`;
const LIST_ITEM = String.raw`(?:["'][^"'\s]*["']|[\w.$]+)`;

const FORCE_PUSHES: Form[] = [
  { starts: new RegExp(`^push(?: ${SHELL_WORD}){0,8}? ["']?${FORCE}`), lead: /\bgit\w*\b[^;&|]*[\s"'`]$/i },
  { starts: new RegExp(`^push["'](?:, ?${LIST_ITEM}){0,8}?, ?["']${FORCE}`), lead: /\bgit\w*\b[^;&|]*["']$/i },
  { starts: /^push["'], ["'](?:--force(?:-with-lease)?|-f)["']/, lead: /[[(]["']$/ },
  {
    starts: /^push\([^)]*(?:["'](?:--force|-f)["']|\bforce(?:: true|=True))/,
    lead: /\b(?:git|origin|remote)(?:\(\))?\s*\.$/i,
  },
];

/** NO_VERIFY_SSL=false keeps the checks on. */
const NOT_NEGATED = /(?<!(?:no|skip|disable)[_-]?)$/i;

const TRUSTS_ANYONE: Form[] = [
  {
    starts:
      /^(?:reject_?unauthorized|strict-?ssl|verify_?(?:ssl|peer|host))["'\]]* ?(?:=>|[=:, ])\s*["']?(?:false|0)\b/i,
    lead: NOT_NEGATED,
  },
  { starts: /^verify_?ssl["']? ?[=:]\s*["']?(?:true|1)\b/i, lead: /(?:no|skip|disable)[_-]?$/i },
  { starts: /^verify["']? ?[=: ]\s*["']?(?:false|0)\b/i, lead: /(?<!(?:no|skip|disable)[_-]?)(?:ssl|tls)[_.-]?$/i },
  {
    starts: /^verify["']? ?[=:]\s*["']?(?:true|1)\b/i,
    lead: /(?:InsecureSkip|ssl_no_|insecure[_-]skip[_-](?:tls[_-])?)$/i,
  },
  // Not a parameter's default, and not the flag of the same name that skips a token's signature.
  {
    starts: /^verify["']? ?[=:] ?False\b/,
    lead: /^(?!\s*(?:async )?def |.*(?:decode|_e?mail|_user)\()(?:.*[(,.{] ?|\s+)["']?$/,
    files: /\.py$/,
  },
  { starts: /^(?:VERIFY|CERT)_NONE/, lead: /(?:[^=!]=>?|: ) ?[\w.:]*$/ },
  { starts: /^(?:unverified_context\b|danger_accept_invalid_(?:certs|hostnames)\(true|DangerousAcceptAny)/ },
  { starts: /^ServerCertificate\w*ValidationCallback\s*\+?=[^;]*?(?:=>|return)\s*true\b/ },
  // Nobody can sit between a machine and itself.
  {
    starts:
      /^curl (?![^\n;&|]*\/\/(?:localhost|127\.0\.0\.1)[:/\s"'])(?:[^\n;&|]* )?(?:--insecure\b|-[fsSLIv]*k[fsSLIvo]*(?:\s|$))/,
  },
  { starts: /^(?:no-check-certificate|insecure-skip-tls-verify(?![=:]))/, lead: /--$/ },
];

/** `does` follows a file's path in a sentence. */
export const DANGERS: Record<DangerKind, { does: string; forms: Form[] }> = {
  'danger.data': { does: 'destroys data', forms: DESTROYS_DATA },
  'danger.push': { does: 'force-pushes', forms: FORCE_PUSHES },
  'danger.tls': { does: 'turns off certificate checks', forms: TRUSTS_ANYONE },
};
