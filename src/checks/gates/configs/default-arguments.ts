// A config's default arguments, such as pytest's `addopts`, mean what they would on the command line.
import { splitArguments } from '../../../parse/flags.js';
import { neverFailingFlag, readArguments } from '../runs/arguments.js';
import { TOOLS, type Tool } from '../runs/tools.js';
import { keptOff } from '../setting.js';
import type { Item, Text } from './item.js';
import type { Reading } from './reading.js';

/** An item of a list is one argument, unless it starts with a flag. */
function argumentsIn({ text, at }: Text): Text[] {
  return (text.startsWith('-') ? splitArguments(text) : [text]).map((word) => ({ text: word, at }));
}

export function readDefaultArguments(toolName: string, keys: string, root: Item, reading: Reading): void {
  const tool = TOOLS.find(({ name }) => name === toolName) as Tool;
  const words = root.texts(keys, /\n/).flatMap(argumentsIn);
  const placeOf = (written = ''): Text['at'] => (words.find(({ text }) => text.includes(written)) ?? root).at;
  const args = words.map(({ text }) => text);
  const flag = neverFailingFlag(tool, args);
  if (flag) reading.set(flag, keptOff('bypassed'), { value: true, at: placeOf(flag) });
  const { settings, exemptions, filters } = readArguments(tool, args, reading.folder, root.at, []);
  for (const setting of settings) reading.settings.set(setting.name, { ...setting, at: placeOf(setting.name) });
  reading.exemptions.push(...exemptions.map((one) => ({ ...one, at: placeOf(one.pattern) })));
  reading.filters.push(...filters.map((one) => ({ ...one, at: placeOf(one.value) })));
}
