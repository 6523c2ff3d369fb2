import type { Doubt } from '../domain/question.js';
import { lacksValue, namedReadings, supposedReadings } from './candidates.js';
import { doubtOfUnplaced, unknownWords } from './hazards.js';
import type { Utterance, Verdict } from './interpretation.js';
import { HARMLESS } from './grammar.js';
import { readMessage, type Message, type Word } from './message.js';
import { unplaced } from './reading.js';
import type { Sheet } from './sheet.js';
import { respellings } from './spelling.js';
import { actionsOf, LIGHT } from './terms.js';
import { ask, propose, type Proposal } from './verdict.js';

/** The question for a message that the lexicon cannot read whole, with what it may have meant on offer. */
export async function suggest(utterance: Utterance, message: Message, named: readonly Sheet[]): Promise<Verdict> {
  const asTyped = [
    ...named,
    ...(named.length > 0 ? rivalsOf(utterance, message, named) : readingsOf(utterance, message)),
  ];
  const [best] = asTyped;
  const left = best ? unplaced(best) : strangeWords(message);
  const respelt = respellings(message.lexicon, utterance.text, left).flatMap((text) => {
    const other = readMessage(message.lexicon, text);
    const outright = namedReadings(other);
    const sheets = outright.length > 0 ? outright : readingsOf(utterance, other);
    return sheets.filter((sheet) => unplaced(sheet).length < (outright.length > 0 ? left.length : 1));
  });
  const isAboutWork = message.places.length > 0 || message.words.some(isOperation) || asTyped.some(usesCatalogWord);
  if (!isAboutWork && respelt.length === 0) return { outcome: 'none', why: 'unrelated' };

  const hazard = named[0] && doubtOfUnplaced(named[0]);
  const doubt: Doubt =
    hazard && hazard.kind !== 'unknown_words' ? hazard : left.length > 0 ? unknownWords(left) : { kind: 'ambiguous' };
  const proposals = await proposeAll(utterance, asTyped);
  // A corrected word is offered, and stays out of the draft that a typed answer completes.
  const corrected = (await proposeAll(utterance, respelt)).flatMap(({ variants }) => variants);
  const [first, ...rest] = proposals;
  const offered =
    first && corrected.length > 0
      ? [{ ...first, variants: corrected }, ...rest.map((one) => ({ ...one, variants: [] }))]
      : proposals;
  const isMeant =
    corrected.length === 0
      ? named.length > 0 || (left.length === 0 && asTyped.some(usesCatalogWord))
      : named.length > 0;
  const verdict = ask(
    utterance,
    first?.doubt ?? doubt,
    first ? offered : await proposeAll(utterance, respelt),
    isMeant,
  );
  return verdict;
}

/** Other playbooks that fit as well as one that is named only by a bare verb: "restart on staging". */
export function rivalsOf(utterance: Utterance, message: Message, named: readonly Sheet[]): Sheet[] {
  const [best] = named;
  if (!best || best.naming.looseness < 0 || !named.every(lacksValue) || best.values.size > 0) return [];
  return readingsOf(utterance, message).filter(
    (sheet) =>
      !named.some(({ playbook }) => playbook === sheet.playbook) && unplaced(sheet).length <= unplaced(best).length,
  );
}

export function proposeAll(utterance: Utterance, sheets: readonly Sheet[]): Promise<Proposal[]> {
  return Promise.all(sheets.map((sheet) => propose(utterance, sheet)));
}

/** Playbooks closed to this person count only when they fit better than any other, and then bring their refusal. */
export function readingsOf({ rulebook, person }: Utterance, message: Message): Sheet[] {
  const open = supposedReadings(message, rulebook.people.get(person));
  if (open[0] && unplaced(open[0]).length === 0) return open;
  const all = supposedReadings(message);
  return all[0] && unplaced(all[0]).length === 0 ? all : open;
}

function strangeWords({ words, places }: Message): Word[] {
  return words.filter((word) => !HARMLESS.has(word.role) && !places.some((place) => place.words.includes(word)));
}

function isOperation({ folded }: Word): boolean {
  return actionsOf(folded).some((action) => action !== LIGHT);
}

function usesCatalogWord(sheet: Sheet): boolean {
  const { words, message, time } = sheet;
  return words.some(
    (word) =>
      !sheet.isFree(word) &&
      !word.role &&
      !time?.words.includes(word) &&
      !message.places.some((place) => place.words.includes(word)),
  );
}
