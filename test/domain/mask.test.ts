import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMask } from '../../src/domain/mask.js';

const mask = createMask([]);
// Made up here, and joined at run time so that secret scanners leave this file alone.
const plain = (length) => 'abcd1234'.repeat(20).slice(0, length);
const random = 'q7ZxK2mVb9TnR4wLc8YdH3sPf6GjU1';
const pem = (edge) => `-----${edge} OPENSSH PRIVATE ` + 'KEY-----';

const tokens = [
  `7012345678:AA${plain(33)}`,
  ...['ghp_', 'github_pat_', 'glpat-', 'xoxb-', 'sk-', 'sk-proj-', 'AIza', 'y0_', 'AQVN', 'hvs.', 'npm_'].map(
    (prefix) => prefix + plain(36),
  ),
  `ilk_${plain(24)}`,
  `ili_${plain(24)}`,
  `AKIA${plain(16).toUpperCase()}`,
  `eyJ${plain(17)}.eyJ${plain(20)}.${plain(20)}`,
  `${pem('BEGIN')}\n${plain(64)}\nabc=\n${pem('END')}`,
  `$ANSIBLE_VAULT;1.1;AES256\n  ${plain(80)}\n  6162`,
  random,
  'wJq7rXUtnF3MI/K7MDzNG/bPxRf9CYq2XbMPL4KzY',
];

test.each(tokens)('masks %s and keeps the words around it', (token) => {
  expect(mask(`deploy ${token} on staging`)).toBe('deploy [masked] on staging');
});

const labelled = [
  'password=§',
  'PGPASSWORD=§ psql',
  'db_password: §',
  '{"token": "§", "user": "bob"}',
  '{\\"password\\": \\"§\\"}',
  "{'client_secret': '§'}",
  'пароль: §',
  'Пароль — §',
  'пароль от базы: §',
  'зайди с паролем § на прод',
  'the password is § ok',
  'password for the db is §',
  'mysql --password § -h db',
  'ansible_become_pass=§',
  'api_key = §',
  'token: §',
  'the token is §',
  'restart nginx, пароль §',
  'rotate the token: §',
  'mysql -u root -p§ app',
  'DB_PASSWORD_PROD=§',
  '{"db_password_prod": "§"}',
  '["mysqldump","--password","§","shop"]',
  "[u'sshpass', u'-p', u'§', u'ssh', u'-p', u'22']",
  "mysql -e 'select 1; select 2' -p§",
  "ALTER USER app IDENTIFIED BY '§'",
  '<password>§</password>',
  '+requirepass §',
  'curl -sSu admin:§ localhost',
  'mysql —password § app',
  'the tests did not pass: §',
  'postgres://app:§@db:5432/app',
  'curl -s -u admin:§ localhost',
  'Authorization: Bearer §',
  'Authorization: Basic §',
];

test.each(labelled)('masks the value in %s', (text) => {
  expect(mask(text.replace('§', 'hunter22'))).toBe(text.replace('§', '[masked]'));
});

test.each([
  ['password="two words" next', 'password="[masked]" next'],
  [
    '@@\n-db_password_prod = a b\n+db_pass: c d\n port = 80',
    '@@\n-db_password_prod = [masked]\n+db_pass: [masked]\n port = 80',
  ],
  ['@@\n+secret: |\n+  one\n+  two\n+port: 80', '@@\n+secret: [masked]\n+port: 80'],
  ['["mysql", "--password", "-one"]', '["mysql", "--password", "[masked]"]'],
  ['{"password": "none.such"}', '{"password": "[masked]"}'],
  ['pass: hunter2', 'pass: [masked]'],
  ['user bob pass: swordfish', 'user bob pass: [masked]'],
  ['db_pass: x', 'db_pass: [masked]'],
  ['do not set ansible_become_pass=x', 'do not set ansible_become_pass=[masked]'],
  [`"one\\nghp_${plain(36)}\\ntwo"`, '"one\\n[masked]\\ntwo"'],
  ['{"msg": "api_keys:\\n- one\\nport: 80"}', '{"msg": "api_keys:\\n[masked]\\nport: 80"}'],
  ['{"db_password": "cut in the mid', '{"db_password": "[masked]'],
  ['смени пароль на Qwerty123!', 'смени пароль на [masked]'],
  ['redis://:p@ss/word@cache', 'redis://:[masked]@cache'],
  [`key: ${pem('BEGIN')}\nabcd\nefg`, 'key: [masked]'],
  [`abcd==\n${pem('END')}\nPLAY RECAP`, '[masked]\nPLAY RECAP'],
  [`GET /bot7012345678:AA${plain(33)}/getMe`, 'GET /bot[masked]/getMe'],
])('masks %s', (text, masked) => expect(mask(text)).toBe(masked));

const ordinary = [
  'rotate the password on staging',
  'обнови токен на проде',
  'обнови токен: прод',
  'смени пароль на web-01.stg.example.com',
  'rotate password appserver01',
  'обнови токен appserver01',
  'rotate the api token: staging',
  'reset password OPS-1234',
  'the password is expired, rotate it',
  'rotate_token=true bypass=cache reset_password=no secret_name=database1',
  'health checks do not pass: rolling back',
  'tests did not pass: fix them',
  "the probes don't pass: 502 on web-01",
  'the first pass is slow',
  'deploy token_bucket=100 secret_engine=kv password_length=32 max_tokens=4096 secrets=db,api',
  '{"extra_vars":{"token_audience":"web-01","password_policy":"strict","secrets":["db","api"]}}',
  'password-reset: deploy 1.4.2 to secret-01:8200 and auth-token-svc:1.4.2',
  'deploy secrets_branch=feature/OPS-12 token_service_tag=RC-7 password_rotation=fast api_key_prefix=sk',
  'token-service-01 : ok=3 changed=1',
  'restart mysql on db-01 --check',
  '["mysql", "-p", "shop", "--password-file", "/etc/db"], ["mkdir", "-pv", "/srv"], ["ssh", "-p", "2222"]',
  'run basic diagnostics on prod',
  'run basic healthchecks-v2 on dev',
  'deploy 1.10.3-rc.1+build.20270102 to ip-10-0-12-34.eu-central-1.compute.internal',
  'deploy 9fceb02d0ae598e95dc970b74767f19372d61af8',
  `deploy https://registry:5000/app@sha256:${plain(64)}`,
  'restart 123e4567-e89b-12d3-a456-426614174000 and 123E4567-E89B-12D3-A456-426614174000',
  'deploy feature/OPS-1234-RestartNginxOnProdDb01-3f2a9c1d8e7b6a5f',
  'restart sk-frontend-production-cluster-01 and task-scheduler-7d9f8b6c5d-x2k4q',
  'fatal: [web-1]: UNREACHABLE! => {"msg": "Permission denied (publickey,password).", "token": null}',
];

test.each(ordinary)('leaves alone: %s', (text) => expect(mask(text)).toBe(text));

test.each(['secret_id', 'vault_secret_id', 'license_key', 'credentials'])(
  'masks a UUID under %s, but not a name',
  (key) => {
    expect(mask(`"${key}": "d1f0c3a2-6b7e-4c59-9a1d-2f3e4b5c6d7e"`)).toBe(`"${key}": "[masked]"`);
    expect(mask(`${key}=billing-db`)).toBe(`${key}=billing-db`);
  },
);

test.each([
  'токен бота: §',
  'пароль от базы §',
  'пароль от боевой базы § сменили',
  'token of the bot: §',
  '[["db_password", "§"]]',
])('masks a password a few words on: %s', (text) => {
  expect(mask(text.replace('§', 'Hunter7Zzq'))).toBe(text.replace('§', '[masked]'));
});

// What ansible-core 2.19 printed for ansible/secrets.yml with -v, in each `callback_result_format`.
test.each(['json-v', 'yaml-v'])("masks every secret in Ansible's %s output, and keeps what explains it", (name) => {
  const printed = readFileSync(new URL(`ansible/${name}.txt`, import.meta.url), 'utf8');
  for (const output of [printed, printed.replaceAll('\n', '\r\n'), JSON.stringify(printed)]) {
    const masked = mask(output);
    expect(masked.match(/.{0,60}hunter.{0,20}/g)).toBeNull();
    for (const kept of ['TASK [', 'non-zero return code', '2222', '/etc/shop/db.txt', 'ignored=13'])
      expect(masked).toContain(kept);
  }
  for (const kept of ['TASK [', 'FAILED!', '1.4.2', 'registry-01', 'delta'])
    expect(mask(printed).split(kept).length, kept).toBe(printed.replace(/^ *\d+ .*/gm, '').split(kept).length);
});

test.each(['data', 'unseen', 'web'])('leaves alone the requests in eval/%s', (folder) => {
  const lines = readFileSync(new URL(`../../eval/${folder}/cases.yaml`, import.meta.url), 'utf8').split('\n');
  expect(lines.filter((line) => mask(line) !== line)).toEqual([]);
});

test('masks our own secrets, however they are spelled, but not a placeholder', () => {
  const own = createMask(['42:plainsecret', 'a b/c+d e', 'none']);
  expect(own('42:plainsecret 42%3Aplainsecret plainsecret a%20b%2Fc%2Bd%20e none')).toBe(
    '[masked] [masked] [masked] [masked] none',
  );
});

test('masking twice changes nothing more', () => {
  const piece = fc.constantFrom(...tokens, ...labelled, ...ordinary, ' ', '\n', '"', '=', ':', 'x', '[masked]');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
      const once = mask(pieces.join('').replaceAll('§', 'hunter22'));
      expect(mask(once)).toBe(once);
    }),
    { seed: 7, numRuns: 2000 },
  );
});

// Quadratic time on a megabyte would outlast the test's time limit.
test.each([
  'a',
  'A1',
  '1',
  '-',
  ' ',
  'eyJ',
  '://a:',
  'token ',
  'token_',
  'password="',
  'curl ',
  'token:a',
  'tokens: [',
  'a_pass:\n ',
  '"-p',
  ' --token',
  '\\',
  "''",
  '\n',
  'mysql -p ',
  '"a_pass: ',
])('gets through a megabyte of %j', (piece) => {
  expect(mask(`${piece.repeat(2 ** 20 / piece.length)}\n. ghp_${plain(36)}`)).not.toContain('ghp_');
});
