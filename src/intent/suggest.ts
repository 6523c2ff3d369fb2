import type { Doubt } from '../domain/request/question.js';
import { isWhole, namedReadings, readingsFor, rivalsOf } from './candidates.js';
import { sequelOptions } from './follow-up.js';
import { doubtOfUnplaced, unknownWords } from './hazards.js';
import type { ReadingResult, Utterance } from './interpretation.js';
import { readMessage, strangeWords, type Message } from './message.js';
import { unplaced } from './reading.js';
import type { PlaybookReading } from './sheet.js';
import { respellings } from './spelling.js';
import { actionsOf, LIGHT } from './terms.js';
import { ask, proposeAll } from './verdict.js';

/** The question for a message that the lexicon cannot read whole, with what it may have meant on offer. */
export function suggest(utterance: Utterance, message: Message, named: readonly PlaybookReading[]): ReadingResult {
  const asTyped =
    named.length > 0 ? [...named, ...rivalsOf(utterance, message, named)] : readingsFor(utterance, message);
  const [best] = asTyped;
  const left = best ? unplaced(best) : strangeWords(message);
  const respelt = respellings(message.lexicon, utterance.text, left)
    .map((text) => {
      const other = readMessage(message.lexicon, text);
      const outright = namedReadings(other);
      return outright.length > 0
        ? outright.filter((sheet) => unplaced(sheet).length < left.length)
        : readingsFor(utterance, other).filter(isWhole);
    })
    .filter((sheets) => sheets.length > 0)
    .sort((a, b) => Number(b.some(isWhole)) - Number(a.some(isWhole)))[0];

  const hintsAtPlaybook = asTyped.some(usesPlaybookWord);
  const isOrder = message.words.some(({ folded }) => actionsOf(folded).some((action) => action !== LIGHT));
  const isAimless = !hintsAtPlaybook && !isOrder && !respelt;
  const sequels = isAimless && left.length > 0 ? sequelOptions(utterance, message) : [];
  if (sequels.length > 0) return ask(utterance, unknownWords(left), [], { offered: sequels });
  if (isAimless && message.places.length === 0) return { outcome: 'none', why: 'unrelated' };

  const hazard = named[0] && doubtOfUnplaced(named[0]);
  const plain: Doubt = left.length > 0 ? unknownWords(left) : { kind: 'ambiguous' };
  const doubt = hazard && hazard.kind !== 'unknown_words' ? hazard : plain;
  const proposals = proposeAll(utterance, asTyped);
  const corrections = proposeAll(utterance, respelt ?? []);
  // A corrected word is offered, and stays out of the draft that a typed answer completes.
  const offered = respelt && corrections.flatMap(({ variants }) => variants);
  const meant = named.length > 0 || (left.length === 0 && hintsAtPlaybook);
  return ask(utterance, proposals[0]?.doubt ?? doubt, proposals, { meant, offered });
}

function usesPlaybookWord(sheet: PlaybookReading): boolean {
  const { message, naming, time } = sheet;
  return (
    naming.words.length > 0 || strangeWords(message).some((word) => !sheet.isFree(word) && !time?.words.includes(word))
  );
}
