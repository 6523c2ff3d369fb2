// Joins tags by their connectives. Whatever no rule takes is left over: only politeness is passed by.
import type { Profile } from '../catalog/profile.js';
import { is, overlap } from '../language/meaning.js';
import { CONNECTIVE_ROLES } from '../language/small-words.js';
import { isSameThing, type Word } from '../language/words.js';
import { REMOVES, sensesOf, type Sense } from './connectives.js';
import { VALUE_KINDS, type Tag } from './tag.js';

/** A tag that the grammar has taken, with the senses of the connectives that govern it. */
export interface Phrase extends Tag {
  readonly senses: readonly Sense[];
}

export interface Leftover extends Tag {
  /** The connectives that stand before it, or govern the phrase that it continues. */
  readonly under: readonly Word[];
}

interface State {
  readonly phrases: Phrase[];
  readonly left: Leftover[];
  /** Connectives that wait for something to govern, and those that governed the last phrase. */
  leads: Word[];
  governing: readonly Word[];
}

export function parse(said: readonly Tag[], profile: Profile): Pick<State, 'phrases' | 'left'> {
  const tags = withExceptionsFirst(said);
  const state: State = { phrases: [], left: [], leads: [], governing: [] };
  const namesHosts = tags.some(({ kind, name }) => kind === 'host' && name !== 'all');
  for (const [index, tag] of tags.entries()) {
    const [word] = tag.words;
    // "Without recalc or notify" is without both.
    const isNeither = /^(or|nor|или)$/.test(word?.folded ?? '') && state.phrases.at(-1)?.senses.includes('without');
    if (word && isNeither) state.leads.push({ ...word, roles: ['and'] });
    else if (word && tag.kind === 'small') takeSmallWord(state, word, namesHosts);
    else takePhrase(state, tag, profile, standsAlone(tags, index, namesHosts, profile));
    const isLast = tags[index + 1]?.words[0]?.clause !== word?.clause;
    if (isLast && (tag.words.at(-1)?.pause !== ':' || index === tags.length - 1)) endClause(state, profile);
  }
  const { phrases, left } = state;
  const loose = phrases.filter((phrase) => dangles(phrase, phrases, profile));
  return {
    phrases: phrases.filter((phrase) => !loose.includes(phrase)),
    left: [...left, ...loose.map((phrase) => ({ ...phrase, under: [] }))],
  };
}

/** Phrases that only the rest of the message shows to be unread. */
function dangles(phrase: Phrase, all: readonly Phrase[], { playbook, nouns, objects, verbs }: Profile): boolean {
  const { kind, name = '', senses, words } = phrase;
  const next = all.find((other) => other.words[0]?.at === (words.at(-1)?.at ?? 0) + 1 && words.at(-1)?.pause === '');
  // "No need to force stop it" bans the verb, and not the switch.
  if (kind === 'switch') return senses.includes('not') && next?.kind === 'verb';
  // "Purge 3 days of logs" does not say which days go.
  if (kind === 'quantity' && overlap(verbs, REMOVES) && !senses.includes('keep') && !senses.includes('older'))
    return !words.some(({ assigns }) => assigns) && !all.some((other) => other.kind === 'label' && other.name === name);
  if (['target', 'host'].includes(kind) && all.some((other) => isAtOdds(phrase, other))) return true;
  // "From staging to prod" is a journey, and a run has one place.
  if (kind !== 'label')
    return (
      ['environment', 'target', 'host'].includes(kind) &&
      senses.includes('from') &&
      all.some((other) => other.senses.includes('to') && other.kind !== 'environment')
    );
  // A variable that is named, and gets no value.
  const isOwn = words.some((word) => overlap(word.things, objects) || nouns.some((noun) => isSameThing(word, noun)));
  return (
    !isOwn && !playbook.vars.get(name)?.required && !all.some((other) => other.name === name && other.kind !== 'label')
  );
}

/** "Everywhere", "all servers", "all of staging". */
export function saysAll({ kind, name, senses }: Phrase): boolean {
  return name === 'all' ? kind === 'host' : senses.includes('all') && ['hostWord', 'environment'].includes(kind);
}

/** A place is both named and excepted, or one host stands beside "all servers". */
function isAtOdds({ kind, name, senses }: Phrase, other: Phrase): boolean {
  if (other.senses.includes('except')) return false;
  if (senses.includes('except')) return other.kind === kind && other.name === name;
  return kind === 'host' && name !== 'all' && saysAll(other);
}

/** «…, web-03 не трогай» is «не трогай web-03», where the clause holds nothing else. */
function withExceptionsFirst(tags: readonly Tag[]): readonly Tag[] {
  const clauseOf = (tag: Tag | undefined): number | undefined => tag?.words[0]?.clause;
  const end = tags.findIndex(
    (tag, at) => /^(не_трога|пропусти)/.test(tag.words[0]?.folded ?? '') && clauseOf(tags[at + 1]) !== clauseOf(tag),
  );
  const start = tags.findIndex((tag) => clauseOf(tag) === clauseOf(tags[end]));
  const isList = tags
    .slice(start, end)
    .every(({ kind, words }) => ['host', 'target', 'switch'].includes(kind) || is(words[0], 'and'));
  return end > 0 && start > 0 && isList
    ? [...tags.slice(0, start), ...tags.slice(end, end + 1), ...tags.slice(start, end), ...tags.slice(end + 1)]
    : tags;
}

function leave(state: State, words: readonly Word[]): void {
  state.left.push(...words.map((word): Leftover => ({ kind: 'small', words: [word], under: [] })));
}

function takeSmallWord(state: State, word: Word, namesHosts: boolean): void {
  const { phrases, leads } = state;
  const hasVerb = phrases.some(({ kind }) => kind === 'verb');
  // "[OK] …" opens a pasted alert.
  const isOpening = (phrases.length === 0 && !word.pause.includes(')')) || (word.folded === 'so' && !hasVerb);
  // "On it" and "on this host" are not on all of them.
  const points = is(word, 'it') && !namesHosts && leads.some((lead) => is(lead, 'on'));
  // "…, the CDN too" adds something to the order.
  const isAfterthought =
    hasVerb &&
    !is(word, 'with') &&
    !phrases.some(({ kind, words }) => kind === 'verb' && words[0]?.clause === word.clause);
  // "Except web-01, just web-02" excepts only the first.
  const turns = word.folded === 'just' && state.governing.some((lead) => is(lead, 'except'));
  if (points || turns || (is(word, 'too') && !isOpening && (namesHosts || isAfterthought))) leave(state, [word]);
  else if (is(word, ...CONNECTIVE_ROLES) || (is(word, 'light') && hasVerb)) leads.push(word);
  else if (is(word, 'opener') && !is(word, 'too') && !isOpening) leave(state, [word]);
  else if (is(word, 'generic')) state.leads = leads.filter((lead) => !is(lead, 'a', 'epithet'));
  // «Только попробуй» is a threat: "only" reaches past nothing but an article.
  else if (!is(word, 'article') && is(leads.at(-1), 'only')) leave(state, leads.splice(-1));
}

/** "Only" may follow what it limits. Any other connective at the end of a clause governs nothing. */
function endClause(state: State, profile: Profile): void {
  const last = state.phrases.at(-1);
  const limits = (lead: Word): boolean =>
    is(lead, 'only') &&
    last?.words.at(-1)?.at === lead.at - 1 &&
    !overlap(last.senses, ['epithet', 'except']) &&
    sensesOf([lead], last, profile) !== undefined;
  leave(
    state,
    state.leads.filter((lead) => !limits(lead) && !(is(lead, 'light') && last?.kind === 'mode')),
  );
  state.leads = [];
}

function takePhrase(state: State, tag: Tag, profile: Profile, isAlone: boolean): void {
  const { phrases, governing } = state;
  const last = phrases.at(-1);
  const isNext = last !== undefined && state.left.every(({ words }) => (words[0]?.at ?? 0) < (last.words[0]?.at ?? 0));
  const paused = last !== undefined && last.words.at(-1)?.clause !== tag.words[0]?.clause;
  // The "a" of "a postgres restore" belongs to the verb.
  const all = state.leads.splice(0).filter((lead) => !(tag.soft && is(lead, 'a')));
  // "But" excepts only what comes straight after it.
  const isJoint = (lead: Word, at: number): boolean =>
    is(lead, 'and') && !(is(lead, 'except') && at === all.length - 1 && tag.kind !== 'mode');
  const joints = all.filter(isJoint);
  const own = all.filter(
    (lead, at) => !isJoint(lead, at) && !(is(lead, 'all', 'on') && all.slice(at).some((other) => is(other, 'except'))),
  );

  // A phrase with no connective of its own goes on under the last one: "except web-01 and web-02".
  const isListed = last !== undefined && listOf(last, phrases) === listOf(tag, phrases);
  const inherits = own.every((lead) => is(lead, 'a', 'epithet', 'all', 'last', 'only')) && (!paused || isListed);
  const inherited = inherits ? governing : [];
  const isNegated = inherited.some((lead) => is(lead, 'except', 'without', 'not'));
  const carried = isNext ? sensesOf([...inherited, ...own], tag, profile) : undefined;
  const mayFallBack = !isNegated || ['mode', 'ticket', 'verb'].includes(tag.kind);
  const senses = carried ?? (mayFallBack && !isBound(inherited, tag) ? sensesOf(own, tag, profile) : undefined);
  const joinsWell = joints.length === 0 || !last || isListed || joinsAnything(tag, own, joints, profile);
  const pause = last?.words.at(-1)?.pause ?? '';
  const isItem = (tag.kind === 'host' && last?.kind === 'host') || VALUE_KINDS.includes(tag.kind);
  const isUnclear =
    // "Without backup, restart" may or may not be without both.
    (paused && isNegated && tag.kind === 'switch' && joints.length === 0) ||
    // An exception ends with its sentence, and at "only": "except web-01, only web-02".
    (isNegated && (/[.;!\n]/.test(pause) || own.some((lead) => is(lead, 'only')))) ||
    // "Web-01 to web-05" and "web-01 - web-05" are ranges, and "1.2.3.4 for 10.0.0.5" is no list.
    (isListed &&
      isItem &&
      (/-|\.\.|…/.test(pause) || own.some((lead) => is(lead, 'to', 'for', 'from') && !is(lead, 'on')))) ||
    // "On web, app-01" may add the host or narrow to it.
    (paused && !isNegated && tag.kind === 'host' && last.kind === 'target' && !last.soft && own.length === 0) ||
    // "Except web-01 and on web-02" says neither.
    (joints.length > 0 && !inherits && isListed && last.senses.includes('except') && !senses?.includes('except'));

  if (tag.kind === 'unknown' || !senses || !joinsWell || isUnclear || isAlone) {
    leave(state, all);
    state.left.push({ ...tag, under: [...inherited, ...all] });
    state.governing = [...inherited, ...own];
  } else {
    phrases.push({ ...tag, senses });
    state.governing = (carried ? [...inherited, ...own] : own).filter(
      (lead) => !is(lead, 'a', 'epithet', 'all', 'only', 'light'),
    );
  }
}

/** "From version 2.4" is as much from 2.4, and "on the web replica" on the replica. */
function isBound(inherited: readonly Word[], { kind }: Tag): boolean {
  const under = (...senses: Sense[]): boolean => inherited.some((lead) => senses.includes(lead.roles[0] as Sense));
  return (VALUE_KINDS.includes(kind) && under('from')) || (kind === 'detail' && under('on'));
}

/** Phrases can be listed together only if this is the same for them. A target and a host cannot: one would be dropped. */
function listOf({ kind, name }: Tag, earlier: readonly Phrase[]): string {
  if (kind === 'hostWord' || kind === 'environmentWord')
    return earlier.findLast((each) => !each.kind.endsWith('Word'))?.kind ?? kind;
  if (earlier.at(-1)?.senses.includes('except') && (kind === 'host' || kind === 'target')) return 'excepted';
  return VALUE_KINDS.includes(kind) ? `value ${name ?? ''}` : kind === 'noun' ? 'detail' : kind;
}

/** "And" may also add a setting, and "but" a limit. */
function joinsAnything({ kind }: Tag, own: readonly Word[], joints: readonly Word[], { names }: Profile): boolean {
  if (kind === 'verb') return names.some(({ verbs }) => verbs.length > 1);
  const isSetting = ['switch', 'label', 'mode', 'ticket', 'quantity', 'number', 'absent'].includes(kind);
  return (
    isSetting ||
    own.some((lead) => is(lead, 'except')) ||
    (own.length > 0 && joints.every(({ folded }) => /^(but|но)$/.test(folded)))
  );
}

/** "On the server" names none. Beside a place, or in the playbook's own name, the word is only a manner of speech. */
function standsAlone(tags: readonly Tag[], index: number, namesHosts: boolean, { nouns }: Profile): boolean {
  const [before, tag, after] = [tags[index - 1], tags[index], tags[index + 1]];
  const [word] = tag?.words ?? [];
  if (tag?.kind === 'environmentWord') return !tags.some(({ kind }) => kind === 'environment');
  if (tag?.kind !== 'hostWord' || !word || is(word, 'hosts') || namesHosts) return false;
  const isPlace = (other: Tag | undefined): boolean =>
    other !== undefined &&
    other.words[0]?.clause === word.clause &&
    ['environment', 'target', 'noun', 'choice'].includes(other.kind);
  const isOwn = before?.kind === 'verb' && nouns.some(({ folded }) => folded === word.folded);
  return !isPlace(before) && !isPlace(after) && !isOwn && !is(before?.words[0], 'all');
}
