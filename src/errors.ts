/** railcheck could not run. The message is shown as it is, and the exit status is 2. */
export class CannotRun extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
