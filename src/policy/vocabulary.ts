import type { Impact } from './modes.js';
import type { Policy, Severity } from './policy.js';
import type { Section } from './sections.js';

/** What the policy needs to know of a setting to check a bound on it. */
interface Boundable {
  scale: { parse(raw: unknown): unknown; hint(raw: unknown): string };
}

/** The names that a policy may use. They are defined in folders that this one may not import, so they are passed in. */
export interface Vocabulary {
  rules: readonly { id: string; severity: Severity }[];
  kinds: readonly { kind: string; impact: Impact }[];
  sections: readonly Section[];
  /** The known keys of settings. `find` also knows keys that hold a name of the user's, such as a subagent's. */
  settings(policy: Policy): Promise<{ keys: string[]; find(key: string): Boundable | undefined }>;
}
