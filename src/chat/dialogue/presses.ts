import { decodePress } from '../../domain/chat/press.js';
import type { RunRequest } from '../../domain/request/request.js';
import type { Run } from '../../domain/run/run.js';
import { approving, refusing } from '../../runs/consent/approval.js';
import { confirming } from '../../runs/consent/confirm.js';
import { withdrawing } from '../../runs/end.js';
import { findRun } from '../../store/runs.js';
import { cancelRun } from '../commands/cancel.js';
import { remarking, type Effects, type Turn } from '../turn.js';
import { answeringApprover } from './approver.js';
import { chooseOption, repeatRequest } from './request.js';

/** Anyone who sees a button can press it, or send other data, so each press is judged by our own rows alone. */
export async function answerPress(turn: Turn, data: string): Promise<Effects> {
  const { context, current, person, item, act, card } = turn;
  const press = decodePress(data);
  if (press?.action === 'option') return chooseOption(turn, press.id, press.index ?? 0);
  const run = press && (card?.id === press.id ? card : await findRun(context.store.db, press.id));
  if (!press || !run) return remarking(turn, 'stale_button');

  const { action } = press;
  if (action === 'approve') return answeringApprover(turn, run, approving(current.rulebook, run, act));
  if (action === 'refuse') return answeringApprover(turn, run, refusing(current.rulebook, run, act));
  if (action === 'cancel') return cancelRun(turn, run);
  if (run.person !== person.name) return remarking(turn, 'not_yours');

  if (action === 'confirm' || action === 'decline') {
    if (run.state !== 'awaiting_confirmation' || run.place.chat !== item.place.chat)
      return remarking(turn, 'stale_button');
    return {
      change:
        action === 'confirm' ? confirming(current.rulebook, run, act, 'button') : withdrawing(run, act, 'declined'),
    };
  }
  const request = repetition(run, action);
  return request ? repeatRequest(turn, request, run.requestId) : remarking(turn, 'stale_button');
}

/** A set time and a break-glass reason belong to the first request alone. */
function repetition(
  { request, plan, failedHosts = [] }: Run,
  action: 'again' | 'real' | 'retry',
): RunRequest | undefined {
  const again = { ...request, later: undefined, breakGlass: undefined };
  if (action === 'again') return again;
  if (action === 'real') return { ...again, checkMode: false };
  const targets = failedHosts.filter((host) => plan.hosts.includes(host));
  // With no hosts named, the request would mean the whole target.
  return targets.length > 0 || (plan.hosts.length === 0 && failedHosts.length > 0)
    ? { ...again, targets, except: [] }
    : undefined;
}
