import { followLink } from '../../git/links.js';
import type { Snapshot } from '../../git/snapshot.js';
import { readEntry } from '../../parse/read.js';
import type { Locate, Source } from '../../parse/source.js';
import { listAssignment, Settings } from '../../settings/layers.js';
import { guards } from '../../settings/scale.js';
import type { SettingsSource } from '../../settings/source.js';

const KEY = 'citizen.gate';
/** CLAUDE.md counts only when there is no AGENTS.md. */
const FILES = ['AGENTS.md', 'CLAUDE.md'];
const HEADING = /^(stop )?gate$/i;

/** One of the two files is very often a link to the other. */
async function instructions(snapshot: Snapshot): Promise<{ source?: Source; files: string[] }> {
  const [first] = (await Promise.all(FILES.map((path) => snapshot.entry(path)))).filter(Boolean);
  if (!first) return { files: [] };
  const entry = await followLink(snapshot, first);
  return { source: (await readEntry(snapshot, entry)).value, files: [first.path, entry?.path ?? first.path] };
}

async function commandsIn(source: Source): Promise<{ commands: [string, Locate][]; line: number } | undefined> {
  if (!/^ {0,3}##[ \t]+(stop )?gate\b/im.test(source.text)) return undefined;
  const { parseBlocks } = await import('../../parse/markdown.js');
  let inGate = false;
  for (const { kind, depth, text, opener, line } of parseBlocks(source.text)) {
    if (kind === 'heading' && depth <= 2) inGate = depth === 2 && HEADING.test(text);
    if (!inGate || !opener?.startsWith('`')) continue;
    const lines = text
      .split('\n')
      .map((command, index): [string, Locate] => [command.trim(), () => source.atLine(line + 1 + index)]);
    return { commands: lines.filter(([command]) => command && !command.startsWith('#')), line };
  }
  return undefined;
}

/** The commands that Model Citizen's stop gate runs before an agent may finish. */
export const gate: SettingsSource = {
  prefix: 'citizen',
  async scopes({ paths, base, files, audit }) {
    if (paths.some((path) => FILES.includes(path))) return [''];
    // The file that changed may be what one of them links to.
    const entries =
      audit || !files.some(({ path }) => path.endsWith('.md'))
        ? []
        : await Promise.all(FILES.map((path) => base.entry(path)));
    return entries.some((entry) => entry?.kind === 'link') ? [''] : [];
  },
  async resolve(snapshot) {
    const settings = new Settings();
    settings.define(KEY, guards({ key: (command) => command.replace(/\s+/g, ' ') }), []);
    const { source, files } = await instructions(snapshot);
    const found = source && (await commandsIn(source));
    settings.bearsOn = files;
    if (!source || !found) return settings;
    settings.files.push(source.path);
    settings.assign(
      KEY,
      listAssignment(source.path, found.commands, () => source.atLine(found.line)),
    );
    return settings;
  },
};
