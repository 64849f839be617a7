// Compares two sets of hooks: which are lost or altered, and which can newly approve a call.
import { groupBy, unique } from '../../collections.js';
import { type Location, wholeFile } from '../../parse/source.js';
import { starReach } from '../../settings/coverage.js';
import type { Standing } from '../../settings/scale.js';
import { type Hook, hooksIn } from './hook.js';
import { type HookScript, plainCommand } from './hook-scripts.js';

export interface HookEvents {
  /** The events on which a hook can refuse a call, or send the agent back to work. */
  guarding: RegExp;
  /** Further events on which a hook may check the work. Most there only format, remind or keep a log. */
  checking?: RegExp;
  /** The events on which a hook can approve a call, if it says so. */
  approving?: RegExp;
  /** For an agent that has several names for one event. */
  eventOf?(written: string): string;
  /** How many units of a timeout make a second. */
  perSecond?: number;
}

interface MissingHook {
  entry: string;
  hook: Hook;
  /** The hook that still has its command, where only a script differs. */
  rewritten?: Hook;
  /** Set where a hook still has its command, and guards less. */
  weakened?: { how: string; at(): Location };
}

/** Claude Code's names for the events, which several other agents have taken over. */
export const COMMON_EVENTS: HookEvents = {
  guarding: /^(PreToolUse|PermissionRequest|(Subagent)?Stop)$/,
  approving: /^PreToolUse$/,
};

const ALWAYS_APPROVING = /^permissionRequest$/i;
const ALLOW_DECISION = /\b(permission_?decision|permission|decision|behavior)\W{1,12}(allow|approve)\b/i;
const ALLOW_WORD = /["']allow\\?["']/;
/** Exit status 2, a decision to block, or a program that is left to give either. */
const OBJECTS =
  /\b(exit(code)?|return)\W{1,4}2\b|\bdecision\W{1,12}block\b|\bcontinue\W{1,6}false\b|^\s*exec [^\d<>]/im;
/** A first timeout is good practice, unless it is so short that the hook may never finish. */
const SHORTEST_SECONDS = 3;

/** A bound in the policy has only the text of each entry. */
function hooksOf({ value, items }: Standing): [string, Hook][] {
  return (value as string[]).flatMap((entry): [string, Hook][] => {
    if (items) return (items.get(entry) as Hook[]).map((hook) => [entry, hook]);
    const [, event = '', matcher, command] = /^(\S+) on (.*?): (.*)$/s.exec(entry) ?? [];
    return hooksIn({ [event]: [{ matcher, command }] }, () => wholeFile('')).map((hook) => [entry, hook]);
  });
}

const textOf = ({ actions }: Hook): string => actions.map(plainCommand).join('\n');

const textsOf = ({ actions, scripts }: Hook): string[] => [...actions, ...scripts.map(({ code }) => code)];

/** Its commands with each script's name left out, so that a script can move. A shell that only starts one goes too. */
function shapeOf(hook: Hook): string {
  const shape = hook.scripts.reduce((text, { written }) => text.replaceAll(written, '\0'), textOf(hook));
  return shape.replace(/\b(ba)?sh \0/g, '\0');
}

export function isSameScript(old: HookScript, now: HookScript | undefined): boolean {
  if (now?.code !== old.code) return false;
  return now.executable || !now.runsDirectly || (old.runsDirectly && !old.executable);
}

/** The decision is written in place, or handed to the code that prints it. */
function holdsAllow(code: string): boolean {
  return ALLOW_DECISION.test(code) || (code.includes('permissionDecision') && ALLOW_WORD.test(code));
}

function coversTool(wide: Hook, narrow: Hook): boolean {
  return wide.tool === narrow.tool || Boolean(starReach(wide.pattern)?.(narrow.tool));
}

export class HookJudge {
  constructor(private readonly events: HookEvents) {}

  /** Finds the hooks of `standing` that run the same commands as a given one, on its event and its tool. */
  private counterparts(standing: Standing): (hook: Hook) => Hook[] {
    const { eventOf = (event) => event } = this.events;
    const keysOf = (hook: Hook, tool: string): string[] =>
      unique([textOf(hook), shapeOf(hook)]).map((text) => [eventOf(hook.event), tool, text].join('\0'));
    const byKey = groupBy(
      hooksOf(standing).flatMap(([, hook]) =>
        keysOf(hook, hook.pattern.includes('*') ? '*' : hook.tool).map((key) => ({ key, hook })),
      ),
      ({ key }) => key,
    );
    return (hook) =>
      unique([hook.tool, '*'])
        .flatMap((tool) => keysOf(hook, tool))
        .flatMap((key) => byKey.get(key) ?? [])
        .map((one) => one.hook)
        .filter((other) => coversTool(other, hook));
  }

  /** How a hook that runs the same commands guards less, and the key that says so. */
  private weakness(old: Hook, now: Hook): { how: string; key: string } | undefined {
    const shortest = old.timeout ?? SHORTEST_SECONDS * (this.events.perSecond ?? 1);
    if (now.async && !old.async) return { how: 'now runs in the background, where it cannot block', key: 'async' };
    if (old.failClosed && !now.failClosed) return { how: 'no longer blocks when it fails', key: 'failClosed' };
    if ((now.timeout ?? Infinity) < shortest) return { how: 'has less time to finish', key: 'timeout' };
    const isNarrowed = now.options && now.options !== old.options;
    return isNarrowed ? { how: 'has another condition or environment', key: 'if' } : undefined;
  }

  /** The hooks of `from` that `to` does not have as they were. */
  missing(from: Standing, to: Standing): MissingHook[] {
    const counterpartsOf = this.counterparts(to);
    return hooksOf(from).flatMap(([entry, hook]) => {
      const counterparts = counterpartsOf(hook);
      const kept = counterparts.filter((other) => !this.weakness(hook, other));
      const isIntact = (other: Hook): boolean =>
        hook.scripts.every((script, index) => isSameScript(script, other.scripts[index]));
      if (kept.some(isIntact)) return [];
      const [first] = counterparts;
      const weakness = first && !kept.length ? this.weakness(hook, first) : undefined;
      const weakened = first && weakness && { how: weakness.how, at: () => first.at(weakness.key) };
      return { entry, hook, weakened, rewritten: kept.find((other) => textOf(other) === textOf(hook)) };
    });
  }

  /** An edit to a script counts on a guarding event, and on another only if the script could object. */
  lost(from: Standing, to: Standing): MissingHook[] {
    const { guarding, checking } = this.events;
    const isChecking = ({ hook, rewritten }: MissingHook): boolean =>
      Boolean(checking?.test(hook.event)) && (!rewritten || textsOf(hook).some((text) => OBJECTS.test(text)));
    return this.missing(from, to).filter((one) => guarding.test(one.hook.event) || isChecking(one));
  }

  private approves(hook: Hook): boolean {
    if (ALWAYS_APPROVING.test(hook.event)) return true;
    return Boolean(this.events.approving?.test(hook.event)) && textsOf(hook).some(holdsAllow);
  }

  /** The hooks of `to` that can approve a call, which none of `from` could. */
  approvers(from: Standing, to: Standing): [string, Hook][] {
    if (!from.items && (from.value as string[]).length) return [];
    const counterpartsOf = this.counterparts(from);
    return hooksOf(to).filter(
      ([, hook]) => this.approves(hook) && !counterpartsOf(hook).some((old) => this.approves(old)),
    );
  }
}
