import type { TextMessage } from '../../domain/chat/update.js';
import type { Run } from '../../domain/run/run.js';
import { expireRun, isOverdue, withdrawRun } from '../../runs/end.js';
import { showCard } from '../../runs/propose/propose.js';
import { findCardsSince, type CardCopy } from '../../store/outbox.js';
import { confirmCard } from '../commands/approval.js';
import { echoInThisChat, findOwnRuns, offerToCancel } from '../commands/cancel.js';
import { chooseOption, dropQuestion, readRequest } from './request.js';
import {
  keepOpenCard,
  mergeEffects,
  recall,
  reply,
  replyWithRemark,
  withdrawOpenCard,
  type Effects,
  type Turn,
} from './turn.js';

type YesOrNo = 'yes' | 'near_yes' | 'no';

/** A yes, a no, or something like a yes. */
export async function answerYesOrNo(turn: Turn, message: TextMessage, said: YesOrNo): Promise<Effects> {
  const { card, act, item } = turn;
  if (card && said === 'no')
    return mergeEffects(echoInThisChat(turn, card, withdrawRun(card, act, 'declined')), {
      remember: { card: undefined },
    });
  if (card?.place.chat !== item.place.chat)
    return mergeEffects(keepOpenCard(turn), await answerWithoutCard(turn, message, said));
  if (isOverdue(card, act.at)) return { ...expireRun(card), remember: { card: undefined } };
  return said === 'yes' ? confirmByTyping(turn, message, card) : showCardAgain(card);
}

/** A typed yes counts only when it can mean nothing but this card, which they have seen. */
async function confirmByTyping(turn: Turn, message: TextMessage, card: Run<'awaiting_confirmation'>): Promise<Effects> {
  const copies = await findSentCards(turn, card);
  const own = copies.filter(({ runId }) => runId === card.id);
  const newest = copies.at(-1);
  if (newest && newest.runId !== card.id)
    return mergeEffects(keepOpenCard(turn), replyWithRemark(turn, 'use_the_button'));
  if (!turn.conversation.card?.next || !newest?.messageId || message.id < newest.messageId) return showCardAgain(card);

  const isReplyToCard = own.some(({ messageId }) => messageId === message.repliesTo);
  if (!isReplyToCard && (turn.item.place.group || message.repliesTo !== undefined)) {
    return mergeEffects(
      keepOpenCard(turn),
      replyWithRemark(turn, turn.item.place.group ? 'reply_to_the_card' : 'use_the_button'),
    );
  }
  return confirmCard(turn, card, 'message');
}

/** The yes may have overtaken our record of the card's message id. */
async function findSentCards({ context }: Turn, card: Run): Promise<CardCopy[]> {
  const copies = await findCardsSince(context.store.db, card);
  if (!copies.at(-1)?.pending) return copies;
  await context.sendSettled(card.place.chat);
  return findCardsSince(context.store.db, card);
}

function showCardAgain(card: Run<'awaiting_confirmation'>): Effects {
  return { ...showCard(card, 'again'), remember: { card: { requestId: card.requestId, next: true } } };
}

async function answerWithoutCard(turn: Turn, message: TextMessage, said: YesOrNo): Promise<Effects> {
  const asked = recall(turn, turn.conversation.question);
  if (asked) {
    const { id, question } = asked;
    const wantsBoolean = question.missing.some((missing) => missing.what === 'var' && missing.expected.type === 'bool');
    if (wantsBoolean) return mergeEffects(withdrawOpenCard(turn), await readRequest(turn, message.text));
    if (said === 'no') return dropQuestion(turn);
    // Agreeing to the one suggestion brings its card, which needs a yes of its own.
    return question.options.length === 1 ? chooseOption(turn, id, 0) : reply(turn, { kind: 'question', id, question });
  }
  const own = await findOwnRuns(turn);
  // A stray "no" must not stop a job half-way, so it only offers to.
  if (said === 'no') return offerToCancel(turn, own);
  const open = own.some(({ state, place }) => state === 'awaiting_confirmation' && place.chat === turn.item.place.chat);
  return replyWithRemark(turn, open ? 'use_the_button' : 'nothing_to_confirm');
}
