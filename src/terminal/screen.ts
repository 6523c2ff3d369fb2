import type { Button, ChatAddress, Courier, Delivery, Message } from '../domain/chat/channel.js';
import { plainText } from '../wording/text/plain.js';

export interface Shown {
  readonly id: number;
  readonly buttons: readonly Button[];
}

/** The sending half of the terminal channel: every chat's messages, on one screen. */
export class Screen implements Courier {
  readonly #print: (text: string) => void;
  readonly #label: (chat: number) => string;
  /** From the clock, so that ids still rise when a kept database is opened again. */
  #lastId = Date.now();
  /** For each chat, its newest message with buttons. */
  readonly #pressable = new Map<number, Shown>();
  #lastEdit = '';

  constructor(print: (text: string) => void, label: (chat: number) => string) {
    this.#print = print;
    this.#label = label;
  }

  /** As in Telegram, both sides number their messages from one counter. */
  nextId(): number {
    return ++this.#lastId;
  }

  pressable(chat: number): Shown | undefined {
    return this.#pressable.get(chat);
  }

  send({ chat }: ChatAddress, message: Message): Promise<Delivery> {
    const id = this.nextId();
    const buttons = message.buttons.flat();
    if (buttons.length > 0) this.#pressable.set(chat, { id, buttons });
    // A list's buttons come with their numbers.
    const row = buttons.map(
      ({ label }, index) => `[/${index + 1} ${plainText({ spans: [label.replace(/^\d+\. /, '')] })}]`,
    );
    const gap = message.buttons.length > 1 ? '\n' : '  ';
    this.#show(chat, [plainText(message), row.join(gap)].filter(Boolean).join('\n'));
    return Promise.resolve({ kind: 'sent', messageId: id });
  }

  /** A terminal cannot rewrite a card, so it shows just the card's new status line. */
  edit({ chat }: ChatAddress, messageId: number, message: Message): Promise<Delivery> {
    const [heading = ''] = plainText(message).split('\n\n', 1);
    const status = heading.split('\n').at(-1) ?? '';
    const edit = `${messageId} ${status}`;
    if (edit !== this.#lastEdit) this.#print(`  · ${this.#label(chat)}${status}\n`);
    this.#lastEdit = edit;
    return Promise.resolve({ kind: 'sent', messageId });
  }

  #show(chat: number, text: string): void {
    const label = this.#label(chat);
    this.#print(`\n${(label === '' ? text : `${label}\n${text}`).replace(/^/gm, '  │ ').replace(/ +$/gm, '')}\n\n`);
  }
}
