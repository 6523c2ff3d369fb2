import { bigint, pgTable, text } from 'drizzle-orm/pg-core';

/** What people typed. It is kept beside the chain, so that it can be erased. */
export const auditTexts = pgTable('audit_texts', {
  seq: bigint({ mode: 'number' }).primaryKey(),
  salt: text(),
  text: text(),
});
