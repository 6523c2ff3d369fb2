import { z } from 'zod';
import { listOf, strings, type Parsed } from '../../lib/schema.js';
import { questionSchema } from '../request/question.js';
import { runRequestSchema } from '../request/request.js';
import { languageSchema } from './language.js';

/** A question or a request counts only in the chat where it was asked, and only for a while. */
const remembered = z.object({ requestId: z.string(), chat: z.number(), at: z.number() });

export const conversationSchema = z.object({
  language: languageSchema.optional(),
  /** The card that answered them. `next`: they have sent nothing since, so a typed yes may count. */
  card: z.object({ requestId: z.string(), next: z.boolean() }).optional(),
  question: remembered.extend({ id: z.string(), question: questionSchema }).optional(),
  /** Their last request that the rulebook allowed, for follow-ups and /breakglass. */
  previous: remembered.extend({ request: runRequestSchema, unsendable: strings.optional() }).optional(),
  /** When the model was last called for them. */
  modelCalls: listOf(z.number()).optional(),
});
/** What the bot remembers of one person between their messages. */
export type Conversation = Parsed<typeof conversationSchema>;
