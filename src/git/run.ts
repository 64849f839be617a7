import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from '../collections.js';
import { CannotRun } from '../errors.js';

export interface GitOptions {
  cwd: string;
  env?: Record<string, string>;
  input?: string;
  timeout?: number;
  /** Of the output. UTF-8 by default. */
  encoding?: BufferEncoding;
}

export interface GitResult {
  ok: boolean;
  out: string;
  /** Why it failed, in one line. */
  reason: string;
}

/** Quiet and read-only. Node's environment is slow to read, so it is copied once. */
const environment = once(() => ({
  ...process.env,
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_TERMINAL_PROMPT: '0',
  LC_ALL: 'C',
}));

export function spawnGit(args: string[], { cwd, env }: GitOptions): ChildProcessWithoutNullStreams {
  const child = spawn('git', args, { cwd, env: { ...environment(), ...env } });
  // A git that exits early is reported through its exit status, not as a broken pipe.
  child.stdin.on('error', () => {});
  return child;
}

export function failureReason(stderr: string): string {
  const lines = stderr.trim().split(/[\r\n]+/);
  return (lines.find((line) => line.startsWith('fatal: ')) ?? lines[0] ?? '').replace(/^(fatal|error): /, '');
}

export function tryGit(args: string[], options: GitOptions): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    const child = spawnGit(args, options);
    const out: Buffer[] = [];
    let err = '';
    // Not spawn's own timeout: a transport helper outlives git and keeps the pipes open.
    const timer = options.timeout ? setTimeout(giveUp, options.timeout) : undefined;
    function giveUp(): void {
      child.kill();
      child.stdout.destroy();
      child.stderr.destroy();
      resolve({ ok: false, out: '', reason: 'it timed out' });
    }
    child.stdout.on('data', (chunk: Buffer) => out.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => {
      err += chunk;
    });
    child.on('error', (error) => reject(new CannotRun(`Could not start git (${error.message}). Is it installed?`)));
    child.on('close', (code) => {
      clearTimeout(timer);
      resolve({ ok: code === 0, out: Buffer.concat(out).toString(options.encoding), reason: failureReason(err) });
    });
    if (options.input === undefined) child.stdin.destroy();
    else child.stdin.end(options.input);
  });
}

export async function git(args: string[], options: GitOptions): Promise<string> {
  const { ok, out, reason } = await tryGit(args, options);
  if (!ok) throw new CannotRun(`git could not read the repository: ${reason}`);
  return out;
}
