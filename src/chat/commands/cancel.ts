import type { Change } from '../../domain/change.js';
import { summarizeRun } from '../../domain/chat/notice.js';
import { UNFINISHED, type Run } from '../../domain/run/run.js';
import { holds } from '../../policy/access.js';
import { canBeCancelled, cancelling } from '../../runs/end.js';
import { findRunByName, findRunsIn } from '../../store/runs.js';
import { dropQuestion } from '../dialogue/request.js';
import { both, recalled, refusingAct, remarking, saying, withdrawingCard, type Effects, type Turn } from '../turn.js';

const OFFERED = 8;

/** Alone, it takes back what they did last, and asks where that could mean several runs or somebody else's. */
export async function cancel(turn: Turn, name: string): Promise<Effects> {
  const { context, person, card, act } = turn;
  if (name !== '') {
    const run = await findRunByName(context.store.db, name);
    return both(
      run?.id === card?.id && run ? {} : withdrawingCard(turn),
      run ? cancelRun(turn, run) : remarking(turn, 'no_such_run'),
    );
  }
  if (card) return cancelRun(turn, card);
  if (recalled(turn, turn.conversation.question)) return dropQuestion(turn);

  const own = await findRunsIn(context.store.db, UNFINISHED, { person: person.name });
  const [only, ...others] = own;
  if (only && others.length === 0) return cancelRun(turn, only);
  return offerToCancel(
    turn,
    only || !holds(person, 'cancel', act.at) ? own : await findRunsIn(context.store.db, UNFINISHED),
  );
}

export function offerToCancel(turn: Turn, runs: readonly Run[]): Effects {
  return runs.length > 0
    ? saying(turn, { kind: 'cancel_which', runs: runs.slice(0, OFFERED).map(summarizeRun) })
    : remarking(turn, 'nothing_to_cancel');
}

export function cancelRun(turn: Turn, run: Run): Effects {
  const { person, act } = turn;
  if (run.person !== person.name && !holds(person, 'cancel', act.at))
    return refusingAct(turn, 'cancel', { code: 'right_missing', right: 'cancel' });
  if (!canBeCancelled(run)) return remarking(turn, 'nothing_to_cancel');
  return alsoToldHere(turn, run, cancelling(run, act));
}

/** The run's own chat is told in any case, and they may have spoken in another. */
export function alsoToldHere(turn: Turn, run: Run, change: Change): Effects {
  const elsewhere =
    run.place.chat === turn.item.place.chat ? [] : (change.notices ?? []).map(({ notice }) => saying(turn, notice));
  return both({ change }, ...elsewhere);
}
