import type { DecisionData } from '../../domain/audit/event.js';
import type { Notice } from '../../domain/chat/notice.js';
import type { TextMessage } from '../../domain/chat/update.js';
import { LIMITS } from '../../domain/limits.js';
import { codesOf, type Refusal } from '../../domain/request/refusal.js';
import { newId } from '../../lib/digest.js';
import { SECOND } from '../../lib/time.js';
import { accessEnded } from '../../policy/access.js';
import { readConversation } from '../../store/conversations.js';
import type { PendingUpdate } from '../../store/inbox.js';
import { findRunOfRequest } from '../../store/runs.js';
import { takeRefusalReason } from '../commands/approval.js';
import { runCommand } from '../commands/commands.js';
import type { ChatContext } from '../context.js';
import { actorFor } from '../inbox/intake.js';
import { classify } from './classify.js';
import { answerPress } from './presses.js';
import { readRequest } from './request.js';
import {
  finishUpdate,
  keepOpenCard,
  mergeEffects,
  openingColumns,
  reply,
  replyWithRemark,
  withdrawOpenCard,
  type Effects,
  type ReceivedUpdate,
  type Turn,
} from './turn.js';
import { answerYesOrNo } from './typed-answer.js';

/** Handles one update, and marks it done in the commit of its effects. */
export async function handleUpdate(context: ChatContext, pending: PendingUpdate): Promise<void> {
  const update = await openUpdate(context, pending);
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
  return { context, current, updateId: id, item, conversation, language };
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

  const tooOld = now - sentAt > LIMITS.requestAgeMs;
  if (item.flaw === 'flood') return mergeEffects(withdrawOpenCard(turn), replyWithRemark(turn, 'flood'));
  if (body.kind === 'press') return tooOld ? replyWithRemark(turn, 'too_old') : answerPress(turn, body.data);
  return answerMessage(turn, body, tooOld);
}

async function findOpenCard({ context, conversation: { card } }: ReceivedUpdate): Promise<Turn['card']> {
  const run = card && (await findRunOfRequest(context.store.db, card.requestId));
  return run?.state === 'awaiting_confirmation' && !run.buttonOnly ? run : undefined;
}

async function answerMessage(turn: Turn, message: TextMessage, tooOld: boolean): Promise<Effects | 'committed'> {
  const { unusable } = message;
  if (unusable) {
    // Words that the sender did not type just now neither confirm a card nor take it back.
    const theirOwn = unusable === 'not_text' || unusable === 'too_long' || unusable === 'control_characters';
    return mergeEffects(
      theirOwn ? withdrawOpenCard(turn) : keepOpenCard(turn),
      skipMessage(turn, unusable, { kind: 'unusable', why: unusable }),
    );
  }

  const said = classify(message.text);
  // Stopping is safe however late it comes, and whatever its reason held.
  const stops = said.kind === 'command' && said.name === 'pause';
  const flaw = turn.item.flaw ?? (tooOld ? 'too_old' : undefined);
  if (flaw && !stops)
    return mergeEffects(withdrawOpenCard(turn), skipMessage(turn, flaw, { kind: 'remark', remark: flaw }));
  if (said.kind === 'command') return runCommand(turn, said.name, said.argument);

  const reason = await takeRefusalReason(turn, message);
  if (reason) return mergeEffects(withdrawOpenCard(turn), reason);
  if (said.kind === 'words') return mergeEffects(withdrawOpenCard(turn), await readRequest(turn, said.text));
  return answerYesOrNo(turn, message, said.kind);
}

function refuseSender(update: ReceivedUpdate, refusal: Refusal): Effects {
  return mergeEffects(
    logUnreadRequest(update, { verdict: 'denied', reasons: codesOf([refusal]) }),
    reply(update, { kind: 'refusal', refusals: [refusal] }),
  );
}

function skipMessage(update: ReceivedUpdate, why: string, notice: Notice): Effects {
  return mergeEffects(logUnreadRequest(update, { verdict: 'none', why }), reply(update, notice));
}

/** Logs a request that nothing reads: neither the lexicon nor the model. */
function logUnreadRequest(update: ReceivedUpdate, result: DecisionData): Effects {
  const { current, item } = update;
  const context = { stage: 'inbox', rulebook_version: current.version, message_seq: item.seq } as const;
  const data = { ...openingColumns(update), ...result, ...context };
  return { events: [{ kind: 'decision', requestId: newId(), actor: actorFor(current.rulebook, item.sender), data }] };
}
