import { unique } from '../collections.js';
import { globMatcher } from '../glob.js';
import type { Document } from '../parse/document.js';
import { invalid, type Problem } from '../parse/problem.js';
import { resolveInside } from '../paths.js';
import { nearMiss, quote } from '../words.js';
import { DEFAULT_POLICY, type Policy } from './policy.js';
import type { PolicyFile } from './schema.js';
import { pathsNamedIn } from './sections.js';
import { validatePolicy } from './validate.js';
import type { Vocabulary } from './vocabulary.js';

function boundProblems(
  file: PolicyFile,
  document: Document,
  known: Awaited<ReturnType<Vocabulary['settings']>>,
  { sections }: Vocabulary,
): Problem[] {
  return Object.entries(file.require ?? {}).flatMap(([key, value]) => {
    const mayBeCustom = sections.some((section) => section.mayDefine(file, key)) && known.find(key);
    const near = known.keys.includes(key) || mayBeCustom ? undefined : nearMiss(key, known.keys);
    const scale = near ? undefined : known.find(key)?.scale;
    if (!scale) {
      const help = near ? `Did you mean "${near}"?` : 'railcheck explain lists the keys.';
      return invalid(document.atKey('require', key), `there is no setting ${quote(key)} to require`, help);
    }
    if (scale.parse(value) !== undefined) return [];
    return invalid(document.at('require', key), `${key} cannot be ${quote(value)}`, scale.hint(value));
  });
}

function pathProblems(file: PolicyFile, document: Document, { sections }: Vocabulary): Problem[] {
  return sections.flatMap((section) =>
    pathsNamedIn(file, section).flatMap(({ field, keys, path }) => {
      if (!path.startsWith('~') && resolveInside('', path) !== undefined) return [];
      const message = `${section.key}.${field} names ${quote(path)}, which is outside the repository`;
      return invalid(document.at(section.key, ...keys), message, "Use a path from the repository's root.");
    }),
  );
}

function compile(file: PolicyFile, document: Document): Policy {
  return {
    path: document.source.path,
    problems: [],
    document,
    file,
    // A review always counts; the policy can only add to it.
    accept: unique([...DEFAULT_POLICY.accept, ...(file.approvals?.accept ?? [])]),
    ignores: file.ignore?.length ? globMatcher(file.ignore) : undefined,
    isLog: globMatcher(file.decisions?.logs ?? []),
    triggers: (file.decisions?.triggers ?? []).map(({ paths, impact = 'ordinary' }) => ({
      paths,
      impact,
      matches: globMatcher(paths),
    })),
    impacts: (file.decisions?.impact ?? []).map(({ kind, paths = ['**'], impact }, index) => ({
      kind,
      paths,
      impact,
      matches: globMatcher(paths),
      at: () => document.at('decisions', 'impact', index, 'impact'),
    })),
    evidence: (file.evidence ?? []).flatMap(({ when = ['**'], require = [] }, index) =>
      require.map((glob, place) => ({
        when: globMatcher(when),
        glob,
        matches: globMatcher([glob]),
        at: () => document.at('evidence', index, 'require', place),
      })),
    ),
    require: Object.entries(file.require ?? {}).map(([key, value]) => ({
      key,
      value,
      at: () => document.at('require', key),
    })),
    waivers: (file.waivers ?? []).map((waiver, index) => ({
      ...waiver,
      matches: globMatcher([waiver.path ?? '**']),
      at: () => document.at('waivers', index, 'expires'),
    })),
  };
}

export async function compilePolicy(document: Document, vocabulary: Vocabulary): Promise<Policy> {
  const broken = (problems: Problem[]): Policy => ({ ...DEFAULT_POLICY, path: document.source.path, problems });
  const { file, problems: faults } = validatePolicy(document, vocabulary);
  if (!file) return broken(faults);
  const policy = compile(file, document);
  const bounds = file.require ? boundProblems(file, document, await vocabulary.settings(policy), vocabulary) : [];
  const problems = [...pathProblems(file, document, vocabulary), ...bounds];
  return problems.length ? broken(problems) : policy;
}
