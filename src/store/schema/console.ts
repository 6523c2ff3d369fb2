import { bigint, pgTable, text } from 'drizzle-orm/pg-core';

export const consoleSecrets = pgTable('console_secrets', {
  hash: text().primaryKey(),
  kind: text().$type<'link' | 'session'>().notNull(),
  person: text().notNull(),
  until: bigint({ mode: 'number' }).notNull(),
});
