import { and, eq, inArray, ne, sql, type SQL } from 'drizzle-orm';
import { UserError } from '../../lib/user-error.js';
import type { Session } from '../../store/database.js';
import { auditEvents, auditTexts } from '../../store/schema/audit.js';
import { seqOfAct } from '../query/acts.js';
import { findRequest } from '../query/requests.js';

export interface Erasable {
  readonly seq: number;
  readonly kind: string;
  readonly request_id: string | null;
  readonly text: string | null;
  readonly message_seq: number | null;
  /** It opened its request, or read a message for it. */
  readonly reads: boolean;
  readonly chat: number | null;
}

export interface RedactionScope {
  readonly events: readonly Erasable[];
  /** The requests whose readings go. */
  readonly requestIds: readonly string[];
}

/** Shorter values turn up in other requests by chance. */
const SHORTEST_VALUE = 4;

/** The texts of a request or of one event, and all that was read or copied from them. */
export async function findRedactionScope(session: Session, target: string): Promise<RedactionScope> {
  const named = await findNamedEvents(session, String(seqOfAct(target) ?? target));
  const messageSeqs = named.flatMap(({ seq, kind, message_seq }) => (kind === 'message' ? seq : (message_seq ?? [])));
  const messages = await selectErasable(session, inArray(auditEvents.seq, messageSeqs));
  const caused = await selectErasable(session, causedBy(messageSeqs));
  const read = requestsOf([...named, ...caused].filter(({ reads }) => reads));
  const requestIds: string[] = [];
  for (let found = read; found.length > 0; found = await findFollowUps(session, requestIds, messages))
    requestIds.push(...found);
  const byProgram = messages.filter(({ chat }) => chat === null).map(({ seq }) => seq);
  const checks = byProgram.length > 0 ? await selectErasable(session, checksOf(byProgram)) : [];
  // An answer's reading repeats what the first message said, so a request's readings go together.
  const readings = await selectErasable(session, readingsOf(requestIds));

  const all = new Map([...named, ...messages, ...caused, ...checks, ...readings].map((event) => [event.seq, event]));
  const events = [...all.values()].filter(({ text }) => text !== null).sort((a, b) => a.seq - b.seq);
  if (events.length === 0)
    throw new UserError(`There is nothing to erase: ${target} has no text, or it is erased already.`, 1);
  return { events, requestIds };
}

async function findNamedEvents(session: Session, target: string): Promise<Erasable[]> {
  const { seq, kind, request_id } = auditEvents;
  if (await findRequest(session, target))
    return selectErasable(session, and(eq(request_id, target), ne(kind, 'redaction')));
  const [event] = /^\d{1,15}$/.test(target) ? await selectErasable(session, eq(seq, Number(target))) : [];
  if (!event)
    throw new UserError('No request has that id, and no event that number. interlock audit show gives both.', 1);
  // A refused command or a resume may have no text of its own, and still leads to its message.
  if (event.text === null) return ['command_refused', 'check', 'pause', 'resume'].includes(event.kind) ? [event] : [];
  // A break-glass reason was typed in the message that its request was read from. A card's text is also in its run.
  return event.kind === 'override' || event.kind === 'decision'
    ? selectErasable(session, readingsOf(requestsOf([event])))
    : [event];
}

function causedBy(messageSeqs: readonly number[]): SQL {
  const seqs = sql`${sql.param(messageSeqs)}::bigint[]`;
  return sql`${auditEvents.seq} > (select min(seq) from unnest(${seqs}) seq)
    and array[(data->>'message_seq')::bigint, (data->>'text_seq')::bigint] && ${seqs}`;
}

/** A program often checks a request before it asks. That call opens no request, and is logged with the same arguments. */
function checksOf(messageSeqs: readonly number[]): SQL {
  return sql`${auditEvents.data}->>'tool' = 'check_request' and exists (
    select from audit_events asked join audit_texts said on said.seq = asked.seq
    where asked.seq = any (${sql.param(messageSeqs)}::bigint[]) and asked.actor = ${auditEvents.actor}
      and strpos(said.text, substring(${auditTexts.text} from ' .*')) > 0)`;
}

function readingsOf(requestIds: readonly string[]): SQL | undefined {
  return and(
    inArray(auditEvents.request_id, requestIds),
    inArray(auditEvents.kind, ['reading', 'override', 'decision']),
  );
}

/** "The same on prod", or a button that repeats a run, carries a value into a request whose own message does not hold it. */
async function findFollowUps(
  session: Session,
  requestIds: readonly string[],
  messages: readonly Erasable[],
): Promise<string[]> {
  const found = await session.query<{ request_id: string }>(
    `with typed as materialized (
       select distinct r.request_id, r.person, r.requested_at, value::text as json, value #>> '{}' as words
       from audit_requests r join audit_events e on e.request_id = r.request_id and e.kind = 'reading'
         join audit_texts t on t.seq = e.seq,
         jsonb_path_query(t.text::jsonb - 'action', 'strict $.** ? (@.type() == "string")') value
       where r.request_id = any ($1) and length(value #>> '{}') >= ${SHORTEST_VALUE}
         and strpos(lower($2), lower(value #>> '{}')) > 0
         and not exists (select from audit_events c where c.request_id = r.request_id and strpos(c.data::text, value::text) > 0))
     select distinct later.request_id
     from typed join audit_requests later on later.person = typed.person
       and later.requested_at >= typed.requested_at
     where later.request_id <> all ($1) and strpos(later.intent::text, typed.json) > 0
       and strpos(lower(coalesce(later.text, '')), lower(typed.words)) = 0
       and (later.requested_at <= typed.requested_at + interval '1 day' or exists (
         select from audit_events a where a.request_id = later.request_id and a.data->>'repeats' = typed.request_id))`,
    [requestIds, messages.map(({ text }) => text).join('\n')],
  );
  return requestsOf(found);
}

function selectErasable({ orm }: Session, condition: SQL | undefined): Promise<Erasable[]> {
  const { seq, kind, request_id, data } = auditEvents;
  return orm
    .select({
      seq,
      kind,
      request_id,
      text: auditTexts.text,
      message_seq: sql<number | null>`coalesce(${data}->>'message_seq', ${data}->>'text_seq')::float8`,
      chat: sql<number | null>`(${data}->>'chat')::float8`,
      reads: sql<boolean>`${kind} = 'reading' or ${data} ? 'text_seq'`,
    })
    .from(auditEvents)
    .leftJoin(auditTexts, eq(auditTexts.seq, seq))
    .where(condition);
}

function requestsOf(events: readonly { readonly request_id: string | null }[]): string[] {
  return [...new Set(events.flatMap(({ request_id }) => request_id ?? []))];
}
