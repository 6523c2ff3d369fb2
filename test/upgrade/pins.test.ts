// What a database that is already in use relies on, and that a dump cannot show.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { freshDatabase, POSTGRES_URL } from '../support/database.js';
import { ROOT } from '../support/rulebook.js';

/** Each one's name, its time in the journal, and its SHA-256. */
const RELEASED_MIGRATIONS = [
  ['0000_audit_chain', 1798848000000, 'a4608843e7609cfac366ecb3527c9dc6dc65bdfb497deff3dd117e8af0fe158c'],
  ['0001_work', 1798848000001, 'fd98521a98e3052b23cea17f34666720c1f64640a8086aa5371da9faf5ef937e'],
  ['0002_audit_queries', 1798848000002, 'c7461313ab91df499337d35fb8b2f91875fc122efec682d20d9378ece1245e6c'],
  ['0003_console', 1798848000003, '93997c100b46642121620844dc7d17deb2dadbb1753d5a787659f5aec1b7ca41'],
  ['0004_programs', 1798848000004, 'fce316cd03d6b0157e3fb803db0ce152a917ca6f9125996fca1254ad82275217'],
];

/** Read from an embedded folder that the release wrote, with PGlite 0.6.3. */
const RELEASED_FOLDER = { major: 19, control_version: 1905, catalog_version: 202610061 };

const readMigrationFile = (name) => readFileSync(join(ROOT, 'migrations', name));
const journal = JSON.parse(readMigrationFile('meta/_journal.json')).entries;

test('the released migrations are unchanged', () => {
  const hashOf = (tag) =>
    createHash('sha256')
      .update(readMigrationFile(`${tag}.sql`))
      .digest('hex');

  expect(
    journal.slice(0, RELEASED_MIGRATIONS.length).map(({ tag, when }) => [tag, when, hashOf(tag)]),
    'A database in use never runs these again. Undo the edit, and put the change in a new migration',
  ).toEqual(RELEASED_MIGRATIONS);
});

test('each migration is dated after the one before it', () => {
  const times = journal.map(({ when }) => when);

  expect(
    times,
    'Drizzle skips a migration that is dated no later than the last one applied. Raise its "when" in the journal',
  ).toEqual([...new Set(times)].sort((a, b) => a - b));
});

test.skipIf(POSTGRES_URL)("the embedded database has the on-disk format of the release's", async () => {
  const db = await freshDatabase();

  expect(
    await db.query(`select current_setting('server_version_num')::int / 10000 as major,
      pg_control_version as control_version, catalog_version_no as catalog_version from pg_control_system()`),
    'This PGlite cannot open the folders that are in use. To upgrade it, keep the old PGlite as a second dependency, ' +
      'and on start dump an old folder with it and load that into a new one. Test that, and only then change this pin',
  ).toEqual([RELEASED_FOLDER]);
});
