import type { LexiconReader, SuggestedPhrase } from '../../audit/findings/finding.js';
import { withoutRunCommand } from '../../domain/chat/update.js';
import { lexiconOf } from '../../intent/catalog/lexicon.js';
import { leftWords } from '../../intent/dialogue/doubts.js';
import { readMessage, type Message } from '../../intent/grammar/message.js';
import { environmentsNamed } from '../../intent/grammar/places.js';
import { readAs, type Reading } from '../../intent/grammar/reading.js';
import { meantAmong, readingsOf } from '../../intent/grammar/readings.js';
import { VALUE_KINDS } from '../../intent/grammar/tag.js';
import { is } from '../../intent/language/meaning.js';
import { typed, type Word } from '../../intent/language/words.js';
import type { Playbook, Rulebook } from '../../rulebook/rulebook.js';

/** More words than this are a sentence, and no name. */
const MOST_WORDS = 4;

/** A word for "run" and one name, which a place may follow. */
const ORDER_TO_RUN =
  /^(?:(?:please|пожалуйста),? )?(?:\/?run|launch|execute|start|запусти(?:ть|те)?|выполни(?:ть|те)?|прогони) (?:(?:the )?playbook |плейбук )?(\p{L}[\p{L}\d_-]{1,63})(?:\.ya?ml)?(?:[.!]*$| (?:on|in|на|в) )/iu;

/** Works out the phrases that a catalog lacks, for the audit's findings, which may not import `intent`. */
export function createLexiconReader(rulebook: Rulebook): LexiconReader {
  const lexicon = lexiconOf(rulebook);
  const read = (text: string): Message => readMessage(lexicon, withoutRunCommand(text));
  const isStrange = (word: Word): boolean =>
    word.roles.length + lexicon.targetsWith(word).length + environmentsNamed(lexicon, [word]).length === 0;
  return {
    missingPhrase: (text, playbook, environment) => findMissingPhrase(read(text), playbook, environment),
    unknownPlaybook(text) {
      const [, name] = ORDER_TO_RUN.exec(text.trim()) ?? [];
      if (name === undefined || meantAmong(readingsOf(read(text))).length > 0) return undefined;
      return read(name).words.every(isStrange) ? name.toLowerCase() : undefined;
    },
    unknownWords(text) {
      const message = read(text);
      const readings = readingsOf(message);
      const [best] = [...meantAmong(readings), ...readings];
      return nameOf(best ? unread(best) : message.words.filter(isStrange));
    },
  };
}

/** A preposition before an unknown word is left over with it, and is no part of the name. */
function unread(reading: Reading): Word[] {
  return leftWords(reading).filter((word) => !is(word, 'on', 'in', 'to', 'a'));
}

function findMissingPhrase(
  message: Message,
  playbook: Playbook,
  environment: string | null,
): SuggestedPhrase | undefined {
  const reading = readAs(message, message.lexicon.profileOf(playbook));
  const left = unread(reading);
  if (reading.naming.named) {
    // Other words beside a playbook's full name may be a wish that it cannot meet, which a phrase would only hide.
    const standsForPlace = reading.left.some(({ under }) => under.some((lead) => is(lead, 'on')));
    const phrase = standsForPlace && reading.draft.request.environment === undefined ? nameOf(left) : undefined;
    return phrase === undefined || environment === null
      ? undefined
      : { phrase, add_to: 'environment', name: environment };
  }
  const values = reading.phrases.flatMap(({ kind, words }) =>
    kind === 'label' || VALUE_KINDS.includes(kind) ? words : [],
  );
  const naming = reading.naming.words.filter((word) => !values.includes(word));
  const phrase = nameOf(message.words.filter((word) => left.includes(word) || naming.includes(word)));
  // Words the catalog already has, such as a bare "update", were asked about because they fit several playbooks.
  return left.length > 0 && phrase !== undefined ? { phrase, add_to: 'playbook', name: playbook.alias } : undefined;
}

/** A negation, a condition or a number must never become part of a name. */
function nameOf(words: readonly Word[]): string | undefined {
  const isName =
    words.length > 0 &&
    words.length <= MOST_WORDS &&
    words.every((word) => word.roles.length === 0 && !/^\d/.test(word.text));
  return isName ? typed(words).toLowerCase() : undefined;
}
