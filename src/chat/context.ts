import type { Model } from '../llm/model.js';
import type { RunsContext } from '../runs/context.js';

export interface ChatContext extends RunsContext {
  readonly model: Model | undefined;
  /** Where people and programs reach this service's HTTP server. */
  readonly baseUrl: string;
  /** Resolves when no message to this chat is between being sent and being recorded. */
  readonly sendSettled: (chat: number) => Promise<void>;
}
