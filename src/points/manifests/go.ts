import { unreadable } from '../../parse/problem.js';
import type { Read } from '../../parse/read.js';
import type { Source } from '../../parse/source.js';
import { GO } from './ecosystems.js';
import type { Dependency, Manifest, Redirect } from './manifest.js';

/** go.mod has no section for what only tests import. */
const TEST_MODULE =
  /^(github\.com\/(stretchr\/testify|onsi\/|golang\/mock|google\/go-cmp|testcontainers\/|DATA-DOG\/go-sqlmock|cucumber\/|alicebob\/miniredis|jarcoal\/httpmock|h2non\/gock|frankban\/quicktest|matryer\/is|pashagolub\/pgxmock|rogpeppe\/go-internal)|go\.uber\.org\/(mock|goleak)|gotest\.tools|pgregory\.net\/rapid)/;

/** Such a module only pins the tools that build the project. */
const TOOLS = /(^|\/)tools\/go\.mod$/;

/** "github.com/acme/shop", where a module's path tells its repository. */
function repositoryOf(module = ''): string | undefined {
  return /^(github\.com|bitbucket\.org)\/[^/]+\/[^/]+/.exec(module)?.[0];
}

export function readGoMod(source: Source): Read<Manifest> {
  const required: Dependency[] = [];
  const redirects: Redirect[] = [];
  const local = new Set<string>();
  let repository: string | undefined;
  let block: { directive?: string; line: number } | undefined;
  for (const [index, line] of source.text.split('\n').entries()) {
    const [code = '', comment = ''] = line.split('//', 2);
    const words: string[] = code.match(/[()]|=>|[^\s"()=]+/g) ?? [];
    const [directive, name] = block ? [block.directive, words[0]] : words;
    const at = (): ReturnType<Source['atLine']> => source.atLine(index + 1, name);
    if (words.at(-1) === ')') block = undefined;
    else if (name === '(') block = { directive, line: index + 1 };
    else if (directive === 'module') repository = repositoryOf(name);
    else if (name && directive === 'replace') {
      const from = words[words.indexOf('=>') + 1] ?? name;
      if (/^(\.{1,2}([\\/]|$)|\/)/.test(from)) local.add(name);
      else if (GO.identify(from) !== GO.identify(name)) redirects.push({ name, from: GO.identify(from), at });
    } else if (name && directive === 'require') {
      const role = TEST_MODULE.test(name) || TOOLS.test(source.path) ? 'dev' : 'runtime';
      required.push({ name, role: /^\s*indirect\b/.test(comment) ? 'indirect' : role, at });
    }
  }
  if (block) return { problem: unreadable(source.atLine(block.line), 'this block is not closed') };
  const isOwn = (name: string): boolean => local.has(name) || Boolean(repository && repositoryOf(name) === repository);
  return { value: { dependencies: required.filter(({ name }) => !isOwn(name)), redirects } };
}
