// Reads one of Telegram's updates as a message or a button press that is meant for us.
import { z } from 'zod';
import type { ChatAddress } from '../domain/chat/channel.js';
import type { Language } from '../domain/chat/language.js';
import type { IncomingUpdate, Unusable } from '../domain/chat/update.js';
import { SECOND } from '../lib/time.js';

export interface BotIdentity {
  readonly id: number;
  readonly username: string;
}

const user = z.object({ id: z.int(), is_bot: z.boolean().optional(), language_code: z.string().optional() });

const inChat = z.object({
  chat: z.object({ id: z.int(), type: z.enum(['private', 'group', 'supergroup']) }),
  message_thread_id: z.int().optional(),
  is_topic_message: z.boolean().optional(),
});

const message = z.looseObject({
  ...inChat.shape,
  message_id: z.int(),
  date: z.uint32(),
  from: user.optional(),
  text: z.string().optional(),
  caption: z.string().optional(),
  reply_to_message: z.object({ message_id: z.int(), from: user.optional() }).optional(),
});

const press = z.object({
  from: user,
  // Anyone can send any bytes here, and ours are always printable.
  data: z
    .string()
    .regex(/^[!-~]{1,64}$/)
    .catch(''),
  message: inChat.optional(),
});

const update = z.object({ update_id: z.int(), message: message.optional(), callback_query: press.optional() });

type TelegramMessage = z.infer<typeof message>;

/** What people send, as against the service messages that Telegram writes for them. */
const CONTENT = `text caption rich_message animation audio checklist contact dice document game live_photo location
  paid_media photo poll sticker story venue video video_note voice`.split(/\s+/);

const UNUSABLE_FIELDS: readonly (readonly [Unusable, ...fields: string[]])[] = [
  ['as_chat', 'sender_chat', 'guest_query_id', 'business_connection_id'],
  ['forwarded', 'forward_origin', 'forward_date', 'via_bot'],
  ['scheduled', 'is_from_offline'],
  ['edited', 'edit_date'],
];

/** No message has this id, so a reply to something in another chat never passes for a reply to a card. */
const ELSEWHERE = 0;

/** `ignored`: sound, but not for us. */
export function readUpdate(raw: unknown, bot: BotIdentity): IncomingUpdate | 'ignored' | 'malformed' {
  const parsed = update.safeParse(raw);
  if (!parsed.success) return 'malformed';
  const { update_id: id, message: sent, callback_query: pressed } = parsed.data;
  const read = sent ? fromMessage(sent, bot) : pressed && fromPress(pressed);
  if (!read) return 'ignored';
  const place = read.place.group ? { ...read.place, botName: bot.username } : read.place;
  return { key: `${bot.id}:${id}`, ...read, place };
}

function fromPress({ from, data, message: under }: z.infer<typeof press>): Omit<IncomingUpdate, 'key'> | undefined {
  if (from.is_bot) return undefined;
  const place = under ? chatAddressOf(under) : { chat: from.id, group: false };
  return { sender: from.id, place, appLanguage: appLanguageOf(from), body: { kind: 'press', data } };
}

function fromMessage(sent: TelegramMessage, bot: BotIdentity): Omit<IncomingUpdate, 'key'> | undefined {
  if (!CONTENT.some((field) => field in sent)) return undefined;
  const place = { ...chatAddressOf(sent), replyTo: sent.message_id };
  // In a topic, every message that replies to nothing is delivered as a reply to the topic's first.
  const replied = sent.reply_to_message?.message_id === place.thread ? undefined : sent.reply_to_message;
  const { text, to } = readAddressee(sent.text ?? sent.caption ?? '', bot);
  if (to === 'another_bot' || (place.group && to === 'nobody' && replied?.from?.id !== bot.id)) return undefined;
  return {
    sender: sent.from?.id ?? sent.chat.id,
    place,
    appLanguage: appLanguageOf(sent.from),
    body: {
      kind: 'message',
      id: sent.message_id,
      sentAt: sent.date * SECOND,
      text: sent.text === undefined ? '' : text,
      repliesTo: sent['external_reply'] || sent['reply_to_story'] ? ELSEWHERE : replied?.message_id,
      unusable: whyUnusable(sent),
    },
  };
}

function chatAddressOf({
  chat,
  is_topic_message: inTopic,
  message_thread_id: thread,
}: z.infer<typeof inChat>): ChatAddress {
  return { chat: chat.id, group: chat.type !== 'private', thread: inTopic ? thread : undefined };
}

/** Whom a text names, and the text without our own name. */
function readAddressee(text: string, bot: BotIdentity): { text: string; to: 'us' | 'another_bot' | 'nobody' } {
  const isUs = (name: string): boolean => name.toLowerCase() === bot.username.toLowerCase();
  const [mention = '', mentioned = ''] = /^\s*@(\w+)[\s,:]*/.exec(text) ?? [];
  const words = (isUs(mentioned) && text.slice(mention.length)) || text;
  const [addressed = '', command, commanded] = /^(\/\w+)(?:@(\w+))?(?=\s|$)/.exec(words) ?? [];
  if (command === undefined) return { text: words, to: isUs(mentioned) ? 'us' : 'nobody' };
  return { text: command + words.slice(addressed.length), to: !commanded || isUs(commanded) ? 'us' : 'another_bot' };
}

function whyUnusable(sent: TelegramMessage): Unusable | undefined {
  if (!sent.from || sent.from.is_bot) return 'as_chat';
  const [marked] = UNUSABLE_FIELDS.find(([, ...fields]) => fields.some((field) => sent[field])) ?? [];
  return marked ?? (sent.text ? undefined : 'not_text');
}

function appLanguageOf(from: z.infer<typeof user> | undefined): Language | undefined {
  return (['ru', 'en'] as const).find((language) => from?.language_code?.split('-')[0] === language);
}
