// The wording of the records that soe's engine writes into a log.
import { withoutStamp } from './stamps.js';
import { statesDecision } from './wording.js';

const HINT = /(?:before|after).?sha|downscope|adversarial.gate|over.?engineering/i;
const SHAS =
  /(?:before|after)[_ -]?sha\W{1,6}(?:[0-9a-f]{6}|null)|before[_ ]sha\W{1,6}\w{1,40}\W{1,6}after[_ ]sha\W{0,3}[:=]/i;
const EVENT = String.raw`scrutiny[-_ ]downscope|downscope\W{1,6}true|adversarial[ _-]gate\W{1,8}(?:result\W{1,6})?clean`;
const NOTE = String.raw`over[-_]?engineering(?:[ _-](?:note|lens|review|check|audit|pass|findings?)\b|[*_"\x60]{0,2} ?(?:[:|(—–]|- |$))`;
/** Up to two keys or tags, such as "event:" or "[T4]". */
const PREFIX = String.raw`^\W{0,4}(?:[\w.-]{1,20}\W{0,3}[:\]=|] ?\W{0,3}){0,2}`;
// These two take lower-case text, as ignoring case makes them slow to compile.
const OPENS_WITH_EVENT = new RegExp(`${PREFIX}(?:${EVENT}|${NOTE})`);
const HOLDS_EVENT = new RegExp(`${EVENT}|"${NOTE}`);
const KEY = /^\W{0,3}(task(?:[ _]id)?|event|(?:before|after)[_ ]sha|downscope|tier|board)\W{0,3}:/i;

/** A cheap test that most files and lines fail. */
export function mayHoldRecord(text: string): boolean {
  return HINT.test(text);
}

/** For JSON and the like, where an event's name may stand anywhere. */
export function isRecordData(text: string): boolean {
  return SHAS.test(text) || HOLDS_EVENT.test(text.toLowerCase());
}

/** A sentence is a record only where it opens as one: an entry may speak of these things too. */
export function isRecord(text: string): boolean {
  if (!mayHoldRecord(text)) return false;
  if (/^`?\{/.test(text)) return isRecordData(text);
  const said = withoutStamp(text);
  return OPENS_WITH_EVENT.test(said.toLowerCase()) || (SHAS.test(said) && !statesDecision(said));
}

/** Whether the line is one key of a record that is spelled out over several, and if so whether it is the first. */
export function keyIn(text: string): 'first' | 'further' | undefined {
  const key = KEY.exec(text)?.[1];
  return key === undefined ? undefined : /^(?:task|event)/i.test(key) ? 'first' : 'further';
}

/** Whether a title is no more than the name of the record that lies below it. */
export function namesRecord(title: string): boolean {
  return /^(?:scrutiny[-_ ]downscope|adversarial[ _-]gate|over-?engineering)(?: record| note)?(?: \(.*\))?$/i.test(
    withoutStamp(title),
  );
}
