import type { NotARequest } from '../domain/request/question.js';
import { withRole, type Message, type Word } from './message.js';
import { ordersBehindPast } from './morphology.js';
import { unplaced } from './reading.js';
import type { PlaybookReading } from './sheet.js';
import { actionsNamedBy, actionsOf } from './terms.js';

/** Whether a message that names this playbook plainly gives no order for it. Then no model need hear it. */
export function whyNoOrder(sheet: PlaybookReading): NotARequest | undefined {
  const [verb] = sheet.naming.words;
  if (!verb) return undefined;
  const everywhere = unplaced(sheet);
  const left = everywhere.filter(({ clause }) => clause === verb.clause);
  // A strange word between them parts a negation from the verb: "users can't log in restart it" is an order.
  const parting = left.findLast(({ at, role }) => at < verb.at && role === undefined)?.at ?? -1;
  const governing = left.filter(({ at }) => at > parting && at < verb.at);

  if (withRole(governing, 'past').length > 0) return 'about_the_past';
  const isBanned =
    withRole(governing, 'not', 'cannot').length > 0 || left.some((word) => word.at > verb.at && bans(sheet, word));
  if (!isBanned) return withRole(governing, 'inquiry').length > 0 && !sheet.playbook.readOnly ? 'inquiry' : undefined;
  // "Don't restart it, deploy instead" and "not on prod but on dev" do ask for something.
  const goesOn = everywhere.some(({ folded, clause }) => clause !== verb.clause && actionsOf(folded).length > 0);
  return goesOn || sheet.environments.size > 1 ? undefined : 'negated';
}

function bans({ words }: PlaybookReading, { folded, at }: Word): boolean {
  return (
    folded === 'нельзя' ||
    (folded === 'не' && /^(надо|нужно|стоит)$/.test(words[at + 1]?.folded ?? '') && at + 2 === words.length)
  );
}

/** Whether a message that names no playbook is, on its face, a report or a ban. */
export function whyNoRequest({ words, hasLightVerb }: Message): NotARequest | undefined {
  const orders = words.filter(({ folded, phrasal }) => phrasal ?? actionsOf(folded).length > 0);
  const isNegated = ({ at }: Word): boolean => words[at - 1]?.role === 'not' && words[at - 1]?.pause === '';
  if (orders.length > 0) return orders.every(isNegated) ? 'negated' : undefined;
  // "I need it restarted" and "get it deployed" are wishes.
  const isWish = hasLightVerb || words.some(({ folded }) => /^(get|have|be|needs)$/.test(folded));
  return !isWish && words.some(isPast) ? 'about_the_past' : undefined;
}

export function isPast({ folded }: Word): boolean {
  const isOtherForm = actionsOf(folded).length + actionsNamedBy(folded).length > 0;
  return !isOtherForm && ordersBehindPast(folded).some((order) => actionsOf(order).length > 0);
}
