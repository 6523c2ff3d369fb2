import { HARMLESS, type Role } from './grammar.js';
import { leadOf, type Word } from './message.js';
import type { PlaybookReading } from './sheet.js';

export const SOURCE = /(^|_)(source|src|from|old)(_|$)/;
const NEVER_LAST = new Set<Role | undefined>(['on', 'to', 'from', 'with', 'and', 'but']);
const CORRECTING = /^(sorry|actually|meant?|rather|instead|oh|ой|вернее|точнее|лучше)$/;
const CHANGES = '=set ~change ~switch ~update ~upgrade ~rollback ~scale ~increase ~decrease'.split(' ');
const MEANINGS = [
  dangles,
  corrects,
  givesOldValue,
  isHalfOfVerb,
  pointsAtUnnamedHost,
  widensHosts,
  addsOrder,
  namesDoer,
];

/** Whether a word that no step has taken may be passed over. A small word may, except where it bears a meaning. */
export function isHarmless(sheet: PlaybookReading, word: Word): boolean {
  return HARMLESS.has(word.role) && !MEANINGS.some((bears) => bears(sheet, word));
}

/** A message that ends in "on" or "and" was cut short, and "backup on prod ok" is a report. */
function dangles({ words }: PlaybookReading, { role, at, folded }: Word): boolean {
  if (at < words.length - 1) return false;
  return NEVER_LAST.has(role) || (/^(ok|okay|ок)$/.test(folded) && words[at - 1]?.pause === '');
}

/** "On web-01, sorry, web-02" is not on both, and nor is a run both dry and real. */
function corrects(sheet: PlaybookReading, { folded, role, at }: Word): boolean {
  if (role === 'real') return sheet.words.some((word) => word.role === 'check');
  if (!CORRECTING.test(folded)) return false;
  const lists = [[...sheet.targets.values()].flat(), [...sheet.except.values()].flat(), sheet.valueWords];
  return lists.some((words) => words.some((word) => word.at < at) && words.some((word) => word.at > at));
}

/** "Roll back from version 2.4" and "throttle from 500" do not say to what. */
function givesOldValue({ words, valueWords, naming, values }: PlaybookReading, { role, folded, at }: Word): boolean {
  if ((role !== 'from' && folded !== 'с') || [...values.keys()].some((name) => SOURCE.test(name))) return false;
  const [next, afterNext] = words.slice(at + 1, at + 3).map((word) => (valueWords.includes(word) ? word : undefined));
  const changes = naming.words.some(({ senses, phrasal }) =>
    CHANGES.some((key) => (phrasal?.senses ?? senses).has(key)),
  );
  const isNumber = /^\d+$/.test(next?.text ?? '') || /^v?\d+(\.\d+){1,2}$/.test((next ?? afterNext)?.text ?? '');
  return changes ? (next ?? afterNext) !== undefined : role === 'from' && isNumber;
}

/** "Turn" says nothing, but "turn it off" does. */
function isHalfOfVerb(sheet: PlaybookReading, { phrasal }: Word): boolean {
  const particle = phrasal && sheet.words[phrasal.particle];
  return sheet.isFree(particle) && particle.role === undefined;
}

/** "On this host" and "on a web server" are not on all of them. */
function pointsAtUnnamedHost(sheet: PlaybookReading, { folded, at, pause }: Word): boolean {
  const isPointer = /^(an?|this|that|them|my)$/.test(folded);
  if (!isPointer && !/^(host|server|machine|node|(хост|сервер|машин|нод)е)$/.test(folded)) return false;
  if (leadOf(sheet.words, at)?.role !== 'on' || hostWords(sheet).length > 0) return false;
  // «На сервере базы» goes on to say which.
  const next = sheet.words[at + 1];
  return isPointer || pause !== '' || !next || next.role === 'on' || next.role === 'to';
}

/** Named hosts narrow a run to themselves, which "including web-01", "web-01 too" and "the frontends and db-01" do not ask. */
function widensHosts(sheet: PlaybookReading, { folded, role, at }: Word): boolean {
  if (/^(too|тоже)$/.test(folded)) return hostWords(sheet).some((word) => word.at === at - 1);
  if (role !== 'and' && !/^(including|incl|включая|до)$/.test(folded)) return false;
  const hosts = hostWords(sheet);
  const named = [...sheet.targets.values()].flat();
  const [before, next] = [sheet.words[at - 1], sheet.words.slice(at + 1).find((word) => !HARMLESS.has(word.role))];
  if (!next || !named.includes(next)) return false;
  if (role !== 'and') return hosts.includes(next);
  return before !== undefined && named.includes(before) && hosts.includes(before) !== hosts.includes(next);
}

function hostWords({ targets, message }: PlaybookReading): Word[] {
  return [...targets].flatMap(([name, words]) => (message.lexicon.rulebook.targets.has(name) ? [] : words));
}

/** "…and start it", "…, start with web-03". */
function addsOrder({ words, naming }: PlaybookReading, { role, folded, at }: Word): boolean {
  if (role !== 'light' || at < (naming.words[0]?.at ?? Infinity)) return false;
  return words[at - 1]?.role === 'and' || (folded === 'start' && at < words.length - 1);
}

/** "Migrations by me" does not ask the playbook for them. */
function namesDoer({ words }: PlaybookReading, { folded, at }: Word): boolean {
  return /^(me|us)$/.test(folded) && words[at - 1]?.folded === 'by';
}
