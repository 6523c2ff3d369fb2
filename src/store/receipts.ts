import { eq } from 'drizzle-orm';
import type { Session } from './database.js';
import { programReceipts } from './schema/access.js';

type StoredReceipt = typeof programReceipts.$inferSelect;

export async function findReceipt({ orm }: Session, keyHash: string): Promise<StoredReceipt | undefined> {
  return (await orm.select().from(programReceipts).where(eq(programReceipts.keyHash, keyHash)))[0];
}

export async function saveReceipt({ orm }: Session, receipt: StoredReceipt): Promise<void> {
  await orm.insert(programReceipts).values(receipt);
}
