import { isDeepStrictEqual } from 'node:util';
import { and, eq, notExists, sql } from 'drizzle-orm';
import { OPENING_COLUMNS, REQUEST_COLUMNS } from '../../domain/audit/event.js';
import type { Session } from '../../store/database.js';
import { auditEvents, auditRequests } from '../../store/schema/audit.js';
import type { AuditProblem, StoredEvent } from '../chain.js';

type Columns = Record<string, unknown>;

const LATER = REQUEST_COLUMNS.filter((column) => !OPENING_COLUMNS.some((opening) => opening === column));
const COMPARED = [...REQUEST_COLUMNS, 'intent'];
const BLANK: Columns = {
  ...Object.fromEntries(COMPARED.map((column) => [column, null])),
  reasons: [],
  hosts: [],
  extra_vars: {},
  check_mode: false,
  approved_by: [],
};
const isTime = (column: string): boolean => column.endsWith('_at');

/** The rows of those of the requests that have no event after `$2`. */
const FINISHED = `
  select id, (
    select json_build_array(${COMPARED.map((column) => (isTime(column) ? `extract(epoch from r.${column}) * 1000` : `r.${column}`)).join(', ')},
      r.text is not distinct from (select t.text from audit_texts t where t.seq = r.text_seq))
    from audit_requests r where r.request_id = id) as stored
  from unnest($1::text[]) id
  where (select true from audit_events e where e.request_id = id and e.seq > $2 limit 1) is null`;

/** Works `audit_requests` out again from the events. It holds a request only until its last event has passed. */
export class RequestCheck {
  problem: AuditProblem | undefined;
  #opened = 0;
  readonly #open = new Map<string, { readonly seq: number; readonly columns: Columns }>();
  readonly #touched = new Set<string>();

  apply({ seq, kind, request_id: id, text }: StoredEvent, data: Columns): void {
    if (id === null || this.problem) return;
    if ('requested_at' in data) {
      const columns = { ...BLANK };
      copy(OPENING_COLUMNS, data, columns);
      this.#open.set(id, { seq, columns });
      this.#opened++;
    }
    const columns = this.#open.get(id)?.columns;
    if (!columns) return;
    copy(LATER, data, columns);
    if (kind === 'reading') columns.intent = text === null ? null : (JSON.parse(text) as unknown);
    this.#touched.add(id);
  }

  /** Compares the rows whose events have all been applied, now that those up to `seq` have. */
  async compareFinished(session: Session, seq: number): Promise<void> {
    const ids = [...this.#touched];
    this.#touched.clear();
    for (const { id, stored } of await session.query<{ id: string; stored: unknown[] | null }>(FINISHED, [ids, seq])) {
      const expected = this.#open.get(id);
      this.#open.delete(id);
      const fault = expected && faultOf(expected.columns, stored);
      if (fault) this.problem ??= { seq: expected.seq, why: `the audit_requests row of its request ${id} ${fault}` };
    }
  }

  async findExtraRow({ orm }: Session, headSeq: number): Promise<void> {
    if (this.problem) return;
    if ((await orm.$count(auditRequests)) === this.#opened) return;
    const { request_id } = auditRequests;
    const opening = orm
      .select()
      .from(auditEvents)
      .where(and(eq(auditEvents.request_id, request_id), sql`${auditEvents.data} ? 'requested_at'`));
    const [extra] = await orm.select({ request_id }).from(auditRequests).where(notExists(opening)).limit(1);
    const why = `audit_requests has a row that no event accounts for${extra ? `: request ${extra.request_id}` : ''}`;
    this.problem = { seq: headSeq + 1, why };
  }
}

function copy(names: readonly string[], data: Columns, columns: Columns): void {
  for (const name of names) {
    const value = data[name];
    if (value !== undefined) columns[name] = typeof value === 'string' && isTime(name) ? Date.parse(value) : value;
  }
}

function faultOf(expected: Columns, stored: readonly unknown[] | null): string | undefined {
  if (!stored) return 'is missing';
  const changed = COMPARED.filter(
    (column, index) => expected[column] !== stored[index] && !isDeepStrictEqual(expected[column], stored[index]),
  );
  if (stored.at(-1) !== true) changed.push('text');
  return changed.length > 0 ? `differs from the chain in ${changed.join(', ')}` : undefined;
}
