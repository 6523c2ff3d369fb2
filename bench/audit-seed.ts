import { hashEvent, readHead, sha256 } from '../src/audit/chain.js';
import { DAY } from '../src/lib/time.js';
import { eventsOfRequest, randomFrom } from './audit-requests.js';

const REQUESTS_AT_ONCE = 1000;
/** From this size on, it is quicker to build the indexes afterwards. */
const MANY = 20_000;
const COLUMNS =
  'requested_at person telegram_id chat text_seq verdict reasons playbook environment hosts extra_vars check_mode ticket confirmed_at approved_by job_id outcome'.split(
    ' ',
  );

/** Appends a valid chain of invented requests, spread over the `days` before `now`, with their rows in `audit_requests`. */
export async function seedAudit(
  db,
  { requests, size = undefined, seed = 1, now = Date.now(), days = 365, onProgress = undefined },
) {
  const random = randomFrom(seed);
  const indexes = requests >= MANY ? await dropIndexes(db) : [];
  let head = await readHead(db);
  let writing;

  for (let start = 0; start < requests; start += REQUESTS_AT_ONCE) {
    const batch = { events: [], texts: [], rows: [] };
    const end = Math.min(requests, start + REQUESTS_AT_ONCE);
    for (let number = start; number < end; number++) {
      const at = Math.floor(now - days * DAY * (1 - number / requests));
      head = addRequest(batch, head, eventsOfRequest(random, { number, seq: head.seq + 1, at, size }), at);
    }
    await writing;
    writing = write(db, batch);
    onProgress?.(end, requests);
  }
  await writing;

  for (const { indexdef } of indexes) {
    await db.transaction(async (session) => {
      await session.query(`set local maintenance_work_mem = '512MB'`);
      await session.query(indexdef);
    });
  }
  await db.query('vacuum analyze audit_requests');
  await db.query('analyze audit_events, audit_texts');
  return head;
}

function addRequest({ events, texts, rows }, head, logged, time) {
  const at = new Date(time).toISOString().replace('Z', '000Z');
  const row = { reasons: [], hosts: [], extra_vars: {}, check_mode: false, approved_by: [], text: logged[0].text };
  let { seq, hash } = head;
  for (const { kind, requestId = null, actor, data, text } of logged) {
    seq++;
    if (text !== undefined) {
      const salt = hash.slice(0, 32);
      texts.push(`${seq}\t${salt}\t${text}`);
      data.text_hash = sha256(salt + text);
    }
    const printed = asJsonb(data);
    hash = hashEvent(hash, { seq, at, kind, request_id: requestId, actor, data: printed });
    events.push(`${seq}\t${at}\t${kind}\t${requestId ?? ''}\t${actor}\t${printed}\t${hash}`);
    if (requestId === null) continue;
    row.request_id = requestId;
    for (const column of COLUMNS) if (column in data) row[column] = data[column];
    if (kind === 'reading') row.intent = JSON.parse(text);
  }
  rows.push(row);
  return { seq, hash };
}

const printedBefore = new WeakMap();

/** As PostgreSQL prints it: shorter keys first. Frozen objects recur, so they are printed once. */
function asJsonb(value) {
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(asJsonb).join(', ')}]`;
  const frozen = Object.isFrozen(value);
  if (frozen && printedBefore.has(value)) return printedBefore.get(value);
  const keys = Object.keys(value).sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const printed = `{${keys.map((key) => `"${key}": ${asJsonb(value[key])}`).join(', ')}}`;
  if (frozen) printedBefore.set(value, printed);
  return printed;
}

/** Tab-separated lines in one parameter: nearly as quick as COPY, and it works with both drivers. */
function write(db, { events, texts, rows }) {
  const fields = (parameter) =>
    `(select string_to_array(line, E'\\t') as f from string_to_table(${parameter} collate "C", E'\\n') line offset 0) lines`;
  return db.query(
    `with events as (
       insert into audit_events
       select f[1]::bigint, f[2]::timestamptz, f[3], nullif(f[4], ''), f[5], f[6]::jsonb, f[7] from ${fields('$1')}),
     texts as (insert into audit_texts select f[1]::bigint, f[2], f[3] from ${fields('$2')})
     insert into audit_requests select * from jsonb_populate_recordset(null::audit_requests, $3::text::jsonb)`,
    [events.join('\n'), texts.join('\n'), JSON.stringify(rows)],
  );
}

async function dropIndexes(db) {
  const indexes = await db.query(
    `select indexname, indexdef from pg_indexes where tablename in ('audit_events', 'audit_requests') and indexname not like '%pkey'`,
  );
  for (const { indexname } of indexes) await db.query(`drop index ${indexname}`);
  return indexes;
}
