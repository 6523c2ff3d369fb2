// Seeding takes minutes, so each size of log stays on the server as bench_log_PEOPLE_REQUESTS. Drop it to free the disk.
import { readLogStart } from '../src/audit/reconcile/reconcile.js';
import { DAY } from '../src/lib/time.js';
import { openPostgres } from '../src/store/drivers/postgres.js';
import { seedAudit } from './audit-seed.js';

const DAYS = 365;
/** An older log would leave "the last 30 days" half empty. */
const KEPT_DAYS = 2;

export async function using(db, work) {
  try {
    return await work(db);
  } finally {
    await db.close();
  }
}

/** The address of a database that holds a year's log of this size. */
export function seededLog(server, size) {
  if (!server) throw new Error('Set TEST_DATABASE_URL to a PostgreSQL server on which databases may be made.');
  const addressOf = (name) => Object.assign(new URL(server), { pathname: name }).href;
  const name = `bench_log_${size.people}_${size.requests}`;
  return using(openPostgres(server), async (admin) => {
    const [exists] = await admin.query('select from pg_database where datname = $1', [name]);
    if (exists && (await using(openPostgres(addressOf(name)), isRecent))) return addressOf(name);

    // It gets its name last, so that a half-seeded log is never reused.
    const draft = `${name}_draft`;
    for (const old of [name, draft]) await admin.query(`drop database if exists ${old}`);
    await admin.query(`create database ${draft}`);
    await using(openPostgres(addressOf(draft)), async (db) => {
      await db.migrate();
      const onProgress = (done, all) => done % 50_000 === 0 && console.error(`Seeded ${done} of ${all} requests`);
      await seedAudit(db, { requests: size.requests, size, days: DAYS, onProgress });
    });
    await admin.query(`alter database ${draft} rename to ${name}`);
    return addressOf(name);
  });
}

async function isRecent(db) {
  await db.migrate();
  return (await readLogStart(db)) > Date.now() - (DAYS + KEPT_DAYS) * DAY;
}
