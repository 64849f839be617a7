import { oncePer } from '../collections.js';
import type { Policy } from '../policy/policy.js';
import { citizen } from './citizen/index.js';
import type { Harness } from './harness.js';
import { declaredHarnesses } from './loops/declared.js';
import { PLAN_HARNESSES } from './plans/index.js';
import { saf } from './saf/index.js';
import { soe } from './soe/index.js';

export const HARNESSES: readonly Harness[] = [soe, saf, citizen, ...PLAN_HARNESSES];

/** With the loops that the policy declares. */
export const harnessesOf = oncePer((policy: Policy): Harness[] => [...HARNESSES, ...declaredHarnesses(policy)]);
