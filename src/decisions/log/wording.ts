// What plain sentences give away: ids, dates, blanks, reasons, alternatives and who decided.

const DATE = String.raw`\d{4}[-/.年]\d\d?[-/.月]\d\d?日?(?:[T ]\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?(?: ?(?:Z|UTC|[+-]\d\d:?\d\d))?)?|\d\d?[/.]\d\d?[/.]\d{4}|(?:\d\d? )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.? (?:\d\d?,? )?\d{4}|\d{4}-\d\d(?!\d)|YYYY-MM-DD(?: HH:MM(?::SS)?)?`;
const ID = String.raw`(?:[A-Z]{1,8}(?:-[A-Z]{1,8}){0,2}-|(?:ADR|DEC|DR|AD|Decision|DECISION|Decisión|决策) ?#?|D)\d{1,8}(?:[.-]\d{1,4}){0,3}[a-z]?\b`;
const DATES = new RegExp(DATE, 'g');
const STAMP = new RegExp(String.raw`^[\s*_\[(\x60~]{0,4}(?:${DATE}|${ID})[*_\])\x60]{0,3}[\s:：.|—–·-]{0,4}`);
const LEADING_ID = new RegExp(String.raw`^[\s*_\[(\x60~]{0,4}${ID}`);

export function withoutDates(text: string): string {
  return text.replace(DATES, '');
}

/** Whether the text opens with a date or an id, as entries do. */
export function isStamped(text: string): boolean {
  return STAMP.test(text);
}

export function hasId(text: string): boolean {
  return LEADING_ID.test(text);
}

/** The text after its number, id and date. */
export function withoutStamp(text: string): string {
  return text
    .replace(/^#?\d{1,4}(?:[.):]| [—–-]) /, '')
    .replace(STAMP, '')
    .replace(STAMP, '');
}

const BLANK = /^[\s*_`.…?—–-]*(?:(?:tbd|tba|todo|n\/a|xxx|\[[^\]]*\]|<[^>]*>|\{[^}]*\}\}?)[\s*_`.]*)?$/i;

/** Empty, or a stand-in such as `TBD` or `[your reason]`. */
export function isBlank(value: string): boolean {
  return BLANK.test(value);
}

export function isPlaceholder(value: string): boolean {
  return /[[<{]/.test(value) && isBlank(value);
}

const CAUSE =
  /\b(?:because|since|so that|due to|in order to|to (?:avoid|keep|prevent|ensure|reduce|allow|enable|make|support|preserve|match|stop|save)|avoid(?:s|ing)|prevent(?:s|ing)|ensur(?:es|ing)|keeps|allows|enables|eliminates|reduces|otherwise|therefore|would|caus(?:ed|es|ing)|the reason|porque|ya que|para evitar|pois|weil|damit|parce que|ponieważ)\b|[,;—] so |потому что|так как|чтобы|因为|由于|为了|避免|以便|ため|ので|때문/i;
/** A clause after a dash or in brackets is how one-line entries give their reason. */
const ASIDE = / (?:[—–]|--) \S+ \S+ \S| \([^\s()]+ [^\s()]+ [^\s()]+ [^\s()]/;
const CONTRAST =
  /\b(?:instead of|rather than|in favou?r of|as opposed to|versus|vs|rejected|ruled out|considered|en lugar de|en vez de|em vez de|statt|anstatt|au lieu de|zamiast)\b|\bover (?!time|the (?:next|last|past)|\d)|(?:, |\(|— )not |вместо|而不是|而非|ではなく|대신/i;
const DECIDING =
  /\b(?:decid(?:ed|e)|cho(?:se|ose|sen)|opted|picked|adopt(?:ed)?|went with|going with|settled on|switched|we(?:'ll| will)? (?:use|take|keep|add|drop|store|run))\b|^(?:we |i )?(?:use|using|add|keep|kept|drop|replace|remove|switch|move|pin|skip|prefer|take|took|store)(?:d|s|ed|ped|ned)? |decidi|entschied|решили|决定|采用|採用/i;

function sentenceWith(pattern: RegExp, text: string): string | null {
  if (!pattern.test(text)) return null;
  return text.split(/(?<=[.!?]) |(?<=。)|\n/).find((sentence) => pattern.test(sentence)) ?? null;
}

export function reasonIn(text: string): string | null {
  return sentenceWith(CAUSE, text);
}

export function asideIn(text: string): string | null {
  return sentenceWith(ASIDE, text);
}

export function alternativesIn(text: string): string | null {
  return sentenceWith(CONTRAST, text);
}

export function statesDecision(text: string): boolean {
  return DECIDING.test(text);
}

const AGENT = /\b(?:agent|orchestrator|autonomous(?:ly)?|ai|assistant|claude|copilot|codex|gemini|llm|bot)\b/i;
const HUMAN = /\b(?:human|user|maintainer)\b/i;
const DECIDED_BY =
  /\b(?:decided|chosen|decision made) (?:by (?:the |an? )?(\w+)|(autonomously))|\b(agent|orchestrator|user|human) (?:decided|chose)\b/i;

/** The first party that a who-value names: "user (via Copilot)" is a human. */
export function actorNamed(value: string): 'agent' | 'human' | null {
  const [agent, human] = [value.search(AGENT), value.search(HUMAN)];
  if (human !== -1 && (agent === -1 || human < agent)) return 'human';
  return agent === -1 ? null : 'agent';
}

export function actorIn(text: string): 'agent' | 'human' | null {
  const found = DECIDED_BY.exec(text);
  return found && actorNamed(found[1] ?? found[2] ?? found[3] ?? '');
}

/** Lower-case words without markup. Each CJK character is a word, so that wrapping cannot split one. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\u3040-\u30ff\u3400-\u9fff]|[a-z0-9\u00c0-\u1fff\uac00-\ud7af]+/g) ?? [];
}
