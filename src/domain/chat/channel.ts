import type { Language } from './language.js';

/** Where something was asked, and so where it is answered. */
export interface ChatAddress {
  readonly chat: number;
  readonly group: boolean;
  /** A forum topic. */
  readonly thread?: number;
  /** The message that is being answered. */
  readonly replyTo?: number;
}

export type Unusable =
  'not_text' | 'too_long' | 'control_characters' | 'forwarded' | 'edited' | 'scheduled' | 'as_chat';

/** Something addressed to the bot, from any channel. Its text is raw until the inbox masks it. */
export interface IncomingUpdate {
  /** The same for every delivery of one update. */
  readonly key: string;
  readonly sender: number;
  readonly place: ChatAddress;
  /** The language of the sender's app, for when their words give none. */
  readonly appLanguage?: Language;
  readonly body:
    | {
        readonly kind: 'message';
        readonly id: number;
        readonly sentAt: number;
        /** A command comes without the `@bot` after its name. */
        readonly text: string;
        /** The message that the sender chose to reply to. */
        readonly repliesTo?: number;
        readonly unusable?: Unusable;
      }
    | { readonly kind: 'press'; readonly data: string };
}

/** A piece of a message. People's text and job output are always `code` or `block`, where nothing is a link or a command. */
export type Span =
  | string
  | { readonly style: 'bold' | 'code' | 'block'; readonly text: string }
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

/** Stores a batch. Only when it resolves may the channel acknowledge the batch. */
export type Receive = (batch: readonly IncomingUpdate[]) => Promise<void>;
