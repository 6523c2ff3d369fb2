// Finds the demo's people, and things for them to try, in whatever rulebook it runs on.
import { languageOf } from '../domain/chat/language.js';
import type { Offer } from '../domain/chat/notice.js';
import { offersFor } from '../policy/offers.js';
import type { Person, Rulebook } from '../rulebook/rulebook.js';

/** Gives each person who has no Telegram id a made-up one, which works in the demo alone. */
export function withDemoIds(rulebook: Rulebook): Rulebook {
  const peopleByTelegram = new Map<number, Person>();
  let lastId = 0;
  for (const person of rulebook.people.values()) {
    if (person.telegram === undefined) lastId = freeTelegramId(rulebook, lastId + 1);
    const telegram = person.telegram ?? lastId;
    peopleByTelegram.set(telegram, { ...person, telegram });
  }
  return {
    ...rulebook,
    peopleByTelegram,
    people: new Map([...peopleByTelegram.values()].map((person) => [person.name, person])),
  };
}

export function freeTelegramId({ peopleByTelegram }: Rulebook, from: number): number {
  let id = from;
  while (peopleByTelegram.has(id)) id += 1;
  return id;
}

/** Somebody who may run a good deal but not everything, and so can show both a card and a refusal. */
export function firstSpeaker(rulebook: Rulebook): Person | undefined {
  const production = (name: string): boolean => rulebook.environments.get(name)?.production ?? true;
  const ranked = [...rulebook.people.values()].slice(0, 50).map((person) => {
    const offers = offersFor(rulebook, person);
    const everywhere = offers.some(({ environments }) => environments.some(production));
    // Someone who may run in production ranks below anyone else with two playbooks, and above those with one.
    return { person, rank: everywhere ? Math.min(offers.length, 1.5) : offers.length };
  });
  return ranked.sort((a, b) => b.rank - a.rank)[0]?.person;
}

/** The demo's first screen. */
export function welcome(rulebook: Rulebook, speaker: Person, consoleUrl: string | undefined, hint: string): string {
  const others = [...rulebook.people.keys()].filter((name) => name !== speaker.name).slice(0, 5);
  const tries = [
    ...requestsToTry(rulebook, speaker),
    ['/help', `what ${speaker.name} may run`],
    ['/1  /2', 'press a button'],
    ['/as PERSON', `speak as ${others.join(', ') || 'a stranger'}`],
    ['/quit', 'leave'],
  ] as const;
  const width = Math.max(...tries.map(([line]) => line.length));
  return [
    `Interlock demo: the real bot on a simulated AWX. You are ${speaker.name}. Try:`,
    '',
    ...tries.map(([line, effect]) => `  ${line.padEnd(width)}   ${effect}`),
    '',
    hint,
    '',
    ...(consoleUrl === undefined ? [] : [`The audit console (this link works once): ${consoleUrl}`, '']),
    '',
  ].join('\n');
}

function requestsToTry(rulebook: Rulebook, speaker: Person): (readonly [string, string])[] {
  // With only `localhost` to run on, a request is refused.
  const hasHosts = ({ playbook, targets }: Offer): boolean =>
    targets.length > 0 || (rulebook.playbooks.get(playbook)?.alsoLimit ?? []).some((host) => host !== 'localhost');
  const offers = offersFor(rulebook, speaker).filter(hasHosts);
  const simple = offers.find(({ vars, targets }) => targets.length <= 1 && vars.every(({ required }) => !required));
  const offer = simple ?? offers[0];
  if (!offer) return [];
  const english = offer.phrases.find((phrase) => languageOf(phrase) === 'en') ?? offer.playbook;
  const russian = offer.phrases.find((phrase) => languageOf(phrase) === 'ru');
  const allowed =
    offer.environments.findLast((name) => !rulebook.environments.get(name)?.production) ?? offer.environments[0];
  const forbidden = [...rulebook.environments.keys()].find((name) => !offer.environments.includes(name));
  return [
    [`${english} on ${allowed ?? ''}`, simple ? 'a card; then type yes' : 'a request'],
    [russian ?? english, 'a question, with buttons'],
    ...(forbidden === undefined ? [] : [[`${english} on ${forbidden}`, 'a refusal, with its reason'] as const]),
  ];
}
