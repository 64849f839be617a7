import { setFailed, setOutput } from '@actions/core';
import { CannotRun, messageOf } from '../errors.js';
import { printable } from '../report/escape.js';
import { runAction } from './run.js';

runAction().catch((error: unknown) => {
  setFailed(printable(error instanceof CannotRun ? error.message : `railcheck could not run: ${messageOf(error)}`));
  setOutput('verdict', 'fail');
});
