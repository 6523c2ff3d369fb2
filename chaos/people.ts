import { setMaxListeners } from 'node:events';
import type { SentMessage } from '../test/support/fake-telegram.js';
import type { Dice } from './dice.js';
import { ENVIRONMENTS, HOST_NUMBERS, PLAYBOOKS, STAFF, TARGETS, type Person } from './site.js';
import { sleep, until } from './time.js';
import type { UnreliableTelegram } from './unreliable-telegram.js';

const PATIENCE_MS = 20_000;
/** So many requests in a row favour the same host. */
const CROWD = 25;

/** Everybody asks and confirms until `stop` aborts. Approvers go on answering after that. */
export async function keepAsking(telegram: UnreliableTelegram, dice: Dice, stop: AbortSignal): Promise<void> {
  setMaxListeners(0, stop);
  let serial = 0;
  const work = async (person: Person, usesProd: boolean): Promise<void> => {
    const own = dice.for(person.name);
    for (;;) {
      await sleep(own.between(0, 10_000), undefined, { signal: stop }).catch(() => undefined);
      if (stop.aborted) return;
      await request(telegram, own, person, usesProd && own.chance(0.7) ? 'prod' : 'staging', ++serial);
    }
  };
  for (const person of STAFF.approver) void keepApproving(telegram, dice.for(person.name), person);
  await Promise.all([
    ...STAFF.engineer.map((person) => work(person, false)),
    ...STAFF.senior.map((person) => work(person, true)),
  ]);
}

function wording(dice: Dice, environment: keyof typeof ENVIRONMENTS, serial: number): string {
  const crowded = dice.chance(0.2);
  const crowd = Math.floor(serial / CROWD);
  const { alias, target } = dice.pick(
    PLAYBOOKS.filter((playbook) => !crowded || playbook.target === TARGETS[crowd % TARGETS.length]),
  );
  const first = crowded ? HOST_NUMBERS[Math.floor(crowd / TARGETS.length) % HOST_NUMBERS.length] : undefined;
  const numbers = new Set([first ?? dice.pick(HOST_NUMBERS), ...(dice.chance(0.3) ? [dice.pick(HOST_NUMBERS)] : [])]);
  const hosts = [...numbers].map((number) => `${ENVIRONMENTS[environment].prefix}-${target}-${number}`);
  return `${alias} on ${environment} ${hosts.join(' ')} version 1.${serial}${dice.chance(0.1) ? ' dry run' : ''}`;
}

async function request(
  telegram: UnreliableTelegram,
  dice: Dice,
  { id }: Person,
  environment: keyof typeof ENVIRONMENTS,
  serial: number,
): Promise<void> {
  const inChat = telegram.api.unread(id);
  const isCard = ({ text }: SentMessage): boolean => text.includes('Confirm this') && text.includes(`=1.${serial}\n`);
  const isRefusal = ({ text }: SentMessage): boolean => /^\W*Refused|too old|went wrong/.test(text);

  const asked = telegram.say(id, wording(dice, environment, serial));
  const answer = await until(() => inChat.find((m) => m.id > asked && (isCard(m) || isRefusal(m))), PATIENCE_MS);
  if (!answer || !isCard(answer)) return;

  await sleep(dice.between(0, 800));
  const act = dice.among({ decline: 0.02, ignore: 0.02, type: 0.4, doubleTap: 0.1, both: 0.05 }) ?? 'press';
  if (act === 'ignore') return;
  if (act === 'decline') return telegram.press(id, answer, 1);
  if (act === 'type' || act === 'both') telegram.say(id, 'yes');
  if (act !== 'type') telegram.press(id, answer);
  if (act === 'doubleTap') telegram.press(id, answer);

  // A typed yes that may have overtaken the card brings the card again.
  const copies = (): SentMessage[] => inChat.filter((m) => m.id > asked && isCard(m));
  await until(() => copies().length > 1 || answer.edits.length > 0, PATIENCE_MS);
  if (act === 'type' && answer.edits.length === 0) telegram.press(id, copies().at(-1)!);

  if (dice.chance(0.04)) {
    await sleep(dice.between(0, 1000));
    telegram.say(id, `/cancel ${/^Request (\w+)$/m.exec(answer.text)![1]}`);
  }
}

async function keepApproving(telegram: UnreliableTelegram, dice: Dice, { id }: Person): Promise<void> {
  for (;;) {
    const message = await telegram.api.nextMessage(id);
    if (!message.text.includes('Approve this')) continue;
    const button = dice.chance(0.05) ? 1 : 0;
    setTimeout(() => telegram.press(id, message, button), dice.between(100, 4000));
  }
}
