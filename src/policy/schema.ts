import * as z from 'zod/mini';
import { oncePer, unique } from '../collections.js';
import { loopsSchema, settingsSchema } from './loops-schema.js';
import { IMPACTS, MODES } from './modes.js';
import { SEVERITIES } from './policy.js';
import { count, field, glob, globs, someGlobs, text } from './schema-parts.js';
import type { Section } from './sections.js';
import type { Vocabulary } from './vocabulary.js';

/** A kind of decision point, or the part of one before its dot. */
const kindNames = ({ kinds }: Vocabulary): string[] =>
  unique(kinds.flatMap(({ kind }) => [kind.split('.')[0] as string, kind]));

function sectionSchema({ fields, about }: Section): z.ZodMiniType {
  const types = { path: text, paths: z.array(text), variables: z.record(z.string(), z.string()) };
  const shape = Object.entries(fields).map(([name, one]) => [name, field(types[one.type], one.about)]);
  return field(z.strictObject(Object.fromEntries(shape)), about);
}

export const policySchema = oncePer((vocabulary: Vocabulary) => {
  const rule = z.enum(vocabulary.rules.map(({ id }) => id));
  return z.strictObject({
    version: z.literal(1),
    mode: field(z.enum(MODES), 'What a decision point needs: a log entry or an approval.'),
    ignore: field(globs, 'Paths that are treated as if they were not there.'),
    agents: z.optional(
      z.strictObject({
        assume: field(z.boolean(), "Treat every change as an agent's."),
        also: field(z.array(text), 'More logins or e-mail addresses that mark an agent.'),
      }),
    ),
    rules: field(z.partialRecord(rule, z.enum([...SEVERITIES, 'off'])), 'The severity of each rule.'),
    decisions: z.optional(
      z.strictObject({
        logs: field(globs, 'Decision logs besides the well-known ones.'),
        triggers: field(
          z.array(z.strictObject({ paths: someGlobs, impact: z.optional(z.enum(['ordinary', 'high'])) })),
          'Paths whose change is a decision point.',
        ),
        impact: field(
          z.array(
            z.strictObject({
              kind: z.enum(kindNames(vocabulary)),
              paths: z.optional(someGlobs),
              impact: z.enum(IMPACTS),
            }),
          ),
          'The impact of a kind of decision point, for some paths or all. The last match wins.',
        ),
      }),
    ),
    evidence: field(
      z.array(z.strictObject({ when: z.optional(someGlobs), require: z.optional(globs) })),
      "An agent's change to `when` must also add or change a non-empty file matching each `require`.",
    ),
    caps: z.optional(
      z.strictObject({
        files: field(count, "The most product files in an agent's change."),
        lines: field(count, 'The most added plus removed lines in those files.'),
      }),
    ),
    require: field(
      z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())])),
      'The loosest value allowed, for any key that `railcheck explain` prints.',
    ),
    approvals: z.optional(
      z.strictObject({
        accept: field(z.array(z.enum(['review', 'author', 'record'])), "What counts as a human's approval."),
      }),
    ),
    waivers: field(
      z.array(
        z.strictObject({
          rule,
          path: z.optional(glob),
          reason: text,
          expires: z.iso.date('Use a date such as 2027-03-01.'),
        }),
      ),
      'Findings that do not fail the check, up to and including a date.',
    ),
    loops: field(loopsSchema, "The team's own agent loops, whose claims and caps are then checked."),
    settings: field(settingsSchema, "Values in the team's own files that give an agent authority."),
    ...(Object.fromEntries(vocabulary.sections.map((section) => [section.key, sectionSchema(section)])) as object),
  });
});

export type PolicyFile = z.infer<ReturnType<typeof policySchema>>;
