// The question for a message that is no plan as it stands, with what it may have meant on offer.
import type { Doubt } from '../../domain/request/question.js';
import { respellings } from '../catalog/spelling.js';
import { readMessage, type Message } from '../grammar/message.js';
import { readAs, type Reading } from '../grammar/reading.js';
import { costOf, isWhole, meantAmong, readingsOf } from '../grammar/readings.js';
import { isUnknown } from '../grammar/tag.js';
import type { ReadingResult, Utterance } from '../interpretation.js';
import { is } from '../language/meaning.js';
import { POLITE_ROLES } from '../language/small-words.js';
import { leftWords, needsVouching, objectionTo, unknownWords } from './doubts.js';
import { asProposal, ask, judge, propose } from './verdict.js';

/** The reading with its unknown words taken for hosts or values, where that explains more of them, and then as it is. */
export function withGuesses(reading: Reading): Reading[] {
  const guessed = isWhole(reading) ? reading : readAs(reading.message, reading.profile, true);
  return guessed.left.length < reading.left.length ? [guessed, reading] : [reading];
}

export function askWhatWasMeant(
  utterance: Utterance,
  message: Message,
  readings: readonly Reading[],
  given?: Doubt,
  picked?: Reading,
): ReadingResult {
  const meant = meantAmong(readings);
  const hinted = readings.filter(
    (reading) => reading.naming.words.length > 0 || reading.phrases.some(({ kind }) => kind === 'detail'),
  );
  const least = Math.min(...hinted.map(costOf));
  const likely = [
    ...new Set([...meant, ...hinted.filter((reading) => costOf(reading) <= least + (meant.some(isWhole) ? 0 : 2))]),
  ];
  // A model's pick goes first among equals, and is offered even where no word hints at it.
  if (picked && !likely.includes(picked)) likely.splice(meant.length, 0, picked);
  const [best = readings[0]] = likely;
  const left = best ? leftWords(best) : message.order.filter((word) => !is(word, ...POLITE_ROLES));
  const respelt = respell(utterance, message, left, best);
  const unknownName = meant.length + respelt.length === 0 ? refuseUnknownName(utterance, message) : undefined;
  if (unknownName) return unknownName;

  const isOrder = message.order.some(({ mood }) => mood === 'order');
  const isInquiry =
    left.some((word) => is(word, 'inquiry')) && !likely.some(({ profile }) => profile.playbook.readOnly);
  if (meant.length + respelt.length === 0 && (isInquiry || (likely.length === 0 && !isOrder)))
    return { outcome: 'none', why: isInquiry ? 'inquiry' : 'unrelated' };

  const stands = (reading: Reading): boolean => !objectionTo(reading)?.contradicts;
  // What goes against the playbook that is named goes against a lesser reading too.
  const offerable = (meant.length === 0 || meant.some(stands) ? likely : meant)
    .filter((reading) => meant.includes(reading) || !dropsName(reading, meant))
    .flatMap(withGuesses)
    .filter(stands);
  const proposals = offerable.map((reading) => propose(utterance, reading));
  // A corrected or a guessed word is offered, and stays out of the draft that a typed answer completes.
  const certain = proposals.filter((_, at) => !offerable[at]?.phrases.some(({ guessed }) => guessed));
  const offered = (
    respelt.some(isWhole)
      ? respelt.map((reading) => propose(utterance, reading))
      : [...respelt.map((reading) => propose(utterance, reading)), ...proposals]
  ).flatMap(({ variants }) => variants);
  const isMeant = best !== undefined && offerable.includes(best) && (meant.length > 0 || left.length === 0);
  return ask(utterance, proposals[0]?.doubt ?? doubtOf(best, left, meant.length, given), certain, {
    meant: isMeant,
    offered,
  });
}

/** Whether it leaves over a word that names the playbook meant: no `restart-service` for "restart nginx". */
function dropsName(reading: Reading, meant: readonly Reading[]): boolean {
  const left = leftWords(reading);
  return meant.some(({ naming }) => naming.complete && naming.words.some((word) => left.includes(word)));
}

function doubtOf(best: Reading | undefined, left: Message['order'], meant: number, given: Doubt | undefined): Doubt {
  const objection = best && objectionTo(best);
  if (objection) return objection.doubt;
  const unread = [...left, ...(best?.message.remarks.flatMap(({ words }) => words) ?? [])];
  if (given ?? unread.length > 0) return given ?? unknownWords(unread);
  return best && meant === 1 && needsVouching(best) ? { kind: 'maybe_no_order' } : { kind: 'ambiguous' };
}

function respell(
  { text }: Utterance,
  { lexicon, hosts }: Message,
  left: Message['order'],
  best: Reading | undefined,
): Reading[] {
  const names = [...(hosts?.values() ?? [])].flatMap((known) => [...known.keys()]);
  return respellings([...lexicon.spellings, ...names], text, left.filter(isUnknown))
    .flatMap((other) => meantAmong(readingsOf(readMessage(lexicon, other, hosts))))
    .filter(
      (reading) =>
        (isWhole(reading) || (best?.naming.named && costOf(reading) < costOf(best))) &&
        !objectionTo(reading)?.contradicts,
    );
}

/** "Run flush-dns" gets the policy's refusal, which lists the nearest names. */
function refuseUnknownName(utterance: Utterance, { order }: Message): ReadingResult | undefined {
  const [verb, name] = order.filter((word) => is(word, 'light') || !is(word, ...POLITE_ROLES));
  if (!is(verb, 'light') || !name || !/^[a-z]+([-_][a-z]+)+$/.test(name.folded)) return undefined;
  const request = { playbook: name.folded, targets: [], except: [], vars: [], checkMode: false };
  return judge(utterance, asProposal({ request, evidence: {} }));
}
