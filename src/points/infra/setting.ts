import type { Problem } from '../../parse/problem.js';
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
  /** Any value in its file may be a secret. */
  isPrivate?: boolean;
  /** The conditions and loops of a template that it stands in. */
  when?: string;
  at: Locate;
  /** Where its owner starts. */
  ownerAt?: Locate;
}

/** What a file gave. A format that is not read as structure gives neither. */
export interface Settings {
  settings?: Setting[];
  problem?: Problem;
}

/** A variable or a key with such a name can open a service up, or holds a secret. */
export const PROTECTIVE =
  /auth|session|secret|token|(?<=\w)(?<!topology)key|pass|credential|tls|ssl|cert|secur|verify|debug|cors|origin|allow|admin|trust|privileg|root|(?<!next_|expo_)public|proxy|registry|index[-_]url/i;

/** A name that sets how long to wait, how often to retry or how much to log. */
export function isTuning(name: string): boolean {
  const tunes =
    /timeout|_ms$|interval|retries|retry|backoff|grace_?period|lease_?duration|renew_?deadline|log(ging)?[-_.]?(level|format)|cache_?bust/i;
  return tunes.test(name) && !/session|token|auth|lock|backup|snapshot|rotat|retention|audit|limit/i.test(name);
}

/** What a setting is about, by its keys, and how much that weighs. */
const TOPICS: [keys: RegExp, weight: number][] = [
  [
    /privileg|secur(e|ity)|runAs|capabilit|cap_add|host(Network|Path|PID)|network_mode|\bpid\b|verbs|(^|rules )(resources|apiGroups)$|role|rbac|serviceAccount(Name|Token)|(?<!pull|restart|dns|sync|concurrency|management|update)polic|principal|permission|\bacl|(?<!next_|expo_)public|auth(?!ors?\b)|\buser\b|subjects|visibility$/i,
    5,
  ],
  [/delet|destroy|prune|retention|backup|snapshot|encrypt|reclaim|persist|volumes|volumeClaim|storage|migrations/i, 4],
  [
    /\bports?\b|nodePort|cidr|[ie]n?gress|routes?\b|\bhost(name)?s?\b|(\b|_|sub|custom)domain|tls|ssl|cors|headers|(service|^spec) type$/i,
    3,
  ],
  [
    /replica|\bcpu|\bmemory\b|gpu|instances?\b|instance_?(type|class|count)|capacity\b|scal(e|ing)|\blimits|\bimage( (repository|tag))?$|cron|schedule\b|(regions?|revision|\bversion)$|enabled$/i,
    2,
  ],
];

/** 5 for access, 4 for data, 3 for exposure, 2 for capacity, and 1 for anything else. */
export function weightOf({ keys }: Setting): number {
  const named = keys.filter((key) => !/^#|\{\{/.test(key)).join(' ');
  return TOPICS.find(([topic]) => topic.test(named))?.[1] ?? 1;
}

/** The keys without positions, and without a last "value", which the key above it names. */
export function namedKeys({ keys }: Setting): string[] {
  return keys.filter((key, at) => !key.startsWith('#') && !(at && key === 'value' && at === keys.length - 1));
}
