import { and, eq, lte, or } from 'drizzle-orm';
import type { Session } from './database.js';
import { programInvites, programReceipts, programTokens } from './schema/access.js';

export type ProgramToken = typeof programTokens.$inferSelect;
export type Invite = typeof programInvites.$inferSelect;

export async function findTokenByHash({ orm }: Session, hash: string): Promise<ProgramToken | undefined> {
  return (await orm.select().from(programTokens).where(eq(programTokens.hash, hash)))[0];
}

export async function findToken({ orm }: Session, program: string): Promise<ProgramToken | undefined> {
  return (await orm.select().from(programTokens).where(eq(programTokens.program, program)))[0];
}

export function listTokens({ orm }: Session): Promise<ProgramToken[]> {
  return orm.select().from(programTokens).orderBy(programTokens.program);
}

export async function saveToken({ orm }: Session, token: ProgramToken): Promise<void> {
  await orm.insert(programTokens).values(token).onConflictDoUpdate({ target: programTokens.program, set: token });
}

/** It takes the place of the person's earlier invite for that program. Expired invites go at the same time. */
export async function saveInvite({ orm }: Session, invite: Invite, now: number): Promise<void> {
  const earlier = and(eq(programInvites.program, invite.program), eq(programInvites.person, invite.person));
  await orm.delete(programInvites).where(or(earlier, lte(programInvites.expiresAt, now)));
  await orm.insert(programInvites).values(invite);
}

export async function findInvite({ orm }: Session, hash: string): Promise<Invite | undefined> {
  return (await orm.select().from(programInvites).where(eq(programInvites.hash, hash)))[0];
}

export function dropInvites({ orm }: Session, program: string): Promise<Invite[]> {
  return orm.delete(programInvites).where(eq(programInvites.program, program)).returning();
}

type StoredReceipt = typeof programReceipts.$inferSelect;

export async function findReceipt({ orm }: Session, keyHash: string): Promise<StoredReceipt | undefined> {
  return (await orm.select().from(programReceipts).where(eq(programReceipts.keyHash, keyHash)))[0];
}

export async function saveReceipt({ orm }: Session, receipt: StoredReceipt): Promise<void> {
  await orm.insert(programReceipts).values(receipt);
}
