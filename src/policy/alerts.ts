import type { AddressedNotice, Change } from '../domain/change.js';
import type { Alert, AlertTopic } from '../domain/chat/alert.js';
import type { Notice } from '../domain/chat/notice.js';
import type { Right } from '../domain/request/refusal.js';
import type { Person, Recipient, Rulebook } from '../rulebook/rulebook.js';
import { accessEnded } from './access.js';

const TOPIC_OF: Readonly<Record<Alert['kind'], AlertTopic | undefined>> = {
  production_launch: 'production_launch',
  failure: 'failure',
  override: 'override',
  unknown_launch: 'unknown_launch',
  bypass: 'bypass',
  job_differs: 'bypass',
  paused: 'pause',
  resumed: 'pause',
  rulebook_rejected: 'rejected_rulebook',
  rulebook_outdated: 'rejected_rulebook',
  rulebook_contested: 'rejected_rulebook',
  checkpoint: 'checkpoint',
  chat_moved: undefined,
  polling_conflict: undefined,
  webhook_in_the_way: undefined,
  webhook_restored: undefined,
};

/** Who hears of a topic that has no route. */
const RIGHTS_FOR: Readonly<Record<AlertTopic, readonly Right[]>> = {
  production_launch: ['audit'],
  failure: ['operate'],
  override: ['audit'],
  unknown_launch: ['operate'],
  bypass: ['audit'],
  pause: ['audit', 'operate'],
  rejected_rulebook: ['operate'],
  checkpoint: [],
};

/** A route may add listeners to these, but never silences the people who must act on them. */
const ALWAYS: readonly AlertTopic[] = ['override', 'unknown_launch'];

/** Tells those who should know. `except` is a chat that hears of it in another way. */
export function raiseAlert(rulebook: Rulebook, alert: Alert, now: number, except?: number): Change {
  const topic = TOPIC_OF[alert.kind];
  const routes = topic && rulebook.settings.notify[topic];
  const rights =
    topic === undefined ? (['operate'] as const) : !routes || ALWAYS.includes(topic) ? RIGHTS_FOR[topic] : [];

  const chats = new Set(routes?.flatMap((route) => (typeof route === 'object' && 'chat' in route ? [route.chat] : [])));
  for (const [chat, person] of rulebook.peopleByTelegram) {
    const wanted = rights.some((right) => person.rights.has(right)) || routes?.some((route) => reaches(route, person));
    if (wanted && !accessEnded(person, now)) chats.add(chat);
  }
  if (except !== undefined) chats.delete(except);
  return { notices: [...chats].map((chat) => addressUnprompted(rulebook, chat, { kind: 'alert', alert })) };
}

/** A notice that answers nothing. Telegram's groups have negative ids. */
export function addressUnprompted({ settings }: Rulebook, chat: number, notice: Notice): AddressedNotice {
  return { place: { chat, group: chat < 0 }, language: settings.language, unprompted: true, notice };
}

function reaches(route: Recipient, person: Person): boolean {
  if (route === 'everyone') return true;
  return 'person' in route ? route.person === person.name : 'role' in route && person.roles.includes(route.role);
}
