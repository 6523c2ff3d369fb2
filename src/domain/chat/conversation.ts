import type { Question } from '../request/question.js';
import type { RunRequest } from '../request/request.js';
import type { IncomingUpdate } from './channel.js';
import type { Language } from './language.js';

/** An update as the inbox keeps it: masked, and with nothing that we did not choose. */
export interface InboxItem extends Omit<IncomingUpdate, 'key'> {
  readonly receivedAt: number;
  /** Its `message` event. */
  readonly seq: number;
  /** Set when it must not be read as it stands. */
  readonly flaw?: 'secret_masked' | 'flood';
}

/** What the bot remembers of one person between their messages. */
export interface Conversation {
  readonly language?: Language;
  /** The card that answered them. `next`: they have sent nothing since, so a typed yes may count. */
  readonly card?: { readonly requestId: string; readonly next: boolean };
  readonly question?: {
    readonly id: string;
    readonly requestId: string;
    readonly chat: number;
    readonly at: number;
    readonly question: Question;
  };
  /** Their last request that the rulebook allowed, for follow-ups and /breakglass. */
  readonly previous?: {
    readonly requestId: string;
    readonly chat: number;
    readonly at: number;
    readonly request: RunRequest;
  };
  /** When the model was last called for them. */
  readonly modelCalls?: readonly number[];
}

export type TextMessage = InboxItem['body'] & { kind: 'message' };
