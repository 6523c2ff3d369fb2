import type { Typed } from '../../domain/chat/conversation.js';
import type { Notice } from '../../domain/chat/notice.js';
import { LIMITS } from '../../domain/limits.js';
import { codesOf, type Refusal } from '../../domain/request/refusal.js';
import { newId } from '../../lib/digest.js';
import { SECOND } from '../../lib/time.js';
import { accessEnded } from '../../policy/access.js';
import type { Pending } from '../../store/inbox.js';
import { obeyCommand } from '../commands/commands.js';
import type { ChatContext } from '../context.js';
import { actorFor } from '../inbox/intake.js';
import {
  both,
  closing,
  keepingCard,
  opening,
  remarking,
  saying,
  withdrawingCard,
  type Effects,
  type Turn,
  type Visit,
} from '../turn.js';
import { reasonForRefusal } from './approver.js';
import { classify } from './classify.js';
import { answerPress } from './presses.js';
import { readRequest } from './request.js';
import { answerShortly } from './typed-answer.js';

/** Handles one update, and marks it done in the commit of its effects. */
export async function handleUpdate(context: ChatContext, pending: Pending): Promise<void> {
  const visit = await visitOf(context, pending);
  const effects = await answer(visit, pending);
  if (effects !== 'committed') await context.store.commit(closing(visit, effects));
}

/** An update that we cannot handle must not hold up those behind it, nor go unanswered. */
export async function giveUpOnUpdate(context: ChatContext, pending: Pending): Promise<void> {
  const visit = await visitOf(context, pending);
  const effects = both(unread(visit, { verdict: 'error', why: 'fault' }), remarking(visit, 'fault'), {
    remember: { card: undefined },
  });
  await context.store.commit(closing(visit, effects));
}

async function visitOf(context: ChatContext, { id, item, conversation, rulebookVersion }: Pending): Promise<Visit> {
  const current = await context.store.rulebooks.atLeast(rulebookVersion);
  // Commands and buttons have no language of their own. A request's is settled when it is read.
  const russian = item.body.kind === 'message' && /\p{Script=Cyrillic}/u.test(item.body.text);
  const language = russian ? 'ru' : (conversation.language ?? item.appLanguage ?? current.rulebook.settings.language);
  return { context, current, updateId: id, item, conversation, language };
}

async function answer(visit: Visit, pending: Pending): Promise<Effects | 'committed'> {
  const { context, current, item } = visit;
  const { sender: userId, place, body } = item;
  const now = context.now();
  const person = current.rulebook.peopleByTelegram.get(userId);
  if (!person && body.kind === 'message' && body.unusable === 'as_chat')
    return setAside(visit, 'as_chat', { kind: 'unusable', why: 'as_chat' });
  if (!person) return turnAway(visit, { code: 'unknown_user', userId, chatId: place.chat });

  // Telegram's dates are whole seconds, and a press has none.
  const sentAt = Math.min(item.receivedAt, body.kind === 'message' ? body.sentAt + SECOND : Infinity);
  const card = pending.card && !pending.card.buttonOnly ? pending.card : undefined;
  const turn = { ...visit, person, card, act: { by: person.name, at: now, sentAt, messageSeq: item.seq } };
  const barred: Refusal | undefined =
    place.group && !current.rulebook.chats.has(place.chat)
      ? { code: 'chat_not_allowed', userId, chatId: place.chat }
      : accessEnded(person, now);
  if (barred) return both(withdrawingCard(turn), turnAway(visit, barred));

  const tooOld = now - sentAt > LIMITS.requestAgeMs;
  if (item.flaw === 'flood') return both(withdrawingCard(turn), remarking(turn, 'flood'));
  if (body.kind === 'press') return tooOld ? remarking(turn, 'too_old') : answerPress(turn, body.data);
  return answerMessage(turn, body, tooOld);
}

async function answerMessage(turn: Turn, message: Typed, tooOld: boolean): Promise<Effects | 'committed'> {
  const { unusable } = message;
  if (unusable) {
    // Words that the sender did not type just now neither confirm a card nor take it back.
    const theirOwn = unusable === 'not_text' || unusable === 'too_long' || unusable === 'control_characters';
    return both(
      theirOwn ? withdrawingCard(turn) : keepingCard(turn),
      setAside(turn, unusable, { kind: 'unusable', why: unusable }),
    );
  }

  const said = classify(message.text);
  // Stopping is safe however late it comes, and whatever its reason held.
  const stops = said.kind === 'command' && said.name === 'pause';
  const flaw = turn.item.flaw ?? (tooOld ? 'too_old' : undefined);
  if (flaw && !stops) return both(withdrawingCard(turn), setAside(turn, flaw, { kind: 'remark', remark: flaw }));
  if (said.kind === 'command') return obeyCommand(turn, said.name, said.argument);

  const reason = await reasonForRefusal(turn, message);
  if (reason) return both(withdrawingCard(turn), reason);
  if (said.kind === 'words') return both(withdrawingCard(turn), await readRequest(turn, said.text));
  return answerShortly(turn, message, said.kind);
}

function turnAway(visit: Visit, refusal: Refusal): Effects {
  return both(
    unread(visit, { verdict: 'denied', reasons: codesOf([refusal]) }),
    saying(visit, { kind: 'refusal', refusals: [refusal] }),
  );
}

function setAside(visit: Visit, why: string, notice: Notice): Effects {
  return both(unread(visit, { verdict: 'none', why }), saying(visit, notice));
}

/** Logs a request that nothing reads: neither the lexicon nor the model. */
function unread(
  visit: Visit,
  result: { verdict: 'denied' | 'none' | 'error'; reasons?: Refusal['code'][]; why?: string },
): Effects {
  const { current, item } = visit;
  const data = {
    ...opening(visit),
    ...result,
    stage: 'inbox',
    rulebook_version: current.version,
    message_seq: item.seq,
  };
  return {
    change: {
      events: [{ kind: 'decision', requestId: newId(), actor: actorFor(current.rulebook, item.sender), data }],
    },
  };
}
