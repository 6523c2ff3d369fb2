import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, inject, onTestFinished } from 'vitest';
import { openPostgres } from '../../src/store/postgres.js';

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
  cpSync(inject('blankDatabase'), folder, { recursive: true });
  return folder;
}

let embedded;
afterAll(async () => {
  await embedded?.db.close();
  if (embedded) rmSync(embedded.folder, { recursive: true, force: true });
  embedded = undefined;
});

/** A migrated, empty database for one test. On the server it has a `url`, for further connections. */
export async function freshDatabase() {
  if (POSTGRES_URL) {
    const url = await emptyPostgres();
    const db = openPostgres(url);
    onTestFinished(() => db.close());
    await db.migrate();
    return Object.assign(db, { url });
  }
  if (!embedded) {
    const { openEmbedded } = await import('../../src/store/embedded.js');
    const folder = blankEmbedded(mkdtempSync(join(tmpdir(), 'interlock-')));
    embedded = { folder, db: await openEmbedded(folder) };
  }
  const { db } = embedded;
  await db.query('drop schema if exists public, drizzle cascade');
  await db.query('create schema public');
  await db.migrate();
  return db;
}
