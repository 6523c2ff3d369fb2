// What each connective may govern. One that governs nothing is left unread, and so is what follows it.
import type { Profile } from '../catalog/profile.js';
import { is, overlap, wordsIn } from '../language/meaning.js';
import type { Connective } from '../language/small-words.js';
import { REMOVING, RESIZING, TAKING } from '../language/verbs.js';
import { isSameThing, type Word } from '../language/words.js';
import { isSource } from './labels.js';
import { VALUE_KINDS, type Tag, type TagKind } from './tag.js';

const PLACES: readonly TagKind[] = ['environment', 'target', 'host', 'hostWord', 'environmentWord'];
const THINGS: readonly TagKind[] = ['noun', 'detail', 'label'];

/** In the order in which the senses of one word are tried. */
const GOVERNS: Readonly<Record<Connective | 'light', readonly TagKind[]>> = {
  except: ['target', 'host', 'hostWord'],
  without: ['switch', 'absent'],
  not: ['switch'],
  to: [...PLACES, ...VALUE_KINDS, 'noun', 'label'],
  on: [...PLACES, 'noun', 'choice', 'text'],
  in: [...PLACES, ...THINGS, 'choice', 'text', 'mode'],
  for: [...PLACES, ...THINGS, ...VALUE_KINDS, 'ticket'],
  of: [...PLACES, ...THINGS, ...VALUE_KINDS],
  with: [...THINGS, ...VALUE_KINDS, 'switch', 'mode', 'ticket'],
  from: [...PLACES, ...THINGS, ...VALUE_KINDS],
  only: [...PLACES, 'choice', 'text', 'mode', 'noun', 'switch'],
  all: ['environment', 'target', 'hostWord', 'noun', 'detail', 'choice'],
  a: [...THINGS, ...VALUE_KINDS, 'verb', 'mode', 'switch'],
  last: ['quantity', 'number'],
  older: ['quantity', 'number'],
  keep: ['quantity', 'number'],
  epithet: [...THINGS, 'verb', 'choice', 'text'],
  ticket: ['ticket'],
  light: ['switch', 'mode'],
  // The parser checks that it joins like with like.
  and: [],
};
const SENSES = Object.keys(GOVERNS) as (keyof typeof GOVERNS)[];
export type Sense = (typeof SENSES)[number];

const LITTER = wordsIn('temporary log image');
const [TAKES, RESIZES] = [wordsIn(TAKING), wordsIn(RESIZING)];
export const REMOVES = wordsIn(REMOVING);

export const isVersionOrCount = ({ value = '' }: Tag): boolean => /^v?\d+(\.\d+){0,2}$/.test(value);

/** The sense in which each of these words governs the tag. Undefined unless all do, and make sense together. */
export function sensesOf(leads: readonly Word[], tag: Tag, profile: Profile): Sense[] | undefined {
  // A playbook that only looks can look at any of its things.
  const kind = profile.playbook.readOnly && tag.kind === 'detail' ? 'noun' : tag.kind;
  const senses = leads.flatMap(
    (word) =>
      SENSES.find(
        (sense) => is(word, sense) && GOVERNS[sense].includes(kind) && suits(sense, word, tag, leads, profile),
      ) ?? [],
  );
  const negations = senses.filter((sense) => ['except', 'without', 'not'].includes(sense));
  const isLed = tag.kind !== 'absent' || negations.length > 0;
  return senses.length === leads.length && negations.length < 2 && isLed && hasDirection(senses, tag, profile)
    ? senses
    : undefined;
}

/** What the table cannot say, since it depends on the playbook. */
function suits(sense: Sense, lead: Word, tag: Tag, leads: readonly Word[], profile: Profile): boolean {
  const { verbs, sources, settings, saysAll, saysOld, playbook } = profile;
  const setting = settings.find(({ variable }) => variable.name === tag.name);
  const isAmount = tag.kind === 'quantity' || tag.kind === 'number';
  const isAge =
    overlap(verbs, REMOVES) ||
    setting?.words.some((word) => is(word, 'keep', 'older') || /^(age|retention)$/.test(word.folded)) === true;
  // "The logs of the last 7 days" are the very ones that `older_than_days: 7` would spare.
  const isSpan = isAmount && isAge && overlap(verbs, REMOVES) && !leads.some((word) => is(word, 'keep', 'older'));
  const isOwnSource = tag.words.some((word) =>
    sources.some((source) => isSameThing(word, source) || overlap(word.verbs, source.verbs)),
  );
  switch (sense) {
    case 'to':
      // What takes from a place takes nothing to one: "back up mongo to staging".
      if (PLACES.includes(tag.kind) && overlap(verbs, TAKES) && !overlap(verbs, ['block', 'unblock'])) return false;
      return (
        !(isAmount && lead.folded === 'на' && overlap(verbs, RESIZES)) &&
        !(tag.kind === 'noun' && isOwnSource) &&
        !isSpan
      );
    case 'for':
      // "Drain it for 10 minutes" is how long it stays so, and no time limit.
      if (isAmount && /timeout|grace|delay/.test(tag.name ?? '')) return false;
      return isAmount ? !isSpan && !overlap(verbs, RESIZES) : !(lead.folded === 'по' && tag.kind === 'host');
    case 'last':
    case 'of':
      return !isSpan;
    case 'older':
      // "Keep what is older" and "over the last 7 days" mean the other days.
      return isAge && !leads.some((word) => word !== lead && is(word, 'keep', 'last'));
    case 'keep':
      return isAge;
    case 'from':
      // Nothing is backed up from a backup.
      if (isSpan || tag.words.some((word) => overlap(word.verbs, verbs))) return false;
      if (setting && isSource(setting.variable)) return true;
      // "From 2.4" is what there was, where "from the branch main" is what to take.
      if (setting && tag.kind !== 'label')
        return tag.kind === 'quantity' ? playbook.readOnly || overlap(verbs, TAKES) : !isVersionOrCount(tag);
      if (
        isOwnSource ||
        playbook.readOnly ||
        tag.kind === 'label' ||
        (verbs.includes('restore') && THINGS.includes(tag.kind))
      )
        return true;
      return overlap(verbs, TAKES) || (overlap(verbs, ['unmute', 'undrain']) && PLACES.includes(tag.kind));
    case 'on':
      return tag.kind === 'noun' ? !isOwnSource : lead.folded !== 'onto' || !overlap(verbs, TAKES);
    case 'epithet':
      // "Purge the old messages" would purge the new ones too.
      return (
        !overlap(verbs, REMOVES) ||
        saysOld ||
        settings.some(({ unit }) => unit) ||
        tag.words.some(({ things }) => overlap(things, LITTER))
      );
    case 'in':
      return !isOwnSource || tag.kind !== 'noun';
    case 'only':
      return tag.kind !== 'switch' || setting?.words.some((word) => is(word, 'only')) === true;
    case 'all':
      // In "move everything to the node" it is an object, and no word about the node.
      if (leads.slice(leads.indexOf(lead) + 1).some((word) => is(word, 'to') && !is(word, 'in'))) return false;
      return (
        saysAll ||
        !THINGS.includes(tag.kind) ||
        (settings.every(({ variable }) => variable.required) && !tag.words.some(({ things }) => things.includes('log')))
      );
    default:
      return true;
  }
}

/** "Roll back 4.12" leaves 4.12, and "scale up 2" adds two. */
function hasDirection(senses: readonly Sense[], { kind, words, value = '' }: Tag, { verbs }: Profile): boolean {
  const isDirected = senses.includes('to') || words.some(({ assigns }) => assigns !== undefined);
  const needsOne =
    (kind === 'number' || kind === 'text') && /\d/.test(value) && overlap(verbs, ['rollback', 'increase', 'decrease']);
  return isDirected || !needsOne;
}
