#!/usr/bin/env node
// One bundle holds both programs, so that what they share ships once. The Action's own file sets the flag.
if (globalThis.isRailcheckAction) import('../src/action/main.ts');
else require('../src/cli/main.ts');
