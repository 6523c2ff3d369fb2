-- One-time sign-in links and the sessions that they open. Only a secret's SHA-256 is kept.
create table console_secrets (
  hash text primary key,
  kind text not null check (kind in ('link', 'session')),
  person text not null,
  until bigint not null
);
