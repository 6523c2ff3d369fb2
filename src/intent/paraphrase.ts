// A model picks the playbook for a paraphrase. These checks say when the message itself speaks against its pick.
import { misfits, supposedReadings } from './candidates.js';
import { strangeWords, type Word } from './message.js';
import { asidesOf, unplaced } from './reading.js';
import { looseKeys } from './search.js';
import type { PlaybookReading } from './sheet.js';
import { KINDRED, OPPOSITES } from './synonyms.js';
import { actionsOf, distance, sensesOf } from './terms.js';

/** No model may pass these off as a way to say some unlike playbook. */
const DRASTIC = ['~stop', '~shutdown', '~kill', '~wipe', '~drop', '~disable', '~rollback', '~reboot'];
const LOOKS = ['~check', '~show', '~collect'];
const LOOKING = /^(look|inspect|посмотри(те)?|глянь(те)?)$/;
const UNDOING = /^(un|de|раз|рас)(?=.{4})/;

/** Whether this verb cannot be another way to say the playbook's: "unlock" for lock, "check" for vacuum. */
export function contradicts(sheet: PlaybookReading, word: Word): boolean {
  const senses = word.phrasal?.senses ?? word.senses;
  const says = (action: string): boolean => senses.has(action);
  const does = (action: string): boolean => sheet.hasWord(new Map([[action, 0]]));
  if (OPPOSITES.some(([one, other]) => (says(one) && does(other)) || (says(other) && does(one)))) return true;
  const undone = UNDOING.test(word.folded) ? word.folded.replace(UNDOING, '') : undefined;
  if (undone && [undone, `за${undone}`].some((verb) => sheet.hasWord(sensesOf(verb)))) return true;
  const changes = !sheet.playbook.readOnly && !LOOKS.some(does) && !sharesWord(sheet);
  if (changes && (LOOKS.some(says) || LOOKING.test(word.folded))) return true;
  // "Reboot nginx" may be its restart, but "reboot the frontends" is not.
  const isKindred = KINDRED.some((family) => family.some(says) && family.some(does)) && sharesWord(sheet);
  return DRASTIC.some(says) && !isKindred;
}

function sharesWord(sheet: PlaybookReading): boolean {
  return strangeWords(sheet.message).some((word) => !sheet.isFree(word) && !sheet.time?.words.includes(word));
}

/** Playbooks that have all that the order shares with the picked one, and more of its words. */
export function betterFits(sheet: PlaybookReading): PlaybookReading[] {
  const asides = asidesOf(sheet);
  const left = unplaced(sheet);
  const has = (reading: PlaybookReading, word: Word): boolean =>
    reading.hasWord(new Map(looseKeys(word).map((key) => [key, 0])));
  const order = strangeWords(sheet.message).filter(({ clause, role }) => !role && !asides.has(clause));
  const shared = order.filter((word) => !left.includes(word) || has(sheet, word) || describes(sheet, word));
  const rest = order.filter((word) => !shared.includes(word));
  // A verb among strange words, or one word of a description, is too common to tell playbooks apart.
  const telling = rest.filter(({ folded }) => shared.length > 0 || rest.length === 1 || actionsOf(folded).length === 0);
  const fitsBetter = (rival: PlaybookReading): boolean =>
    shared.every((word) => !rival.isFree(word)) &&
    (telling.some((word) => has(rival, word)) || rest.filter((word) => describes(rival, word)).length > 1);
  return rest.length > 0 ? supposedReadings(sheet.message).filter((rival) => !misfits(rival) && fitsBetter(rival)) : [];
}

function describes({ message, playbook: { description } }: PlaybookReading, { senses }: Word): boolean {
  const terms = Object.values(description).flatMap((text) => message.lexicon.termsOf(text, 'name'));
  return terms.some((term) => distance(senses, term) < Infinity);
}
