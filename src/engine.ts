import { setFlagsFromString } from 'node:v8';

/** A run that lasts this many milliseconds gains from V8's quick compiler for JavaScript, Sparkplug. */
const LONG_RUN = 150;

/**
 * V8 polishes a regular expression on its first use and compiles it again on its second, and does the like for
 * functions and WebAssembly. Most checks are too short for that to pay. Call this after Node's own modules have
 * loaded, since a changed flag makes those load slowly.
 * `--no-regexp-tier-up` would be quicker still, but crashes V8 on an expression that has run before.
 */
export function tuneEngine(): void {
  setFlagsFromString('--regexp-tier-up-ticks=200 --no-regexp-peephole-optimization --liftoff-only --no-sparkplug');
  // V8 may take a log's blocks for long-lived, and an audit then keeps thousands that it has done with.
  setFlagsFromString('--no-allocation-site-pretenuring');
  setTimeout(() => setFlagsFromString('--sparkplug'), LONG_RUN).unref();
}
