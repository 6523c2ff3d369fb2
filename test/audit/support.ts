import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CHAIN_START, hashEvent } from '../../src/audit/chain.js';
import { writeCheckpoint } from '../../src/audit/checkpoints/writer.js';
import { verifyAudit } from '../../src/audit/verify/verify.js';
import { Store } from '../../src/store/store.js';
import { freshDatabase } from '../support/database.js';
import { scratchFolder } from '../support/folder.js';

export const quiet = { debug() {}, info() {}, warn() {}, error() {} };

/** Logs a request as three events, and returns its id. */
export async function logRequest(store, text, columns = {}) {
  const { person = 'engineer1', requested_at = new Date().toISOString(), ...decided } = columns;
  const [{ seq }] = await store.db.query('select audit_append($1::text::jsonb)::int as seq', [
    JSON.stringify([{ kind: 'message', actor: person, data: { chat: 102 }, text }]),
  ]);
  const requestId = `a${String(seq).padStart(15, '0')}`;
  const opening = { requested_at, person, telegram_id: 102, chat: 102, text_seq: seq, message_seq: seq };
  await store.commit({
    events: [
      { kind: 'reading', requestId, actor: person, data: opening, text: '{"action":"none"}' },
      { kind: 'decision', requestId, actor: person, data: { verdict: 'allowed', ...decided } },
    ],
  });
  return requestId;
}

/** Four requests, which make twelve events, with a checkpoint after each. */
export async function signedLog() {
  const db = await freshDatabase();
  const [store, dataDir, ids] = [new Store(db), scratchFolder(), []];
  for (const text of ['restart nginx', 'перезапусти "nginx" \\ 🙂\n\u0007', 'deploy 1.10', 'спасибо']) {
    ids.push(await logRequest(store, text, { hosts: ['web-01'], extra_vars: { ratio: 1e-7, имя: 'я' } }));
    await writeCheckpoint(db, dataDir);
  }
  return { db, store, dataDir, ids, verify: (more = {}) => verifyAudit(db, { dataDir, ...more }) };
}

export function checkpointFiles(dataDir) {
  return readdirSync(join(dataDir, 'checkpoints')).map((name) => join(dataDir, 'checkpoints', name));
}

/** Does what only the tables' owner can. */
export function asOwner(db, ...statements) {
  const triggers = (what) =>
    ['events', 'texts', 'requests'].map((table) => `alter table audit_${table} ${what} trigger user`);
  return db.transaction(async (session) => {
    for (const statement of [...triggers('disable'), ...statements, ...triggers('enable')])
      await session.query(statement);
  });
}

/** Leaves the log as a backup taken after that event would. */
export function cutAfter(db, seq) {
  return asOwner(
    db,
    `delete from audit_events where seq > ${seq}`,
    `delete from audit_texts where seq > ${seq}`,
    `delete from audit_requests where text_seq > ${seq}`,
  );
}

export async function hashAnew(db) {
  const events = await db.query(
    `select seq::int, to_char(at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"') as at, kind, request_id, actor, data::text
     from audit_events order by seq`,
  );
  let { hash } = CHAIN_START;
  await asOwner(
    db,
    ...events.map(
      (event) => `update audit_events set hash = '${(hash = hashEvent(hash, event))}' where seq = ${event.seq}`,
    ),
  );
}

/** The tables that hold these words anywhere, with the planner's statistics. */
export async function tablesHolding(db, words) {
  await db.query('analyze');
  const tables = await db.query(`select tablename as name from pg_tables where schemaname = 'public' order by 1`);
  const found = [];
  for (const name of [...tables.map((table) => table.name), 'pg_stats']) {
    const ours = name === 'pg_stats' ? `and schemaname = 'public'` : '';
    const rows = await db.query(`select from ${name} t where strpos(t::text, $1) > 0 ${ours}`, [words]);
    if (rows.length > 0) found.push(name);
  }
  return found;
}
