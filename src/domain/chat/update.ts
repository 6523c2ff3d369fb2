// What people send, from any channel.
import { z } from 'zod';
import type { Parsed } from '../../lib/schema.js';
import { LIMITS } from '../limits.js';
import { chatAddressSchema } from './channel.js';
import { languageSchema } from './language.js';

export const unusableSchema = z.enum([
  'not_text',
  'too_long',
  'control_characters',
  'forwarded',
  'edited',
  'scheduled',
  'as_chat',
]);
export type Unusable = Parsed<typeof unusableSchema>;

const textMessageSchema = z.object({
  kind: z.literal('message'),
  id: z.number(),
  sentAt: z.number(),
  /** A command comes without the `@bot` after its name. */
  text: z.string(),
  /** The message that the sender chose to reply to. */
  repliesTo: z.number().optional(),
  unusable: unusableSchema.optional(),
});
export type TextMessage = Parsed<typeof textMessageSchema>;

export const inboxItemSchema = z.object({
  sender: z.number(),
  place: chatAddressSchema,
  /** The language of the sender's app, for when their words give none. */
  appLanguage: languageSchema.optional(),
  body: z.discriminatedUnion('kind', [textMessageSchema, z.object({ kind: z.literal('press'), data: z.string() })]),
  receivedAt: z.number(),
  /** Its `message` event. */
  seq: z.number(),
  /** Set when it must not be read as it stands. */
  flaw: z.enum(['secret_masked', 'flood']).optional(),
});
/** An update as the inbox keeps it: masked, and with nothing that we did not choose. */
export type InboxItem = Parsed<typeof inboxItemSchema>;

/** A message or a button press, as its channel hands it over. Its text is raw until the intake masks it. */
export interface IncomingUpdate extends Pick<InboxItem, 'sender' | 'place' | 'appLanguage' | 'body'> {
  /** The same for every delivery of one update. */
  readonly key: string;
}

/** Stores a batch. Only when it resolves may the channel acknowledge the batch. */
export type Receive = (batch: readonly IncomingUpdate[]) => Promise<void>;

/** What keeps a text from being read at all. An emoji is one character, and tabs and line breaks are no fault. */
export function findTextFault(text: string): 'too_long' | 'control_characters' | undefined {
  if (text.length > LIMITS.messageLength && Array.from(text).length > LIMITS.messageLength) return 'too_long';
  return /[^\P{Cc}\t\n\r]/u.test(text) ? 'control_characters' : undefined;
}

/** A request's own words, without the `/run` that may stand before them. */
export function withoutRunCommand(text: string): string {
  return text.replace(/^\s*\/run(@\w+)?\s/, '');
}
