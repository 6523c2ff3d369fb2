import type { LexiconReader, SuggestedPhrase } from '../../audit/findings/finding.js';
import { withoutRunCommand } from '../../domain/chat/update.js';
import { namedReadings, readingsFor } from '../../intent/candidates.js';
import { lexiconOf } from '../../intent/lexicon.js';
import { leadOf, readMessage, typed, type Message, type Word } from '../../intent/message.js';
import { supposed } from '../../intent/naming.js';
import { readAs, unplaced } from '../../intent/reading.js';
import type { PlaybookReading } from '../../intent/sheet.js';
import { distance } from '../../intent/terms.js';
import type { Playbook, Rulebook } from '../../rulebook/rulebook.js';

/** More words than this are a sentence, and no name. */
const MOST_WORDS = 4;

/** A word for "run" and one name, which a place may follow. */
const ORDER_TO_RUN =
  /^(?:(?:please|пожалуйста),? )?(?:\/?run|launch|execute|start|запусти(?:ть|те)?|выполни(?:ть|те)?|прогони) (?:(?:the )?playbook |плейбук )?(\p{L}[\p{L}\d_-]{1,63})(?:\.ya?ml)?(?:[.!]*$| (?:on|in|на|в) )/iu;

/** Works out the phrases that a catalog lacks, for the audit's findings, which may not import `intent`. */
export function createLexiconReader(rulebook: Rulebook): LexiconReader {
  const read = (text: string): Message => readMessage(lexiconOf(rulebook), withoutRunCommand(text));
  return {
    missingPhrase: (text, playbook, environment) => findMissingPhrase(read(text), playbook, environment),
    unknownPlaybook(text) {
      const [, name] = ORDER_TO_RUN.exec(text.trim()) ?? [];
      if (name === undefined || namedReadings(read(text)).length > 0) return undefined;
      const { words, places } = read(name);
      return places.length === 0 && words.some((word) => !word.role) ? name.toLowerCase() : undefined;
    },
    unknownWords(text, person) {
      const message = read(text);
      const best = namedReadings(message)[0] ?? readingsFor({ rulebook, person }, message)[0];
      const namesPlace = (word: Word): boolean => message.places.some(({ words }) => words.includes(word));
      return nameOf(best ? unplaced(best) : message.words.filter((word) => !word.role && !namesPlace(word)));
    },
  };
}

function findMissingPhrase(
  message: Message,
  playbook: Playbook,
  environment: string | null,
): SuggestedPhrase | undefined {
  const named = namedReadings(message).find((sheet) => sheet.playbook === playbook);
  if (named) return environment === null ? undefined : findEnvironmentPhrase(named, environment);

  const left = unplaced(readAs(message, supposed(playbook)));
  const terms = message.lexicon.phrasesOf(playbook).flatMap((phrase) => (phrase.derived ? [] : phrase.terms));
  const isOwn = ({ role, senses }: Word): boolean => !role && terms.some((term) => distance(senses, term) < Infinity);
  const phrase = nameOf(message.words.filter((word) => left.includes(word) || isOwn(word)));
  // Words the catalog already has, such as a bare "update", were asked about because they fit several playbooks.
  return left.length > 0 && phrase !== undefined ? { phrase, add_to: 'playbook', name: playbook.alias } : undefined;
}

/** Other words beside a playbook's full name may be a wish that it cannot meet, which a phrase would only hide. */
function findEnvironmentPhrase(sheet: PlaybookReading, name: string): SuggestedPhrase | undefined {
  const left = unplaced(sheet);
  const standsForPlace = left[0] && sheet.environments.size === 0 && leadOf(sheet.words, left[0].at)?.role === 'on';
  const phrase = standsForPlace ? nameOf(left) : undefined;
  return phrase === undefined ? undefined : { phrase, add_to: 'environment', name };
}

/** A negation, a condition or a number must never become part of a name. */
function nameOf(words: readonly Word[]): string | undefined {
  const isName =
    words.length > 0 && words.length <= MOST_WORDS && words.every((word) => !word.role && !/^\d/.test(word.text));
  return isName ? typed(words).toLowerCase() : undefined;
}
