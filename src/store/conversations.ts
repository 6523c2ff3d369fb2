import { eq, inArray, sql } from 'drizzle-orm';
import { conversationSchema, type Conversation } from '../domain/chat/conversation.js';
import { languageSchema, type Language } from '../domain/chat/language.js';
import type { Session } from './database.js';
import { conversations } from './schema/chat.js';

/** One that cannot be read is forgotten. It is only a convenience, and must not keep its person from being heard. */
export async function readConversation({ orm }: Session, sender: number): Promise<Conversation> {
  const [row] = await orm
    .select({ state: sql`state` })
    .from(conversations)
    .where(eq(conversations.sender, sender));
  return conversationSchema.safeParse(row?.state).data ?? {};
}

/** Sets only the keys given, since a stop and an earlier message of one person may be handled side by side. */
export async function amendConversation(transaction: Session, sender: number, changes: Conversation): Promise<void> {
  const { orm } = transaction;
  await orm
    .select({ sender: conversations.sender })
    .from(conversations)
    .where(eq(conversations.sender, sender))
    .for('update');
  const state = { ...(await readConversation(transaction, sender)), ...changes };
  await orm
    .insert(conversations)
    .values({ sender, state })
    .onConflictDoUpdate({ target: conversations.sender, set: { state } });
}

/** The language in which each of these last wrote. */
export async function readLastLanguages(
  { orm }: Session,
  senders: readonly number[],
): Promise<Map<number, Language | undefined>> {
  if (senders.length === 0) return new Map();
  const rows = await orm
    .select({ sender: conversations.sender, language: sql`state->>'language'` })
    .from(conversations)
    .where(inArray(conversations.sender, senders));
  return new Map(rows.map(({ sender, language }) => [sender, languageSchema.safeParse(language).data]));
}
