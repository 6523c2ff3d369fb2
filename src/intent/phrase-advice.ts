import type { Rulebook } from '../rulebook/rulebook.js';
import { lexiconOf } from './lexicon.js';
import { readMessage, strangeWords, typed } from './message.js';
import { supposed } from './naming.js';
import { readAs, unplaced } from './reading.js';

const MOST_WORDS = 4;

/** The phrase to add to a playbook so that the lexicon reads this wording. Undefined if no phrase would do. */
export function suggestPhrase(rulebook: Rulebook, alias: string, text: string): string | undefined {
  const playbook = rulebook.playbooks.get(alias);
  if (!playbook) return undefined;
  const message = readMessage(lexiconOf(rulebook), text);
  const sheet = readAs(message, supposed(playbook));
  const said = [sheet.valueWords, sheet.time?.words ?? [], ...sheet.targets.values(), ...sheet.except.values()].flat();
  const words = strangeWords(message).filter((word) => !said.includes(word) && !sheet.tickets.has(word.text));
  const left = unplaced(sheet);
  const wouldDo = left.length > 0 && left.every(({ role }) => role === undefined) && words.length <= MOST_WORDS;
  return wouldDo ? typed(words).toLowerCase() : undefined;
}
