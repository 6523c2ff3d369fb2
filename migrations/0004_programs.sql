-- A program's newest token; the audit log has the earlier ones. Times are milliseconds since the epoch.
create table program_tokens (
  program text primary key,
  person text not null,
  hash text not null unique,
  -- Null: not narrowed.
  playbooks text[],
  environments text[],
  created_at bigint not null,
  created_by text not null,
  expires_at bigint not null,
  revoked_at bigint
);
--> statement-breakpoint
create table program_invites (
  hash text primary key,
  program text not null,
  person text not null,
  expires_at bigint not null,
  unique (program, person)
);
--> statement-breakpoint
-- The first answer to each idempotency key. The key is free text, so only its hash is kept.
create table program_receipts (
  key_hash text primary key,
  content_hash text not null,
  receipt json not null
);
