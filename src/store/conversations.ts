import { eq, inArray } from 'drizzle-orm';
import type { Conversation } from '../domain/chat/conversation.js';
import type { Language } from '../domain/chat/language.js';
import type { Session } from './database.js';
import { conversations } from './schema/chat.js';

export async function readConversation({ orm }: Session, sender: number): Promise<Conversation> {
  const [row] = await orm.select().from(conversations).where(eq(conversations.sender, sender));
  return row?.state ?? {};
}

export async function saveConversation({ orm }: Session, sender: number, state: Conversation): Promise<void> {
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
  const rows = await orm.select().from(conversations).where(inArray(conversations.sender, senders));
  return new Map(rows.map(({ sender, state }) => [sender, state.language]));
}
