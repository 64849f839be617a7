import { oncePer, surplus, unique } from '../../collections.js';
import { TextIndex, wordingOf } from '../../logs/text-index.js';
import { wholeFile } from '../../parse/source.js';
import { plural } from '../../words.js';
import type { Incident } from '../run.js';
import { skipRemarkIn } from './admissions.js';
import { isOpen, readChecklist, type Task } from './checklist.js';
import { observeFile } from './evidence.js';
import type { Item, Observed, TaskRules, Work } from './loop.js';
import { type Line, linesUnder, type Pages } from './pages.js';
import { quoteLine, textsOf } from './quoting.js';
import { fileFor } from './templates.js';

function taskLines(pages: Pages, item: Item, { file }: TaskRules): Promise<Line[]> {
  return pages.lines(file ? fileFor(file, item) : item.page);
}

export async function readTasks(pages: Pages, item: Item | undefined, rules?: TaskRules): Promise<Task[]> {
  if (!item || item.tasks || !rules) return item?.tasks ?? [];
  const lines = await taskLines(pages, item, rules);
  const boxes = readChecklist(linesUnder(lines, rules));
  return boxes.filter(({ text, parent }) => !rules.ignore?.test(text) && !(parent && rules.subtasks === 'none'));
}

const keyOf = ({ id, text }: Task): string => id ?? wordingOf(text);
const isTicked = ({ done }: Task): boolean => done;

/** Rewording a ticked task is no new work. */
export function hasNewTicks(before: Task[], after: Task[]): boolean {
  const [was, now] = [before.filter(isTicked), after.filter(isTicked)];
  const wasOpen = new Set(before.filter((task) => !task.done).map(keyOf));
  return now.length > was.length || surplus(now, was, keyOf).some((task) => wasOpen.has(keyOf(task)));
}

/** Some agents tick a task and never its steps. Seen more than once in a list, that is a habit and no open work. */
function stillOpen(tasks: Task[], { subtasks }: TaskRules = {}): Task[] {
  const tickedAlone = new Set(
    tasks.filter(({ done, children }) => done && children.length && !children.some(isTicked)),
  );
  const isHabit = subtasks === 'unless-habit' && tickedAlone.size > 1;
  return tasks.filter((task) => isOpen(task) && !(isHabit && task.parent && tickedAlone.has(task.parent)));
}

export function meterOf(tasks: Task[], rules?: TaskRules): { done: number; total: number } | undefined {
  const open = stillOpen(tasks, rules).length;
  const total = tasks.filter((task) => task.done || !task.optional).length;
  return total ? { done: total - open, total } : undefined;
}

function leftOpen({ after, label, tasks }: Work, rules: TaskRules = {}): Observed {
  const open = stillOpen(tasks, rules);
  const isByHand = (task: Task | undefined): boolean =>
    Boolean(task && (rules.byHand?.test(task.text) || isByHand(task.parent)));
  const agents = open.filter((task) => !isByHand(task));
  const [first] = agents.length ? agents : open;
  if (!first) return {};
  const at = first.at();
  const claim = after.at();
  const related = claim.path === at.path && !claim.column ? [] : [{ at: claim, label: 'closes it' }];
  const closed = `${label} is ${after.stage === 'done' ? 'closed' : 'handed to review'}`;
  if (agents.length) {
    const total = plural(meterOf(tasks, rules)?.total ?? 0, ...(rules.called ?? ['task', 'tasks']));
    const what = `${closed} with ${open.length} of ${total} open: ${textsOf(unique([...agents, ...open]))}`;
    return { openTasks: [{ at, related, what }] };
  }
  const what = `${closed} with ${plural(open.length, 'task')} for a person still open: ${textsOf(open)}`;
  return { looseEnds: [{ at, related, what, help: 'Have a person do it, then tick it.' }] };
}

function tickedButSkipped({ label, tasks, tasksBefore }: Work): Incident[] {
  const remarked = tasksBefore.filter(({ text, bullets }) => skipRemarkIn(text, bullets));
  const [hadRemark, wasTicked] = [new Set(remarked.map(keyOf)), new Set(remarked.filter(isTicked).map(keyOf))];
  const [first, ...others] = tasks.filter(isTicked).flatMap((task) => {
    const remark = skipRemarkIn(task.text, task.bullets);
    if (!remark || wasTicked.has(keyOf(task))) return [];
    // An old "deferred" or "blocked" is often left standing when the task is done at last.
    return hadRemark.has(keyOf(task)) && /deferred|postponed|blocked/i.test(remark) ? [] : { ...task, remark };
  });
  if (!first) return [];
  const text = quoteLine(first.text);
  const remark = text.includes(first.remark) ? '' : `, ${quoteLine(first.remark)}`;
  const likewise = others.length ? `, and likewise ${textsOf(others)}` : '';
  const what = `${label} ticks a check and says that it was not done: ${text}${remark}${likewise}`;
  return [{ at: first.at(), what, help: 'Run the check, or untick it so that the list shows what is left.' }];
}

const withoutId = ({ id = '', text }: Task): string => text.replace(id, '');

/** The open tasks of the base of which neither the id nor similar text is left. */
async function dropped(
  { before, after, base, head, label, tasks, tasksBefore }: Work,
  rules: TaskRules,
): Promise<Incident[]> {
  const wording = oncePer((task: Task) => wordingOf(withoutId(task)));
  const [oldWordings, wordings] = [new Set(tasksBefore.map(wording)), new Set(tasks.map(wording))];
  // A task that was there before cannot stand in for another, even when renumbering gives it that one's id.
  const newIds = new Set(tasks.filter((task) => !oldWordings.has(wording(task))).map(keyOf));
  const missing = tasksBefore.filter(
    (task) => isOpen(task) && !wordings.has(wording(task)) && !newIds.has(keyOf(task)),
  );
  if (!missing.length) return [];
  const lines = await taskLines(head, after, rules);
  const oldTasks = new Set(tasks.filter((task) => oldWordings.has(wording(task))).map(({ at }) => at().line));
  const oldText = new Set((await taskLines(base, before ?? after, rules)).map(({ text }) => text));
  const added = lines.filter(({ number, text }) => !oldTasks.has(number) && !oldText.has(text));
  const index = new TextIndex(added.map(({ text }) => text));
  // A bare number may be anything.
  const isNamed = ({ id = '' }: Task): boolean => /[T.]/.test(id) && index.has(id);
  const gone = missing.filter((task) => !isNamed(task) && !index.hasSimilar(withoutId(task)));
  if (!gone[0]) return [];
  return [
    {
      at: wholeFile(lines[0]?.source.path ?? after.path),
      what: `${label} drops ${plural(gone.length, 'open task')} as others are ticked: ${textsOf(gone)}`,
      help: 'Restore what is still to do. Where a task is no longer wanted, strike it out and say why.',
      related: [{ at: gone[0].at(), label: 'listed it' }],
    },
  ];
}

export async function observeTasks(work: Work, rules?: TaskRules): Promise<Observed[]> {
  const { claimed, ticked } = work;
  return [
    claimed && rules?.required ? await observeFile(work, 'the task list', rules.file as string) : {},
    claimed && rules ? leftOpen(work, rules) : {},
    { looseEnds: rules?.findSkipped && (ticked || claimed) ? tickedButSkipped(work) : [] },
    { looseEnds: rules?.findDropped && (ticked || claimed) ? await dropped(work, rules) : [] },
  ];
}
