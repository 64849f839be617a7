import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Source } from '../src/parse/source.js';
import { redact } from '../src/secrets.js';

/** "§" stands for the credential. */
const filled = (text, secret) => text.replace('§', secret);
const frame = (line, needle) => new Source('a', line).atLine(1, needle).excerpt.text;

test.for([
  'postgres://sam:§@db/loans',
  'https://books.example/a?sig=§&b=1',
  'Authorization: Basic §',
  '"Authorization": "Bearer §"',
  'X-Api-Key: §',
  'get(url, password="§", verify=False)',
  "const apiKey = '§';",
  '{ "client_secret": "§" }',
  'Server=db;Pwd=§;',
  'Bash(PGPASSWORD="§" psql:*)',
  '"Bash(ANYTHING=\\"§\\" psql:*)"',
  'LIBRARY=§ make',
  'books: node {"LIBRARY":"§"}',
  'books --api-key §',
  'books: node ["--token","§"]',
  'books: node ["-e","library=§"]',
  'curl -k -u admin:§ https://books.example',
  'curl -sSu "admin:§"',
  'curl --user admin:§',
  'mysql -uroot -p§ -e "DROP TABLE loans"',
  "mysqldump -h db -p'§'",
  'sshpass -p § ssh db',
  'redis-cli -h db -a § flushall',
  'docker login -u sam -p §',
  'zip -r -P § loans.zip loans',
  '7z a -p§ loans.7z',
  'sqlplus -s sam/§@db',
  'expdp sam/§ full=y',
  'echo § | docker login --password-stdin',
  'curl -H "Private-Token: §"',
  'sam:§@tcp(db:3306)/loans',
  "ALTER USER sam PASSWORD '§';",
  '<password>§</password>',
  'get(url, auth=("sam", "§"))',
  'new NetworkCredential("sam", "§")',
  '$env:LIBRARY = "§"',
  'ConvertTo-SecureString "§" -AsPlainText',
  'keytool -list -storepass § -v',
  'gpg --batch --passphrase § -d a.gpg',
  'openssl rsa -passin pass:§ -in a.pem',
  'aws configure set aws_secret_access_key §',
  'npm config set //books.example/:_authToken §',
  'git config set books.password §',
  'ENV API_KEY §',
  'smbclient -U sam%§ //books/loans',
  'books -u sam -p § list',
  'sudo -S make install <<< "§"',
  '  password: §',
  'DB_PASSWORD: §',
])('masks any value in %s', (text) => {
  for (const secret of ['Qq7madeUp', ...(text.includes('library=') ? [] : ['opensesame'])])
    expect(redact(filled(text, secret))).toBe(filled(text, '*'.repeat(secret.length)));
});

test.for([
  'get(url, anything="§")',
  'books -x §',
  'echo §',
  'books -v -x §',
  'books -x§',
  'the password: § is set',
  'https://§@books.example',
  'Bash(books admin §:*)',
  '"Shell(books \\"§\\")"',
  'vault login §',
  'rabbitmqctl add_user sam §',
  'mc alias set shelf https://books.example sam §',
  'net use Z: /user:sam §',
  'books: node ["serve","§"]',
  '"args": ["serve", "§"]',
])('masks an opaque value in %s', (text) => expect(redact(filled(text, 'Qq7madeUp'))).toBe(filled(text, '*********')));

test.for([
  ['redis://:p@ss/w0rd@db', 'redis://:*********@db'],
  ['https://hooks.example/T01/Qq7madeUpQq7madeUp', 'https://hooks.example/T01/******************'],
  ['htpasswd -cb users sam opensesame && make', 'htpasswd -cb ******************** && make'],
])('masks part of %s', ([text, shown]) => expect(redact(text)).toBe(shown));

test.for([
  'NODE_TLS_REJECT_UNAUTHORIZED=0 CI=true npm test',
  'TOKEN=$TOKEN curl -u "$USER:$PASS" https://books.example',
  'books: npx ["-y","@town/books@1.2.0","--read-only","./shelves"]',
  'Bash(git push -u origin:*)',
  'mkdir -p build && tsc --target es2022',
  'src/auth/Auth0Provider.tsx changes the token: it is now signed',
  'the bearer authentication',
  'LC_ALL=C sort',
  'Bash(node scripts/Build2Docs.js --watch:*)',
  'changes login in Auth0Provider.tsx',
  'https://sam@books.example',
  'docker run -u sam -p 8080:80 books',
  'openssl rsa -passin env:SHELF',
  '  password: string',
  '  id-token: write',
  'is set to a token that never ends',
  'htpasswd -c users sam',
  'sqlplus @db/loans.sql',
  'IGNORED="GO-2026-4883" govulncheck',
  'curl -o a -L https://books.example/Shelf/v2',
  'https://books.example:8443/@town/books',
  'https://books.example/commit/0123456789abcdef0123',
  'railcheck record --log packages/v2/DECISIONS.md',
  'railcheck record --log docs/Adr2/',
  "railcheck record --log DECISIONS.md --decision 'Add base64url' --why '<why>'",
  "railcheck record --decision 'Add p-retry' --alternatives '<what else>'",
])('leaves %s', (text) => expect(redact(text)).toBe(text));

test.for([
  "expect(total(['a', 'b'])).toBe('12.50 EUR');",
  'assert fine(kind="late", days=3) == {"amount": 150}',
  'assert names == ["Alice", "Bob"]',
  '@pytest.mark.skip(reason="flaky")',
  "expect(user.id).toEqual('User123abc');",
])('a marked line of a test stays readable: %s', (line) => expect(frame(line, '')).toBe(line));

test.for([
  ['connect("admin", "opensesame", verify=False)', 'verify=False', 'connect("*****", "**********", verify=False)'],
  ['./login admin sesame42 && curl -k', 'curl -k', './login admin ******** && curl -k'],
  ['open(shelf, "late-loans", 3)', 'open', 'open(shelf, "late-loans", 3)'],
  ['gem "oauth2", "~> 1"', 'gem', 'gem "oauth2", "~> 1"'],
  ['{"key":"late","state":"shipped","tries":5}', '5', '{"key":"****","state":"shipped","tries":5}'],
  ['{"path":"docs","author":"sam","passes":true}', 'true', '{"path":"docs","author":"sam","passes":true}'],
  ['open(keys=["opensesame"])', 'open', 'open(keys=["**********"])'],
  ['mode = "yolo"', 'mode', 'mode = "yolo"'],
  ['"zod4[a]>=1",', '', '"zod4[a]>=1",'],
  ['<PackageReference Include="Log4net" />', '', '<PackageReference Include="Log4net" />'],
  ['  "Qq7madeUp",', '', '  "*********",'],
  ['  "dayjs": "^1.11.0"', '"dayjs"', '  "dayjs": "^1.11.0"'],
  ["it.skip('charges a late fine', () => {", 'it.skip', "it.skip('charges a late fine', () => {"],
])('a code frame of %s', ([line, needle, shown]) => expect(frame(line, needle)).toBe(shown));

test('masking keeps the length, and changes nothing but to a star', () => {
  const part = fc.constantFrom(
    '"',
    "'",
    '=',
    ':',
    ' ',
    '-p',
    '-u ',
    'mysql ',
    'token',
    'Qq7madeUp',
    '[',
    ',',
    '\\',
    'ABC',
  );
  fc.assert(
    fc.property(fc.array(part, { maxLength: 20 }), (parts) => {
      const text = parts.join('');
      const masked = redact(text);
      return masked.length === text.length && [...masked].every((one, at) => one === '*' || one === text[at]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
