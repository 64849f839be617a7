import type { Change } from '../../change/change.js';
import type { FileChange } from '../../git/snapshot.js';
import { quote } from '../../words.js';
import type { Detected } from '../detector.js';
import type { Script } from './manifest.js';
import { type ManifestChange, manifestChanges } from './read.js';

function commandOf(script: Script | undefined): string {
  return script?.command.trim().replace(/\s+/g, ' ') ?? '';
}

function pointsIn({ path, before, after }: ManifestChange, moved: Set<string>): Detected[] {
  return [...(after?.installScripts ?? [])].flatMap(([name, script]) => {
    const old = before?.installScripts?.get(name);
    const command = commandOf(script);
    if (!command || command === commandOf(old) || moved.has(command)) return [];
    // "install" and "prepare" alone are in many entries that are about something else.
    const bare = /^(install|prepare)$/.test(name) ? [`\`${name}\``, `"${name}"`, `scripts.${name}`] : [name];
    return {
      what: `${path} ${old ? 'alters' : 'adds'} the ${name} script ${quote(command)}, which runs on install`,
      title: `${old ? 'Alter' : 'Add'} the ${name} script in ${path}`,
      at: script.at(),
      files: [path],
      covers: [[{ names: [`${name} script`, `${name} hook`, ...bare, 'install script'] }]],
    };
  });
}

export async function findScripts(files: FileChange[], change: Change): Promise<Detected[]> {
  const judged = new Set(files.map(({ path }) => path));
  const manifests = await manifestChanges(change);
  const deleted = manifests.flatMap(({ before, after }) =>
    after ? [] : [...(before?.installScripts?.values() ?? [])],
  );
  const moved = new Set(deleted.map(commandOf));
  return manifests.filter(({ path }) => judged.has(path)).flatMap((manifest) => pointsIn(manifest, moved));
}
