import { eq, gt, lt, or, sql } from 'drizzle-orm';
import type { Session } from '../../store/database.js';
import { auditEvents, auditTexts } from '../../store/schema/audit.js';
import {
  CHAIN_START,
  hashEvent,
  readEventPages,
  sha256,
  type AuditProblem,
  type ChainLink,
  type StoredEvent,
} from '../chain.js';
import { RequestCheck } from './requests.js';

export interface EventsReport {
  /** How many were found sound. */
  readonly events: number;
  readonly erasedTexts: number;
  /** An event or its text is not what was written. */
  readonly broken?: AuditProblem;
  /** A table beside the chain disagrees with it. */
  readonly disagreement?: AuditProblem;
}

/** Walks the chain from its first event, and stops at the first that is broken. */
export async function verifyEvents(session: Session, onProgress?: (events: number) => void): Promise<EventsReport> {
  const erasable = await readLoggedErasures(session);
  const requests = new RequestCheck();
  let previous = CHAIN_START;
  let erasedTexts = 0;

  for await (const page of readEventPages(session, Number.MIN_SAFE_INTEGER)) {
    for (const event of page) {
      const data = (JSON.parse(event.data) ?? {}) as Record<string, unknown>;
      const why = chainFault(previous, event) ?? textFault(event, data.text_hash, erasable);
      if (why) return { events: previous.seq, erasedTexts, broken: { seq: previous.seq + 1, why } };
      if (event.has_text_row && event.text === null) erasedTexts++;
      requests.apply(event, data);
      previous = event;
    }
    await requests.compareFinished(session, previous.seq);
    onProgress?.(previous.seq);
  }
  await requests.findExtraRow(session, previous.seq);
  return {
    events: previous.seq,
    erasedTexts,
    disagreement: requests.problem ?? (await findStrayText(session, previous)),
  };
}

function chainFault(previous: ChainLink, event: StoredEvent): string | undefined {
  if (event.seq > previous.seq + 1) return `it is missing: the next event is ${event.seq}`;
  if (event.seq <= previous.seq) return `an event numbered ${event.seq} was put before it`;
  if (hashEvent(previous.hash, event) === event.hash) return undefined;
  return 'its hash does not fit: it was edited or moved, or the event before it was replaced';
}

function textFault(event: StoredEvent, textHash: unknown, erasable: ReadonlySet<unknown>): string | undefined {
  const { seq, has_text_row, salt, text } = event;
  if (textHash === undefined) return has_text_row ? 'a text was added to it' : undefined;
  if (!has_text_row) return 'its text was removed';
  if (text === null) return erasable.has(seq) ? undefined : 'its text was erased, and no redaction was logged';
  // With a salt of any length, the start of a text could be moved into it.
  return salt?.length === 32 && sha256(salt + text) === textHash ? undefined : 'its text was changed';
}

async function readLoggedErasures(session: Session): Promise<Set<unknown>> {
  const redactions = await session.orm
    .select({ erased: sql`${auditEvents.data}->'erased'` })
    .from(auditEvents)
    .where(eq(auditEvents.kind, 'redaction'));
  return new Set(redactions.flatMap(({ erased }) => erased));
}

async function findStrayText(session: Session, head: ChainLink): Promise<AuditProblem | undefined> {
  const { seq } = auditTexts;
  const [stray] = await session.orm
    .select({ seq })
    .from(auditTexts)
    .where(or(lt(seq, 1), gt(seq, head.seq)))
    .orderBy(seq)
    .limit(1);
  return stray && { seq: head.seq + 1, why: `audit_texts has a text for event ${stray.seq}, which is not in the log` };
}
