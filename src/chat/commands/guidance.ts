import type { Offer } from '../../domain/chat/notice.js';
import { searchPlaybooks } from '../../intent/catalog/search.js';
import { offerOf, playbooksFor } from '../../policy/offers.js';
import { reply, type Effects, type Turn } from '../dialogue/turn.js';

const IN_HELP = 12;
const IN_LIST = 30;

export function help(turn: Turn): Effects {
  const { person, item } = turn;
  return reply(turn, {
    kind: 'help',
    person: person.name,
    rights: [...person.rights],
    ...listOffers(turn, '', IN_HELP),
    group: item.place.group,
  });
}

export function playbooks(turn: Turn, words: string): Effects {
  return reply(turn, { kind: 'playbooks', ...listOffers(turn, words, IN_LIST) });
}

export function whoami(turn: Turn): Effects {
  const { name, roles, rights, until } = turn.person;
  return reply(turn, {
    kind: 'whoami',
    userId: turn.item.sender,
    chatId: turn.item.place.chat,
    person: name,
    roles,
    rights: [...rights],
    until,
  });
}

function listOffers(
  { current: { rulebook }, person }: Turn,
  words: string,
  most: number,
): { offers: Offer[]; more: number } {
  const allowed = new Map(playbooksFor(rulebook, person).map((playbook) => [playbook.alias, playbook]));
  const found =
    words === ''
      ? [...allowed.values()]
      : searchPlaybooks(rulebook, words).flatMap((alias) => allowed.get(alias) ?? []);
  return {
    offers: found.slice(0, most).map((playbook) => offerOf(person, playbook)),
    more: Math.max(0, found.length - most),
  };
}
