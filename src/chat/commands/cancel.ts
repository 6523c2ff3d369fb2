import type { Change } from '../../domain/change.js';
import { isIn, UNFINISHED, type Run } from '../../domain/run/run.js';
import { summarizeRun } from '../../domain/run/summary.js';
import { holdsRight, isOwnRun } from '../../policy/access.js';
import { cancelRun } from '../../runs/end.js';
import { findRunByName, findRunsIn } from '../../store/runs.js';
import { dropQuestion } from '../dialogue/request.js';
import {
  logUnreadRequest,
  mergeEffects,
  recall,
  refuseCommand,
  replyAbout,
  replyWithRemark,
  withdrawOpenCard,
  type Effects,
  type Turn,
} from '../dialogue/turn.js';

const OFFERED = 8;

/** Alone, it takes back what they did last, and asks where that could mean several runs or somebody else's. */
export async function cancel(turn: Turn, argument: string): Promise<Effects> {
  const { context, person, card, act } = turn;
  // Whatever follows the id is a reason, which the log has in the message.
  const [name = ''] = argument.split(/[\s,:]/, 1);
  if (argument !== '') {
    const run = await findRunByName(context.store.db, name);
    if (!run) return mergeEffects(withdrawOpenCard(turn), refuseCommand(turn, 'cancel', 'no_such_run'));
    return mergeEffects(run.id === card?.id ? undefined : withdrawOpenCard(turn), cancelIfAllowed(turn, run));
  }
  if (turn.overtaken.length > 0) return takeBackOvertaken(turn);
  if (card) return cancelIfAllowed(turn, card);
  if (recall(turn, turn.conversation.question)) return dropQuestion(turn);

  const own = await findOwnRuns(turn);
  if (own[0] && own.length === 1) return cancelIfAllowed(turn, own[0]);
  const offersOthers = own.length === 0 && holdsRight(person, 'cancel', act.at);
  return offerToCancel(turn, offersOthers ? await findRunsIn(context.store.db, UNFINISHED) : own);
}

/** What they did last has not been read yet, and now never is. They may also have meant a run, so those are offered. */
async function takeBackOvertaken(turn: Turn): Promise<Effects> {
  const { card, overtaken } = turn;
  const dropped = overtaken.map(({ id, item }) => {
    const earlier = { ...turn, item };
    const logged = logUnreadRequest(earlier, { verdict: 'none', why: 'canceled' });
    return mergeEffects({ handled: [{ id, sender: item.sender }] }, logged, replyWithRemark(earlier, 'taken_back'));
  });
  const others = (await findOwnRuns(turn)).filter(({ id }) => id !== card?.id);
  return mergeEffects(
    ...dropped,
    card && cancelIfAllowed(turn, card),
    others.length > 0 ? offerToCancel(turn, others) : undefined,
  );
}

/** The sender's runs that have not ended. */
export async function findOwnRuns({ context, person }: Turn): Promise<Run[]> {
  const named = await findRunsIn(context.store.db, UNFINISHED, { person: person.name });
  return named.filter((run) => isOwnRun(run, person));
}

export function offerToCancel(turn: Turn, runs: readonly Run[]): Effects {
  if (runs.length === 0) return replyWithRemark(turn, 'nothing_to_cancel');
  const offered = runs.slice(0, OFFERED);
  return replyAbout(turn, offered, { kind: 'cancel_which', runs: offered.map(summarizeRun) });
}

export function cancelIfAllowed(turn: Turn, run: Run): Effects {
  const { person, act } = turn;
  if (!isOwnRun(run, person) && !holdsRight(person, 'cancel', act.at))
    return refuseCommand(turn, 'cancel', { code: 'right_missing', right: 'cancel' }, run);
  if (!isIn(run, UNFINISHED)) return replyWithRemark(turn, 'nothing_to_cancel');
  return echoInThisChat(turn, run, cancelRun(run, act));
}

/** The run's own chat is told in any case, and they may have spoken in another. */
export function echoInThisChat(turn: Turn, run: Run, change: Change): Effects {
  const { item } = turn;
  if (run.place.chat === item.place.chat) return change;
  // The run's chat is their private one, where a second copy would only repeat it.
  if (item.place.group && run.place.chat === item.sender)
    return mergeEffects(change, replyWithRemark(turn, 'answered_privately'));
  return mergeEffects(change, ...(change.notices ?? []).map(({ notice }) => replyAbout(turn, [run], notice)));
}
