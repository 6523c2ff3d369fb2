import { expect, onTestFinished, test } from 'vitest';
import { openPostgres } from '../../src/store/drivers/postgres.js';
import { takeLaunchLock } from '../../src/store/locks.js';
import { freshDatabase, POSTGRES_URL } from '../support/database.js';

test.runIf(POSTGRES_URL)("a frozen process's transactions do not pass the launch lock among themselves", async () => {
  const other = await freshDatabase();
  const frozen = openPostgres(other.url, { impatient: true });
  let thaw;
  const thawed = new Promise((resolve) => (thaw = resolve));
  let granted = 0;
  const gates = Promise.allSettled(
    [1, 2, 3].map(() =>
      frozen.transaction(async (transaction) => {
        await takeLaunchLock(transaction);
        granted++;
        await thawed;
      }),
    ),
  );
  onTestFinished(async () => {
    thaw();
    await gates;
    await frozen.close();
  });
  const here = "locktype = 'advisory' and database = (select oid from pg_database where datname = current_database())";
  await expect.poll(() => other.query(`select from pg_locks where ${here}`)).toHaveLength(3);

  await other.transaction(takeLaunchLock);

  expect(granted).toBe(1);
});
