import type { KeyPath } from '../parse/document.js';
import type { Policy } from './policy.js';

/** A key of the policy that belongs to a harness, and says where the harness's files are. */
export interface Section {
  key: string;
  about: string;
  fields: Record<string, { type: 'path' | 'paths' | 'variables'; about: string }>;
  /** Whether the files that it names may define this setting, so that a key close to a known one is no slip. */
  mayDefine(file: Policy['file'], setting: string): boolean;
}

type Values = Record<string, unknown>;

export function sectionIn(file: Policy['file'], { key }: Section): Values | undefined {
  return (file as Record<string, Values | undefined>)[key];
}

/** The paths that a section names. `keys` lead to each from the section. */
export function pathsNamedIn(file: Policy['file'], section: Section): { field: string; keys: KeyPath; path: string }[] {
  return Object.entries(section.fields).flatMap(([field, { type }]) => {
    const value = sectionIn(file, section)?.[field];
    if (value === undefined || type === 'variables') return [];
    if (type === 'path') return { field, keys: [field], path: value as string };
    return (value as string[]).map((path, index) => ({ field, keys: [field, index], path }));
  });
}

/** When a change first names a harness's files, or breaks the policy, both of its sides read the same files. */
export function withSameFiles(sections: readonly Section[], before: Policy, after: Policy): [Policy, Policy] {
  const holding = (policy: Policy, { key }: Section, values: Values | undefined): Policy => ({
    ...policy,
    file: { ...policy.file, [key]: values },
  });
  return sections.reduce<[Policy, Policy]>(
    ([old, now], section) => {
      const [oldValues, newValues] = [sectionIn(old.file, section), sectionIn(now.file, section)];
      if (now.problems.length) return [old, holding(now, section, oldValues)];
      if (oldValues || !newValues) return [old, now];
      const paths = Object.entries(newValues).filter(([field]) => section.fields[field]?.type !== 'variables');
      return [holding(old, section, Object.fromEntries(paths)), now];
    },
    [before, after],
  );
}
