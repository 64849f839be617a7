// What plain sentences give away: decisions, reasons, alternatives and who decided.

export type Actor = 'agent' | 'human' | null;

const CAUSE =
  /\b(?:because|since|so that|due to|in order to|to (?:avoid|keep|prevent|ensure|reduce|allow|enable|make|support|preserve|match|stop|save|improve|simplify|minimi[sz]e)|therefore|the reason|porque|ya que|para (?:evitar|que)|pois|weil|damit|parce que|ponieważ)\b|[,;—] so |потому что|так как|чтобы|因为|由于|为了|避免|以便|ため|ので|때문/i;
/** Weaker signs: an effect, a purpose, or a clause after a dash or in brackets. */
const HINT_OF_CAUSE =
  /\b(?:(?:avoid|prevent|keep|allow)(?:s|ing)|(?:ensur|enabl|eliminat|reduc|caus|simplifi|preserv)(?:es|ed|ing)|otherwise|would|so (?!far|much|many|on)\w+|for (?:\w+ )?\w+(?:ity|ncy|nce|ness)|simpler|faster|safer|cheaper|easier|too \w+)\b| (?:[—–]|--) \S+ \S+ \S+ \S| \([^\s()]+ [^\s()]+ [^\s()]+ [^\s()]/i;
const CONTRAST =
  /\b(?:instead of|rather than|in favou?r of|as opposed to|versus|vs|rejected|ruled out|considered|en lugar de|e[nm] vez de|statt|anstatt|au lieu de|zamiast)\b|(?<!all |take |took |carr(?:y|ies) )\bover (?!time|the (?:next|last|past|wire|network)|https?\b|\d)|(?:, |\(|— )not |вместо|而不是|而非|ではなく|대신/i;
const DECIDING =
  /\b(?:decided|cho(?:se|ose|sen)|opted|picked|adopted|went with|going with|settled on|switched|(?:we|i)(?:'ll| will| now)? (?:use|take|took|keep|kept|add|drop|store|run|replace|move|remove|pin)(?:d|ed|ped|ned)?)\b|^\W{0,3}(?:use|using|add|adopt|keep|kept|drop|replace|remove|switch|move|migrate|pin|skip|prefer|take|took|store|defer|introduce|revise|do not)(?:d|ed|ped|ned|red)? (?!by )|decidi|elegimos|entschied|решили|决定|采用|採用/i;

const ABOUT_THE_LOG =
  /\b(?:this|the) (?:decision )?(?:file|log|document|page|register|journal) (?:is|records|tracks|documents|captures|holds|lists|contains|keeps|to)\b|^(?:\w+ ){0,5}(?:decisions|entries)\b|\b(?:(?:each|one|an|new|per) (?:entry|decision)|decisions (?:here|below)|append[- ]only log)\b|本文档|本文件|этот файл|este (?:archivo|documento|arquivo)|diese datei/i;
const FOLLOW_UP =
  /^\W{0,3}(?:(?:updated?|amended|revised|note|status|see also)\W{0,2}[:,(]|update\W*\d|supersed|addend|amendment|follow.up|clarif|correction|accepted|approved)/i;

export const sentencesOf = (text: string): string[] => text.split(/(?<=[.!?]) |(?<=。)|\n/);

function sentenceFinder(pattern: RegExp): (text: string) => string | undefined {
  return (text) => (pattern.test(text) ? sentencesOf(text).find((sentence) => pattern.test(sentence)) : undefined);
}

export const reasonIn = sentenceFinder(CAUSE);
export const likelyReasonIn = sentenceFinder(HINT_OF_CAUSE);
export const alternativesIn = sentenceFinder(CONTRAST);

export const statesDecision = (text: string): boolean => DECIDING.test(text);
export const readsAsDecision = (text: string): boolean => DECIDING.test(text) || CAUSE.test(text);
/** Whether the text is a later remark on an entry. */
export const isFollowUp = (text: string): boolean => FOLLOW_UP.test(text);
export const isAboutTheLog = (text: string): boolean =>
  ABOUT_THE_LOG.test(text) && !/^(?:We|I) (?:decided|chose)\b/.test(text);

/** Whether prose is a decision wherever it stands: it says what was done, and why. */
export function isReasonedDecision(text: string): boolean {
  return CAUSE.test(text) && (DECIDING.test(text) || /^(?:We|I) /.test(text)) && !isAboutTheLog(text);
}

const AGENT = /\b(?:agent|orchestrator|autonomous(?:ly)?|ai|assistant|claude|copilot|codex|gemini|llm|bot)\b/i;
const HUMAN = /\b(?:human|user|maintainer)\b/i;
const DECIDED_BY =
  /\bdecided (?:by (?:the |an? )?(\w+)|(autonomously))|(?:^|[.:(] ?)(?:the )?(agent|orchestrator|user|human) decided\b/im;

/** The first party that a who-value names. A go-between, as in "Ann (via Copilot)", decided nothing. */
export function actorNamed(value: string): Actor {
  const named = value.split(/\b(?:via|with|through|implemented|applied)\b/i, 1)[0] as string;
  const [agent, human] = [named.search(AGENT), named.search(HUMAN)];
  if (human !== -1 && (agent === -1 || human < agent)) return 'human';
  return agent === -1 ? null : 'agent';
}

export function actorIn(text: string): Actor {
  const found = text.includes('ecided') && DECIDED_BY.exec(text);
  return found ? actorNamed(found[1] ?? found[2] ?? found[3] ?? '') : null;
}
