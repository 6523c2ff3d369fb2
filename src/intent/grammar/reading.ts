// One playbook's reading of a message: the request that it makes of the words, and the words that it leaves.
import type { QuestionOption } from '../../domain/request/question.js';
import type { RunRequest } from '../../domain/request/request.js';
import { readValue } from '../../rulebook/value.js';
import type { Profile } from '../catalog/profile.js';
import { is } from '../language/meaning.js';
import { quantityAt } from '../language/quantity.js';
import { typed, type Word } from '../language/words.js';
import { isVersionOrCount } from './connectives.js';
import type { Message } from './message.js';
import { namingOf, type Naming } from './naming.js';
import { parse, saysAll, type Leftover, type Phrase } from './parse.js';
import { environmentsNamed } from './places.js';
import { VALUE_KINDS, type Tag } from './tag.js';
import { tagWords } from './tags.js';
import { readTime, type TimeWords } from './time.js';

export interface Reading {
  readonly message: Message;
  readonly profile: Profile;
  readonly naming: Naming;
  readonly phrases: readonly Phrase[];
  readonly left: readonly Leftover[];
  readonly time: TimeWords | undefined;
  /** What the words surely say. Anything in conflict is left out. */
  readonly draft: QuestionOption;
  /** Each holds what one run takes only one of. */
  readonly conflicts: readonly Conflict[];
  /** What it took from a side remark, since the order lacks it. */
  readonly borrowed: readonly Phrase[];
}

export interface Conflict {
  readonly rivals: readonly string[];
  readonly settle: (request: RunRequest, rival: string) => RunRequest;
  /** The words fit each of them, and name no two: "prod", where there are two regions. */
  readonly isGap?: boolean;
}

export function readAs(message: Message, profile: Profile, guessing = false): Reading {
  const tags = tagWords(message, profile, message.order, guessing);
  const unclaimed = new Set(
    tags.flatMap(({ kind, words }) => (['unknown', 'small', 'environmentWord'].includes(kind) ? words : [])),
  );
  const time = readTime(message.words, (word) => unclaimed.has(word));
  const untimed = tags.filter(({ words }) => !words.some((word) => time?.words.includes(word)));
  const { phrases: own, left } = parse(withoutOldValue(untimed, profile), profile);
  const borrowed = borrow(message, profile, own);
  const phrases = [...own, ...borrowed];
  return {
    message,
    profile,
    naming: namingOf(profile, phrases),
    phrases,
    left,
    time,
    borrowed,
    ...draftOf(message, profile, phrases),
  };
}

/** "From 2.4 to 2.3" says only to what. Two addresses would be a range. */
function withoutOldValue(tags: readonly Tag[], { settings, playbook }: Profile): readonly Tag[] {
  const at = tags.findIndex((tag, index) => {
    const [from, to, value] = [tags[index - 1], tags[index + 1], tags[index + 2]];
    const isPair = value?.name === tag.name && VALUE_KINDS.includes(tag.kind) && value?.kind === tag.kind;
    // «С 10 до 12» may as well be hours of the day.
    const mayBeClock =
      tag.kind === 'number' && settings.some(({ variable, unit }) => variable.name === tag.name && unit);
    const isChange =
      isPair &&
      (isVersionOrCount(tag) || (tag.kind === 'choice' && playbook.vars.get(tag.name ?? '')?.expected.type !== 'list'));
    return isChange && !mayBeClock && is(from?.words[0], 'from') && is(to?.words[0], 'to');
  });
  return at < 0 ? tags : tags.toSpliced(at - 1, 2);
}

/** "Nginx on prod is down, kick it." A version is never taken from a complaint: "2.4 is broken, roll it back". */
function borrow(message: Message, profile: Profile, own: readonly Phrase[]): Phrase[] {
  const points = message.order.some((word) => is(word, 'it'));
  const lacks = ({ kind, name }: Tag): boolean => {
    if (kind === 'noun') return namingOf(profile, own).words.length < 2;
    if (kind === 'target' && !profile.playbook.targets.includes(name ?? '')) return false;
    if (kind === 'choice' && !profile.playbook.vars.get(name ?? '')?.required) return false;
    const like = kind === 'target' ? ['target', 'host'] : [kind];
    return !own.some(
      (phrase) => like.includes(phrase.kind) && !phrase.soft && (phrase.name === name || !VALUE_KINDS.includes(kind)),
    );
  };
  return message.remarks.flatMap(({ words, precedes, complains, denies }) => {
    const mayPoint =
      points && !profile.verbs.includes('rollback') && !((complains || denies) && profile.verbs.includes('deploy'));
    const kinds = [
      'target',
      'noun',
      'choice',
      ...(points || complains || profile.playbook.readOnly ? ['environment', 'host'] : []),
      ...(mayPoint ? ['text'] : []),
    ];
    const lends =
      profile.playbook.readOnly ||
      (precedes && (points || (!denies && (complains || !words.some((word) => is(word, 'fine', 'past'))))));
    const tags = lends ? tagWords(message, profile, words, false) : [];
    return tags
      .filter((tag) => kinds.includes(tag.kind) && tag.words[0]?.roles.length === 0 && lacks(tag))
      .map((tag) => ({ ...tag, senses: [] }));
  });
}

function draftOf(
  message: Message,
  { playbook }: Profile,
  phrases: readonly Phrase[],
): Pick<Reading, 'draft' | 'conflicts'> {
  const of = (kind: Tag['kind']): Phrase[] => {
    const all = phrases.filter((phrase) => phrase.kind === kind);
    const hard = all.filter(({ soft, senses }) => !soft || senses.includes('except'));
    const gaveWay =
      hard.some(({ senses }) => !senses.includes('except')) || (kind === 'environment' && playbook.placements.size > 1);
    return gaveWay ? hard : all;
  };
  const wordsOf = (some: readonly Phrase[]): Word[] => some.flatMap(({ words }) => words);
  const distinct = (texts: readonly (string | undefined)[]): string[] => [
    ...new Set(texts.flatMap((text) => text ?? [])),
  ];
  const conflicts: Conflict[] = [];
  const single = (rivals: readonly string[], settle: Conflict['settle'], isGap = false): string | undefined => {
    if (rivals.length > 1) conflicts.push({ rivals, settle, isGap });
    return rivals.length === 1 ? rivals[0] : undefined;
  };

  const places = [...of('target'), ...of('host')].sort((a, b) => (a.words[0]?.at ?? 0) - (b.words[0]?.at ?? 0));
  const except = distinct(places.filter(({ senses }) => senses.includes('except')).map(({ name }) => name));
  const named = places.filter(({ senses, name }) => !senses.includes('except') && name !== 'all');
  // The policy refuses `all`, and names the targets.
  const targets =
    named.length + except.length === 0 && phrases.some(saysAll) ? ['all'] : distinct(named.map(({ name }) => name));
  const groups = named.filter(({ kind }) => kind === 'target');
  // Two targets make a list only with "and" or a comma: "db replicas" is not both.
  const between = message.words.slice(groups[0]?.words[0]?.at, groups.at(-1)?.words[0]?.at);
  if (!between.some((word) => is(word, 'and') || word.pause === ','))
    single(distinct(groups.map(({ name }) => name)), (request, target) => ({ ...request, targets: [target] }));

  const environments = of('environment');
  const together =
    environments.length > 0 ? environmentsNamed(message.lexicon, wordsOf(environments)) : homesOf(message, targets);
  const apart = distinct(environments.flatMap(({ words }) => environmentsNamed(message.lexicon, words)));
  const isJoined = environments.slice(1).some(({ words }) =>
    message.words
      .slice(0, words[0]?.at)
      .slice(-2)
      .some((word) => is(word, 'and')),
  );
  const isOne = together.length > 0 && !isJoined;
  const environment = single(isOne ? together : apart, (request, name) => ({ ...request, environment: name }), isOne);

  const settings = phrases.filter(({ kind }) => VALUE_KINDS.includes(kind) || kind === 'switch');
  const vars = distinct(settings.map(({ name }) => name)).flatMap((name) => {
    const said = distinct(settings.filter((each) => each.name === name).map(valueOf));
    const value =
      playbook.vars.get(name)?.expected.type === 'list'
        ? said.join(',')
        : single(said, (request, one) => withValue(request, name, one));
    return value === undefined ? [] : { name, value };
  });
  const ticket = single(distinct(of('ticket').map(({ value }) => value)), (request, one) => ({
    ...request,
    ticket: one,
  }));
  const modes = distinct(of('mode').map(({ value }) => value));
  single(
    modes.map((mode) => (mode === 'true' ? 'dry run' : 'for real')),
    (request, mode) => ({ ...request, checkMode: mode === 'dry run' }),
  );

  const converted = of('quantity').filter(({ words, value }) => quantityAt(words, 0)?.amount !== value);
  const evidence = {
    ...(environment !== undefined && environments.length > 0 && { environment: typed(wordsOf(environments)) }),
    ...(named.length > 0 && { hosts: named.map(({ words }) => typed(words)).join(', ') }),
    ...(converted.length > 0 && {
      amounts: converted.map(({ words, name = '', value = '' }) => `${typed(words)} → ${name}=${value}`).join(', '),
    }),
  };
  const optional = { ...(environment !== undefined && { environment }), ...(ticket !== undefined && { ticket }) };
  const request = { playbook: playbook.alias, targets, except, vars, checkMode: modes.includes('true'), ...optional };
  return { draft: { request, evidence }, conflicts };
}

function valueOf({ kind, value, senses }: Phrase): string | undefined {
  const isNegated = kind === 'switch' && (senses.includes('without') || senses.includes('not'));
  return isNegated ? String(value !== 'true') : value;
}

/** Where the named hosts all are. Nowhere, unless that is one environment. */
function homesOf({ hosts, lexicon }: Message, targets: readonly string[]): string[] {
  const named = targets.filter((name) => !lexicon.rulebook.targets.has(name));
  const homes = [...(hosts ?? [])].filter(([, names]) => named.some((name) => names.has(name)));
  const [[name, names] = [], rival] = homes;
  return name !== undefined && !rival && named.every((host) => names?.has(host)) ? [name] : [];
}

export function withValue(request: RunRequest, name: string, value: string): RunRequest {
  return { ...request, vars: [...request.vars.filter((other) => other.name !== name), { name, value }] };
}

/** Whether the playbook, whoever asks, has no such environment, target or value. */
export function misfits({ profile: { playbook }, draft: { request }, message }: Reading): boolean {
  const { environment, targets, vars } = request;
  return (
    (environment !== undefined && !playbook.placements.has(environment)) ||
    targets.some((name) => message.lexicon.rulebook.targets.has(name) && !playbook.targets.includes(name)) ||
    vars.some(({ name, value }) => {
      const variable = playbook.vars.get(name);
      return !variable || readValue(variable, value) === undefined;
    })
  );
}
