// The lines of the log's lists, read by their ids.
import { getTableColumns, inArray, sql } from 'drizzle-orm';
import { refusalsInText } from '../../domain/audit/refusals.js';
import type { Refusal } from '../../domain/request/refusal.js';
import type { Session } from '../../store/database.js';
import { auditRequests } from '../../store/schema/audit.js';
import { ACTS, seqOfAct } from './acts.js';
import { OUTCOME } from './conditions.js';
import type { EntryKind } from './filters.js';

export type RequestRow = typeof auditRequests.$inferSelect;

/** A request, or an act in the same columns. */
export interface Entry extends RequestRow {
  readonly kind: EntryKind;
  /** The command or button that was refused; or `pause` or `resume`. */
  readonly act?: string;
  /** The details behind `reasons`, where the log has them. */
  readonly refusals: readonly Refusal[];
  readonly pauseReason?: string;
  /** The reason is null if none was given, or it was erased. */
  readonly approverRefusal?: { readonly by: string; readonly reason: string | null } | null;
}

/** In the order of the ids. One that names nothing is left out. */
export async function readEntries(session: Session, ids: readonly string[]): Promise<Entry[]> {
  const seqs = ids.flatMap((id) => seqOfAct(id) ?? []);
  const found = [...(await readRequests(session, ids)), ...(seqs.length > 0 ? await readActs(session, seqs) : [])];
  const byId = new Map(found.map((entry) => [entry.request_id, entry]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

async function readRequests({ orm }: Session, ids: readonly string[]): Promise<Entry[]> {
  const told = sql<string | null>`case when reasons <> '{}' then (
    select t.text from audit_events e left join audit_texts t using (seq)
    where e.request_id = audit_requests.request_id and e.kind = 'decision' order by e.seq desc limit 1) end`;
  // A reason may follow its refusal, in an event of its own.
  const approverRefusal = sql<Entry['approverRefusal']>`case when 'not_approved' = any (reasons) then (
    select json_build_object('by', e.actor, 'reason', t.text) from audit_events e left join audit_texts t using (seq)
    where e.request_id = audit_requests.request_id and e.kind = 'approval_refused' order by e.seq desc limit 1) end`;
  const rows = await orm
    .select({ ...getTableColumns(auditRequests), outcome: OUTCOME, told, approverRefusal })
    .from(auditRequests)
    .where(inArray(auditRequests.request_id, ids));
  return rows.map(({ told: text, ...row }) => ({ ...row, kind: 'request', refusals: refusalsInText(text) }));
}

type ActRow = Omit<RequestRow, 'requested_at'> & {
  readonly requested_at: string;
  readonly seq: number;
  readonly kind: EntryKind;
  readonly act: string;
  readonly own_text: string | null;
};

async function readActs({ orm }: Session, seqs: readonly number[]): Promise<Entry[]> {
  const rows = await orm
    .select({ row: sql<ActRow>`to_json(audit_requests)` })
    .from(ACTS)
    .where(inArray(sql`seq`, seqs));
  return rows.map(({ row: { seq, own_text: text, ...row } }) => ({
    ...row,
    requested_at: new Date(row.requested_at),
    refusals: row.kind === 'pause' ? [] : refusalsInText(text),
    pauseReason: row.kind === 'pause' ? (text ?? undefined) : undefined,
  }));
}

/** A stranger has no name, only an id. */
export function askerOf({ person, telegram_id: id }: RequestRow): string {
  return person ?? (id === null ? 'somebody' : `telegram:${id}`);
}
