import { languageOf } from '../domain/chat/language.js';
import { offersFor } from '../policy/offers.js';
import type { Person, Rulebook } from '../rulebook/rulebook.js';

/** The demo's first screen, with things to try from whatever rulebook it runs on. */
export function welcome(rulebook: Rulebook, speaker: Person, consoleUrl: string | undefined): string {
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
    ...(consoleUrl === undefined ? [] : [`The audit console (this link works once): ${consoleUrl}`, '']),
    '',
  ].join('\n');
}

function requestsToTry(rulebook: Rulebook, speaker: Person): (readonly [string, string])[] {
  const offers = offersFor(rulebook, speaker);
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
