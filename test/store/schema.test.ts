import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shortHostName } from '../../src/domain/run/host-name.js';
import { freshDatabase } from '../support/database.js';
import { ROOT } from '../support/rulebook.js';

// Its ES module build does not load.
const { generateDrizzleJson, generateMigration } = createRequire(import.meta.url)('drizzle-kit/api');

const modules = import.meta.glob('../../src/store/schema/*.ts', { eager: true });
const schema = generateDrizzleJson(Object.assign({}, ...Object.values(modules)));

/** Every column, index and constraint of a PostgreSQL schema, as the server itself spells them. */
async function describeTables(session, name) {
  const rows = await session.query(
    `select concat_ws(' ', table_name, column_name, udt_name, is_nullable, column_default, identity_generation) as line
     from information_schema.columns where table_schema = $1
     union all select replace(indexdef, ' ' || $1 || '.', ' ') from pg_indexes where schemaname = $1
     union all select conname || ' ' || pg_get_constraintdef(oid) from pg_constraint
     where connamespace::regnamespace::text = $1 and contype <> 'n'`,
    [name],
  );
  return rows.map(({ line }) => line).sort();
}

test('the schema holds no change that lacks a migration: run npm run migration', async () => {
  const meta = join(ROOT, 'migrations/meta');
  const newest = readdirSync(meta).findLast((name) => name.endsWith('_snapshot.json'));

  expect(await generateMigration(JSON.parse(readFileSync(join(meta, newest), 'utf8')), schema)).toEqual([]);
});

test('the migrations build the very tables that the schema describes', async () => {
  const db = await freshDatabase();
  const statements = await generateMigration(generateDrizzleJson({}), schema);

  const [migrated, described] = await db.transaction(async (session) => {
    await session.query('create schema described');
    await session.query('set local search_path = described, public');
    // Drizzle names a view's schema, though not a table's.
    for (const statement of statements) await session.query(statement.replace('"public".', ''));
    const tables = [await describeTables(session, 'public'), await describeTables(session, 'described')];
    await session.query('drop schema described cascade');
    return tables;
  });

  expect(migrated).toContain('runs doc jsonb NO');
  expect(described).toEqual(migrated);
});

test("the only routines in the database are the audit log's own", async () => {
  const db = await freshDatabase();
  const own = await db.query(`select proname from pg_proc p where pronamespace = 'public'::regnamespace
    and not exists (select from pg_depend where objid = p.oid and deptype = 'e') order by 1`);

  expect(own.map(({ proname }) => proname)).toEqual([
    'audit_append',
    'audit_project',
    'audit_refuse',
    'audit_short_names',
    'audit_trigrams',
  ]);
});

test("a host's short name is the same in the audit log's index as everywhere else", async () => {
  const db = await freshDatabase();
  const hosts = ['web-01', 'Web-01.Example.com', '10.0.0.7', '10.1', '01.example.com', 'fd00::12', 'db_1.'];
  const short = ['web-01', 'web-01', '10.0.0.7', '10.1', '01', 'fd00::12', 'db_1'];

  expect(hosts.map(shortHostName)).toEqual(short);
  expect(await db.query('select audit_short_names($1::text[]) as short', [hosts])).toEqual([{ short }]);
});
