import type { Evidence, Job, LoggedEvent, LoggedRequest, Message, Update } from './evidence.js';

/** One request, as each witness saw it. */
export interface Story {
  readonly ask: Update;
  readonly row: LoggedRequest | undefined;
  /** Every copy of its card. */
  readonly cards: Message[];
  /** What the bot said of it in the requester's chat. */
  readonly told: Message[];
  readonly yeses: Update[];
  readonly approvals: Update[];
  readonly events: LoggedEvent[];
  readonly jobs: Job[];
}

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): (key: Key) => Item[] {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return (key) => groups.get(key) ?? [];
}

const requestIdIn = (message: Message | undefined) => /^Request (\w+)$/m.exec(message?.text ?? '')?.[1];
const versionIn = ({ text }: { text: string }) => /\bversion[ =](\d+\.\d+)/.exec(text)?.[1];
const isCard = ({ text }: Message): boolean => /^Confirm this/m.test(text);

/** Every request names a version of its own, which ties it to its card, and so to its id. */
export function storiesOf({ updates, messages, requests, events, jobs }: Evidence): Story[] {
  const inChat = groupBy(messages, ({ chat }) => chat);
  const pressedOn = ({ from, pressed }: Update) => inChat(from).find(({ id }) => id === pressed?.under);
  const lastCardBefore = ({ from, messageId = 0 }: Update) =>
    inChat(from).findLast((m) => m.id < messageId && isCard(m));
  const confirmedBy = (update: Update) =>
    update.text === 'yes'
      ? lastCardBefore(update)
      : update.pressed?.label.includes('Confirm')
        ? pressedOn(update)
        : undefined;

  const cardsOf = groupBy(messages.filter(isCard), versionIn);
  const toldOf = groupBy(messages, requestIdIn);
  const yesesOf = groupBy(updates, (update) => requestIdIn(confirmedBy(update)));
  const approvalsOf = groupBy(
    updates.filter(({ pressed }) => pressed?.label.includes('Approve')),
    (update) => requestIdIn(pressedOn(update)),
  );
  const rowsOf = groupBy(requests, versionIn);
  const eventsOf = groupBy(events, ({ requestId }) => requestId);
  const jobsOf = groupBy(jobs, ({ vars }) => vars.interlock_request_id ?? vars.version);

  return updates.flatMap((ask) => {
    const version = versionIn(ask);
    if (version === undefined) return [];
    const cards = cardsOf(version).filter(({ chat }) => chat === ask.from);
    const [row] = rowsOf(version);
    const id = requestIdIn(cards[0]) ?? row?.id ?? 'none';
    return {
      ...{ ask, row, cards },
      told: toldOf(id).filter(({ chat }) => chat === ask.from),
      yeses: yesesOf(id).filter(({ from }) => from === ask.from),
      approvals: approvalsOf(id).filter(({ from }) => from !== ask.from),
      events: eventsOf(id),
      jobs: [...jobsOf(id), ...jobsOf(version)],
    };
  });
}
