import { offersFor } from '../policy/offers.js';
import type { Person, Rulebook } from '../rulebook/rulebook.js';

/** Gives each person who has no Telegram id a made-up one, which works in the demo alone. */
export function withDemoIds(rulebook: Rulebook): Rulebook {
  const peopleByTelegram = new Map<number, Person>();
  let next = 0;
  for (const person of rulebook.people.values()) {
    let { telegram } = person;
    while (telegram === undefined) if (!rulebook.peopleByTelegram.has(++next)) telegram = next;
    peopleByTelegram.set(telegram, { ...person, telegram });
  }
  return {
    ...rulebook,
    peopleByTelegram,
    people: new Map([...peopleByTelegram.values()].map((person) => [person.name, person])),
  };
}

/** Somebody who may run a good deal but not everything, and so can show both a card and a refusal. */
export function firstSpeaker(rulebook: Rulebook): Person | undefined {
  const production = (name: string): boolean => rulebook.environments.get(name)?.production ?? true;
  const ranked = [...rulebook.people.values()].slice(0, 50).map((person) => {
    const offers = offersFor(rulebook, person);
    const everywhere = offers.some(({ environments }) => environments.some(production));
    return { person, rank: everywhere ? Math.min(offers.length, 1.5) : offers.length };
  });
  return ranked.sort((a, b) => b.rank - a.rank)[0]?.person;
}
