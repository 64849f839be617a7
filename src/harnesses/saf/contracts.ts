import type { Snapshot } from '../../git/snapshot.js';
import type { Document } from '../../parse/document.js';
import { parseDocument, type Read, readDocument, readSource } from '../../parse/read.js';
import { Source } from '../../parse/source.js';
import type { Settings } from '../../settings/layers.js';
import { grants, guards } from '../../settings/scale.js';
import { type Row, readValue } from '../../settings/table.js';
import { SKILLS_FOLDER } from './names.js';
import { LEVELS, SKILLS } from './skills.js';

const PROFILE = 'autonomy_profile';
const EVIDENCE: Row = { key: 'evidence_required', scale: guards() };
const SUPPORTED: Row = { key: 'supported_levels', scale: grants() };

export function profileKey(skill: string, field: 'evidence_required' | 'supported_levels'): string {
  return `saf.skills.saf-${skill}.${field}`;
}

/** Before 7.0 the profile was in the front matter, whose other keys are prose that need not be valid YAML. */
async function frontMatter(snapshot: Snapshot, path: string): Promise<Read<Document>> {
  const { value: source } = await readSource(snapshot, path);
  const end = source?.text.startsWith('---\n') ? source.text.indexOf('\n---', 3) : -1;
  if (!source || end === -1) return {};
  let inProfile = false;
  const lines = source.text
    .slice(0, end)
    .split('\n')
    .map((line) => {
      if (/^\S/.test(line)) inProfile = line.startsWith(`${PROFILE}:`);
      return inProfile ? line : '';
    });
  return lines.some(Boolean) ? parseDocument(new Source(path, lines.join('\n'), snapshot.side), 'yaml') : {};
}

async function readProfile(snapshot: Snapshot, scope: string, skill: string): Promise<Read<Document>> {
  for (const name of [`saf-${skill}`, `sdd-${SKILLS.get(skill)?.formerly ?? skill}`]) {
    const folder = `${scope}${SKILLS_FOLDER}${name}/`;
    let read = await readDocument(snapshot, `${folder}saf-contract.yml`, 'yaml');
    if (!read.value && !read.problem) read = await frontMatter(snapshot, `${folder}SKILL.md`);
    if (read.value || read.problem) return read;
  }
  return {};
}

/** Each skill's profile as settings: the built-in table, under what the repository commits. */
export async function addProfiles(settings: Settings, snapshot: Snapshot, scope: string): Promise<void> {
  const committed = await snapshot.entry(scope + SKILLS_FOLDER.slice(0, -1));
  const profiles = committed
    ? await Promise.all([...SKILLS.keys()].map((skill) => readProfile(snapshot, scope, skill)))
    : [];
  for (const [index, [skill, { evidence = [], neverAutonomous }]] of [...SKILLS].entries()) {
    settings.define(profileKey(skill, 'evidence_required'), EVIDENCE.scale, evidence);
    settings.define(
      profileKey(skill, 'supported_levels'),
      SUPPORTED.scale,
      neverAutonomous ? LEVELS.slice(0, -1) : LEVELS,
    );
    const { value: document, problem } = profiles[index] ?? {};
    const path = document?.source.path ?? problem?.at.path;
    if (path) settings.files.push(path);
    if (problem) settings.problems.push(problem);
    if (!document) continue;
    for (const row of [EVIDENCE, SUPPORTED]) {
      const read = readValue(row, row.key, document, [PROFILE, row.key], 'contract');
      if (read.problem) settings.problems.push(read.problem);
      if (read.assignment) settings.assign(`saf.skills.saf-${skill}.${row.key}`, read.assignment);
    }
  }
}
