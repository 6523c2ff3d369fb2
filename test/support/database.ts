import { randomBytes } from 'node:crypto';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';
import { inject, onTestFinished, vi } from 'vitest';
import { openEmbedded } from '../../src/store/drivers/embedded.js';
import { openPostgres } from '../../src/store/drivers/postgres.js';

/** Set, the tests run on that server, in a database each. Unset, they run on the embedded one. */
export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

async function administer(statement) {
  const client = new pg.Client(POSTGRES_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** The address of an empty database on the server, dropped when the test ends. */
export async function emptyPostgres() {
  const name = `test_${randomBytes(6).toString('hex')}`;
  await administer(`create database ${name}`);
  onTestFinished(() => administer(`drop database ${name} with (force)`));
  const url = new URL(POSTGRES_URL);
  url.pathname = name;
  return url.href;
}

/** Fills a folder with an embedded database that has no tables, which is much quicker than making one. */
export function blankEmbedded(folder) {
  cpSync(join(inject('blankDatabase'), 'folder'), folder, { recursive: true });
  return folder;
}

/**
 * Changes whenever a table, index, trigger, function, constraint or grant is made, altered or dropped, since each
 * writes a row of the catalog, and when a table is analyzed. Objects below 16384 are PostgreSQL's own.
 */
async function schemaStamp(db) {
  const catalogs = {
    namespace: 'oid',
    class: 'oid',
    trigger: 'oid',
    proc: 'oid',
    constraint: 'oid',
    attribute: 'attrelid',
    statistic: 'starelid',
  };
  const stamps = Object.entries(catalogs).map(
    ([catalog, key]) =>
      `(select string_agg(xmin::text, ',' order by xmin::text) from pg_${catalog} where ${key} >= 16384)`,
  );
  return (await db.query(`select md5(concat_ws(';', ${stamps})) as stamp`))[0].stamp;
}

/** Leaves the tables as the migrations do: empty, with their sequences at the start. */
async function emptyTables(db) {
  await db.query(`do $$
    declare name text;
    begin
      -- Passes over the triggers that keep the log append-only, until this statement ends.
      set local session_replication_role = replica;
      for name in select tablename from pg_tables where schemaname = 'public' loop
        execute format('delete from %I', name);
      end loop;
      perform setval(format('%I', sequencename), start_value, false) from pg_sequences where schemaname = 'public';
    end $$`);
  // Nothing else clears the deleted rows away here. Both steps together cost a quarter of a truncate.
  const tables = await db.query(`select format('%I', tablename) as name from pg_tables where schemaname = 'public'`);
  await db.query(`vacuum ${tables.map(({ name }) => name)}`);
}

/** One for the whole worker, and in memory: the tests of syncing and locking open folders of their own. */
let embedded;
let migratedStamp;

/** Loading a blank database is quicker than making one. */
function openBlankInMemory() {
  const loadDataDir = new Blob([readFileSync(join(inject('blankDatabase'), 'folder.tar'))]);
  const create = PGlite.create.bind(PGlite);
  const spy = vi.spyOn(PGlite, 'create').mockImplementation((options) => create({ ...options, loadDataDir }));
  return openEmbedded().finally(() => spy.mockRestore());
}

async function freshEmbedded() {
  embedded ??= openBlankInMemory();
  const db = await embedded;
  if ((await schemaStamp(db)) === migratedStamp) await emptyTables(db);
  else {
    await db.query('drop schema if exists public, drizzle cascade');
    await db.query('create schema public');
    await db.migrate();
    migratedStamp = await schemaStamp(db);
  }
  return db;
}

/** A migrated, empty database for one test. On the server it has a `url`, for further connections. */
export async function freshDatabase() {
  if (!POSTGRES_URL) return freshEmbedded();
  const url = await emptyPostgres();
  const db = openPostgres(url);
  onTestFinished(() => db.close());
  await db.migrate();
  return Object.assign(db, { url });
}
