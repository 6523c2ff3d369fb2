import { listRequests } from '../../audit/query/requests.js';
import { issueSignIn } from '../../audit/sign-in.js';
import { reply, type Effects, type Turn } from '../dialogue/turn.js';

const LATEST = 10;

export async function audit(turn: Turn): Promise<Effects> {
  const { rows } = await listRequests(turn.context.store.db, { limit: LATEST }, turn.act.at);
  const lines = rows.map(({ request_id, requested_at, person, playbook, environment, verdict, reasons, outcome }) => ({
    requestId: request_id,
    at: requested_at.getTime(),
    person,
    playbook,
    environment,
    verdict,
    reasons,
    outcome,
  }));
  return reply(turn, { kind: 'audit', lines });
}

export async function consoleLink(turn: Turn): Promise<Effects> {
  const { store, baseUrl } = turn.context;
  const { by, at, messageSeq } = turn.act;
  return reply(turn, {
    kind: 'console_link',
    ...(await issueSignIn(store, { person: by, actor: by, baseUrl, now: at, messageSeq })),
  });
}
