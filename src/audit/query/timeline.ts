import type { Session } from '../../store/database.js';
import type { auditEvents } from '../../store/schema/audit.js';
import { findRequest, type RequestRow } from './requests.js';

export type TimelineEvent = typeof auditEvents.$inferSelect & {
  readonly text: string | null;
  /** It had a text, which has been erased. */
  readonly erased: boolean;
};

export interface Timeline {
  readonly request: RequestRow;
  /** Oldest first. */
  readonly events: readonly TimelineEvent[];
}

/** A request with its events, and the messages that caused them. */
export async function readTimeline(session: Session, requestId: string): Promise<Timeline | undefined> {
  const request = /^[\w-]+$/.test(requestId) ? await findRequest(session, requestId) : undefined;
  if (!request) return undefined;
  const events = await session.query<TimelineEvent>(
    `select e.seq::float8 as seq, e.at, e.kind, e.request_id, e.actor, e.data, e.hash, t.text,
       e.data ? 'text_hash' and t.text is null as erased
     from audit_events e left join audit_texts t on t.seq = e.seq
     where e.seq = any (array(
       select unnest(array[seq, (data->>'message_seq')::bigint, (data->>'text_seq')::bigint])
       from audit_events where request_id = $1))
     order by e.seq`,
    [requestId],
  );
  return { request, events };
}
