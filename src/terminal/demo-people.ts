import { offersFor } from '../policy/offers.js';
import type { Person, Rulebook } from '../rulebook/rulebook.js';

/** Gives each person who has no Telegram id a made-up one, which works in the demo alone. */
export function withDemoIds(rulebook: Rulebook): Rulebook {
  const peopleByTelegram = new Map<number, Person>();
  let lastId = 0;
  const nextFreeId = (): number => {
    lastId = freeTelegramId(rulebook, lastId + 1);
    return lastId;
  };
  for (const person of rulebook.people.values()) {
    const telegram = person.telegram ?? nextFreeId();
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
