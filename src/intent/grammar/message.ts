// Parts a message into its order and its side remarks, before any playbook is thought of.
import type { Lexicon } from '../catalog/lexicon.js';
import { is, PLACE_THINGS } from '../language/meaning.js';
import { isRussian, looksLikeStatement } from '../language/morphology.js';
import { numberOf, unitOf } from '../language/quantity.js';
import { CONNECTIVE_ROLES, POLITE_ROLES } from '../language/small-words.js';
import { wordsOf, type Word } from '../language/words.js';

/** The lower-case names of the hosts, by environment. */
export type HostNames = ReadonlyMap<string, Pick<ReadonlySet<string>, 'has' | 'keys'>>;

/** A clause that states something: a symptom, or a reason. Only a model can say that it changes nothing. */
export interface Remark {
  readonly words: readonly Word[];
  readonly precedes: boolean;
  /** It tells what is wrong, and so may tell where. */
  readonly complains: boolean;
  /** "Prod is not affected" names where not to run. */
  readonly denies: boolean;
  /** It has the shape of a sentence, and is no loose fragment. */
  readonly states: boolean;
}

export interface Message {
  readonly lexicon: Lexicon;
  readonly words: readonly Word[];
  readonly order: readonly Word[];
  readonly remarks: readonly Remark[];
  readonly hosts?: HostNames | undefined;
}

export function readMessage(lexicon: Lexicon, text: string, hosts?: HostNames): Message {
  const words = wordsOf(text, lexicon);
  const clauses = clausesOf(words);
  const hasVerb = words.some(({ mood }) => mood === 'order');
  const statements = clauses.filter((clause) => isStatement(clause, lexicon) || (hasVerb && isAside(clause, lexicon)));
  const rest = clauses.filter((clause) => !statements.includes(clause)).flat();
  const start = rest.find(({ mood }) => mood === 'order') ?? rest.find(isTelling);
  // With no verb in what is left, there is no telling the order from the remarks.
  if (!start || !rest.some((word) => word.mood !== undefined || is(word, 'light') || lexicon.has(word.folded)))
    return { lexicon, words, order: words, remarks: [], hosts };
  const remarks = statements.map((clause) => ({
    words: clause,
    precedes: clause.some(({ at }) => at < start.at),
    states: isStatement(clause, lexicon) || is(clause[0], 'person') || clause[0]?.folded === 'это',
    complains: clause.some((word) => is(word, 'trouble')),
    denies: clause.some((word) => is(word, 'not') || word.folded.endsWith("n't")),
  }));
  return { lexicon, words, order: rest, remarks, hosts };
}

/** A reason is a clause of its own, with or without a comma. */
function clausesOf(words: readonly Word[]): Word[][] {
  const clauses: Word[][] = [];
  const ordered = words.find(({ mood }) => mood === 'order')?.at ?? Infinity;
  for (const word of words) {
    const opens = word.clause !== words[word.at - 1]?.clause || is(word, 'because');
    if (opens || (word.at > ordered && opensPurpose(word, words[word.at + 1]))) clauses.push([]);
    clauses.at(-1)?.push(word);
  }
  return clauses;
}

function opensPurpose(word: Word | undefined, next: Word | undefined): boolean {
  if (word?.folded !== 'to' || !next || next.things.length > 0 || isRussian(next.folded)) return false;
  return next.mood === 'order' || /^(pick|fix|get|make|see|be|test|unstick|match|avoid|load)$/.test(next.folded);
}

const isTelling = (word: Word): boolean => word.verbs.length > 0 || !is(word, ...POLITE_ROLES);

const isStrange = (word: Word, lexicon: Lexicon): boolean =>
  word.roles.length + word.things.length + word.verbs.length === 0 &&
  !unitOf(word.folded) &&
  !numberOf(word.folded) &&
  !lexicon.has(word.folded) &&
  !/\d/.test(word.text);

/** Several words, mostly strange, that order nothing and hang on no connective: "disk under pressure". */
function isAside(clause: readonly Word[], lexicon: Lexicon): boolean {
  const [first] = clause;
  const strange = clause.filter((word) => isStrange(word, lexicon));
  const mayOrder = clause.some(
    (word) => word.mood === 'order' || word.assigns !== undefined || is(word, 'light', 'asking', 'except'),
  );
  const namesPlace = clause.some(({ things }) => things.some((thing) => PLACE_THINGS.has(thing)));
  const hangs = first?.at !== 0 && (namesPlace || is(first, ...CONNECTIVE_ROLES, 'article'));
  return clause.length > 1 && strange.length > 0 && !mayOrder && !hangs && !clause.some(({ mood }) => mood === 'noun');
}

function isStatement(clause: readonly Word[], lexicon: Lexicon): boolean {
  const [lead, afterLead] = clause;
  const [first, second, third] = clause.filter((word) => isTelling(word) || is(word, 'light'));
  const states = (word: Word | undefined): boolean =>
    word !== undefined &&
    (is(word, 'copula', 'trouble', 'fine', 'past', 'future') ||
      (word.folded === 'нет' && clause.length > 1 && word !== lead) ||
      word.mood === 'report' ||
      (looksLikeStatement(word.folded) && isStrange(word, lexicon)));
  // «Сейчас 4.0» is what there is.
  if (clause.length > 1 && lead?.folded === 'сейчас' && lead.at > 0) return true;
  if (opensPurpose(lead, afterLead) || (is(lead, 'because') && !/^(so|так_что|поэтому)$/.test(lead?.folded ?? '')))
    return true;
  const orders = (word: Word): boolean =>
    word.mood === 'order' && isRussian(word.folded) && !(word.folded.endsWith('ть') && is(first, 'future'));
  if (clause.some(orders) || is(lead, 'wish', 'asking')) return false;
  // "Deploy failed" states, and "restart failed workers" orders.
  if (first?.mood === 'order' || is(first, 'light', 'check'))
    return (
      (clause.some((word) => is(word, 'copula')) && !clause.some((word) => is(word, 'inquiry'))) ||
      (states(second) && (!third || is(third, ...CONNECTIVE_ROLES)))
    );
  return clause.some(states) && !(is(first, 'not', 'no') && second?.mood === 'order');
}
