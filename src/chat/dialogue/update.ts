import { refusalsToText } from '../../domain/audit/refusals.js';
import type { Notice, Remark } from '../../domain/chat/notice.js';
import type { InboxItem, TextMessage } from '../../domain/chat/update.js';
import { LIMITS } from '../../domain/limits.js';
import { codesOf, type Refusal } from '../../domain/request/refusal.js';
import { SECOND } from '../../lib/time.js';
import { accessEnded } from '../../policy/access.js';
import { readConversation } from '../../store/conversations.js';
import type { PendingUpdate } from '../../store/inbox.js';
import { findRunOfRequest } from '../../store/runs.js';
import { takeRefusalReason } from '../commands/approval.js';
import { runCommand } from '../commands/commands.js';
import type { ChatContext } from '../context.js';
import { classify, isStop, isTypedBySender } from './classify.js';
import { answerPress } from './presses.js';
import { readRequest } from './request.js';
import {
  finishUpdate,
  keepOpenCard,
  logUnreadRequest,
  mergeEffects,
  reply,
  replyWithRemark,
  withdrawOpenCard,
  type Effects,
  type ReceivedUpdate,
  type Turn,
} from './turn.js';
import { answerYesOrNo } from './typed-answer.js';

const WITH_REASON = new Set(['pause', 'cancel', 'refuse', 'breakglass']);

/** Handles one update, and marks it done in the commit of its effects. */
export async function handleUpdate(
  context: ChatContext,
  pending: PendingUpdate,
  overtaken: readonly PendingUpdate[],
): Promise<void> {
  const update = { ...(await openUpdate(context, pending)), overtaken, postscript: postscriptTo(pending.item) };
  const effects = await answerUpdate(update);
  if (effects !== 'committed') await context.store.commit(finishUpdate(update, effects));
}

/** An update that we cannot handle must not hold up those behind it, nor go unanswered. */
export async function giveUpOnUpdate(context: ChatContext, pending: PendingUpdate): Promise<void> {
  const update = await openUpdate(context, pending);
  const logged = logUnreadRequest(update, { verdict: 'error', why: 'fault' });
  const effects = mergeEffects(logged, replyWithRemark(update, 'fault'), { remember: { card: undefined } });
  await context.store.commit(finishUpdate(update, effects));
  context.log.error({ seq: pending.item.seq }, 'gave up on an update');
}

async function openUpdate(context: ChatContext, { id, item }: PendingUpdate): Promise<ReceivedUpdate> {
  const current = await context.store.rulebooks.current();
  const conversation = await readConversation(context.store.db, item.sender);
  // Commands and buttons have no language of their own. A request's is settled when it is read.
  const russian = item.body.kind === 'message' && /\p{Script=Cyrillic}/u.test(item.body.text);
  const language = russian ? 'ru' : (conversation.language ?? item.appLanguage ?? current.rulebook.settings.language);
  return { context, current, updateId: id, item, conversation, language, overtaken: [] };
}

/** A command that gives a reason acts even if that had to be masked: an emergency cannot wait for other words. */
function postscriptTo({ flaw, body }: InboxItem): Remark | undefined {
  const said = body.kind === 'message' && flaw === 'secret_masked' ? classify(body.text) : undefined;
  return said?.kind === 'command' && WITH_REASON.has(said.name) ? 'reason_masked' : undefined;
}

async function answerUpdate(update: ReceivedUpdate): Promise<Effects | 'committed'> {
  const { context, current, item } = update;
  const { sender: userId, place, body } = item;
  const now = context.now();
  const person = current.rulebook.peopleByTelegram.get(userId);
  if (!person && body.kind === 'message' && body.unusable === 'as_chat')
    return skipMessage(update, 'as_chat', { kind: 'unusable', why: 'as_chat' });
  if (!person) return refuseSender(update, { code: 'unknown_user', userId, chatId: place.chat });

  // Telegram's dates are whole seconds, and a press has none.
  const sentAt = Math.min(item.receivedAt, body.kind === 'message' ? body.sentAt + SECOND : Infinity);
  const card = await findOpenCard(update);
  const turn = { ...update, person, card, act: { by: person.name, at: now, sentAt, messageSeq: item.seq } };
  const barred: Refusal | undefined =
    place.group && !current.rulebook.chats.has(place.chat)
      ? { code: 'chat_not_allowed', userId, chatId: place.chat }
      : accessEnded(person, now);
  if (barred) return mergeEffects(withdrawOpenCard(turn), refuseSender(update, barred));

  // Stopping is safe however late it comes.
  const tooOld = now - sentAt > LIMITS.requestAgeMs && !isStop(item);
  if (item.flaw === 'flood') return mergeEffects(withdrawOpenCard(turn), replyWithRemark(turn, 'flood'));
  if (body.kind === 'press') return answerPress(turn, body.data, tooOld);
  return answerMessage(turn, body, tooOld);
}

async function findOpenCard({ context, conversation: { card } }: ReceivedUpdate): Promise<Turn['card']> {
  const run = card && (await findRunOfRequest(context.store.db, card.requestId));
  return run?.state === 'awaiting_confirmation' && !run.buttonOnly ? run : undefined;
}

async function answerMessage(turn: Turn, message: TextMessage, tooOld: boolean): Promise<Effects | 'committed'> {
  const { unusable } = message;
  if (unusable && !isStop(turn.item)) {
    // Words that the sender did not type just now neither confirm a card nor take it back.
    const forCard = isTypedBySender(message) ? withdrawOpenCard(turn) : keepOpenCard(turn);
    return mergeEffects(forCard, skipMessage(turn, unusable, { kind: 'unusable', why: unusable }));
  }
  const skip = (why: 'too_old' | 'secret_masked'): Effects =>
    mergeEffects(withdrawOpenCard(turn), skipMessage(turn, why, { kind: 'remark', remark: why }));
  const masked = turn.item.flaw === 'secret_masked';
  if (tooOld) return skip(masked ? 'secret_masked' : 'too_old');

  const said = classify(message.text);
  if (said.kind === 'command')
    return masked && !WITH_REASON.has(said.name) ? skip('secret_masked') : runCommand(turn, said.name, said.argument);
  const reason = message.text === '' ? undefined : await takeRefusalReason(turn, message);
  if (reason)
    return mergeEffects(withdrawOpenCard(turn), reason, masked ? replyWithRemark(turn, 'reason_masked') : undefined);
  if (masked) return skip('secret_masked');
  if (said.kind === 'words') return mergeEffects(withdrawOpenCard(turn), await readRequest(turn, said.text));
  return answerYesOrNo(turn, message, said.kind);
}

function refuseSender(update: ReceivedUpdate, refusal: Refusal): Effects {
  return mergeEffects(
    logUnreadRequest(update, { verdict: 'denied', reasons: codesOf([refusal]) }, refusalsToText([refusal])),
    reply(update, { kind: 'refusal', refusals: [refusal] }),
  );
}

function skipMessage(update: ReceivedUpdate, why: string, notice: Notice): Effects {
  return mergeEffects(logUnreadRequest(update, { verdict: 'none', why }), reply(update, notice));
}
