#!/usr/bin/env node
import { CommanderError } from 'commander';
import { tuneEngine } from '../engine.js';
import { CannotRun, messageOf } from '../errors.js';
import { complain } from './output.js';
import { createProgram } from './program.js';

// A reader that stops early, as "| head" does, is no error.
process.stdout.on('error', () => {});
tuneEngine();

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    // Commander has printed its own message, or the help that was asked for.
    if (!(error instanceof CommanderError))
      complain(error instanceof CannotRun ? error.message : `could not run: ${messageOf(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  })
  // Once the output has left, there is no need to wait while Node frees its memory.
  .then(() => process.stdout.write('', () => process.stderr.write('', () => process.exit())));
