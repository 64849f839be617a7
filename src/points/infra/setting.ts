import type { Locate } from '../../parse/source.js';

/** One value of a config file, whatever its format. */
export interface Setting {
  /** What it belongs to, as a message names it: "the Deployment api", "the resource aws_s3_bucket.logs". */
  owner?: string;
  /** The keys from the owner down. An item of a list that has no name is "#" and its position. */
  keys: string[];
  value: string;
  /** It is one of a list of plain values. */
  isItem?: boolean;
  /** The conditions and loops of a template that it stands in. */
  when?: string;
  at: Locate;
  /** Where its owner starts. */
  ownerAt?: Locate;
}

/** A variable or a key with such a name can open a service up, or holds a secret. */
export const PROTECTIVE =
  /auth|secret|token|key|pass|credential|tls|ssl|cert|secur|verify|debug|cors|origin|allow|admin|disable|skip|trust|privileg|root|public|proxy|registry|index/i;

/** A name that sets how long to wait, how often to retry or how much to log. */
export function isTuning(name: string): boolean {
  const tunes =
    /timeout|_ms$|interval|retries|retry|backoff|lease_?duration|renew_?deadline|log(ging)?[-_.]?(level|format)|cache_?bust/i;
  return tunes.test(name) && !/session|token|auth|lock|backup|snapshot|rotat|retention|audit|limit/i.test(name);
}

/** The keys without positions. */
export function namedKeys({ keys }: Setting): string[] {
  return keys.filter((key) => !key.startsWith('#'));
}
