// What is at stake in authentication and in payment code, told by the words in its names and strings.

import { wordsOf } from '../../change/in-effect.js';
import { matchesAny } from '../../change/path-patterns.js';
import { spelledOut } from '../roles.js';

export interface Subject {
  /** "authentication" */
  name: string;
  /** Words for what such code protects or computes. "auth" and "billing" name everything there, and are none. */
  stakes: RegExp;
  /** Those that still count in a screen. */
  inScreens: RegExp;
  /** Those that still count in other code that only serves the real thing. */
  nearby: RegExp;
  /** Where such code lies, besides the places that both subjects share. */
  nearbyPaths: RegExp;
}

const words = (...lists: string[]): RegExp => new RegExp(`\\b(?:${lists.join('|')})\\b`);

const ACCESS =
  'admins?|permi\\w+|roles?|can [a-z]+|authori[sz]ed?|authenticated?|unauth\\w+|forbidden|bypass|impersonat\\w+';
const PROOF =
  'verif\\w+|pkce|nonce|csrf|scopes?|audience|issuer|(?:en|de)crypt\\w*|hash\\w*|hmac|signature|insecure|redirect ur[il]s?';
const MONEY_MOVES = 'charged?|refund\\w*|capture|transfer|withdraw|idempoten\\w+|prorat\\w+';

export const ACCESS_WORDS = words(ACCESS);

export const SUBJECTS = {
  auth: {
    name: 'authentication',
    stakes: words(
      ACCESS,
      PROOF,
      'allow\\w*|den(?:y|ied)|grants?|polic(?:y|ies)|owner|tenant|public|anonymous|trust\\w*|skip|require[ds]?|guard|protect\\w*',
      'valid\\w*|check\\w*|compare|tokens?|jw[tk]s?|claims?|secrets?|passwords?|credentials?|sessions?|cookies?|keys?|otp|mfa',
      'sign(?:ed|er|ing|in|up|out)?|log ?(?:in|out)|expir\\w+|ttl|max age|attempts|lockout|revoked?|origins?|redirect|access|enabled|disabled?|loopback|localhost',
    ),
    inScreens: words(
      ACCESS,
      'sign ?(?:in|up|out)|log ?(?:in|out)|verify|password|session|redirect|callback url|cookies?|tenant',
    ),
    nearby: words(ACCESS, PROOF, 'chmod|keyring|keychain|grant|policy|revoke|client secret|device code'),
    nearbyPaths: /(^|\/)(cli|client|sdk|connectors?|integrations)\/|(^|\/)t?ui\/[^/]+$/,
  },
  payment: {
    name: 'payment',
    stakes: words(
      ACCESS,
      MONEY_MOVES,
      'amounts?|prices?|pricing|charges|fees?|tax\\w*|(?:sub)?total|currency|cents|cost|rate|discounts?|coupons?|credits?|balance',
      'quantity|seats?|trial\\w*|plans?|tier|entitle\\w+|subscri\\w+|invoices?|paid|pay|cancel\\w*|payment (?:methods?|intents?|status)|enabled|flag|signature|secret|verify|hmac',
    ),
    inScreens: words(
      MONEY_MOVES,
      'checkout session|create checkout|confirm (?:payment|setup)|subscribe|purchase|pay|upgrade|downgrade|cancel subscription|mutate async|price id|can manage|permission',
    ),
    nearby: words(MONEY_MOVES, 'signature'),
    nearbyPaths: /\b(quer(y|ies)|flags)\b/,
  },
} satisfies Record<string, Subject>;

const ABOUT_RIGHTS = /\b(authz|authori[sz]\w+|permissions?|polic(y|ies)|rbac|acl|access control|roles?)\b/;

export function subjectOf(role: keyof typeof SUBJECTS, path: string): Subject {
  const isAboutRights = role === 'auth' && ABOUT_RIGHTS.test(spelledOut(path));
  return isAboutRights ? { ...SUBJECTS.auth, name: 'authorization' } : SUBJECTS[role];
}

const SCREEN =
  /\.([jt]sx|vue|svelte|astro|razor|blade\.php)$|(^|\/)(_?components|hooks)\/(?!(.*\/)?(src|lib|api|server)\/).*\.[jt]s$|\.(dart|swift)$(?<=(view|screen|page|widget)\.\w+)|(activity|fragment|screen)\.(java|kt)$/i;
/** Code that fills in, describes or talks about the real thing. */
const NEARBY_FOLDER =
  /^tools\/|(^|\/)(scripts?|seed(er)?s?|docs src|testing|generated|dtos?|serializers|types|(data )?exports|e?mails|mailers)\//;
const NEARBY_NAME =
  /\b(seed(er)?|notifications?|mailer|posthog|dto|serializer|presenter)( \w+)?$|\b(errors|exceptions)$/;

const REPORT =
  /\b(charts?|graphs?|stats|statistics|reporting|forecasts?|reports)(\/|$)|\breport (controller|service|view|page|builder)$|\b(metrics|analytics|dashboards)\//;
/** The name of a function that words something for people. */
const WORDING =
  /^(format|describe|display|humani[sz]e|print)\b|^(get|build|to) .*\b(label|text|title|icon|colou?r|display name|description|message|texts)$|^(send|post) .*\bslack\b/;

/** A screen shows what other code decides, nearby code serves it, and a report counts what it did. */
export type Place = 'core' | 'screen' | 'nearby' | 'report';

export function onlyShows(functionName: string): boolean {
  const name = wordsOf(functionName).join(' ');
  return WORDING.test(name) && !/\b(sign\w*|challenge|siwe|header|cookie|token|amount)\b/.test(name);
}

export function placeOf(path: string, { nearbyPaths }: Subject): Place {
  const words = spelledOut(path);
  if (REPORT.test(words)) return 'report';
  if (SCREEN.test(path)) return 'screen';
  const isNearby = matchesAny([NEARBY_FOLDER, NEARBY_NAME, nearbyPaths], words) || /\.(sh|sql)$/.test(path);
  return isNearby ? 'nearby' : 'core';
}

export function mentions(pattern: RegExp, token: string): boolean {
  const words = wordsOf(token).join(' ');
  // "public" is Java's keyword, where "isPublic" is a word. A "passwordLabel" is only shown.
  return token !== 'public' && pattern.test(words) && !/ (labels?|icon|theme|title|placeholder|tooltip)$/.test(words);
}
