import type { AuditEvent } from './audit/event.js';
import type { ChatAddress } from './chat/channel.js';
import type { Conversation } from './chat/conversation.js';
import type { Language } from './chat/language.js';
import type { Notice } from './chat/notice.js';
import type { HostResult } from './run/host-result.js';
import type { Run } from './run/run.js';

export interface AddressedNotice {
  readonly place: ChatAddress;
  readonly language: Language;
  /** It answers nothing, so the language in which the person last wrote comes before `language`. */
  readonly unprompted?: true;
  readonly notice: Notice;
  /** Lets the sent message be found again by its run. */
  readonly runId?: string;
  /** For a card: the person who is to act on it. */
  readonly reader?: string;
}

/** Everything that one step does. It is committed whole or not at all. */
export interface Change {
  /** The updates that this handles, each with what changes in its conversation. One that is already handled is a conflict. */
  readonly handled?: readonly { readonly id: number; readonly sender: number; readonly remember?: Conversation }[];
  /** New runs, and next revisions. A run that has moved since it was read is a conflict. */
  readonly runs?: readonly Run[];
  /** What came of these runs on each host. */
  readonly results?: readonly { readonly run: Run; readonly hosts: readonly HostResult[] }[];
  readonly notices?: readonly AddressedNotice[];
  /** The runs whose cards are to be brought up to date. */
  readonly refresh?: readonly string[];
  readonly events?: readonly AuditEvent[];
}

export function mergeChanges(...changes: readonly (Change | undefined)[]): Required<Change> {
  return {
    handled: changes.flatMap((change) => change?.handled ?? []),
    runs: changes.flatMap((change) => change?.runs ?? []),
    results: changes.flatMap((change) => change?.results ?? []),
    notices: changes.flatMap((change) => change?.notices ?? []),
    refresh: changes.flatMap((change) => change?.refresh ?? []),
    events: changes.flatMap((change) => change?.events ?? []),
  };
}
