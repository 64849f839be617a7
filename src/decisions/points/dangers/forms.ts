export interface Danger {
  /** Completes "adds a line that…". */
  does: string;
  /** Starts the title of a log entry. */
  title: string;
}

/** One way to write a danger. */
interface Form {
  danger: Danger;
  /** Tried on the text from one of the `CLUES` on, and captures nothing. */
  starts: RegExp;
  /** Must hold for the part of the line before the clue. */
  lead?: RegExp;
  files?: RegExp;
}

const DATA: Danger = { does: 'destroys data', title: 'Destroy data' };
const HISTORY: Danger = { does: 'force-pushes', title: 'Force-push' };
const TRUST: Danger = { does: 'turns off certificate checks', title: 'Turn off certificate checks' };

/** One search for these finds every place where a form can start, so that a large file is scanned once. */
export const CLUES =
  /drop[\s_]{0,9}(?:table|column|database|schema|collection|all)|truncate|delete(?:\s{1,40}from|_?many|_?all)|\.all\(\)\.delete|destroy_all|remove_column|flush(?:all|db)|push[ "'`(]|verify(?:_?(?:ssl|none|peer|host))?["'\]]? ?[=:, ]|verify_none|insecure|reject_?unauthorized|cert_none|unverified_context|danger(?:_accept|ousAccept)|ServerCertificate|no-check-cert|strict-?ssl|curl /gi;

/** A table, perhaps quoted or filled in by the program. A temporary one holds nothing that could be lost. */
const TABLE = String.raw`(?!#[\w#]|\W?(?:temp|tmp|TEMP|TMP)[_.])(?:[\w.%?$]|\\?["\x60[](?=[\w$#{])|(?<=[\w}])\\?["\x60\]](?=[.;"'\x60\s])|#?\{[^{}\n]*\})+`;
const LIST_ENDS = String.raw`(?: *[;,\n"'\x60]|$| (?:cascade|restart|CASCADE|RESTART))`;
/** The statement ends after its table, and no condition is joined to it. */
const NO_CONDITION = String.raw`(?:\s*;|\s*$|\s*(?:"{3}|'{3}|\\?["'\x60])(?!\s*[+"'\x60]| \.|[^)]{0,160}\b(?:where|WHERE)\b))`;
/** In lower case, SQL reads like prose or like CSS classes, so it has to start a statement or a query. */
const IN_QUERY =
  /(?:^\s*|; *|(?:(?:query|exec|run|raw|sql|prepare|text|unsafe)\w*(?:\((?:\w+, )?| ?= ?)?|-[ce] )[fr]?["'`]+\s*)$/i;
const OFF = String.raw`["'\]]* ?(?:[=:,]|=>)? ?["']?(?:false|0)\b`;
const ON = String.raw`["']? ?[=:] ?["']?(?:true|1)\b`;

function form(danger: Danger, source: string, flags = '', more: Partial<Form> = {}): Form {
  return { danger, starts: new RegExp(`^(?:${source})`, flags), ...more };
}

export function buildForms(): Form[] {
  const drops = String.raw`DROP\s+(?:TABLE|DATABASE|SCHEMA|COLUMN)\s+(?:IF EXISTS\s+|(?!IF ))`;
  const deletes = String.raw`DELETE\s+FROM\s+${TABLE}${NO_CONDITION}`;
  return [
    form(DATA, `${drops}(?:${TABLE}|["'] ?\\+)|TRUNCATE\\s+(?:TABLE\\s+${TABLE}|${TABLE}${LIST_ENDS})|${deletes}`),
    form(DATA, `(?:${drops}|truncate (?:table )?)${TABLE}${LIST_ENDS}|${deletes}`, 'i', { lead: IN_QUERY }),
    form(DATA, 'drop column ', 'i', { lead: /\balter table /i }),
    form(
      DATA,
      String.raw`drop_?(?:table(?:IfExists)?|columns?|database|collection|all)(?:\(| :)|remove_column[ (]+:`,
      'i',
      {
        lead: /\.$|^\s*$/,
      },
    ),
    form(DATA, String.raw`delete_?many\((?:\{ ?\})?\)|flush(?:all|db)\(`, 'i', { lead: /\.$/ }),
    form(DATA, String.raw`\.all\(\)\.delete\(\)`, '', { lead: /\.objects$/ }),
    form(DATA, String.raw`(?:delete|destroy)_all\b(?!\()`, '', {
      lead: /\b[A-Z]\w*(?:\.all)?\.$/,
      files: /\.(rb|rake)$/,
    }),
    form(DATA, String.raw`truncate\(`, '', { lead: /\b(?:knex|db|table)\(['"]\w+['"]\)\.$/ }),
    form(DATA, String.raw`flush(?:all|db)\b`, 'i', { lead: /\bredis-cli\b/ }),

    form(
      HISTORY,
      String.raw`push\b[^\n;&|]*?[ "'\x60](?:--force(?:-with-lease)?(?![\w-])|-[uq]?f[uq]?\b(?!-)|\+[a-zA-Z$])`,
      '',
      {
        lead: /\bgit\w*\b[^;&|]*[ "'`]$/i,
      },
    ),

    form(HISTORY, `push["'], ["'](?:--force(?:-with-lease)?|-f)["']`, '', { lead: /[[(]["']$/ }),
    form(HISTORY, String.raw`push\([^)\n]*(?:["'](?:--force|-f)["']|\bforce(?:: true|=True))`, '', {
      lead: /\b(?:git|origin|remote)(?:\(\))?\.$/i,
    }),

    form(TRUST, `reject_?unauthorized${OFF}|strict-?ssl${OFF}|verify_?(?:ssl|peer|host)${OFF}`, 'i'),
    form(TRUST, `verify${OFF}`, 'i', { lead: /(?:ssl|tls)[_.-]?$/i }),
    form(TRUST, `verify${ON}`, 'i', { lead: /(?:InsecureSkip|ssl_no_|insecure[_-]skip[_-](?:tls[_-])?)$/i }),
    form(TRUST, String.raw`verify["']? ?[=:] ?False\b`, '', {
      lead: /^(?!\s*(?:async )?def )(?:.*[(,.{] ?|\s+)["']?$/,
      files: /\.py$/,
    }),
    form(TRUST, 'VERIFY_NONE|CERT_NONE', '', { lead: /(?:[^=!]=>?|:) ?[\w.:]*$/ }),
    form(TRUST, String.raw`unverified_context\b|danger_accept_invalid_(?:certs|hostnames)\(true|DangerousAcceptAny`),
    form(TRUST, String.raw`ServerCertificate\w*ValidationCallback\s*\+?=[^;]*?(?:=>|return)\s*true\b`),
    form(TRUST, String.raw`curl (?:[^\n;&|]* )?(?:--insecure\b|-[fsSLIv]*k[fsSLIvo]*\s)`),
    form(TRUST, 'no-check-certificate|insecure-skip-tls-verify(?!=false|:)', '', { lead: /--$/ }),
  ];
}
