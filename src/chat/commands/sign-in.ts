// Commands that hand out a one-time secret: a link to the console, or a program's invite.
import { issueSignIn } from '../../audit/sign-in.js';
import { issueInvite } from '../../programs/invites.js';
import { isProgramName } from '../../programs/tokens.js';
import { reply, replyWithRemark, type Effects, type Turn } from '../dialogue/turn.js';

export async function consoleLink(turn: Turn): Promise<Effects> {
  const { store, baseUrl } = turn.context;
  const { by, at, messageSeq } = turn.act;
  return reply(turn, {
    kind: 'console_link',
    ...(await issueSignIn(store, { person: by, actor: by, baseUrl, now: at, messageSeq })),
  });
}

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
