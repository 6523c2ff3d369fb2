import { SYSTEM } from '../../domain/audit/event.js';
import { findTextFault, type InboxItem, type IncomingUpdate } from '../../domain/chat/update.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import type { RunsContext } from '../../runs/context.js';
import type { InboxEntry } from '../../store/inbox.js';
import { FloodLimiter, type Admission } from './flood.js';

/** Telegram's longest message. One over our own limit is refused, but still logged whole. */
const LONGEST_LOGGED = 4096;
const REMEMBERED_ADMISSIONS = 1000;

type Context = Pick<RunsContext, 'store' | 'mask' | 'now'>;

/** The way into the inbox: it masks each update, and commits it with its audit event before anything reads it. */
export class Intake {
  readonly #context: Context;
  readonly #limiter = new FloodLimiter();
  /** A batch comes again and again while the database is down, and must count against its senders once. */
  readonly #admissions = new Map<string, Admission>();

  constructor(context: Context) {
    this.#context = context;
  }

  readonly receive = async (batch: readonly IncomingUpdate[]): Promise<void> => {
    const { rulebook } = this.#context.store.rulebooks.known;
    const entries = batch.flatMap((incoming, index) => {
      const admission = this.#admit(rulebook, incoming);
      // A millisecond apart, so that the times of a /pause and a /resume tell which came first.
      const receivedAt = this.#context.now() + index;
      return admission === 'drop' ? [] : [entryFor(this.#context, rulebook, { ...incoming, receivedAt }, admission)];
    });
    if (entries.length > 0) await this.#context.store.receive(entries);
  };

  async logFloods(): Promise<void> {
    const count = this.#limiter.takeCount();
    if (count) await this.#context.store.commit({ events: [{ kind: 'flood', actor: SYSTEM, data: { ...count } }] });
  }

  #admit(rulebook: Rulebook, incoming: IncomingUpdate): Admission {
    const { key, sender, place } = incoming;
    const known = rulebook.peopleByTelegram.has(sender) && (!place.group || rulebook.chats.has(place.chat));
    const admission = this.#admissions.get(key) ?? this.#limiter.admit(incoming, known, this.#context.now());
    this.#admissions.set(key, admission);
    for (const oldest of this.#admissions.keys()) {
      if (this.#admissions.size <= REMEMBERED_ADMISSIONS) break;
      this.#admissions.delete(oldest);
    }
    return admission;
  }
}

export function actorFor(rulebook: Rulebook, sender: number): string {
  return rulebook.peopleByTelegram.get(sender)?.name ?? `telegram:${sender}`;
}

function entryFor(
  { mask }: Context,
  rulebook: Rulebook,
  incoming: IncomingUpdate & { receivedAt: number },
  admission: Admission,
): InboxEntry {
  const { key, sender, place, appLanguage, body, receivedAt } = incoming;
  const raw = (body.kind === 'press' ? body.data : body.text).slice(0, LONGEST_LOGGED);
  const text = mask(raw);
  const flaw = admission === 'flood' ? 'flood' : text === raw ? undefined : 'secret_masked';
  const kept: InboxItem['body'] =
    body.kind === 'press' ? { ...body, data: text } : { ...body, text, unusable: body.unusable ?? findTextFault(raw) };
  const details =
    kept.kind === 'press'
      ? { button: true }
      : { message_id: kept.id, sent_at: new Date(kept.sentAt).toISOString(), unusable: kept.unusable };
  const data = { telegram_id: sender, chat: place.chat, thread: place.thread, ...details, flaw };
  return {
    key,
    item: { sender, place, appLanguage, body: kept, receivedAt, flaw },
    event: { kind: 'message', actor: actorFor(rulebook, sender), data, text },
  };
}
