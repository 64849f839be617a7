// A CI file as structure, the same for GitHub's workflows, its composite actions and other services' pipelines.
import type { KeyPath } from '../parse/document.js';
import type { ShellOptions } from '../parse/shell.js';
import type { Location, Source } from '../parse/source.js';

/** A part of a CI file. */
export interface Part {
  /** As it is written; for a GitLab job, with what it extends. */
  raw: Record<string, unknown>;
  /** Where it is written, or one of its keys is: `step.at('with', 'token')`. */
  at(...path: KeyPath): Location;
}

export interface Trigger extends Part {
  /** GitHub's name for it. GitLab's merge request pipelines are "pull_request". */
  event: string;
  /** Such as `types`, `branches` and `paths-ignore`. */
  filters: Record<string, string[]>;
}

/** What a step, or a job that calls another workflow, names under `uses`. */
export interface Uses {
  /** Without the version, in lower case unless it is local: "actions/checkout", "./.github/actions/setup". */
  name: string;
  version?: string;
  /** The path in this repository, when it is local: "" for its root. */
  local?: string;
}

/** What jobs and steps have in common. */
export interface Unit extends Part {
  name?: string;
  /** Its `if`, without the `${{ }}` around it. */
  condition?: string;
  /** `continue-on-error` or `allow_failure`, unless that is false: "true", or an expression. */
  mayFail?: string;
  uses?: Uses;
  /** Its inputs, by lower-case name. */
  with: Record<string, string>;
  /** With what it inherits from the job and the workflow. */
  env: Record<string, string>;
  /** The secrets that it is handed, the default token among them. "*" is all of them. A job's include its steps'. */
  secrets: string[];
}

export interface Step extends Unit {
  id?: string;
  run?: string;
  /** How `run` starts. Undefined when it is not a POSIX shell's script, but PowerShell's or Python's. */
  shell?: ShellOptions;
  /** Its working directory as written, or "". */
  folder: string;
  /** The file in which `run` is written. */
  source: Source;
}

export interface Job extends Unit {
  id: string;
  needs: string[];
  /** Its own, or else the workflow's: a level by scope, with "*" for `read-all` and `write-all`. Undefined when neither has any. */
  permissions?: Record<string, string>;
  environment?: string;
  /** The labels or tags of its runner. */
  runner: string[];
  /** Every value that each key of its matrix takes. */
  matrix: Record<string, string[]>;
  steps: Step[];
}

export interface Workflow extends Part {
  /** An action has no triggers, and one job that holds its steps, if it is composite. */
  format: 'github' | 'action' | 'gitlab' | 'other';
  source: Source;
  /** Its own path, and those of the files that it includes. */
  files: string[];
  triggers: Trigger[];
  jobs: Job[];
  /** What it takes from elsewhere, other than by `uses`. */
  imports?: Import[];
}

export interface Import {
  name: string;
  at(): Location;
}

/** The jobs that `job` waits for, directly or not. */
export function jobsNeededBy(job: Pick<Job, 'needs'>, { jobs }: Workflow): Job[] {
  const byId = new Map(jobs.map((one) => [one.id, one]));
  const ids = new Set(job.needs);
  for (const id of ids) for (const next of byId.get(id)?.needs ?? []) ids.add(next);
  return [...ids].flatMap((id) => byId.get(id) ?? []);
}
