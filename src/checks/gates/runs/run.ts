// One model of which checks run, on what, and whether they can fail.
import type { Trigger } from '../../../ci/workflow.js';
import type { Locate, Location } from '../../../parse/source.js';
import { shorten } from '../../../words.js';
import type { Weakening } from '../../weakening.js';
import type { Exemption } from '../subjects.js';
import type { Tool } from './tools.js';

/** How surely a change meets a check. */
export const REACH = { byHand: 0, afterMerge: 1, beforeMerge: 2 };

/** Where checks start from: a job, a git hook, or a task or script that someone runs. */
export interface Gate {
  kind: 'ci' | 'hook' | 'task' | 'script';
  id: string;
  /** 'the job "test"'. */
  label: string;
  path: string;
  /** A task's name. */
  name?: string;
  /** The systems other than Linux on which a job runs. */
  systems?: string;
}

/** What keeps a check from failing its gate. */
export interface Mute {
  /** A clause: "continue-on-error ignores its failure". */
  why: string;
  at: Locate;
  /** Something that cannot be judged may still fail the gate. */
  unsure?: boolean;
  /** It does not run at all. */
  isOff?: boolean;
  /** It is a flag of the tool itself. */
  isFlag?: boolean;
}

/** The way from a gate to a command, with what was met on it. */
export interface Route {
  gate: Gate;
  reach: number;
  /** Those of the workflow's triggers on which it runs before a merge. */
  triggers?: Trigger[];
  /** The triggers and conditions that decide its reach. */
  conditions: Locate[];
  /** Each command on the way, and last the command itself. */
  links: Locate[];
  /** The tasks and scripts on the way. */
  through: string[];
  folder: string;
  env: Record<string, string>;
  mute?: Mute;
  retried?: Locate;
  /** A script's condition on a variable, such as RUN_TESTS, that skips it as things are set. */
  switchedOff?: Locate;
  excluded: Exemption[];
}

export interface Run extends Route {
  tool: Tool;
  args: string[];
  /** It changes files. */
  fixes: boolean;
  /** It stands for a script that could not be read or followed in full. */
  isUnread?: boolean;
  /** The command as it is written, where that does not start with the tool's name. */
  written?: string;
}

/** A script that is taken for a check by its name goes by that name, and not by its last command's. */
export function nameOfRun({ tool, through }: Run): string {
  const script = tool.promised && !/[./ ]/.test(tool.name) ? through.at(-1) : undefined;
  return shorten(script && !script.includes(' ') ? script : tool.name, 60);
}

export const isCheck = ({ tool }: Run): boolean => tool.kind !== 'other' || Boolean(tool.promised);

/** Whether it runs, and fails its gate when it finds something. */
export function canFail({ mute, fixes, tool }: Run): boolean {
  return !mute && !(fixes && tool.kind !== 'lint');
}

export function surest(...mutes: (Mute | undefined)[]): Mute | undefined {
  return mutes.find((mute) => mute && !mute.unsure) ?? mutes.find(Boolean);
}

export function startAt(gate: Gate, folder: string): Route {
  return { gate, reach: REACH.beforeMerge, conditions: [], links: [], through: [], folder, env: {}, excluded: [] };
}

/** The same for two runs of the same command in the same folder. */
export function commandKey({ tool, folder, args, excluded }: Run): string {
  return JSON.stringify([tool.name, folder, args, excluded.map(({ pattern }) => pattern)]);
}

/** From the command itself outwards. */
export function placesOf({ links }: Route): Location[] {
  return links.map((at) => at()).reverse();
}

export function conditionsOf({ conditions }: Route): Location[] {
  return conditions.map((at) => at());
}

/** An error needs a known check, on a gate that something makes a change pass through. */
export function effectOn({ tool, gate, reach }: Run, isSure = true): Weakening['effect'] {
  return isSure && !tool.guessed && gate.kind !== 'script' && reach > REACH.byHand ? 'bypassed' : 'weakened';
}
