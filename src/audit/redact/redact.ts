import { isDeepStrictEqual } from 'node:util';
import { and, eq, inArray, isNotNull, or, sql } from 'drizzle-orm';
import { refusalsInText } from '../../domain/audit/refusals.js';
import type { Conversation } from '../../domain/chat/conversation.js';
import { presetsSchema, withoutFreeText } from '../../domain/run/preset.js';
import { WAITING, type Run } from '../../domain/run/run.js';
import type { Session } from '../../store/database.js';
import { retryOnConflict } from '../../store/errors.js';
import { findNextUpdate } from '../../store/inbox.js';
import { programReceipts } from '../../store/schema/access.js';
import { auditRequests, auditTexts } from '../../store/schema/audit.js';
import { conversations, inbox, outbox } from '../../store/schema/chat.js';
import { toJsonb } from '../../store/schema/columns.js';
import { runs } from '../../store/schema/runs.js';
import type { Store } from '../../store/store.js';
import { findRedactionScope, type RedactionScope } from './scope.js';

const ERASED = '[erased]';
/** Keys whose values choose a wording, or are sent back to us. Nobody typed them. */
const OUR_KEYS = new Set(['kind', 'code', 'what', 'type', 'why', 'right', 'field', 'id', 'state', 'filter']);
/** Keys that hold a person's or a job's own words, in whatever notice. */
const FREE_TEXT_KEYS = new Set(['reason', 'problems', 'message', 'explanation', 'skippedPlays', 'skippedTasks']);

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
      const chained = await findChainedTickets(transaction, requestIds);
      const revisions = await clearRuns(transaction, scope, chained);
      await clearOutbox(transaction, scope, chained);
      await clearReceipts(transaction, requestIds);
      const event = { kind: 'redaction', requestId, actor, data: { erased }, text: reason } as const;
      // This takes the chain's lock, which every writer of the tables below holds first.
      await transaction.commit({ runs: revisions, events: [event] });
      const { orm } = transaction;
      await orm.update(auditTexts).set({ salt: null, text: null }).where(inArray(auditTexts.seq, erased));
      const isAffected = inArray(auditRequests.request_id, requestIds);
      await orm.update(auditRequests).set({ intent: null }).where(isAffected);
      await orm
        .update(auditRequests)
        .set({ text: null })
        .where(and(isAffected, inArray(auditRequests.text_seq, erased)));
    }),
  );
  return scope;
}

/** A message that still waits is answered as one that held a secret. */
async function clearInbox(session: Session, erased: readonly number[]): Promise<void> {
  const { orm } = session;
  const waiting = await orm
    .select()
    .from(inbox)
    .where(inArray(sql`(item->>'seq')::bigint`, [...erased]))
    .orderBy(inbox.id);
  for (const { id, sender, item } of waiting) {
    if (!item) continue;
    const body = item.body.kind === 'press' ? { ...item.body, data: '' } : { ...item.body, text: '' };
    // The bot may be reading a sender's oldest message now. With another id, still the lowest, that reading cannot commit.
    const isOldest = (await findNextUpdate(session, sender))?.id === id;
    await orm
      .update(inbox)
      .set({ id: isOldest ? -Math.abs(id) : id, item: { ...item, body, flaw: 'secret_masked' } })
      .where(and(eq(inbox.id, id), isNotNull(inbox.item)));
  }
}

async function clearConversations({ orm }: Session, requestIds: readonly string[]): Promise<void> {
  const { state } = conversations;
  for (const key of ['question', 'previous'] satisfies (keyof Conversation)[]) {
    await orm
      .update(conversations)
      .set({ state: sql`${state} - ${key}::text` })
      .where(inArray(sql`${state}->${key}::text->>'requestId'`, [...requestIds]));
  }
}

async function findChainedTickets({ orm }: Session, requestIds: readonly string[]): Promise<string[]> {
  const { ticket, request_id } = auditRequests;
  const rows = await orm.select({ ticket }).from(auditRequests).where(inArray(request_id, requestIds));
  return rows.flatMap((row) => row.ticket ?? []);
}

/** New revisions, so that a copy which the bot has read cannot be written back. */
async function clearRuns({ orm }: Session, scope: RedactionScope, chained: readonly string[]): Promise<Run[]> {
  const mayQuote = and(inArray(runs.state, WAITING), sql`doc @? '$.likelySkips[*]'`);
  const isAffected = or(inArray(runs.requestId, scope.requestIds), mayQuote);
  const rows = await orm.select().from(runs).where(isAffected).orderBy(runs.id).for('update');
  return rows.map(({ doc }) => ({ ...clearRun(doc, scope, chained), revision: doc.revision + 1 }));
}

/** Another request's card may warn of a play that this one's job skipped. */
function clearRun(run: Run, { events, requestIds }: RedactionScope, chained: readonly string[]): Run {
  const isErased = (play: string): boolean => events.some(({ text }) => text?.includes(toJsonb(play)));
  const erase = (plays: readonly string[] = []): string[] => plays.map((play) => (isErased(play) ? ERASED : play));
  return {
    ...(requestIds.includes(run.requestId) ? withoutTypedText(run, chained) : run),
    likelySkips: erase(run.likelySkips),
    ...('skippedPlays' in run && run.skippedPlays && { skippedPlays: erase(run.skippedPlays) }),
  };
}

/** A chained ticket stays, since the gate may require it. */
function withoutTypedText(run: Run, chained: readonly string[]): Run {
  const ticket = chained.find((one) => one === run.request.ticket);
  const breakGlass = run.request.breakGlass === undefined ? undefined : ERASED;
  // A notice that 0.1.0 queued is read here unparsed, and has no presets.
  const presets = withoutFreeText(presetsSchema.default([]).parse(run.presets));
  return { ...run, presets, evidence: {}, request: { ...run.request, breakGlass, ticket } };
}

/** Keys stay spent. Arguments that the chain does not hold lose their hash too, which could give a password away. */
async function clearReceipts({ orm }: Session, requestIds: readonly string[]): Promise<void> {
  // As text, since PostgreSQL's JSON operators fail on a NUL anywhere in the value. The receipt's own id comes first.
  const requestId = sql`substring(receipt::text from '"requestId": ?"([^"]+)"')`;
  const rows = await orm
    .select({ stored: programReceipts, looseTicket: sql<boolean>`ticket is null and intent ? 'ticket'` })
    .from(programReceipts)
    .innerJoin(auditRequests, eq(auditRequests.request_id, requestId))
    .where(inArray(auditRequests.request_id, requestIds));
  for (const { stored, looseTicket } of rows) {
    const { keyHash, contentHash, receipt } = stored;
    const card = receipt.card && { ...receipt.card, presets: withoutFreeText(receipt.card.presets) };
    await orm
      .update(programReceipts)
      .set({ contentHash: card && !looseTicket ? contentHash : '', receipt: { ...receipt, refusals: [], card } })
      .where(eq(programReceipts.keyHash, keyHash));
  }
}

/** Notices that still wait are sent without the erased words. A card's plan is never touched. */
async function clearOutbox({ orm }: Session, scope: RedactionScope, chained: readonly string[]): Promise<void> {
  const { events } = scope;
  // A logged refusal adds only our own words to what the messages and readings hold.
  const texts = events.flatMap(({ text }) =>
    text === null || refusalsInText(text).length > 0 ? [] : text.toLowerCase(),
  );
  const lanes = events.map(({ chat }) => String(chat));
  const quotes = (words: string): boolean =>
    words !== '' &&
    texts.some((text) => text.includes(words.toLowerCase()) || text.includes(JSON.stringify(words).toLowerCase()));

  function without(value: unknown, typed: boolean): unknown {
    if (typeof value === 'string') return typed && quotes(value) ? ERASED : value;
    if (value === null || typeof value !== 'object') return value;
    if (Array.isArray(value)) return value.map((item) => without(item, typed));
    if (isRun(value)) return clearRun(value, scope, chained);
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [
        key,
        without(inner, FREE_TEXT_KEYS.has(key) || (typed && !OUR_KEYS.has(key))),
      ]),
    );
  }

  // Unparsed, so that the words also go from a notice that could not be read.
  const waiting = await orm
    .select({ id: outbox.id, lane: outbox.lane, kind: outbox.kind, notice: sql`notice` })
    .from(outbox)
    .where(eq(outbox.pending, true));
  for (const { id, lane, kind, notice } of waiting) {
    const answersThem = lanes.includes(lane) && (kind === 'question' || kind === 'refusal');
    const left = without(notice, answersThem || kind === 'audit');
    if (isDeepStrictEqual(left, notice)) continue;
    await orm
      .update(outbox)
      .set({ notice: sql`${toJsonb(left)}::text::jsonb` })
      .where(and(eq(outbox.id, id), eq(outbox.pending, true)));
  }
}

function isRun(value: object): value is Run {
  return 'planHash' in value && 'evidence' in value;
}
