// Measures the audit log at size. It fills an empty database, and reuses one that it has filled before:
//   npm run build && DATABASE_URL=postgres://… npx tsx bench/audit.ts [--requests 1000000]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { readHead } from '../src/audit/chain.js';
import { checkpointFolder } from '../src/audit/checkpoint-files.js';
import { signCheckpoint } from '../src/audit/checkpoint-line.js';
import { requestFilters } from '../src/audit/filters.js';
import { signingKey } from '../src/audit/keys.js';
import { listRequests } from '../src/audit/requests.js';
import { openPostgres } from '../src/store/postgres.js';
import { seedAudit } from './audit-seed.js';

const { values: options } = parseArgs({
  options: {
    requests: { type: 'string', default: '1000000' },
    only: { type: 'string', default: 'list,verify,export' },
    cli: { type: 'string', default: fileURLToPath(new URL('../dist/cli/main.js', import.meta.url)) },
  },
});
if (!process.env.DATABASE_URL) throw new Error('Set DATABASE_URL to a database that the benchmark may fill.');

/** For each filter: a common value, some in between, a rare one, and one that matches nothing. */
const FILTERS = {
  person: ['person0', 'person40', 'person2999', 'nobody'],
  playbook: ['restart-nginx-0', 'restart-auth-45', 'backup-auth-1999', 'nothing'],
  environment: ['staging', 'dev', 'nowhere'],
  host: ['stg-node-0', 'stg-node-12', 'dev-node-9', 'stg-node-60.example.com', 'dev-node-19000', 'no-such-host'],
  verdict: ['allowed', 'denied', 'error'],
  reason: ['playbook_not_allowed', 'frozen', 'invalid_var', 'production_host', 'not_promoted'],
  outcome: ['successful', 'failed', 'canceled', 'unknown'],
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
  ],
};
const TOGETHER = [
  { person: 'person0', environment: 'prod', verdict: 'denied', since: '30d' },
  { host: 'prod-node-12', outcome: 'failed' },
  { text: 'nginx', person: 'person2999' },
];

const db = openPostgres(process.env.DATABASE_URL);
const dataDir = mkdtempSync(join(tmpdir(), 'interlock-bench-'));
try {
  await db.migrate();
  if ((await readHead(db)).seq === 0) {
    const onProgress = (done, all) => done % 50_000 === 0 && console.error(`seeded ${done} of ${all} requests`);
    await seedAudit(db, { requests: Number(options.requests), onProgress });
  }
  const { seq: events } = await readHead(db);
  const [{ count }] = await db.query('select count(*) from audit_requests');
  console.log(`${count} requests, ${events} events`);
  if (options.only.includes('list')) await measureFilters();
  if (options.only.includes('verify')) {
    console.log(`${await signEveryHundredth()} checkpoints`);
    await measureCommand(events, 'verify');
  }
  if (options.only.includes('export'))
    for (const format of ['jsonl', 'csv']) await measureCommand(events, 'export', '--format', format);
} finally {
  await db.close();
  rmSync(dataDir, { recursive: true });
}

async function measureFilters() {
  const single = Object.entries(FILTERS).flatMap(([name, values]) => values.map((value) => ({ [name]: value })));
  for (const given of [{}, ...single, ...TOGETHER]) {
    const times = [];
    let page;
    while (times.length < 5) {
      const start = performance.now();
      page = await listRequests(db, requestFilters.parse(given), Date.now());
      times.push(performance.now() - start);
    }
    const [first, median] = [times[0], times.toSorted((a, b) => a - b)[2]].map((ms) => ms.toFixed(1).padStart(7));
    console.log(
      `median${median} ms, first${first} ms, ${String(page.rows.length).padStart(2)} rows  ${JSON.stringify(given)}`,
    );
  }
}

async function signEveryHundredth() {
  const key = await signingKey(dataDir);
  const links = await db.query(
    `select seq::float8, hash from audit_events e
     where e.seq = any (array(select generate_series(100, (select max(seq) from audit_events), 100))) order by e.seq`,
  );
  let last;
  const lines = links.map((link) => `${(last = signCheckpoint(link, Date.now(), key, last)).line}\n`);
  mkdirSync(checkpointFolder(dataDir));
  writeFileSync(join(checkpointFolder(dataDir), 'bench.txt'), lines.join(''));
  return lines.length;
}

async function measureCommand(events, ...command) {
  const reporter = `import { writeSync } from 'node:fs'; process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;
  const start = performance.now();
  const child = spawn(
    process.execPath,
    ['--import', `data:text/javascript,${reporter}`, options.cli, 'audit', ...command],
    {
      env: { ...process.env, INTERLOCK_DATA_DIR: dataDir },
      stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
    },
  );
  child.stdout.resume();
  const [usage, [code]] = await Promise.all([text(child.stdio[3]).then(JSON.parse), once(child, 'close')]);
  if (code !== 0) throw new Error(`audit ${command.join(' ')} ended with ${code}`);
  const seconds = (performance.now() - start) / 1000;
  const cpu = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  console.log(
    `${command.join(' ')}: ${seconds.toFixed(1)} s (${cpu.toFixed(1)} s of its own CPU), ${Math.round(events / seconds)} events a second, peak ${Math.round((usage.maxRSS * 1024) / 1e6)} MB`,
  );
}
