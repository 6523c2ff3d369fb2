// The pieces from which the handling of an update builds its `Effects`. None of them sends or writes anything.
import type { DecisionData, OpeningColumns } from '../../domain/audit/event.js';
import { refusalsToText, type RefusingRemark } from '../../domain/audit/refusals.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import type { Conversation } from '../../domain/chat/conversation.js';
import type { Language } from '../../domain/chat/language.js';
import type { Notice, Remark } from '../../domain/chat/notice.js';
import type { InboxItem } from '../../domain/chat/update.js';
import { LIMITS } from '../../domain/limits.js';
import type { Refusal } from '../../domain/request/refusal.js';
import type { Run } from '../../domain/run/run.js';
import { newId } from '../../lib/digest.js';
import type { Person } from '../../rulebook/rulebook.js';
import type { Act } from '../../runs/context.js';
import { withdrawRun } from '../../runs/end.js';
import type { PendingUpdate } from '../../store/inbox.js';
import type { RulebookInForce } from '../../store/rulebooks.js';
import type { ChatContext } from '../context.js';
import { actorFor } from '../inbox/intake.js';

/** One update being handled, from anybody. */
export interface ReceivedUpdate {
  readonly context: ChatContext;
  readonly current: RulebookInForce;
  readonly updateId: number;
  readonly item: InboxItem;
  readonly conversation: Conversation;
  readonly language: Language;
  /** For a stop: the sender's earlier updates, which it has overtaken. */
  readonly overtaken: readonly PendingUpdate[];
  /** Said after whatever else the update is answered with. */
  readonly postscript?: Remark;
}

/** One update from a person whom the rulebook admits. */
export interface Turn extends ReceivedUpdate {
  readonly person: Person;
  readonly act: Act;
  /** The open card that answered them. */
  readonly card: Run<'awaiting_confirmation'> | undefined;
}

/** A change, and what to remember of the conversation. */
export interface Effects extends Change {
  readonly remember?: Conversation;
}

export function mergeEffects(...all: readonly (Effects | undefined)[]): Effects {
  const remember = all.reduce<Conversation>((kept, effects) => ({ ...kept, ...effects?.remember }), {});
  return { ...mergeChanges(...all), remember };
}

/** The whole change for an update: its effects, and marking it handled. */
export function finishUpdate(update: ReceivedUpdate, effects: Effects): Change {
  const { updateId, item, postscript } = update;
  const handled = [{ id: updateId, sender: item.sender, remember: effects.remember }];
  return mergeChanges({ handled }, effects, postscript && replyWithRemark(update, postscript));
}

export function reply({ item, language }: ReceivedUpdate, notice: Notice): Effects {
  return { notices: [{ place: item.place, language, notice }] };
}

/** For an answer that shows runs. A group sees only what was asked there, so otherwise it goes to the sender alone. */
export function replyAbout(update: ReceivedUpdate, runs: readonly Run[], notice: Notice): Effects {
  const { item, language } = update;
  if (!item.place.group || runs.every(({ place }) => place.chat === item.place.chat)) return reply(update, notice);
  const place = { chat: item.sender, group: false };
  return mergeEffects({ notices: [{ place, language, notice }] }, replyWithRemark(update, 'answered_privately'));
}

/** Logs a request that nothing reads: neither the lexicon nor the model. */
export function logUnreadRequest(update: ReceivedUpdate, result: DecisionData, text?: string): Effects {
  const { current, item } = update;
  const context = { stage: 'inbox', rulebook_version: current.version, message_seq: item.seq } as const;
  const data = { ...openingColumns(update), ...result, ...context };
  return {
    events: [{ kind: 'decision', requestId: newId(), actor: actorFor(current.rulebook, item.sender), data, text }],
  };
}

export function replyWithRemark(update: ReceivedUpdate, remark: Remark): Effects {
  return reply(update, { kind: 'remark', remark });
}

/** For a command or a button, with the run that it was aimed at. A refused request has its own decision in the log. */
export function refuseCommand(turn: Turn, command: string, why: Refusal | RefusingRemark, run?: Run): Effects {
  const isRemark = typeof why === 'string';
  const data = {
    command,
    reasons: [isRemark ? why : why.code],
    about: run?.requestId,
    playbook: run?.plan.playbook,
    environment: run?.plan.environment,
    message_seq: turn.item.seq,
  };
  const text = isRemark ? undefined : refusalsToText([why]);
  return mergeEffects(
    { events: [{ kind: 'command_refused', actor: turn.person.name, data, text }] },
    isRemark ? replyWithRemark(turn, why) : reply(turn, { kind: 'refusal', refusals: [why] }),
  );
}

export function withdrawOpenCard({ card, act }: Turn): Effects {
  return { ...(card && withdrawRun(card, act, 'superseded')), remember: { card: undefined } };
}

/** The card stays open, but a typed yes is no longer the next message. */
export function keepOpenCard({ conversation: { card } }: Turn): Effects {
  return card?.next ? { remember: { card: { ...card, next: false } } } : {};
}

/** The columns with which this update opens a request in the audit log. */
export function openingColumns({ item, current }: ReceivedUpdate): OpeningColumns {
  const person = current.rulebook.peopleByTelegram.get(item.sender)?.name;
  return {
    requested_at: new Date(item.receivedAt).toISOString(),
    person,
    telegram_id: item.sender,
    chat: item.place.chat,
    text_seq: item.seq,
  };
}

/** A question or a last request counts only in its own chat, and for half an hour. */
export function recall<Memory extends { chat: number; at: number }>(
  { item, act }: Turn,
  memory: Memory | undefined,
): Memory | undefined {
  return memory?.chat === item.place.chat && act.at - memory.at < LIMITS.memoryMs ? memory : undefined;
}
