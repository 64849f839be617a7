// Credentials that can be told by their form alone.

/** Each provider's documented prefix, and what follows it. */
const PROVIDER_FORMS: [what: string, form: string][] = [
  ['a GitHub token', String.raw`gh[opsur]_[A-Za-z\d]{36,255}|github_pat_\w{60,255}`],
  ['a GitLab token', String.raw`gl(?:pat|dt|rt|ptt)-[\w-]{20,255}`],
  ['an AWS access key', String.raw`(?:AKIA|ASIA)[A-Z\d]{16}\b`],
  ['a Google API key', String.raw`AIza[\w-]{35}`],
  ['a Google OAuth secret', String.raw`GOCSPX-[\w-]{28}`],
  ['a Slack token', String.raw`xox[abeprs]-\d[\w-]{18,255}`],
  ['a Slack webhook', String.raw`hooks\.slack\.com/services/T\w{8,12}/B\w{8,12}/\w{24}`],
  ['a live Stripe key', String.raw`[sr]k_live_[A-Za-z\d]{20,255}`],
  ['an Anthropic key', String.raw`sk-ant-[\w-]{32,255}`],
  ['an OpenAI key', String.raw`sk-(?:proj|svcacct|admin)-[\w-]{32,255}|sk-[A-Za-z\d]{48}\b`],
  ['an npm token', String.raw`npm_[A-Za-z\d]{36}\b`],
  ['a PyPI token', String.raw`pypi-AgE[\w-]{50,500}`],
  ['a Hugging Face token', String.raw`hf_[A-Za-z\d]{34}\b`],
  ['a SendGrid key', String.raw`SG\.[\w-]{22}\.[\w-]{43}`],
  ['a DigitalOcean token', String.raw`do[opr]_v1_[a-f\d]{64}`],
  ['a Docker Hub token', String.raw`dckr_pat_[\w-]{27,64}`],
  ['a Shopify token', String.raw`shp(?:at|ca|pa|ss)_[a-f\d]{32}`],
  ['an Azure storage key', String.raw`AccountKey=(?!Eby8vdM02xNO|C2y6yDjf5)[A-Za-z\d+/]{86}==`],
];

/** Matches any provider's credential. Its groups are in the order of the table. */
const PROVIDER_CREDENTIAL = new RegExp(`\\b(?:${PROVIDER_FORMS.map(([, form]) => `(${form})`).join('|')})`, 'g');

/** A header alone is what code that reads keys looks for, so the body has to follow, as lines or as one string. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\\[nr]|[\s"'+,]|[\w-]{1,20}: [^\n]{0,80}\n){0,60}([A-Za-z\d+/]{32,76})/g;
const URL_WITH_PASSWORD = /:\/\/([^\s/:@"'`]{0,100}):([^\s/@"'`]{6,200})@([\w.-]{1,255})/g;

const MADE_UP = /example|sample|placeholder|redacted|dummy|fake|your|x{5}|0{8}|1234567|abcdefg/i;
const MADE_UP_PASSWORD =
  /[$<>{}[\]*]|^%|%s|\.{3}|pass(?:w(?:or)?d)?(?![a-z])|password|secret|token|change|test|(?:^|[-_])(?:dev|local|demo)(?:[-_]|$)|^[A-Z_]+$/;
const THIS_MACHINE = /^(localhost|127\.|0\.0\.0\.0$|host\.docker\.internal$)/;

export interface Credential {
  /** "a GitHub token" */
  what: string;
  /** Only to compare. Never to show. */
  value: string;
  offset: number;
}

function looksRandom(value: string): boolean {
  return !MADE_UP.test(value) && new Set(value).size >= 10;
}

function isRealPassword(user: string, password: string, host: string): boolean {
  if (password === user || THIS_MACHINE.test(host) || MADE_UP.test(password)) return false;
  if (MADE_UP_PASSWORD.test(password) || MADE_UP_PASSWORD.test(password.toLowerCase())) return false;
  const isMixed = /[a-z]/i.test(password) && /\d|[a-z][A-Z]/.test(password);
  // A host with no dot is usually a container on a developer's machine.
  return host.includes('.') ? isMixed || password.length >= 16 : isMixed && password.length >= 12;
}

/** The credentials in a text that are no placeholders, in order. */
export function credentialsIn(text: string): Credential[] {
  const found: Credential[] = [];
  for (const match of text.matchAll(PROVIDER_CREDENTIAL)) {
    const [what] = PROVIDER_FORMS[match.slice(1).findIndex(Boolean)] as [string, string];
    if (looksRandom(match[0])) found.push({ what, value: match[0], offset: match.index });
  }
  for (const { 1: body = '', index } of text.matchAll(PRIVATE_KEY)) {
    // Keys of one type start alike, so the value reaches further than the first line.
    const value = text.slice(index, index + 400).replace(/\\[nr]|[^A-Za-z\d]/g, '');
    if (looksRandom(body)) found.push({ what: 'a private key', value: value.slice(0, 120), offset: index });
  }
  for (const { 1: user = '', 2: password = '', 3: host = '', index } of text.matchAll(URL_WITH_PASSWORD)) {
    const isToldAlready = password.search(PROVIDER_CREDENTIAL) !== -1;
    if (!isToldAlready && isRealPassword(user, password, host))
      found.push({ what: 'a URL with a password', value: password, offset: index });
  }
  return found.sort((one, other) => one.offset - other.offset);
}
