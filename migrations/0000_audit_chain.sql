create table audit_events (
  seq bigint primary key,
  at timestamptz not null,
  kind text not null,
  request_id text,
  actor text not null,
  data jsonb not null,
  hash text not null
);
--> statement-breakpoint
-- What people typed stands beside the chain, which holds its salted hash, so that it can be erased.
create table audit_texts (
  seq bigint primary key,
  salt text,
  text text
);
--> statement-breakpoint
-- Derived from the chain: a key of an event's data that is named like a column here sets that column.
create table audit_requests (
  request_id text primary key,
  requested_at timestamptz not null,
  person text,
  program text,
  telegram_id bigint,
  chat bigint,
  text_seq bigint,
  text text,
  intent jsonb,
  verdict text not null,
  reasons text[] not null,
  playbook text,
  environment text,
  hosts text[] not null,
  extra_vars jsonb not null,
  check_mode boolean not null,
  ticket text,
  confirmed_at timestamptz,
  approved_by text[] not null,
  job_id bigint,
  outcome text
);
--> statement-breakpoint
create function audit_refuse() returns trigger language plpgsql as $$
begin
  raise exception '% on % is refused: the audit log is append-only', tg_op, tg_table_name;
end $$;
--> statement-breakpoint
create trigger append_only before update or delete or truncate on audit_events
  for each statement execute function audit_refuse();
--> statement-breakpoint
create trigger append_only before delete or truncate on audit_texts
  for each statement execute function audit_refuse();
--> statement-breakpoint
create trigger erase_only before update on audit_texts
  for each row when (new.seq <> old.seq or new.salt is not null or new.text is not null)
  execute function audit_refuse();
--> statement-breakpoint
create trigger append_only before delete or truncate on audit_requests
  for each statement execute function audit_refuse();
--> statement-breakpoint
create function audit_project(id text, patch jsonb) returns void language plpgsql as $$
begin
  if patch ? 'requested_at' then
    insert into audit_requests
    select * from jsonb_populate_record(
      null::audit_requests,
      '{"reasons": [], "hosts": [], "extra_vars": {}, "check_mode": false, "approved_by": []}' || patch || jsonb_build_object(
        'request_id', id,
        'text', (select t.text from audit_texts t where t.seq = (patch->>'text_seq')::bigint)));
  elsif patch ?| array['intent', 'verdict', 'reasons', 'playbook', 'environment', 'hosts', 'extra_vars', 'check_mode',
    'ticket', 'confirmed_at', 'approved_by', 'job_id', 'outcome'] then
    update audit_requests r
    set (intent, verdict, reasons, playbook, environment, hosts, extra_vars, check_mode, ticket, confirmed_at, approved_by, job_id, outcome) = (
      select p.intent, p.verdict, p.reasons, p.playbook, p.environment, p.hosts, p.extra_vars, p.check_mode, p.ticket,
        p.confirmed_at, p.approved_by, p.job_id, p.outcome
      from jsonb_populate_record(r, patch) p)
    where r.request_id = id;
  end if;
end $$;
--> statement-breakpoint
-- Appends events, in order, and returns the last one's seq. docs/audit.md describes the hash.
create function audit_append(events jsonb) returns bigint language plpgsql as $$
declare
  event jsonb;
  head_seq bigint;
  head_hash text;
  moment timestamptz;
  body jsonb;
  text_salt text;
  request text;
  patch jsonb := '{}';
begin
  -- Two writers that read the same head would fork the chain. The lock lasts until commit, so that seq order is
  -- commit order; the read is its own statement, so that it sees the last holder's commit.
  perform pg_advisory_xact_lock(1229737035, 3);
  select e.seq, e.hash into head_seq, head_hash from audit_events e order by e.seq desc limit 1;
  head_seq := coalesce(head_seq, 0);
  head_hash := coalesce(head_hash, repeat('0', 64));
  moment := clock_timestamp();

  for position in 0 .. jsonb_array_length(events) - 1 loop
    event := events->position;
    head_seq := head_seq + 1;
    body := event->'data';
    if event ? 'text' then
      text_salt := replace(gen_random_uuid()::text, '-', '');
      insert into audit_texts values (head_seq, text_salt, event->>'text');
      body := body || jsonb_build_object('text_hash', encode(sha256(convert_to(text_salt || (event->>'text'), 'UTF8')), 'hex'));
    end if;
    head_hash := encode(sha256(convert_to(jsonb_build_array(
      head_hash, head_seq, to_char(moment at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'),
      event->>'kind', event->>'requestId', event->>'actor', body)::text, 'UTF8')), 'hex');
    insert into audit_events values (head_seq, moment, event->>'kind', event->>'requestId', event->>'actor', body, head_hash);

    -- A request's consecutive events cost one write to its row.
    if event ? 'requestId' then
      if request <> event->>'requestId' then
        perform audit_project(request, patch);
        patch := '{}';
      end if;
      request := event->>'requestId';
      -- The row must not depend on which events share a call, or it could not be checked against the chain.
      patch := case when body ? 'requested_at' then body - 'intent'
        else patch || (body - '{facts, intent, person, program, telegram_id, chat, text_seq}'::text[]) end;
      if event->>'kind' = 'reading' then
        patch := patch || jsonb_build_object('intent', (event->>'text')::jsonb);
      end if;
    end if;
  end loop;
  if request is not null then
    perform audit_project(request, patch);
  end if;
  return head_seq;
end $$;
