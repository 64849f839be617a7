import { join } from 'node:path';

/** The bundle lies beside this folder in dist/. */
export function grammarFolder(): string {
  return join(__dirname, '..', 'grammars');
}
