// Says what the gravest of a file's shifts does.
import { groupBy } from '../../collections.js';
import type { Location } from '../../parse/source.js';
import { listOf, shorten } from '../../words.js';
import type { Edit } from '../edits.js';
import type { Shift } from './compare.js';
import { namedKeys, type Setting, weightOf } from './setting.js';

type Told = Required<Pick<Edit, 'does' | 'at' | 'weight'>>;

/** Beside those of `weightOf`. */
const WEIGHTS = { opening: 7, removal: 6, addition: 4.5 };
const SECRET = /secret|token|passw|pwd|credential|key\b|dsn|salt/i;
const ANYWHERE = /0\.0\.0\.0\/0|::\/0/;
/** Keys that only nest, and say nothing. */
const NESTING = /^(spec|template|containers|Properties|env|environment|locals)$/;
const LONGEST_VALUE = 70;
/** A block with more settings than this is no firewall rule. */
const LARGEST_RULE = 50;

function isSecret({ owner = '', keys, value, isPrivate }: Setting): boolean {
  if (/^(true|false)$/.test(value)) return false;
  return (
    (isPrivate && !/^[\d.]{1,8}$/.test(value)) ||
    SECRET.test(keys.slice(-2).join(' ')) ||
    /secret|passw|token/i.test(owner)
  );
}

/** Undefined for a value that may be secret, or is too long to take in. */
function shown(setting: Setting): string | undefined {
  const value = setting.value.replace(/@sha256:\w+/, '');
  if (isSecret(setting) || value.length > LONGEST_VALUE || shorten(value) !== value) return undefined;
  return /^\S+$|^[[{]|"/.test(value) ? value : `"${value}"`;
}

function placeOf(setting: Setting): Location {
  const { excerpt, ...at } = setting.at();
  return isSecret(setting) ? at : { ...at, excerpt };
}

/** "opens port 22 to 0.0.0.0/0", where a rule lets the whole internet in. */
function openingIn(from: Setting | undefined, to: Setting, siblings: Setting[] = []): string | undefined {
  const isPort = ({ keys }: Setting): boolean =>
    /^(from_?port|ports?|destination_port_range)$/i.test(keys.at(-1) ?? '');
  const isNew = isPort(to) || (ANYWHERE.test(to.value) && !ANYWHERE.test(from?.value ?? ''));
  if (!isNew || siblings.length > LARGEST_RULE) return undefined;
  const range = siblings.map(({ value }) => ANYWHERE.exec(value)?.[0]).find(Boolean);
  const port = siblings.find(isPort);
  const isOutward = /egress|outbound|route/i.test([to.owner, ...to.keys, ...siblings.map(({ value }) => value)].join());
  if (!range || isOutward) return undefined;
  return `opens ${port ? `port ${shorten(port.value, 20)}` : 'access'} to ${range}${to.owner ? ` in ${to.owner}` : ''}`;
}

function sentenceFor({ from, to }: Shift): string {
  const setting = (to ?? from) as Setting;
  const keys = namedKeys(setting);
  const name = shorten(
    (keys
      .filter((key) => !NESTING.test(key) && !key.includes('{{'))
      .slice(-2)
      .join('.') ||
      keys.at(-1)) ??
      'a template expression',
  );
  const within = (word: string): string => (setting.owner ? ` ${word} ${setting.owner}` : '');
  const [old, now] = [from && shown(from), to && shown(to)];
  if (!to)
    return setting.isItem && old ? `removes ${old} from ${name}${within('of')}` : `removes ${name}${within('from')}`;
  if (from?.value === to.value) return `changes when ${name}${within('of')} applies`;
  if (from) return `changes ${name}${within('of')}${old && now && old !== now ? ` from ${old} to ${now}` : ''}`;
  if (setting.isItem && now)
    return name === 'ports' ? `publishes port ${now}${within('of')}` : `adds ${now} to ${name}${within('of')}`;
  return `sets ${name}${now ? ` to ${now}` : ''}${within('in')}`;
}

/** The resources, objects or services that only `side` has. */
function wholeOwners(verb: 'adds' | 'removes', side: Setting[], other: Setting[], weight: number): Told[] {
  const known = new Set(other.map(({ owner }) => owner));
  // A variable or an output is there for the sake of something else.
  const isMinor = (owner: string): number => Number(/^the (variable|output|data source) /.test(owner));
  const owners = [...groupBy(side, ({ owner }) => (known.has(owner) ? undefined : owner))].sort(
    ([one], [two]) => isMinor(one) - isMinor(two),
  );
  const [name, [first] = []] = owners[0] ?? [];
  if (!name || !first?.ownerAt) return [];
  const does = `${verb} ${listOf(
    owners.map(([owner]) => shorten(owner.replace(/^the (?=\w+$)/, 'its '))),
    'and',
    3,
  )}`;
  return [{ does, at: first.ownerAt(), weight: isMinor(name) ? 0.5 : weight }];
}

/** `shifts` are at least one. */
export function tellShifts(shifts: Shift[], before: Setting[], after: Setting[]): Told {
  const blockOf = (one: Setting): string =>
    [one.owner, ...one.keys.slice(0, one.isItem && one.keys.at(-1)?.startsWith('#') ? -2 : -1)].join('\0');
  const blocks = groupBy(after, blockOf);
  for (const shift of shifts) {
    const does = shift.to && openingIn(shift.from, shift.to, blocks.get(blockOf(shift.to)));
    if (does) return { does, at: placeOf(shift.to as Setting), weight: WEIGHTS.opening };
  }

  const [had, has] = [before, after].map((side) => new Set(side.map(({ owner }) => owner))) as [
    Set<unknown>,
    Set<unknown>,
  ];
  // An item that is put into a list shifts those after it, which is not worth telling.
  const looseKey = (one: Setting): string => [one.owner, ...namedKeys(one), one.value, one.when].join('\0');
  const [old, now] = [before, after].map((side) => new Set(side.map(looseKey))) as [Set<string>, Set<string>];
  const weighed = shifts.map((shift) => {
    const setting = (shift.to ?? shift.from) as Setting;
    const { owner, keys, value } = setting;
    const [from, to] = [
      shift.from && !now.has(looseKey(shift.from)) ? shift.from : undefined,
      shift.to && !old.has(looseKey(shift.to)) ? shift.to : undefined,
    ];
    const isTelling = (from || to) && value && !value.includes(':=') && (!owner || (had.has(owner) && has.has(owner)));
    const weight = isTelling ? weightOf(setting) - Number(value.includes('{{') || keys.includes(value)) / 2 : 0;
    const keepsItsValue = shift.from?.value === shift.to?.value;
    return { shift: isTelling && !keepsItsValue ? { from, to } : shift, weight };
  });
  const { shift, weight } = weighed.reduce((best, one) => (one.weight > best.weight ? one : best));
  return [
    ...wholeOwners(
      'removes',
      shifts.flatMap(({ from }) => from ?? []),
      after,
      WEIGHTS.removal,
    ),
    ...wholeOwners(
      'adds',
      shifts.flatMap(({ to }) => to ?? []),
      before,
      WEIGHTS.addition,
    ),
    { does: sentenceFor(shift), at: placeOf((shift.to ?? shift.from) as Setting), weight },
  ].reduce((best, one) => (one.weight > best.weight ? one : best));
}
