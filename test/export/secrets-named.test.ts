import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {maskSecrets, SecretMasker} from '../../source/analysis/secrets/masker.js';
import {loadPreset} from '../../source/analysis/secrets/preset.js';
import {withoutSecrets} from '../../source/base/secrets/spans.js';

const VALUE = 'Tr0ub4dor9xQ';

/** Each has `%` where a synthetic secret goes. */
const FORMS = [
  // Names
  'DB_PASSWORD_PROD=%',
  'SECRET_KEY_BASE=%',
  'STRIPE_KEY=%',
  'GITHUB_PAT=%',
  'API_TOKEN_2=%',
  'PGPASSWORD=% psql',
  'MYSQL_PWD=%',
  'SSHPASS=%',
  'dbPasswordStaging: %',
  'spring.datasource.password=%',
  'api.key = %',
  '//registry.example/:_authToken=%',
  'aws_secret_access_key = %',
  'java -Ddb.password=% -jar app.jar',
  // Languages
  'os.environ["API_KEY"] = "%"',
  "ENV['SECRET_TOKEN'] ||= '%'",
  "$config['db_pass'] = '%';",
  "define('DB_PASSWORD', '%');",
  'os.Setenv("API_TOKEN", "%")',
  'os.getenv("DB_PASSWORD", "%")',
  "const key = process.env.API_KEY ?? '%';",
  'const apiKey: string = `%`;',
  'const API_KEY: &str = "%";',
  'var password string = "%"',
  'password := "%"',
  "password <- '%'",
  'SECRET = b"%"',
  'password = """%"""',
  'source.setPassword("%");',
  '#define WIFI_PASSWORD "%"',
  '$env:API_KEY = "%"',
  'ConvertTo-SecureString "%" -AsPlainText',
  'ENV DB_PASSWORD %',
  'set -gx API_TOKEN %',
  'TOKEN ?= %',
  "CREATE USER app IDENTIFIED BY '%';",
  "ALTER ROLE app WITH PASSWORD '%';",
  // Markup and pairs
  '<password>%</password>',
  '<wsse:Password Type="text">%</wsse:Password>',
  '<apiKey><![CDATA[%]]></apiKey>',
  '<add key="ApiKey" value="%" />',
  '<property name="db.password">%</property>',
  '<key>ApiToken</key>\n<string>%</string>',
  '- name: DB_PASSWORD\n  value: %',
  '  11→- name: API_KEY\n  12→  value: "%"',
  '{"name": "DB_PASSWORD", "value": "%"}',
  'ParameterKey=DbPassword,ParameterValue=%',
  'password: |\n  %\n',
  'machine host login app password %',
  'Server=db;User Id=app;Password=%;Encrypt=true',
  // HTTP
  'curl -H "Cookie: sessionid=%" x',
  'Set-Cookie: sid=%',
  "curl -b 'session=%' x",
  'curl -H "X-Api-Key: %" x',
  'https://host/a?access_token=%&page=2',
  'https://host/a?key=%',
  // Commands
  'mysql -uroot -p% shop',
  "mysqldump -h db -p'%' shop",
  'sshpass -p % ssh host',
  'docker login -u app -p % host',
  'redis-cli -h db -a % ping',
  'sqlcmd -S db -U sa -P %',
  'tool --password % --yes',
  'tool --db-password=%',
  '["tool", "--password", "%"]',
  'keytool -storepass % -list',
  'openssl rsa -passin pass:% -in a.pem',
  'curl -su app:% host',
  'echo % | docker login --password-stdin',
  'echo "%" | sudo -S ls',
  'htpasswd -b users app %',
  'aws configure set aws_secret_access_key %',
  'gh secret set API_TOKEN --body %',
  'the password is %',
];

test.each(FORMS)('masks the value of %j and nothing round it', async (form) => {
  expect((await maskSecrets(form.replace('%', VALUE))).text).toBe(form.replace('%', '[masked]'));
});

test.each(FORMS)('masks %j inside a JSON string', async (form) => {
  expect((await maskSecrets(JSON.stringify(`first\n${form.replace('%', VALUE)}`))).text).not.toContain(VALUE);
});

test('a password with any punctuation is masked whole', async () => {
  const marks = fc.constantFrom(...'!#$%&()*+,-./:;=?@[]^_{|}~');
  const forms = fc.constantFrom(
    'DB_PASSWORD=%',
    'password: %',
    'password = "%"',
    'db://app:%@host/shop',
    '<pwd>%</pwd>',
  );
  await fc.assert(
    fc.property(forms, marks, async (form, mark) => {
      const {text} = await maskSecrets(form.replace('%', () => `${VALUE}${mark}tail7`));
      expect(text).toBe(form.replace('%', '[masked]'));
    }),
    {seed: 7, numRuns: 300},
  );
});

test.each([
  'PASSWORD_FILE=/run/secrets/db1 TOKEN_URL=https://host/v2 MAX_TOKENS=4096',
  'tokenCount: 120000, input_tokens: 31, tokenizer = "gpt2x"',
  'PASS: test/cart2.test.ts',
  'All tests pass: `go test`',
  "const STORAGE_KEY = 'todos', PUBLIC_KEY = 'a1b2c3d4';",
  'PWD=/srv/shop2',
  'password: newPassword,',
  'API_KEY=os.getenv("API_KEY")',
  'mysql -u root -p shop',
  'mkdir -p build2 && docker run -p 8080:80 image',
  '- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:',
  '<input type="password" name="password"></input>',
  'author: "A1b2c3d4", keyboard = "en-GB1"',
  'Password: must have eight letters',
])('leaves %j alone', async (text) => {
  expect(await maskSecrets(text)).toEqual({text, count: 0});
});

test('masks pairs and argument lists in JSON, and the same secret where nothing names it', async () => {
  const value = {text: `sent ${VALUE}`, env: [{name: 'API_KEY', value: VALUE}], args: ['--password', 'plain', 'x']};
  expect(await new SecretMasker().json(value)).toEqual({
    text: 'sent [masked]',
    env: [{name: 'API_KEY', value: '[masked]'}],
    args: ['--password', '[masked]', 'x'],
  });
});

test.each(['password', 'password="', 'token=a(', '<secret ', 'mysql ', 'curl -b ', '://a:', 'cookie: a=b; '])(
  'gets through a megabyte of %j',
  async (piece) => {
    expect((await maskSecrets(`${piece.repeat(1e6 / piece.length)}\nPASSWORD=${VALUE}`)).text).not.toContain(VALUE);
  },
);

test('no rule finds a secret in an id or a time, which the masker passes over unless its name is secret', async () => {
  const preset = await loadPreset();
  const idsAndTimes = fc.string({unit: fc.constantFrom(...'0123456789abcdef:.TZ-'), maxLength: 300, size: 'max'});
  await fc.assert(
    fc.property(idsAndTimes, (text) => withoutSecrets(text, undefined, preset) === text),
    {seed: 7, numRuns: 2000},
  );
  expect(await new SecretMasker().json({id: '3f9a-07bc-e1d2', api_key: '9c41-d7e0-5ab3'})).toEqual({
    id: '3f9a-07bc-e1d2',
    api_key: '[masked]',
  });
});
