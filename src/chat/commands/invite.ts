import { isProgramName, issueInvite } from '../../programs/invites.js';
import { reply, replyWithRemark, type Effects, type Turn } from '../dialogue/turn.js';

export async function invite(turn: Turn, program: string): Promise<Effects> {
  if (!isProgramName(program)) return replyWithRemark(turn, 'invite_usage');
  const { store, baseUrl } = turn.context;
  const issued = await issueInvite(store, {
    program,
    person: turn.person.name,
    now: turn.act.at,
    messageSeq: turn.item.seq,
  });
  return reply(turn, { kind: 'invite', program, url: `${baseUrl}/mcp/invite`, ...issued });
}
