import { renderMarkdown } from '../report/markdown/summary.js';
import { countOpen, type Report } from '../report/report.js';
import type { Api, Comment } from './api.js';

const MARKER = '<!-- railcheck -->\n';
const MAX_BYTES = 65_536 - MARKER.length;
/** A clean pull request costs at most this many calls. */
const PAGES_WHEN_CLEAN = 3;

/** Anyone can quote the marker, so it counts only in a bot's comment, or in the token's owner's. */
async function findOwn(api: Api, number: number, mostCalls: number): Promise<Comment | undefined> {
  const byPeople: Comment[] = [];
  let calls = 0;
  for await (const page of api.comments(number)) {
    const marked = page.filter(({ body }) => body?.startsWith(MARKER.trim()));
    const own = marked.find(({ user }) => user?.type === 'Bot');
    if (own || ++calls >= mostCalls) return own;
    byPeople.push(...marked);
  }
  const login = byPeople.length ? await api.ownLogin() : undefined;
  return byPeople.find(({ user }) => login && user?.login === login);
}

/** One comment for each pull request: written once there is something to say, and kept up to date from then on. */
export async function keepComment(api: Api, number: number, report: Report, url: string): Promise<void> {
  const hasFindings = countOpen(report, 'error') + countOpen(report, 'warning') > 0;
  const existing = await findOwn(api, number, hasFindings || report.findings.length ? Infinity : PAGES_WHEN_CLEAN);
  const body = MARKER + renderMarkdown(report, { maxBytes: MAX_BYTES, url });
  if (existing && existing.body?.trim() !== body.trim()) await api.editComment(existing.id, body);
  if (!existing && hasFindings) await api.addComment(number, body);
}
