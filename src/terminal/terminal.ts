import { clearLine, createInterface, cursorTo, type Interface } from 'node:readline';
import type { IncomingUpdate, Receive } from '../domain/chat/update.js';
import type { Mask } from '../domain/mask.js';
import { newId } from '../lib/digest.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import { printable } from '../wording/text/spans.js';
import { freeTelegramId } from './demo.js';
import { Screen } from './screen.js';

interface TerminalSession {
  readonly receive: Receive;
  /** Resolves when all that was said has been answered. */
  readonly answered: () => Promise<void>;
  /** For showing piped lines. */
  readonly mask: Mask;
  readonly signal: AbortSignal;
}

/** The chat in a terminal, where one person at a time speaks, and all can be heard. Everybody needs an id. */
export class Terminal {
  readonly screen: Screen;
  readonly #rulebook: Rulebook;
  #speaker: { name: string; id: number };
  #lines: Interface | undefined;
  #prompting = false;

  constructor(rulebook: Rulebook, speaker: string) {
    this.#rulebook = rulebook;
    this.#speaker = this.#personCalled(speaker);
    const label = (chat: number): string => {
      const name = rulebook.peopleByTelegram.get(chat)?.name ?? rulebook.chats.get(chat) ?? 'a stranger';
      return chat === this.#speaker.id ? '' : `(to ${name}) `;
    };
    this.screen = new Screen((text) => this.print(text), label);
  }

  print(text: string): void {
    if (this.#prompting) {
      clearLine(process.stdout, 0);
      cursorTo(process.stdout, 0);
    }
    process.stdout.write(text);
    if (this.#prompting) this.#lines?.prompt(true);
  }

  /** Takes a line after each answer, until the input ends. Returns whether it ended by Ctrl-C. */
  async converse({ receive, answered, mask, signal }: TerminalSession): Promise<boolean> {
    const interactive = process.stdin.isTTY;
    const lines = createInterface({
      input: process.stdin,
      output: interactive ? process.stdout : undefined,
      crlfDelay: Infinity,
      signal,
    });
    this.#lines = lines;
    let interrupted = false;
    lines.on('SIGINT', () => {
      interrupted = true;
      lines.close();
    });
    let open = true;
    lines.on('close', () => {
      open = false;
    });
    const prompt = (): void => {
      this.#prompting = interactive && open;
      lines.setPrompt(`${this.#speaker.name}> `);
      if (this.#prompting) lines.prompt();
    };

    prompt();
    for await (const line of lines) {
      this.#prompting = false;
      const text = line.trim();
      if (/^\/(?:quit|exit)$/i.test(text) || signal.aborted) break;
      if (!interactive && text !== '') this.print(`${lines.getPrompt()}${printable(mask(text))}\n`);
      const body = this.#bodyOf(text);
      if (body) {
        const sender = this.#speaker.id;
        await receive([{ key: `terminal:${newId()}`, sender, place: { chat: sender, group: false }, body }]);
        await answered();
      }
      prompt();
    }
    // Ctrl-C and Ctrl-D leave the cursor after the prompt.
    if (this.#prompting) process.stdout.write('\n');
    this.#prompting = false;
    lines.close();
    return interrupted;
  }

  #bodyOf(text: string): IncomingUpdate['body'] | undefined {
    const [, name] = /^\/as\s+(.+)$/i.exec(text) ?? [];
    const [, number] = /^\/(\d+)$/.exec(text) ?? [];
    if (name !== undefined) this.#speaker = this.#personCalled(name);
    else if (text.toLowerCase() === '/as')
      this.print(`Say who speaks: /as ${[...this.#rulebook.people.keys()].slice(0, 20).join(' | ')}\n`);
    else if (number !== undefined) return this.#press(Number(number));
    else if (text !== '') return { kind: 'message', id: this.screen.nextId(), sentAt: Date.now(), text };
    return undefined;
  }

  #press(number: number): IncomingUpdate['body'] | undefined {
    const button = this.screen.buttonsIn(this.#speaker.id)[number - 1];
    if (!button) this.print(`${this.#speaker.name} has no button ${number}.\n`);
    return button && { kind: 'press', data: button.data };
  }

  /** A name that the rulebook lacks speaks as a stranger, so that this can be tried too. */
  #personCalled(name: string): { name: string; id: number } {
    const { people } = this.#rulebook;
    const person =
      people.get(name) ?? [...people.values()].find((one) => one.name.toLowerCase() === name.toLowerCase());
    if (person?.telegram !== undefined) return { name: person.name, id: person.telegram };
    this.print(`The rulebook has nobody called ${printable(name)}, so a stranger speaks. /as lists the people.\n`);
    return { name: 'stranger', id: freeTelegramId(this.#rulebook, 1000) };
  }
}
