// What the bot sends, to any channel.
import { z } from 'zod';
import type { Parsed } from '../../lib/schema.js';

export const chatAddressSchema = z.object({
  chat: z.number(),
  group: z.boolean(),
  /** A forum topic. */
  thread: z.number().optional(),
  /** The message that is being answered. */
  replyTo: z.number().optional(),
  /** In a group: the name that a command must carry there, or it may never reach us. */
  botName: z.string().optional(),
});
/** Where something was asked, and so where it is answered. */
export type ChatAddress = Parsed<typeof chatAddressSchema>;

/** A piece of a message. People's text and job output are always `code` or `block`, where nothing is a link or a command. */
export type Span =
  | string
  | { readonly style: 'bold' | 'code' | 'block'; readonly text: string; readonly command?: true }
  | { readonly style: 'link'; readonly text: string; readonly url: string };

export interface Button {
  readonly label: string;
  readonly data: string;
}

export interface Message {
  readonly spans: readonly Span[];
  readonly buttons: readonly (readonly Button[])[];
  /** A typed answer is expected, so the channel opens a reply where it can. */
  readonly wantsReply?: boolean;
  /** A text too long for a message. The spans are then its caption, of 1,024 characters at most. */
  readonly file?: { readonly name: string; readonly text: string };
}

export type Delivery =
  | { readonly kind: 'sent'; readonly messageId: number; /** The group has this new id. */ readonly movedTo?: number }
  | { readonly kind: 'retry'; readonly afterMs?: number; readonly why: string }
  | { readonly kind: 'undeliverable'; readonly why: string };

/** The sending half of a channel. It keeps to the channel's pace, and rejects only when `signal` aborts. */
export interface Courier {
  send(place: ChatAddress, message: Message, signal: AbortSignal): Promise<Delivery>;
  edit(place: ChatAddress, messageId: number, message: Message, signal: AbortSignal): Promise<Delivery>;
}
