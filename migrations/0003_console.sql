-- One-time sign-in links and the sessions that they open. Only a secret's SHA-256 is kept.
create table console_secrets (
  hash text primary key,
  kind text not null check (kind in ('link', 'session')),
  person text not null,
  until bigint not null
);
--> statement-breakpoint
-- For findings. A request that the lexicon reads whole writes nothing to it.
create index audit_events_unread on audit_events (at) include (request_id)
  where kind = 'question' or (kind = 'reading' and data->>'read_by' = 'model');
