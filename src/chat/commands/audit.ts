import { askerOf, type Entry } from '../../audit/query/entries.js';
import { requestFilters, type Search } from '../../audit/query/filters.js';
import { resolveNames } from '../../audit/query/names.js';
import { listRequests } from '../../audit/query/requests.js';
import type { AuditLine } from '../../domain/chat/notice.js';
import { reply, type Effects, type Turn } from '../dialogue/turn.js';

const IN_AUDIT = 10;

/** The latest of the log: all of it, or that of a person, a playbook, an environment or a host. */
export async function audit(turn: Turn, name: string): Promise<Effects> {
  const { store } = turn.context;
  const list = async (search: Search): Promise<AuditLine[]> =>
    (await listRequests(store.db, { ...search, limit: IN_AUDIT }, turn.act.at)).rows.map(lineOf);
  if (name === '') return reply(turn, { kind: 'audit', lines: await list({}) });

  const near: string[] = [];
  // A host comes before a part of a name, which is only a guess.
  for (const filter of ['person', 'environment', 'host', 'playbook'] as const) {
    const { data: given } = requestFilters.safeParse({ [filter]: name });
    if (!given) continue;
    const { search, notes } = await resolveNames(store, given);
    const [note] = notes;
    near.push(...(note?.near ?? []));
    if (note && note.readAs === undefined) continue;
    const lines = await list(search);
    if (filter !== 'host' || lines.length > 0) return reply(turn, { kind: 'audit', lines, about: search[filter] });
  }
  return reply(turn, { kind: 'audit', lines: [], about: name, near });
}

function lineOf(entry: Entry): AuditLine {
  const { playbook, environment, verdict, reasons, outcome, act, refusals } = entry;
  return {
    requestId: entry.request_id,
    at: entry.requested_at.getTime(),
    person: askerOf(entry),
    playbook,
    environment,
    verdict,
    reasons,
    outcome,
    checkMode: entry.check_mode,
    act,
    refusals,
    reason: entry.pauseReason,
  };
}
