import { SYSTEM } from '../../domain/audit/event.js';
import type { Courier, Delivery, Message } from '../../domain/chat/channel.js';
import { backoffMs, wait } from '../../lib/waiting.js';
import { raiseAlert } from '../../policy/alerts.js';
import { dropUnreachedApprover } from '../../runs/consent/approval.js';
import type { RunsContext } from '../../runs/context.js';
import { amendRun } from '../../runs/move.js';
import type { OutgoingNotice } from '../../store/outbox.js';
import { wordNotice } from '../../wording/notice.js';
import { messagesOf } from '../../wording/text/messages.js';
import { lines, uncutCode } from '../../wording/text/spans.js';

const LONGEST_WAIT_IN_TICKS = 10;

export interface DeliveryContext extends Pick<RunsContext, 'store' | 'now' | 'log' | 'mask'> {
  readonly courier: Courier;
  readonly signal: AbortSignal;
  readonly tickMs: number;
  /** The groups whose new id the operators have been told of. */
  readonly moved: Set<number>;
}

/**
 * Words a notice and sends it until it is delivered or never can be. Returns the id of its last message.
 * `onWait` is called when nothing is in flight, before each wait.
 */
export async function deliver(
  context: DeliveryContext,
  outgoing: OutgoingNotice,
  onWait: (waiting: boolean) => void,
): Promise<number | undefined> {
  const { courier, signal, tickMs, log } = context;
  const { place, edits } = outgoing;
  const cardId = edits?.messageId;
  if (cardId === null) return undefined;

  let last: Delivery | undefined;
  const unsent = wordOrApologize(context, outgoing);
  for (let message = unsent.shift(); message; message = unsent.shift()) {
    for (let failures = 0; ; failures++) {
      signal.throwIfAborted();
      last = await (cardId === undefined
        ? courier.send(place, message, signal)
        : courier.edit(place, cardId, message, signal));
      if (last.kind !== 'retry') break;
      if (last.afterMs === undefined) log.warn({ chat: place.chat, why: last.why }, 'a message will be sent again');
      onWait(true);
      await wait(last.afterMs ?? backoffMs(failures, tickMs, tickMs * LONGEST_WAIT_IN_TICKS), signal);
      onWait(false);
    }
    if (last.kind === 'undeliverable' && message.file) {
      // A group may forbid files, and a card must not go without its list.
      unsent.unshift(...messagesOf(lines(message.spans, uncutCode(message.file.text))));
    } else if (last.kind === 'undeliverable') {
      if (!edits) await reportUndeliverable(context, outgoing, context.mask(last.why));
      return undefined;
    }
  }
  if (last?.kind !== 'sent') return undefined;
  if (last.movedTo === undefined) return last.messageId;
  await reportMove(context, place.chat, last.movedTo);
  // The id belongs to the new chat, so it must not pass for one of the old chat's.
  return undefined;
}

/** A notice that we cannot word must not block its chat. */
function wordOrApologize({ store, log }: DeliveryContext, { notice, language, place }: OutgoingNotice): Message[] {
  const voice = {
    language,
    timezone: store.rulebooks.known.rulebook.settings.timezone,
    group: place.group,
    groupChat: place.group ? place.chat : undefined,
    botName: place.botName,
  };
  try {
    if (!notice) throw new Error('what the outbox holds is no notice');
    return wordNotice(notice, voice);
  } catch (err) {
    log.error({ err, notice: notice?.kind }, 'a notice could not be worded');
    return wordNotice({ kind: 'remark', remark: 'fault' }, voice);
  }
}

async function reportUndeliverable(
  { store, log }: DeliveryContext,
  { notice, place }: OutgoingNotice,
  why: string,
): Promise<void> {
  const kind = notice?.kind ?? 'remark';
  const run = notice && 'run' in notice ? notice.run : undefined;
  log.warn({ chat: place.chat, why, request_id: run?.requestId }, 'a message cannot be delivered');
  await store.commit({
    events: [
      {
        kind: 'undeliverable',
        requestId: run?.requestId,
        actor: SYSTEM,
        data: { to: place.chat, notice: kind, why },
      },
    ],
  });
  const approver = store.rulebooks.known.rulebook.peopleByTelegram.get(place.chat);
  if (notice?.kind === 'approval_card' && approver)
    await amendRun(store, notice.run.id, (asked) =>
      dropUnreachedApprover(store.rulebooks.known.rulebook, asked, approver.name),
    );
}

async function reportMove({ store, now, moved }: DeliveryContext, from: number, to: number): Promise<void> {
  if (moved.has(from)) return;
  moved.add(from);
  const alert = raiseAlert(store.rulebooks.known.rulebook, { kind: 'chat_moved', from, to }, now());
  await store.commit({ ...alert, events: [{ kind: 'chat_moved', actor: SYSTEM, data: { from, to } }] });
}
