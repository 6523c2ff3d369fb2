import type { Change } from '../../domain/change.js';
import type { Notice } from '../../domain/chat/notice.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { pauseRuns, resumeRuns } from '../../runs/stop-switch.js';
import { readPauses } from '../../store/pauses.js';
import {
  finishUpdate,
  mergeEffects,
  refuseCommand,
  reply,
  withdrawOpenCard,
  type Effects,
  type Turn,
} from '../dialogue/turn.js';

/** A first word that names no environment is the start of the reason, and everything stops: that is the safe mistake. */
export async function pause(turn: Turn, argument: string): Promise<'committed'> {
  const { context, current, item, act } = turn;
  const [first = ''] = argument.split(/[\s,:]/, 1);
  const environment = findEnvironment(current.rulebook, first);
  const reason = (environment === undefined ? argument : argument.slice(first.length + 1)).trim() || undefined;
  // Apart, since the pause's own commit may end the same card.
  if (turn.card) await context.store.commit(withdrawOpenCard(turn));
  await pauseRuns(context.store, { ...act, environment, reason, chat: item.place.chat }, (result) =>
    finishWithReply(turn, result, { remember: { card: undefined } }),
  );
  return 'committed';
}

export async function resume(turn: Turn, argument: string): Promise<Effects | 'committed'> {
  const { context, current, item, act } = turn;
  // A pause outlives its environment's place in the rulebook.
  const paused = (await readPauses(context.store.db)).find(({ environment }) => environment === argument);
  const environment = paused?.environment ?? findEnvironment(current.rulebook, argument);
  if (argument !== '' && environment === undefined) {
    const refusal = {
      code: 'unknown_environment',
      name: argument,
      allowed: [...current.rulebook.environments.keys()],
    } as const;
    return mergeEffects(withdrawOpenCard(turn), refuseCommand(turn, 'resume', refusal));
  }
  await resumeRuns(context.store, { ...act, environment, chat: item.place.chat }, (result) =>
    finishWithReply(turn, result, withdrawOpenCard(turn)),
  );
  return 'committed';
}

function finishWithReply(turn: Turn, result: Notice, forCard: Effects): Change {
  return finishUpdate(turn, mergeEffects(forCard, reply(turn, result)));
}

function findEnvironment({ environments }: Rulebook, word: string): string | undefined {
  const isWord = (phrase: string): boolean => phrase.toLowerCase() === word.toLowerCase();
  return [...environments.values()].find(({ name, phrases }) => isWord(name) || phrases.some(isWord))?.name;
}
