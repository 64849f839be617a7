// The settings of a Helm template, or of other YAML that no parser takes, read by indentation.

import { scanOutComments } from '../../parse/blank.js';
import { MAX_DEPTH } from '../../parse/document.js';
import type { Source } from '../../parse/source.js';
import { spaces } from '../../words.js';
import { linePieces } from '../difference.js';
import type { Setting } from './setting.js';

const TEMPLATE_COMMENT = /\{\{-? ?\/\*[\s\S]*?(?:\*\/ ?-?\}\}|$)/g;
/** A line that holds nothing but one action which opens, divides or closes a block. */
const CONTROL = /^\{\{-? ?(if|with|range|define|else|end)\b([^{}]*?) ?-?\}\}$/;
const ENTRY = /^(- )?(?:["']?([\w./-]+)["']?:(?: |$))?(.*)$/;

interface Level {
  indent: number;
  key: string;
  /** How many items without a name it has had. */
  items: number;
}

function plain(value: string): string {
  return value.replace(/(?<=\{\{)-? ?| ?-?(?=\}\})| ?\| ?quote/g, '').replace(/^(["'])(.*)\1$/, '$2');
}

/** Undefined when it is nested too deeply. */
export function templateSettings(source: Source): Setting[] | undefined {
  const text = source.text.replace(TEMPLATE_COMMENT, spaces);
  const code = scanOutComments({ path: source.path, text });
  const settings: Setting[] = [];
  const conditions: string[] = [];
  let levels: Level[] = [{ indent: -1, key: '', items: 0 }];
  let owner: Pick<Setting, 'owner' | 'ownerAt'> = {};
  for (const { text: line, offset } of linePieces(code)) {
    const [, control, condition] = CONTROL.exec(line) ?? [];
    if (control === 'end') conditions.pop();
    else if (control === 'else') conditions.push(`${conditions.pop()} else${condition}`);
    else if (control) conditions.push(control + condition);
    if (line === '---') [levels, owner] = [[{ indent: -1, key: '', items: 0 }], {}];
    if (control || line === '---') continue;
    if (levels.length + conditions.length > MAX_DEPTH) return undefined;

    const [, dash, key, value = ''] = ENTRY.exec(line) ?? [];
    const at = (): ReturnType<Source['atLine']> => source.atLine(source.lineOf(offset));
    // What a line includes lands at the depth that it asks for. An item may stand level with its list's key.
    const written = offset - code.lastIndexOf('\n', offset) - 1;
    const indent = Number((line.startsWith('{{') && /indent (\d+)/.exec(line)?.[1]) || written) + (dash ? 0.5 : 0);
    while ((levels.at(-1) as Level).indent >= indent) levels.pop();
    const isNamed = dash && key === 'name';
    if (dash) levels.push({ indent, key: isNamed ? plain(value) : `#${(levels.at(-1) as Level).items++}`, items: 0 });
    if (key && !isNamed) levels.push({ indent: dash ? written + 2 : indent, key, items: 0 });
    if (key === 'kind' && !indent) owner = { owner: `the ${value}`, ownerAt: at };
    const keys = levels.slice(1).map((level) => level.key);
    if (keys.at(-1) === 'value' && keys.at(-3) === 'env') keys.pop();
    if (!value || (isNamed && keys.at(-2) === 'env')) continue;
    settings.push({ ...owner, keys, value: plain(value), isItem: !key, when: conditions.join(' '), at });
  }
  return settings;
}
