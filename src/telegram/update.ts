import { z } from 'zod';
import type { ChatAddress, IncomingUpdate, Unusable } from '../domain/chat/channel.js';
import type { Language } from '../domain/chat/language.js';
import { SECOND } from '../lib/time.js';

export interface Identity {
  readonly id: number;
  readonly username: string;
}

const user = z.object({ id: z.int(), is_bot: z.boolean().optional(), language_code: z.string().optional() });

const located = z.object({
  chat: z.object({ id: z.int(), type: z.enum(['private', 'group', 'supergroup']) }),
  message_thread_id: z.int().optional(),
  is_topic_message: z.boolean().optional(),
});

const message = z.looseObject({
  ...located.shape,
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
  message: located.optional(),
});

const update = z.object({ update_id: z.int(), message: message.optional(), callback_query: press.optional() });

type TelegramMessage = z.infer<typeof message>;

/** What people send, as against the service messages that Telegram writes for them. */
const CONTENT = `text caption rich_message animation audio checklist contact dice document game live_photo location
  paid_media photo poll sticker story venue video video_note voice`.split(/\s+/);

const MARKS: readonly (readonly [Unusable, ...fields: string[]])[] = [
  ['as_chat', 'sender_chat', 'guest_query_id', 'business_connection_id'],
  ['forwarded', 'forward_origin', 'forward_date', 'via_bot'],
  ['scheduled', 'is_from_offline'],
  ['edited', 'edit_date'],
];

/** No message has this id, so a reply to something in another chat never passes for a reply to a card. */
const ELSEWHERE = 0;

/** `ignored`: sound, but not for us. */
export function readUpdate(raw: unknown, bot: Identity): IncomingUpdate | 'ignored' | 'malformed' {
  const parsed = update.safeParse(raw);
  if (!parsed.success) return 'malformed';
  const { update_id: id, message: said, callback_query: pressed } = parsed.data;
  const read = said ? readMessage(said, bot) : pressed && readPress(pressed);
  return read ? { key: `${bot.id}:${id}`, ...read } : 'ignored';
}

function readPress({ from, data, message: under }: z.infer<typeof press>): Omit<IncomingUpdate, 'key'> | undefined {
  if (from.is_bot) return undefined;
  const place = under ? placeOf(under) : { chat: from.id, group: false };
  return { sender: from.id, place, appLanguage: appLanguageOf(from), body: { kind: 'press', data } };
}

function readMessage(said: TelegramMessage, bot: Identity): Omit<IncomingUpdate, 'key'> | undefined {
  if (!CONTENT.some((field) => field in said)) return undefined;
  const place = { ...placeOf(said), replyTo: said.message_id };
  // In a topic, every message that replies to nothing is delivered as a reply to the topic's first.
  const replied = said.reply_to_message?.message_id === place.thread ? undefined : said.reply_to_message;
  const { text, to } = addressOf(said.text ?? said.caption ?? '', bot);
  if (to === 'another_bot' || (place.group && to === 'nobody' && replied?.from?.id !== bot.id)) return undefined;
  return {
    sender: said.from?.id ?? said.chat.id,
    place,
    appLanguage: appLanguageOf(said.from),
    body: {
      kind: 'message',
      id: said.message_id,
      sentAt: said.date * SECOND,
      text: said.text === undefined ? '' : text,
      repliesTo: said['external_reply'] || said['reply_to_story'] ? ELSEWHERE : replied?.message_id,
      unusable: whyUnusable(said),
    },
  };
}

function placeOf({ chat, is_topic_message: inTopic, message_thread_id: thread }: z.infer<typeof located>): ChatAddress {
  return { chat: chat.id, group: chat.type !== 'private', thread: inTopic ? thread : undefined };
}

/** Whom a text names, and the text without our own name. */
function addressOf(text: string, bot: Identity): { text: string; to: 'us' | 'another_bot' | 'nobody' } {
  const isUs = (name: string): boolean => name.toLowerCase() === bot.username.toLowerCase();
  const [mention = '', mentioned = ''] = /^\s*@(\w+)[\s,:]*/.exec(text) ?? [];
  const words = (isUs(mentioned) && text.slice(mention.length)) || text;
  const [addressed = '', command, commanded] = /^(\/\w+)(?:@(\w+))?(?=\s|$)/.exec(words) ?? [];
  if (command === undefined) return { text: words, to: isUs(mentioned) ? 'us' : 'nobody' };
  return { text: command + words.slice(addressed.length), to: !commanded || isUs(commanded) ? 'us' : 'another_bot' };
}

function whyUnusable(said: TelegramMessage): Unusable | undefined {
  if (!said.from || said.from.is_bot) return 'as_chat';
  const [marked] = MARKS.find(([, ...fields]) => fields.some((field) => said[field])) ?? [];
  return marked ?? (said.text ? undefined : 'not_text');
}

function appLanguageOf(from: z.infer<typeof user> | undefined): Language | undefined {
  return (['ru', 'en'] as const).find((language) => from?.language_code?.split('-')[0] === language);
}
