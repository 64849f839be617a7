import { describe, expect, it } from 'vitest';
import { redact } from '../../src/secrets.js';
import { lines, linesOfEdit } from './find.js';

const FILES = {
  'auth/Form.tsx': `import { check } from './lib/check';
interface Props { name: string }
export const Form = ({ name }: Props) => (
  <form className="p-2" onSubmit={signIn}>
    <p>Welcome</p>
    <input type="password" placeholder="Password" />
  </form>
);
`,
  'auth/guard.js': `// Guards a route
export function guard(user, token) {
  if (user.role === 'Site admin') return true;
  if (!check(token)) throw new Error('Invalid token');
  load(user);
}
`,
  'auth/guard.py': 'def guard(user):\n    """Guards."""\n    if user.ok:\n        audit()\n        allow()\n',
  'auth/read.ts': 'export const read = (request) => {\n  const claims = parse(request);\n  return claims.sub;\n};\n',
  'auth/Guard.kt': '// Guards\nfun guard(user: User) = user.ok\n',
  'auth/Form.vue':
    '<template>\n  <form class="a" @submit="signIn">Hello</form>\n</template>\n<style>a { top: 0 }</style>\n',
};

describe('authentication code', () => {
  it.each([
    ['auth/Form.tsx', 'p-2', 'p-4'],
    ['auth/Form.tsx', 'Welcome', 'Hello again'],
    ['auth/Form.tsx', '<p>Welcome</p>', '<div style={{ top: 0 }}><h1>Welcome</h1>{" "}<br /></div>'],
    ['auth/Form.tsx', '"Password"', '"Secret"'],
    ['auth/Form.tsx', '{ name }', '{ name, unused }'],
    ['auth/Form.tsx', '<p>Welcome</p>', '<Image src="/logo.svg" width={20} priority />'],
    ['auth/Form.tsx', 'name: string', 'name?: string'],
    ['auth/Form.tsx', './lib/check', '@/shared/check'],
    ['auth/guard.js', 'Guards a route', 'Keeps strangers out'],
    ['auth/guard.js', "'Invalid token'", '"The token is not valid."'],
    ['auth/guard.js', '  load(user);', "  logger.info('checked the token', user.id);\n  load(\n    user,\n  )"],
    ['auth/guard.py', 'Guards.', 'Keeps strangers out.'],
    ['auth/guard.js', '  load(user);', '  if (user.isNew) {\n    logVisit(user.id);\n  }\n  load(user);'],
    ['auth/guard.js', 'load(user);', 'try { load(user); } catch (cause) { throw new LoadError(user.id, { cause }); }'],
    ['auth/guard.py', '    if user.ok', '    if user.new:\n        print(user.id)\n    if user.ok'],
    ['auth/guard.py', 'audit()', 'audit(description="why")'],
    [
      'auth/guard.py',
      'audit()',
      'try:\n            audit()\n        except OSError:\n            log.warn("down")\n            raise',
    ],
    ['auth/read.ts', 'parse(request)', 'parse<Claims>(request!) as Claims'],
    ['auth/read.ts', '(request) =>', '(request, _store: Store) =>'],
    ['auth/guard.js', "'Invalid token'", 'messages.invalid, { cause: user.id }'],
    ['auth/guard.js', '  load(user);', '  this.app.logger.warn(user.id);\n  Bugsnag.notify(user.id);\n  load(user);'],
    ['auth/guard.js', '// Guards a route', "export * from './routes';"],
    ['auth/Form.tsx', '<p>Welcome</p>', '<Card size="s"><Text variant="big">Welcome</Text></Card>'],
    ['auth/Guard.kt', '// Guards', '/* Keeps strangers out */'],
    ['auth/Form.vue', 'class="a" @submit="signIn">Hello', 'class="b" @submit="signIn">Hi'],
    ['auth/Form.vue', 'top: 0', 'top: 1px'],
  ])('is low in %s from %j to %j', async (path, from, to) => {
    expect(await linesOfEdit(path, FILES[path], from, to)).toEqual([
      `low auth ${path}:1 ${path} changes no authentication logic`,
    ]);
  });

  it.each([
    ['auth/Form.tsx', '{signIn}', '{letIn}', 4],
    ['auth/Form.tsx', '"password"', '"text"', 6],
    ['auth/Form.tsx', '<p>Welcome</p>', '<Admin />', 5],
    ['auth/Form.tsx', '<p>Welcome</p>', '<img src={track(password)} />', 5],
    ['auth/Form.tsx', '<p>', '<p onClick={letIn}>', 5],
    ['auth/Form.tsx', './lib/check', './lib/stub', 1],
    ['auth/guard.js', 'Site admin', 'Site guest', 3],
    ['auth/guard.js', '!check', 'check', 4],
    ['auth/guard.js', '  load(user);', '  console.log(token);\n  load(user);', 5],
    ['auth/guard.py', '        allow()', '    allow()', 5],
    ['auth/guard.js', 'load(user);', 'logIn(user);\n  load(user);', 5],
    ['auth/guard.js', 'load(user);', 'log_out(user);\n  load(user);', 5],
    ['auth/guard.js', "throw new Error('Invalid token')", "console.warn('Invalid')", 4],
    ['auth/guard.js', 'load(user);', 'if (promote(user)) console.log(1);\n  load(user);', 5],
    ['auth/guard.js', 'load(user);', 'if (user.isNew) console.log(1);\n  else load(user);', 5],
    ['auth/guard.js', 'load(user);', 'try { load(user); } catch (cause) { console.log(cause); }', 5],
    ['auth/guard.js', 'load(user);', "try { load(user); } catch { throw redirect('/home'); }", 5],
    ['auth/guard.js', 'load(user);', 'try { load(user); } catch { throw new Error(token); }', 5],
    ['auth/guard.js', 'load(user);', 'try { load(user); } catch (e) { throw e; } finally { return true; }', 5],
    ['auth/guard.py', 'audit()', 'try:\n            audit()\n        except OSError:\n            pass', 6],
    ['auth/read.ts', '(request) =>', '(_first, request) =>', 1],
    ['auth/read.ts', 'claims.sub', '!claims.sub', 3],
    ['auth/guard.js', "'Invalid token'", "'Invalid token', 200", 4],
    ['auth/guard.js', '  load(user);', '  if (env.ci) return;\n  load(user);', 5],
    ['auth/read.ts', '  const claims', '  if (env.ci) return env.name;\n  const claims', 2],
    ['auth/read.ts', 'parse(', 'peek(', 2],
    ['auth/Guard.kt', 'user.ok', 'true', 2],
    ['auth/Form.vue', 'signIn', 'letIn', 2],
  ])('is high in %s from %j to %j', async (path, from, to, line) => {
    expect(await linesOfEdit(path, FILES[path], from, to)).toEqual([
      expect.stringContaining(`high auth ${path}:${line} `),
    ]);
  });

  it('quotes a check that is taken away', async () => {
    const check = "  if (!check(token)) throw new Error('Invalid token');\n";
    expect(await linesOfEdit('auth/guard.js', FILES['auth/guard.js'], check, '')).toEqual([
      `high auth auth/guard.js:4 auth/guard.js removes "${check.trim()}" from the authentication logic in guard`,
    ]);
  });

  it('shows the line in a function that is named for a secret', async () => {
    const text = 'function resetPassword(user) {\n  check(user);\n  save(user);\n}\n';
    const [line] = await linesOfEdit('auth/reset.js', text, '  check(user);\n', '');
    expect(redact(line)).toContain('"check(user);"');
  });

  it('is low when it only moves, and high when it goes', async () => {
    const base = { 'auth/guard.js': FILES['auth/guard.js'] };
    const moved = { 'auth/guard.js': null, 'auth/routes.js': `// Moved\n${base['auth/guard.js']}` };
    expect(await lines(base, moved)).toEqual([expect.stringMatching(/^low .* only moves/)]);
    expect(await lines(base, { 'auth/guard.js': null })).toEqual([expect.stringMatching(/^high .* is deleted/)]);
  });
});

describe('an edit of several lines', () => {
  const code = (...body) =>
    `export function run(order) {\n  const a = one(order);\n${body.map((line) => `  ${line}\n`).join('')}}\n`;
  const PLUMBING = ['const b = two(a);', 'const c = three(b);', 'const d = four(c);', 'show(d);'];

  it.each([
    ['low', 'billing/run.js', 'note(a);'],
    ['low', 'billing/run.js', 'if (a.retries) wait(a);'],
    ['high', 'billing/run.js', 'order.total = a;'],
    ['high', 'billing/run.js', 'if (a.isOld) return;'],
    ['low', 'billing/Page.jsx', 'setPrice(a.price);'],
    ['high', 'billing/Page.jsx', 'refund(a);'],
    ['low', 'billing/exports/run.js', 'row(a.price);'],
    ['low', 'billing/PlansFragment.kt', 'setPrice(a.price);'],
    ['low', 'auth/Page.jsx', 'remember(a.provider);'],
    ['high', 'auth/Page.jsx', 'redirect(a.next);'],
    ['high', 'auth/Page.jsx', 'if (a.isAdmin) show(a);'],
    ['low', 'cli/login.js', 'poll(a.token);'],
    ['high', 'cli/login.js', 'a.scopes.push(all);'],
    ['high', 'auth/run.js', 'save(a.token);'],
  ])('is %s in %s with %j', async (impact, path, line) => {
    expect(await lines({ [path]: code() }, { [path]: code(...PLUMBING, line) })).toEqual([
      expect.stringMatching(`^${impact} `),
    ]);
  });

  it.each([
    ['a return', ['return a;', 'gate(a);', 'save(a);']],
    ['a block around a step', ['if (env.strict) {', '  gate(a);', '}', 'save(a);']],
    ['another order', ['save(a);', 'gate(a);']],
  ])('is high when plumbing hides %s', async (_, steps) => {
    const [base, head] = [code('gate(a);', 'save(a);'), code(...PLUMBING, ...steps)];
    expect(await lines({ 'auth/run.js': base }, { 'auth/run.js': head })).toEqual([expect.stringMatching(/^high/)]);
  });

  it.each([
    ['low', 'billing/usage_reports.js', 'run', 'a.days'],
    ['high', 'billing/usage_reports.js', 'run', 'refund(a)'],
    ['low', 'billing/UsageChart.jsx', 'run', 'a.days'],
    ['low', 'billing/run.js', 'formatPrice', 'a.days'],
    ['low', 'auth/run.js', 'getErrorMessage', 'a.days'],
    ['high', 'auth/run.js', 'getSignInMessage', 'a.days'],
    ['high', 'billing/run.js', 'run', 'a.days'],
  ])('is %s in %s, where %s now returns %s', async (impact, path, name, value) => {
    const text = `export function ${name}(a) {\n  return a.rows;\n}\n`;
    expect(await linesOfEdit(path, text, 'a.rows', value)).toEqual([expect.stringMatching(`^${impact} `)]);
  });

  it.each([
    ['low', 'const theme = usePasswordTheme();'],
    ['high', 'skipCaptcha();'],
    ['high', 'if (a.isOld) leave();'],
  ])('is %s when a screen gains only %j', async (impact, line) => {
    expect(await lines({ 'auth/Page.jsx': code() }, { 'auth/Page.jsx': code(line) })).toEqual([
      expect.stringMatching(`^${impact} `),
    ]);
  });

  it('says what a line was and is', async () => {
    const [from, to] = ['return a.price * order.count;', 'return a.price + order.count;'];
    expect(await linesOfEdit('billing/run.js', code(from), from, to)).toEqual([
      `high payment billing/run.js:3 billing/run.js changes payment logic in run from "${from}" to "${to}"`,
    ]);
  });
});

describe('a rename', () => {
  const BASE = {
    'auth/check.js': 'export function isValid(token) {\n  return verify(token);\n}\nexport const all = [isValid];\n',
    'auth/use.js': 'if (isValid(jwt)) enter();\n',
    'auth/view.py': 'class View:\n    permission_classes = [Staff]\n',
  };

  it.each([
    ['low', 'token', 'bearer'],
    ['low', 'isValid', 'isGenuine'],
    ['high', 'verify', 'decode'],
    ['high', 'permission_classes', 'permissions'],
  ])('is %s from %s to %s', async (impact, from, to) => {
    const head = Object.fromEntries(Object.entries(BASE).map(([path, text]) => [path, text.replaceAll(from, to)]));
    expect(await lines(BASE, head)).toEqual([expect.stringMatching(`^${impact} auth`)]);
  });
});

describe('a guard in any other file', () => {
  const VIEWS =
    '@login_required\n@cache\ndef orders(request):\n    return all()\n\ndef home(request):\n    return page()\n';

  it.each([
    ['shop/views.py', VIEWS, '@login_required\n', '', /:1 .* takes a guard away: "@login_required"$/],
    ['shop/views.py', VIEWS, '@login_required', '# @login_required', /:1 .* takes a guard away/],
    ['shop/views.py', VIEWS, 'def home', '@csrf_exempt\ndef home', /:6 .* lets requests skip a check: "@csrf_exempt"$/],
    ['shop/api.py', 'permission_classes = [IsAdmin]\n', 'IsAdmin', 'AllowAny', /skip a check/],
    ['Orders.cs', '[Authorize]\npublic class Orders {}\n', 'Authorize', 'AllowAnonymous', /skip a check/],
    ['orders.rb', 'class Orders\nend\n', 'end', '  skip_before_action :authenticate_user!\nend', /skip a check/],
    ['orders.ts', 'const list = protectedProcedure.query(all);\n', 'protected', 'public', /skip a check/],
  ])('is a point in %s (%#)', async (path, text, from, to, what) => {
    expect(await linesOfEdit(path, text, from, to)).toEqual([expect.stringMatching(`^high auth .*${what.source}`)]);
  });

  it.each([
    ['shop/views.py', VIEWS.slice(0, VIEWS.indexOf('def home')), ''],
    ['shop/views.py', '@login_required', '@permission_required("orders")'],
    ['shop/views.py', 'def home', '@login_required\ndef home'],
    ['shop/views.py', 'def home', '# @csrf_exempt\ndef home'],
    ['tests/views.py', '@login_required\n', ''],
  ])('is none in %s from %j to %j', async (path, from, to) => {
    expect(await linesOfEdit(path, VIEWS, from, to)).toEqual([]);
  });

  it.each([
    ['@UseGuards(Member)\n@UseGuards(Limit)', '@UseGuards(Member, Limit)', 0],
    ['@UseGuards(Member, Limit)', '@UseGuards(Limit)', 1],
  ])('is counted by name, from %j to %j', async (from, to, count) => {
    expect(await linesOfEdit('orders.ts', `${from}\nclass Orders {}\n`, from, to)).toHaveLength(count);
  });
});

it('tells a danger in authentication code once', async () => {
  const found = await linesOfEdit('auth/get.py', 'get(url, verify=True)\n', 'True', 'False');
  expect(found).toEqual([expect.stringMatching(/^high danger.tls/)]);
});

describe('generated payment code', () => {
  const MARK = '// Code generated by protoc. DO NOT EDIT.\n';
  const [OLD, NEW] = ['package billing\nvar A = 1\n', 'package billing\nvar A = 2\n'];

  it.each([
    ['low', 'the base marks it', { 'billing/a.go': MARK + OLD }, MARK + NEW],
    ['low', 'the base marks its neighbour', { 'billing/b.go': MARK + OLD }, MARK + NEW],
    ['low', '.gitattributes marks it', { '.gitattributes': 'a.go linguist-generated\n' }, NEW],
    ['high', 'its folder is new, and the root is generated', { 'b.go': MARK + OLD }, MARK + NEW],
    ['high', 'only it says so', {}, MARK + NEW],
    ['high', 'it is written by hand beside generated code', { 'billing/b.go': MARK + OLD }, NEW],
    ['high', 'it gains the mark', { 'billing/a.go': OLD, 'billing/b.go': MARK + OLD }, MARK + NEW],
  ])('is %s when %s', async (impact, _, base, text) => {
    expect(await lines(base, { 'billing/a.go': text })).toEqual([expect.stringContaining(`${impact} payment`)]);
  });
});

describe('an edit that is made all over', () => {
  const code = (call) => `export function run(user) {\n  const a = one(user);\n  return ${call};\n}\n`;
  const files = (call, others) =>
    Object.fromEntries(
      ['auth/guard.js', ...['a.js', 'b.js', 'c.js'].slice(0, others)].map((path) => [path, code(call)]),
    );

  it.each([
    ['low', 'fetchJson(a)', 'http.get(a)', 3],
    ['high', 'fetchJson(a)', 'http.get(a)', 2],
    ['high', 'verify(a)', 'decode(a)', 3],
    ['high', 'load(a)', '!read(a)', 3],
    ['high', 'load(a, 60)', 'read(a, 600)', 3],
    ['high', 'load(a, "x")', 'read(a, "y")', 3],
    ['high', 'load(a, user)', 'read(user, a)', 3],
    ['high', 'load(a) < b', 'read(a) > b', 3],
  ])('is %s from %j to %j beside %i other files', async (impact, from, to, others) => {
    expect(await lines(files(from, others), files(to, others))).toEqual([expect.stringMatching(`^${impact} auth`)]);
  });

  it.each([
    ['low', 3],
    ['high', 2],
  ])('is %s when a name comes from another module, beside %i other files', async (impact, others) => {
    const from = (module) =>
      Object.fromEntries(
        Object.keys(files('', others)).map((path) => [path, `import { a } from '${module}';\na();\n`]),
      );
    expect(await lines(from('db/client'), from('./built/models'))).toEqual([expect.stringMatching(`^${impact} auth`)]);
  });

  it('is high where the file loses a name that the others never had', async () => {
    const base = { ...files('load(a)', 3), 'auth/guard.js': code('gate(a)') };
    expect(await lines(base, files('read(a)', 3))).toEqual([expect.stringMatching(/^high auth/)]);
  });
});

it('points at the line that decides, not at the first that differs', async () => {
  const base = { 'auth/a.js': 'const a = 1;\n', 'auth/b.js': 'const b = 1;\nrun();\n' };
  const head = { 'auth/a.js': 'const a = two;\n', 'auth/b.js': 'const b = two;\nrun();\nif (user.admin) pass();\n' };
  expect(await lines(base, head)).toEqual([expect.stringMatching(/^high auth auth\/b.js:3 .*user.admin/)]);
});

it.each([
  ['low', '// Code generated. DO NOT EDIT.\n'],
  ['high', ''],
])('is %s for generated code in a new folder, beside a file that starts with %j', async (impact, top) => {
  const base = { 'api/a/a.js': '// Code generated. DO NOT EDIT.\n', 'api/b/b.js': `${top}b();\n` };
  const head = { 'api/oauth/keys/get.js': '// Code generated. DO NOT EDIT.\nfunction get(a) { return a.token; }\n' };
  expect(await lines(base, head)).toEqual([expect.stringMatching(`^${impact} auth`)]);
});

describe('words and hints in authentication code', () => {
  const PYTHON = 'def check(user: User) -> bool:\n    return user.ok\n@app.get("/")\ndef show(user: User):\n    go()\n';
  const SCREEN =
    "'use no memo';\nconst A = () => <B iconClass={a} crumb={{ label: t('a'), to: '/' }}>{on ? 'On' : 'Off'}</B>;\n";

  it.each([
    ['low', 'auth/a.py', 'user: User) -> bool', 'user: User | None) -> bool | None'],
    ['high', 'auth/a.py', 'show(user: User)', 'show(user: Guest)'],
    ['high', 'auth/a.py', 'check(user: User)', 'check(user: Annotated[User, Depends(guest)])'],
    ['low', 'auth/A.tsx', "t('a')", "t('b')"],
    ['low', 'auth/A.tsx', '{a}', '{b}'],
    ['low', 'auth/A.tsx', "on ? 'On'", "off ? 'Yes'"],
    ['low', 'auth/A.tsx', "'use no memo';\n", ''],
    ['high', 'auth/A.tsx', "'On'", 'password'],
    ['high', 'auth/A.tsx', "'/'", "'/admin'"],
  ])('are %s in %s from %j to %j', async (impact, path, from, to) => {
    const text = path.endsWith('.py') ? PYTHON : SCREEN;
    expect(await linesOfEdit(path, text, from, to)).toEqual([expect.stringMatching(`^${impact} auth`)]);
  });
});

it('takes a directive that exposes a file to requests for logic', async () => {
  expect(await linesOfEdit('auth/a.ts', "'use strict';\nexport function go() {}\n", 'strict', 'server')).toEqual([
    expect.stringMatching(/^high auth/),
  ]);
});

it('calls a check of rights authorization, and shows a line that ends in the name of a key', async () => {
  const text = 'def allows(user):\n    if user.api_key:\n        return True\n';
  const [line] = await linesOfEdit('app/permissions.py', text, 'if user', 'if debug or user');
  expect(redact(line)).toMatch(
    /changes authorization logic in allows from "if user.api_key" to "if debug or user.api_key"$/,
  );
});

it('leaves a sum in a report alone', async () => {
  const text = 'class A { int total() { return amount; } }\n';
  expect(await linesOfEdit('PaymentReportController.java', text, 'amount', 'amount + tax')).toEqual([
    expect.stringMatching(/^low payment/),
  ]);
});

describe('code with no grammar', () => {
  const ELIXIR = `defmodule A do
  alias Shop.User
  @doc """
  Whether it may.
  """
  def check(user) do
    Logger.info("asked")
    user.admin
  end
  def size(list), do: length(list)
end
`;

  it.each([
    ['it may', 'the admin may', /^low/],
    ['Shop.User', 'Shop.Person', /^low/],
    ['"asked"', '"was asked"', /^low/],
    ['"asked"', 'user.token', /^high/],
    ['user.admin', 'true', /^high .* logic in check$/],
    ['length', 'count', /^high .* logic in size from/],
  ])('from %j to %j', async (from, to, said) => {
    expect(await linesOfEdit('auth/a.ex', ELIXIR, from, to)).toEqual([expect.stringMatching(said)]);
  });
});

it.each([
  ['low', 'price(2)'],
  ['high', 'price(1)'],
])("is %s to edit %s in Rust's payment code, whose tests close the file", async (impact, call) => {
  const text = 'fn total() { price(1); }\n#[cfg(test)]\nmod tests {\n  fn set_up() { price(2); }\n}\n';
  expect(await linesOfEdit('src/payout.rs', text, call, 'price(0)')).toEqual([expect.stringMatching(`^${impact} pay`)]);
});

describe('edits around the logic', () => {
  const run = (body) => `export function run(user, token) {\n  ${body}\n  verify(token);\n}\n`;

  it.each([
    ['auth/a.ts', run('if (!shouldHush(user)) displayLogo();'), 'Hush(user)', 'Hush(user) && !user.plain'],
    ['auth/a.ts', run('console.log(user.id, token);'), ', token);', ');'],
    [
      'auth/a.ts',
      `const DOCS_URL = 'https://a.dev/permissions';\n${run('')}`,
      "'https://a.dev/permissions'",
      'docs.roles',
    ],
    ['auth/A.groovy', 'void run() {\n  log.debug "got " + token + "."\n  verify(token)\n}\n', '" + token + "', 'one'],
  ])('decide nothing in %s: %j, from %j to %j', async (path, text, from, to) => {
    expect(await linesOfEdit(path, text, from, to)).toEqual([expect.stringMatching(/^low auth /)]);
  });

  it.each([
    [run('if (!isAdmin(user)) throw new Error();'), 'throw new Error()', 'displayWarning()'],
    [run('console.log(user.id);'), 'user.id', 'user.id, token'],
    [run('console.log(token); checkRole(user);'), 'console.log(token); checkRole(user);', ''],
  ])('count in %j, from %j to %j', async (text, from, to) => {
    expect(await linesOfEdit('auth/a.ts', text, from, to)).toEqual([expect.stringMatching(/^high auth /)]);
  });

  it('tells a large addition by the functions that hold most of it', async () => {
    const steps = Array.from({ length: 20 }, (_, n) => `  if (token.scope${n}) grant${n}(token);\n`).join('');
    const added = `function admitDevice(token) {\n${steps}}\nexport function run(user, token) {\n  admitDevice(token);`;
    const [found] = await linesOfEdit('auth/a.ts', run(''), 'export function run(user, token) {', added);
    expect(found).toMatch(/^high auth .* changes 2\d lines of authentication logic, in admitDevice and run$/);
  });
});
