import type { Typed } from '../../domain/chat/conversation.js';
import { UNFINISHED, type Run } from '../../domain/run/run.js';
import { confirming } from '../../runs/consent/confirm.js';
import { expiring, isOverdue, withdrawing } from '../../runs/end.js';
import { showingCard } from '../../runs/propose/card.js';
import { cardsSince, type CardCopy } from '../../store/outbox.js';
import { findRunsIn } from '../../store/runs.js';
import { alsoToldHere, offerToCancel } from '../commands/cancel.js';
import { both, keepingCard, recalled, remarking, saying, withdrawingCard, type Effects, type Turn } from '../turn.js';
import { chooseOption, dropQuestion, readRequest } from './request.js';

type Short = 'yes' | 'near_yes' | 'no';

/** A yes, a no, or something like a yes. */
export async function answerShortly(turn: Turn, message: Typed, said: Short): Promise<Effects> {
  const { card, act, item } = turn;
  if (card && said === 'no')
    return both(alsoToldHere(turn, card, withdrawing(card, act, 'declined')), { remember: { card: undefined } });
  if (card?.place.chat !== item.place.chat)
    return both(keepingCard(turn), await answerWithoutCard(turn, message, said));
  if (isOverdue(card, act.at)) return { change: expiring(card), remember: { card: undefined } };
  return said === 'yes' ? confirmByTyping(turn, message, card) : showAfresh(card);
}

/** A typed yes counts only when it can mean nothing but this card, which they have seen. */
async function confirmByTyping(turn: Turn, message: Typed, card: Run): Promise<Effects> {
  const copies = await recordedCards(turn, card);
  const own = copies.filter(({ runId }) => runId === card.id);
  const newest = copies.at(-1);
  if (newest && newest.runId !== card.id) return both(keepingCard(turn), remarking(turn, 'use_the_button'));
  if (!turn.conversation.card?.next || !newest?.messageId || message.id < newest.messageId) return showAfresh(card);

  const isReplyToCard = own.some(({ messageId }) => messageId === message.repliesTo);
  if (!isReplyToCard && (turn.item.place.group || message.repliesTo !== undefined)) {
    return both(keepingCard(turn), remarking(turn, turn.item.place.group ? 'reply_to_the_card' : 'use_the_button'));
  }
  return { change: confirming(turn.current.rulebook, card, turn.act, 'message') };
}

/** The yes may have overtaken our record of the card's message id. */
async function recordedCards({ context }: Turn, card: Run): Promise<CardCopy[]> {
  const copies = await cardsSince(context.store.db, card);
  if (!copies.at(-1)?.pending) return copies;
  await context.sendSettled(card.place.chat);
  return cardsSince(context.store.db, card);
}

function showAfresh(card: Run): Effects {
  return { change: showingCard(card, 'again'), remember: { card: { requestId: card.requestId, next: true } } };
}

async function answerWithoutCard(turn: Turn, message: Typed, said: Short): Promise<Effects> {
  const asked = recalled(turn, turn.conversation.question);
  if (asked) {
    const { id, question } = asked;
    const wantsBoolean = question.missing.some((missing) => missing.what === 'var' && missing.expected.type === 'bool');
    if (wantsBoolean) return both(withdrawingCard(turn), await readRequest(turn, message.text));
    if (said === 'no') return dropQuestion(turn);
    // Agreeing to the one suggestion brings its card, which needs a yes of its own.
    return question.options.length === 1 ? chooseOption(turn, id, 0) : saying(turn, { kind: 'question', id, question });
  }
  const own = await findRunsIn(turn.context.store.db, UNFINISHED, { person: turn.person.name });
  // A stray "no" must not stop a job half-way, so it only offers to.
  if (said === 'no') return offerToCancel(turn, own);
  const open = own.some(({ state, place }) => state === 'awaiting_confirmation' && place.chat === turn.item.place.chat);
  return remarking(turn, open ? 'use_the_button' : 'nothing_to_confirm');
}
