import type { Run } from '../../domain/run/run.js';
import { toJsonb, type Session } from '../../store/database.js';
import { retryOnConflict, type Store } from '../../store/store.js';
import { findRedactionScope, type RedactionScope } from './scope.js';

const ERASED = '[erased]';
/** Keys whose values choose a wording, or are sent back to us. Nobody typed them. */
const OUR_KEYS = new Set(['kind', 'code', 'what', 'type', 'why', 'right', 'field', 'id']);

/** Erases a request's texts, or one event's, with every copy, and logs that it did. */
export async function redact(store: Store, target: string, actor: string, reason: string): Promise<RedactionScope> {
  const scope = await findRedactionScope(store.db, target);
  const { events, requestIds } = scope;
  const erased = events.map(({ seq }) => seq);
  const requestId = requestIds[0] ?? events.find(({ request_id }) => request_id !== null)?.request_id ?? undefined;

  await retryOnConflict(() =>
    store.transaction(async (transaction) => {
      await clearInbox(transaction, erased);
      await clearConversations(transaction, requestIds);
      const runs = await clearedRuns(transaction, requestIds);
      await clearOutbox(transaction, scope);
      const event = { kind: 'redaction', requestId, actor, data: { erased }, text: reason } as const;
      // This takes the chain's lock, which every writer of the tables below holds first.
      await transaction.commit({ runs, events: [event] });
      await transaction.query('update audit_texts set salt = null, text = null where seq = any ($1::bigint[])', [
        erased,
      ]);
      await transaction.query(
        `update audit_requests set intent = null, text = case when text_seq = any ($2::bigint[]) then null else text end
         where request_id = any ($1)`,
        [requestIds, erased],
      );
    }),
  );
  return scope;
}

/** A message that still waits is answered as one that held a secret. */
async function clearInbox(session: Session, erased: readonly number[]): Promise<void> {
  // The bot may be reading a sender's oldest message now. With another id, still the lowest, that reading cannot commit.
  await session.query(
    `update inbox i set
       item = jsonb_set(jsonb_set(item, '{body,text}', '""', false), '{body,data}', '""', false) || '{"flaw": "secret_masked"}',
       id = case when id = (select min(id) from inbox where sender = i.sender and item is not null) then -abs(id) else id end
     where item is not null and (item->>'seq')::bigint = any ($1::bigint[])`,
    [erased],
  );
}

async function clearConversations(session: Session, requestIds: readonly string[]): Promise<void> {
  for (const key of ['question', 'previous']) {
    await session.query(
      `update conversations set state = state - '${key}' where state->'${key}'->>'requestId' = any ($1)`,
      [requestIds],
    );
  }
}

/** New revisions, so that a copy which the bot holds in memory cannot be written back. */
async function clearedRuns(session: Session, requestIds: readonly string[]): Promise<Run[]> {
  const rows = await session.query<{ doc: Run }>(
    'select doc from runs where request_id = any ($1) order by id for update',
    [requestIds],
  );
  return rows.map(({ doc }) => ({ ...cleared(doc), revision: doc.revision + 1 }));
}

function cleared(run: Run): Run {
  const breakGlass = run.request.breakGlass === undefined ? undefined : ERASED;
  return { ...run, evidence: {}, request: { ...run.request, breakGlass } };
}

/** Notices that still wait are sent without the erased words. A card's plan is never touched. */
async function clearOutbox(session: Session, { events, requestIds }: RedactionScope): Promise<void> {
  const texts = events.flatMap(({ text }) => text?.toLowerCase() ?? []);
  const lanes = events.map(({ chat }) => String(chat));
  const quotes = (words: string): boolean =>
    words !== '' &&
    texts.some((text) => text.includes(words.toLowerCase()) || text.includes(JSON.stringify(words).toLowerCase()));

  function without(value: unknown, typed: boolean): unknown {
    if (typeof value === 'string') return typed && quotes(value) ? ERASED : value;
    if (value === null || typeof value !== 'object') return value;
    if (Array.isArray(value)) return value.map((item) => without(item, typed));
    if (isRun(value)) return requestIds.includes(value.requestId) ? cleared(value) : value;
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [
        key,
        without(inner, ['reason', 'problems'].includes(key) || (typed && !OUR_KEYS.has(key))),
      ]),
    );
  }

  const waiting = await session.query<{ id: string; lane: string; kind: string; notice: unknown }>(
    'select id::text, lane, kind, notice from outbox where pending and notice is not null',
  );
  for (const { id, lane, kind, notice } of waiting) {
    const json = toJsonb(without(notice, lanes.includes(lane) && (kind === 'question' || kind === 'refusal')));
    if (json !== toJsonb(notice))
      await session.query('update outbox set notice = $2::text::jsonb where id = $1 and pending', [id, json]);
  }
}

function isRun(value: object): value is Run {
  return 'planHash' in value && 'evidence' in value;
}
