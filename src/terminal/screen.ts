import type { Button, ChatAddress, Courier, Delivery, Message } from '../domain/chat/channel.js';
import { plainText, printable } from '../wording/text/spans.js';

/** The sending half of the terminal channel: every chat's messages, on one screen. */
export class Screen implements Courier {
  /** From the clock, so that ids still rise when a kept database is opened again. */
  #lastId = Date.now();
  /** For each chat, the buttons of its newest message that has any. */
  readonly #buttons = new Map<number, readonly Button[]>();
  #lastEdit = '';

  constructor(
    private readonly print: (text: string) => void,
    private readonly label: (chat: number) => string,
  ) {}

  /** As in Telegram, both sides number their messages from one counter. */
  nextId(): number {
    return ++this.#lastId;
  }

  buttonsIn(chat: number): readonly Button[] {
    return this.#buttons.get(chat) ?? [];
  }

  send({ chat }: ChatAddress, message: Message): Promise<Delivery> {
    const id = this.nextId();
    const buttons = message.buttons.flat();
    if (buttons.length > 0) this.#buttons.set(chat, buttons);
    // A list's buttons come with their numbers.
    const row = buttons.map(({ label }, index) => `[/${index + 1} ${printable(label.replace(/^\d+\. /, ''))}]`);
    const gap = message.buttons.length > 1 ? '\n' : '  ';
    this.#show(
      chat,
      [plainText(message), printable(message.file?.text ?? ''), row.join(gap)].filter(Boolean).join('\n'),
    );
    return Promise.resolve({ kind: 'sent', messageId: id });
  }

  /** A terminal cannot rewrite a card, so it shows just the card's new status line. */
  edit({ chat }: ChatAddress, messageId: number, message: Message): Promise<Delivery> {
    const [heading = ''] = plainText(message).split('\n\n', 1);
    const status = heading.split('\n').at(-1) ?? '';
    const edit = `${messageId} ${status}`;
    if (edit !== this.#lastEdit) this.print(`  · ${this.label(chat)}${status}\n`);
    this.#lastEdit = edit;
    return Promise.resolve({ kind: 'sent', messageId });
  }

  #show(chat: number, text: string): void {
    const label = this.label(chat);
    const labelled = label === '' ? text : `${label}\n${text}`;
    const quoted = labelled.replace(/^/gm, '  │ ').replace(/ +$/gm, '');
    this.print(`\n${quoted}\n\n`);
  }
}
