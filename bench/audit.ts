// The audit log at the large size: each filter's first page, and verify and export of the whole.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { readHead } from '../src/audit/chain.js';
import { checkpointFolder, signCheckpoint } from '../src/audit/checkpoints/files.js';
import { loadSigningKey } from '../src/audit/checkpoints/keys.js';
import { requestFilters } from '../src/audit/query/filters.js';
import { listRequests } from '../src/audit/query/requests.js';
import { openPostgres } from '../src/store/drivers/postgres.js';
import { seededLog, using } from './audit-log.js';
import { SIZES } from './generate.js';
import { compare, heading, median } from './report.js';
import { CLI, timed } from './stage.js';

const TARGETS = { pageMs: 200, eventsASecond: 50_000, megabytes: 200 };

/** For each filter: a common value, some in between, a rare one, and one that matches nothing. */
const FILTERS = {
  person: ['person0', 'person40', 'person2999', 'nobody', 'telegram:1000'],
  approver: ['person0', 'person40', 'nobody'],
  kind: ['request', 'command', 'pause'],
  playbook: ['restart-nginx-0', 'restart-auth-45', 'backup-auth-1999', 'nothing'],
  environment: ['staging', 'dev', 'nowhere'],
  host: [
    'stg-node-0',
    'stg-node-12',
    'stg-node-20',
    'stg-node-30',
    'prod-node-0.example.org',
    'dev-node-9',
    'stg-node-60.example.com',
    'dev-node-19000',
    'no-such-host',
  ],
  verdict: ['allowed', 'denied', 'error'],
  reason: ['playbook_not_allowed', 'frozen', 'invalid_var', 'production_host', 'not_promoted'],
  outcome: ['successful', 'partial', 'failed', 'canceled', 'unknown'],
  job: ['5000', '999999999'],
  ticket: ['ops-100', 'NONE-1'],
  since: ['7d', '1m'],
  until: ['180d', '2001-01-01'],
  text: [
    'ПЕРЕЗАПУСТИ',
    'nginx',
    'все еще',
    'backup auth on',
    'обнови kafka на деве',
    '7.41',
    'node-19000',
    'нет такого',
    'zq',
    'ng',
    '41',
    'update redis on prod',
    'node-77',
  ],
};
const TOGETHER = [
  { person: 'person0', environment: 'prod', verdict: 'denied', since: '30d' },
  { host: 'prod-node-12', outcome: 'failed' },
  { text: 'nginx', person: 'person2999' },
  { text: 'перезапусти', since: '1h' },
  { text: 'nginx on', person: 'person3' },
  { text: 'nginx', playbook: 'restart-redis-10' },
  { text: 'kafka', playbook: 'update-nginx-3' },
  { text: 'restart', playbook: 'check-nginx-2' },
  { host: 'stg-node-0', outcome: 'expired', environment: 'prod' },
  { text: 'nginx', outcome: 'canceled' },
  { text: 'nginx', verdict: 'error' },
  { text: '7.41', environment: 'dev', until: '180d' },
  { text: 'kafka', host: 'stg-node-12' },
  { text: 'nginx', reason: 'frozen' },
  { host: 'stg-node-0', person: 'person5' },
  { host: 'stg-node-0', environment: 'prod' },
  { host: 'stg-node-0', playbook: 'restart-auth-45' },
  { host: 'stg-node-0', verdict: 'denied' },
  { reason: 'playbook_not_allowed', person: 'person40' },
  { text: 'nginx', playbook: 'restart-nginx-0', outcome: 'expired', environment: 'dev' },
  { person: 'person0', playbook: 'backup-auth-1999' },
];
/** No index narrows these: one character, common words in an order that nobody typed, common values that never meet. */
const UNINDEXED = [
  { text: 'z' },
  { text: 'nginx nginx' },
  { verdict: 'denied', outcome: 'successful' },
  { reason: 'playbook_not_allowed', outcome: 'successful' },
];

export async function audit({ server, requests = SIZES.large.requests }) {
  const url = await seededLog(server, { ...SIZES.large, requests });
  const dataDir = mkdtempSync(join(tmpdir(), 'interlock-bench-'));
  const env = { DATABASE_URL: url, INTERLOCK_DATA_DIR: dataDir };
  await using(openPostgres(url), async (db) => {
    const { seq: events } = await readHead(db);
    heading(`The audit log, with ${requests} requests and ${events} events, beside each limit`);
    await measureFilters(db);
    await signEveryHundredth(db, dataDir);
    for (const command of ['verify', 'export --format jsonl', 'export --format csv']) {
      const { seconds, megabytes } = await measureCommand(command, env);
      const speed = command === 'verify' ? { atLeast: 1 } : {};
      compare(`${command}, events`, '/s', events / seconds, TARGETS.eventsASecond, speed);
      compare(`${command}, peak memory`, 'MB', megabytes, TARGETS.megabytes, { atMost: 1 });
    }
  }).finally(() => rmSync(dataDir, { recursive: true }));
}

/** A row for each filter: the median of five first pages, for the slowest of its values. */
async function measureFilters(db) {
  const single = Object.entries(FILTERS).map(([name, values]) => values.map((value) => ({ [name]: value })));
  for (const group of [[{}], ...single, TOGETHER, ...UNINDEXED.map((given) => [given])]) {
    let slowest = { given: {}, ms: 0 };
    for (const given of group) {
      const times = [];
      while (times.length < 5) times.push(await timed(() => listRequests(db, requestFilters.parse(given), Date.now())));
      if (median(times) > slowest.ms) slowest = { given, ms: median(times) };
    }
    const options = Object.entries(slowest.given).flatMap(([name, value]) => [`--${name}`, value]);
    compare(['list', ...options].join(' '), 'ms', slowest.ms, TARGETS.pageMs, { atMost: 1 });
  }
}

async function signEveryHundredth(db, dataDir) {
  const key = await loadSigningKey(dataDir);
  const links = await db.query(
    `select seq::float8, hash from audit_events e
     where e.seq = any (array(select generate_series(100, (select max(seq) from audit_events), 100))) order by e.seq`,
  );
  let last;
  const lines = links.map((link) => `${(last = signCheckpoint(link, Date.now(), key, last)).line}\n`);
  mkdirSync(checkpointFolder(dataDir));
  writeFileSync(join(checkpointFolder(dataDir), 'bench.txt'), lines.join(''));
}

async function measureCommand(command, env) {
  const reporter = `import { writeSync } from 'node:fs'; process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;
  const start = performance.now();
  const args = ['--import', `data:text/javascript,${reporter}`, CLI, 'audit', ...command.split(' ')];
  const child = spawn(process.execPath, args, {
    cwd: env.INTERLOCK_DATA_DIR,
    env,
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
  });
  child.stdout.resume();
  const [usage, [code]] = await Promise.all([text(child.stdio[3]).then(JSON.parse), once(child, 'close')]);
  if (code !== 0) throw new Error(`audit ${command} ended with ${code}`);
  return { seconds: (performance.now() - start) / 1000, megabytes: (usage.maxRSS * 1024) / 1e6 };
}
