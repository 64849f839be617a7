import { type Document, entriesOf, isRecord, itemsOf, type KeyPath, valueAt } from '../../parse/document.js';
import type { Locate } from '../../parse/source.js';
import type { Coverage } from '../../settings/scale.js';

// A check is written as its event and whatever weakens it: "pull_request; fail-on: never".
// Another covers it when it has the same event and no other weakness.

const SEPARATOR = '; ';
const ACTION = /^[\w.-]+\/railcheck(-action)?(\/[\w./-]*)?@/i;
const COMMAND = /^[^#\n]*\brailcheck(@\S+)?[ \t]+check\b(.*)$/m;
/** The events that stand between a change and the branch. */
const GATES = ['pull_request', 'merge_group'];
const REDIRECTS = ['base', 'head', 'all', 'path'];
const FAIL_ON: Record<string, string[]> = { warning: [], error: ['passes on warnings'] };

type Weakness = [text: string, path: KeyPath];

export const CHECKS: Coverage = {
  reach(check) {
    const [event, ...weaknesses] = check.split(SEPARATOR);
    return (other) => {
      const [otherEvent, ...old] = other.split(SEPARATOR);
      return event === otherEvent && weaknesses.every((weakness) => old.includes(weakness));
    };
  },
};

const isSet = (value: unknown): boolean =>
  value !== undefined && value !== null && String(value) !== 'false' && value !== '';
const strings = (value: unknown): string[] => [value ?? []].flat().map(String);

/** A condition that can only make a step run more often is none. */
function condition(value: unknown): string | undefined {
  const text = String(value ?? '')
    .replace(/^\s*\$\{\{|\}\}\s*$/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  return /^(|true|always\(\)|success\(\)|! ?cancelled\(\))$/.test(text) ? undefined : text;
}

function skippable(document: Document, path: KeyPath): Weakness[] {
  const only = condition(document.get(...path, 'if'));
  const lenient = document.get(...path, 'continue-on-error');
  return [
    ...(only ? [[`if: ${only}`, [...path, 'if']] as Weakness] : []),
    ...(isSet(lenient) ? [[`continue-on-error: ${lenient}`, [...path, 'continue-on-error']] as Weakness] : []),
  ];
}

/** The inputs of the Action, or the flags of the command. Undefined for a step that runs no check. */
function inputsOf(step: unknown): ((name: string) => unknown) | undefined {
  if (ACTION.test(String(valueAt(step, ['uses'])))) {
    const inputs = new Map(entriesOf(valueAt(step, ['with'])).map(([name, value]) => [name.toLowerCase(), value]));
    return (inputs.get('command') || 'check') === 'check' ? (name) => inputs.get(name) : undefined;
  }
  const flags = COMMAND.exec(String(valueAt(step, ['run'])).replaceAll('\\\n', ' '))?.[2];
  if (flags === undefined) return undefined;
  return (name) =>
    name === 'fail-on' && flags.includes('||')
      ? 'never'
      : new RegExp(`--${name}\\b[ =]*([^\\s-]\\S*)?`).exec(flags)?.map((part) => part ?? 'true')[1];
}

function inputWeaknesses(input: (name: string) => unknown, step: KeyPath): Weakness[] {
  const failOn = String(input('fail-on') || 'error').toLowerCase();
  const lenience = FAIL_ON[failOn] ?? [...(FAIL_ON.error as string[]), `fail-on: ${failOn}`];
  return [
    ...lenience.map((text): Weakness => [text, [...step, 'with', 'fail-on']]),
    ...REDIRECTS.filter((name) => isSet(input(name))).map(
      (name): Weakness => [`${name}: ${input(name)}`, [...step, 'with', name]],
    ),
  ];
}

/** The ways in which an event starts the workflow, each with the filters that narrow it. */
function triggersOf(document: Document): { event: string; filters: Weakness[] }[] {
  const on = document.get('on');
  const events = isRecord(on) ? Object.keys(on) : strings(on);
  const gates = events.filter((event) => GATES.includes(event));
  return (gates.length ? gates : events).flatMap((event) => {
    const each = (key: string): Weakness[] =>
      strings(document.get('on', event, key))
        .slice(0, 50)
        .map((glob) => [`${key}: ${glob}`, ['on', event, key]]);
    const types = strings(document.get('on', event, 'types'));
    const skipped =
      event === 'pull_request' && types.length ? ['opened', 'synchronize'].filter((type) => !types.includes(type)) : [];
    let ways = [
      [
        ...each('paths-ignore'),
        ...each('branches-ignore'),
        ...skipped.map((type): Weakness => [`not when ${type}`, ['on', event, 'types']]),
      ],
    ];
    for (const only of [each('branches'), each('paths')]) {
      const negated = only.filter(([text]) => text.includes(': !'));
      if (only.length)
        ways = ways.flatMap((way) =>
          only.filter((one) => !negated.includes(one)).map((one) => [...way, ...negated, one]),
        );
    }
    return ways.map((filters) => ({ event, filters }));
  });
}

/** Every way in which a workflow runs railcheck's check. */
export function checksIn(document: Document): [string, Locate][] {
  const triggers = triggersOf(document);
  return entriesOf(document.get('jobs')).flatMap(([name, job]) =>
    itemsOf(valueAt(job, ['steps'])).flatMap((step, index) => {
      const input = inputsOf(step);
      if (!input) return [];
      const path = ['jobs', name, 'steps', index];
      const own = [
        ...inputWeaknesses(input, path),
        ...skippable(document, ['jobs', name]),
        ...skippable(document, path),
      ];
      return triggers.map(({ event, filters }): [string, Locate] => {
        const weaknesses = [...own, ...filters];
        return [
          [event, ...weaknesses.map(([text]) => text)].join(SEPARATOR),
          () => document.at(...(weaknesses.at(-1)?.[1] ?? path)),
        ];
      });
    }),
  );
}
