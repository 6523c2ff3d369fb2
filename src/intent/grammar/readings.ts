// Reads a message as each playbook that it hints at, and says which of them it means.
import { likelyPlaybooks } from '../catalog/search.js';
import { is, oppositesOf, overlap } from '../language/meaning.js';
import type { Word } from '../language/words.js';
import type { Message } from './message.js';
import type { Leftover } from './parse.js';
import { misfits, readAs, type Reading } from './reading.js';

const MOST_READINGS = 32;
/** Words times playbooks: a very long message is read for fewer of them. */
const MOST_WORK = 1200;

/** The likeliest first. */
export function readingsOf(message: Message): Reading[] {
  const { lexicon, words, order } = message;
  const most = Math.min(MOST_READINGS, Math.ceil(MOST_WORK / order.length));
  return likelyPlaybooks(lexicon, words, most)
    .map((profile) => readAs(message, profile))
    .map((reading) => ({ reading, rank: rankOf(reading) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ reading }) => reading);
}

/** What a reading leaves unexplained. A word that means something weighs more than one that nobody knows. */
export function costOf({ left, message }: Reading): number {
  const weigh = ({ kind, words: [word] }: Leftover): number =>
    kind === 'small' || !word
      ? 0.1
      : word.verbs.length > 0
        ? 3
        : word.things.length > 0 || message.lexicon.has(word.folded)
          ? 2
          : 1;
  return left.reduce((sum, leftover) => sum + weigh(leftover), 0);
}

function rankOf(reading: Reading): number {
  const { named, words, taught } = reading.naming;
  // A word that it takes only for a switch is no sign that it is meant.
  return (
    100 * (costOf(reading) + (words.length === 0 ? 4 : 0)) -
    40 * Number(named) -
    10 * words.length +
    15 * Number(misfits(reading)) -
    Math.min(taught, 4)
  );
}

export function isWhole({ left }: Reading): boolean {
  return left.length === 0;
}

/** The readings that the words name. More than one means that they do not say which. */
export function meantAmong(readings: readonly Reading[]): Reading[] {
  const least = Math.min(...readings.filter(({ naming }) => naming.named).map(costOf));
  const fitting = readings.filter((reading) => costOf(reading) <= least + 0.5);
  const named = fitting.filter(({ naming }) => naming.named);
  if (named.length === 0) return [];
  // Where a bare verb is all that names one, any other with that verb is as likely.
  const rivals = fitting.filter(
    (other) => other.naming.named || other.naming.verb || named.some((reading) => isUndecided(reading, other)),
  );
  const unbeaten = rivals.filter((reading) => !rivals.some((other) => other !== reading && beats(other, reading)));
  return unbeaten.some(({ naming }) => naming.named) ? unbeaten : named;
}

/** Only a verb picks between opposite twins, even where one of them is taught the bare noun. */
function isUndecided({ naming, profile }: Reading, other: Reading): boolean {
  return (
    !naming.verb &&
    other.naming.words.length >= naming.words.length &&
    overlap(oppositesOf(profile.verbs), other.profile.verbs) &&
    naming.words.every(({ things }) => things.length > 0)
  );
}

function beats(winner: Reading, loser: Reading): boolean {
  const [won, lost] = [winner.naming, loser.naming];
  if (!won.named || lost.taught === Infinity || isUndecided(winner, loser)) return false;
  if (won.taught === Infinity) return true;
  // A target tells playbooks apart only as part of a whole name: «почисти эластик» may be its indices or its logs.
  const isPlace = (word: Word): boolean =>
    !won.complete && winner.phrases.some(({ kind, words }) => kind === 'target' && words.includes(word));
  const more = won.words.filter((word) => !lost.words.includes(word) && !isPlace(word)).length;
  const fewer = lost.words.filter((word) => !won.words.includes(word)).length;
  // The playbook that is plainly named gets its refusal, and no other runs in its place.
  if (
    misfits(loser) &&
    !misfits(winner) &&
    lost.taught <= won.taught &&
    (!lost.complete || won.complete) &&
    fewer === 0
  )
    return true;
  if (fewer > 0) return false;
  if (more > 0) return lost.taught <= won.taught || misfits(loser) || lacksValue(loser);
  return won.taught > lost.taught;
}

export function lacksValue({ profile: { playbook }, phrases }: Reading): boolean {
  return [...playbook.vars.values()].some(
    ({ name, required }) => required && !phrases.some((phrase) => phrase.kind !== 'label' && phrase.name === name),
  );
}

/** Whether the order leans on the last one: "deploy the same to prod". */
export function refersBack({ order, remarks }: Message): boolean {
  return remarks.length === 0 && order.some((word) => is(word, 'same', 'again', 'it'));
}
