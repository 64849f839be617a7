export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** Node 20 has no Map.groupBy. Items whose key is undefined are left out. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K | undefined): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) cached(groups, key, (): T[] => []).push(item);
  }
  return groups;
}

/** The items that share a key, directly or through others, in the order given. */
export function groupLinked<T>(items: T[], keysOf: (item: T) => string[]): T[][] {
  const byKey = groupBy(
    items.flatMap((item) => keysOf(item).map((key) => ({ key, item }))),
    ({ key }) => key,
  );
  const leaders = new Map<T, T>();
  for (const leader of items) {
    const reached = new Set(leaders.has(leader) ? [] : [leader]);
    for (const member of reached) {
      leaders.set(member, leader);
      for (const key of keysOf(member)) for (const { item } of byKey.get(key)?.splice(0) ?? []) reached.add(item);
    }
  }
  return [...groupBy(items, (item) => leaders.get(item)).values()];
}

/** Those of `items` that are left when each of `others` takes away the first with its key. */
export function surplus<T>(items: T[], others: T[], keyOf: (item: T) => string): T[] {
  const spare = groupBy(others, keyOf);
  return items.filter((item) => !spare.get(keyOf(item))?.pop());
}

/** As flat(), which is several times slower where it runs for every file of an audit. */
export function joined<T>(lists: readonly (readonly T[])[]): T[] {
  const all: T[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all;
}

export function cached<K, V>(cache: Map<K, V>, key: K, make: () => V): V {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as V;
}

export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/** Enough reads in flight to keep git busy, and few enough that memory stays flat. */
const IN_FLIGHT = 32;

export async function mapConcurrently<T, R>(
  items: readonly T[],
  work: (item: T) => Promise<R>,
  atOnce = IN_FLIGHT,
): Promise<R[]> {
  const results = new Array<R>(items.length);
  let next = 0;
  const worker = async (): Promise<void> => {
    for (let index = next++; index < items.length; index = next++) results[index] = await work(items[index] as T);
  };
  await Promise.all(Array.from({ length: Math.min(atOnce, items.length) }, worker));
  return results;
}

export interface OncePer<K, V> {
  (key: K): V;
  /** Whether anything has asked for it yet. */
  wasRead(key: K): boolean;
}

/** Calls `read` once for each object, and forgets the answer along with the object. */
export function oncePer<K extends object, V>(read: (key: K) => V): OncePer<K, V> {
  const known = new WeakMap<K, V>();
  const get = (key: K): V => {
    if (!known.has(key)) known.set(key, read(key));
    return known.get(key) as V;
  };
  return Object.assign(get, { wasRead: (key: K): boolean => known.has(key) });
}
