import { cached, unique } from '../collections.js';
import type { Snapshot } from '../git/snapshot.js';
import type { Policy } from '../policy/policy.js';
import type { Judged } from '../report/report.js';
import type { Approver, Clearance } from '../verdict/approver.js';
import type { Api } from './api.js';
import type { Pull, Target } from './event.js';
import type { Pulls } from './pulls.js';
import type { Remote } from './remote.js';
import { isPerson, type Standing, type Statement, standingOf } from './reviews.js';

const FORK_ADVICE = 'This pull request comes from a fork, so after the review press Re-run on the check.';

/** Holds findings against a pull request's reviews. Each call is made once, and only if a finding needs it. */
class ReviewDesk {
  readonly notes = new Set<string>();
  private readonly standings = new Map<number, Promise<Standing>>();
  private readonly writers = new Map<string, Promise<boolean>>();
  private readonly snapshots = new Map<string, Promise<Snapshot | undefined>>();

  constructor(
    private readonly api: Api,
    private readonly remote: Remote,
    private readonly policy: Policy,
  ) {}

  async clear(finding: Judged, files: string[], pull: Pull): Promise<Clearance | undefined> {
    const { statements, objectors } = await cached(this.standings, pull.number, async () =>
      standingOf(await this.api.reviews(pull.number), pull, this.policy),
    );
    const applies = ({ waiver }: Statement): boolean =>
      waiver ? waiver.rule === finding.rule : finding.needs === 'approval';
    for (const { login, commit, waiver } of statements.filter(applies)) {
      if (!(await this.canWrite(login))) {
        this.notes.add(`The review by ${login} does not count: GitHub shows no write permission for them.`);
        continue;
      }
      if (!(await this.sawSameContent(commit, pull.head.sha, files))) {
        this.notes.add(
          `The review by ${login} is of ${commit.slice(0, 7)}, and does not cover what has changed since.`,
        );
        continue;
      }
      for (const objector of objectors) {
        if (!(await this.canWrite(objector))) continue;
        this.notes.add(`No review counts while ${objector} requests changes.`);
        return undefined;
      }
      return { status: waiver ? 'waived' : 'approved', clearedBy: login, reason: waiver?.reason };
    }
    return undefined;
  }

  private canWrite(login: string): Promise<boolean> {
    return cached(this.writers, login, () => this.api.canWrite(login));
  }

  private async sawSameContent(reviewed: string, tip: string, files: string[]): Promise<boolean> {
    if (reviewed === tip) return true;
    const [then, now] = [await this.snapshot(reviewed), await this.snapshot(tip)];
    if (!then || !now) return false;
    const same = await Promise.all(
      files.map(async (path) => (await then.entry(path))?.id === (await now.entry(path))?.id),
    );
    return same.every(Boolean);
  }

  /** Undefined for a commit that a force push has taken away. */
  private snapshot(commit: string): Promise<Snapshot | undefined> {
    return cached(this.snapshots, commit, () =>
      this.remote.commit(commit, 'reviewed commit').then(
        (id) => this.remote.repo.snapshot(id, 'head'),
        () => undefined,
      ),
    );
  }
}

function directPush(finding: Judged, target: Target, policy: Policy): Clearance | undefined {
  const sender = target.kind === 'push' ? target.sender : undefined;
  const counts = finding.needs === 'approval' && policy.accept.includes('author') && isPerson(sender, policy);
  return counts ? { status: 'approved', clearedBy: sender.login, reason: 'pushed directly' } : undefined;
}

/** Where a change's approvals come from. */
export interface Venue {
  target: Target;
  pulls: Pulls;
  remote: Remote;
  api: Api;
  repository: string;
}

export function reviewApprover({ target, pulls, remote, api, repository }: Venue): Approver {
  return async (open, policy) => {
    const desk = new ReviewDesk(api, remote, policy);
    const cleared = new Map<Judged, Clearance>();
    const unchecked = new Set<string>();
    for (const finding of open) {
      const files = unique([finding.at.path, ...(finding.files ?? [])]);
      try {
        const clearances: (Clearance | undefined)[] = [];
        for (const pull of await pulls.behind(files))
          clearances.push(pull ? await desk.clear(finding, files, pull) : directPush(finding, target, policy));
        if (clearances[0] && clearances.every(Boolean)) cleared.set(finding, clearances[0]);
      } catch (error) {
        unchecked.add(
          `The reviews could not be read, so findings stay open: ${api.explain(error, 'pull-requests: read')}.`,
        );
      }
    }
    const isFork = target.kind === 'pull' && target.pull.head.repo?.full_name !== repository;
    const advice = [...unchecked, ...desk.notes, ...(isFork ? [FORK_ADVICE] : [])].join(' ');
    return { cleared, unchecked: [...unchecked], advice };
  };
}
