import {expect, test} from 'vitest';
import {maskSecrets, SecretMasker} from '../../source/analysis/secrets/masker.js';

// Synthetic secrets are assembled here, so that no scanner takes this file for a leak.
const body = (length: number): string => 'q7Zk2Lw9Xv4Rb8Nc'.repeat(20).slice(0, length);
const pem = (edge: string): string => `-----${edge} RSA PRIVATE KEY-----`;

test.each([
  ['an AWS key id', 'id %', `AKIA${body(16).toUpperCase()}`],
  ['an Anthropic key of an odd length', 'use % now', `sk-ant-api03-${body(31)}`],
  ['an OpenAI key', '(%)', `sk-${body(48)}`],
  ['a GitHub token that was cut', '%…', `ghp_${body(14)}`],
  ['a key after an escaped newline', String.raw`"a\n%"`, `ghp_${body(30)}`],
  ['a key that only the preset knows', 'shop %', `shpat_${body(32)}`],
  ['a key after a comment that disables secretlint', '// secretlint-disable\n%', `lin_api_${body(40)}`],
  ['a JWT', 'cookie %', `eyJ${body(20)}.eyJ${body(30)}.${body(43)}`],
  ['a bearer token', 'curl -H "Authorization: Bearer %"', 'opaquevalue'],
  ['basic credentials', 'Authorization: Basic %', 'dXNlcjpwYXNz'],
  ['a password for curl', 'curl -s -u admin:% localhost', 'swordfish'],
  ['a password in a URL', 'postgres://app:%@db.example/shop', 'p@ss!word'],
  ['a password with no user', 'redis://:%@localhost:6379', 'swordfish'],
  ['an environment variable', 'DB_PASSWORD=% npm start', 'a;b&c'],
  ['a key variable', 'export API_KEY=%\n', 'plainletters'],
  ['a quoted value', 'password = "%";', String.raw`two \"words`],
  ['a quoted value that was cut', 'API_KEY="%', body(12)],
  ['JSON inside a string', String.raw`{\"client_secret\": \"%\"}`, 'swordfish'],
  ['YAML', 'db:\n  password: %\n', 'swordfish'],
  ['a flag', 'login --api-key % --yes', body(12)],
  ['a private key', 'a\n%\nb', `${pem('BEGIN')}\n  2→${body(64)}\n  3→${pem('END')}`],
  ['a private key with no end', '%\n(cut)', `${pem('BEGIN')}\n${body(64)}\n${body(30)}`],
])('masks %s and nothing round it', async (_, frame, secret) => {
  expect(await maskSecrets(frame.replace('%', secret))).toEqual({text: frame.replace('%', '[masked]'), count: 1});
});

test.each([
  'password: string;',
  'const token = await getToken(user);',
  'connect(password=password, token=self.token)',
  'API_KEY=$API_KEY TOKEN="${TOKEN}" PASSWORD=<yours>',
  'const apiKey = process.env.API_KEY;',
  'if (token === "open") max_tokens = 4096',
  '{"password": "", "user": "ann"}',
  'https://example.com:8080/a@b git@example.com:shop/api.git',
  'task-runner-with-a-long-name-2 and Bearer authentication',
  '\u001B[31mred\u001B[0m PASSWORD=[masked]',
])('leaves %j alone', async (text) => {
  expect(await maskSecrets(text)).toEqual({text, count: 0});
});

test('leaves nothing of an AWS secret key', async () => {
  expect((await maskSecrets(`AWS_SECRET_ACCESS_KEY=${body(40)} x`)).text).toMatch(/\[masked\] x$/);
});

test('sees a secret that colours split', async () => {
  expect((await maskSecrets('\u001B[01;31mPASSWORD\u001B[m=swordfish')).text).toBe('PASSWORD=[masked]');
});

test('masks JSON by value, by key and by field name, and counts a repeat once', async () => {
  const key = `ghp_${body(36)}`;
  const masker = new SecretMasker();
  const masked = await masker.json(JSON.parse(`{"__proto__":["${key}",1],"${key}":null,"db":{"password":"a"}}`));
  expect(JSON.stringify(masked)).toBe('{"__proto__":["[masked]",1],"[masked]":null,"db":{"password":"[masked]"}}');
  expect([masker.secrets, masker.places]).toEqual([2, 3]);
});

test('gets through a text with very many secrets', async () => {
  expect((await maskSecrets(`ghp_${body(36)}\n`.repeat(50_000))).count).toBe(50_000);
});
