import type { Playbook, Variable } from '../rulebook/rulebook.js';
import type { Message, Word } from './message.js';
import type { Naming } from './naming.js';
import { append } from './phrase-index.js';
import type { TimeWords } from './read-time.js';
import { distance, type Senses, type Term } from './terms.js';

/** What a message says, if it asks for this playbook. Each step of the reader takes words and fills its part in. */
export class PlaybookReading {
  readonly playbook: Playbook;
  readonly words: readonly Word[];
  /** Names, with the words that gave them. */
  readonly environments = new Map<string, readonly Word[]>();
  readonly targets = new Map<string, readonly Word[]>();
  readonly except = new Map<string, readonly Word[]>();
  readonly values = new Map<string, string[]>();
  readonly tickets = new Set<string>();
  /** What unplaced words might mean. It is only ever offered. */
  readonly guesses = new Map<string, string>();
  /** Where values stood. */
  readonly valueWords: Word[] = [];
  time?: TimeWords;
  private readonly taken: Set<Word>;

  constructor(
    readonly message: Message,
    readonly naming: Naming,
  ) {
    this.playbook = naming.playbook;
    this.words = message.words;
    this.taken = new Set(naming.words);
  }

  isFree(word: Word | undefined): word is Word & { free?: true } {
    return word !== undefined && !this.taken.has(word);
  }

  inPhrase(word: Word): boolean {
    return this.naming.words.includes(word);
  }

  /** Whether any phrase of the playbook has a word with these senses. */
  hasWord(senses: Senses): boolean {
    const fits = (term: Term): boolean => distance(senses, term) < Infinity;
    const isSaid = (term: Term): boolean => this.words.some((word) => distance(word.senses, term) < Infinity);
    // "Deploy" is a word of "update config" only in "deploy the config".
    return this.message.lexicon
      .phrasesOf(this.playbook)
      .some(({ terms, derived }) =>
        derived
          ? terms.slice(0, 1).some(fits) && (terms.length === 1 || terms.slice(1).some(isSaid))
          : terms.some(fits),
      );
  }

  /** Skips a word that is taken while the loop runs. */
  *free(): Generator<Word> {
    for (const word of this.words) if (!this.taken.has(word)) yield word;
  }

  take(...words: readonly Word[]): void {
    for (const word of words) this.taken.add(word);
  }

  set(name: string, value: string, ...words: readonly Word[]): void {
    if (!this.values.get(name)?.includes(value)) append(this.values, name, value);
    this.valueWords.push(...words);
    this.take(...words);
  }

  unset(): Variable[] {
    return [...this.playbook.vars.values()].filter(({ name }) => !this.values.has(name));
  }
}
