create extension if not exists pg_trgm;
--> statement-breakpoint
create index audit_events_by_request on audit_events (request_id, seq) where request_id is not null;
--> statement-breakpoint
-- The kinds that every run writes are left out: they are quick to find without it, and it would slow each card.
create index audit_events_by_kind on audit_events (kind, seq)
  where kind not in ('message', 'reading', 'decision', 'yes', 'launch', 'launched', 'outcome');
--> statement-breakpoint
create index audit_events_by_reported_job on audit_events ((data->>'job_id')) where kind in ('bypass', 'job_differs');
--> statement-breakpoint
create index audit_requests_by_time on audit_requests (requested_at, request_id);
--> statement-breakpoint
create index audit_requests_by_person on audit_requests (person, requested_at, request_id) where person is not null;
--> statement-breakpoint
create index audit_requests_by_playbook on audit_requests (playbook, requested_at, request_id) where playbook is not null;
--> statement-breakpoint
create index audit_requests_by_environment on audit_requests (environment, requested_at, request_id) where environment is not null;
--> statement-breakpoint
create index audit_requests_by_verdict on audit_requests (verdict, requested_at, request_id);
--> statement-breakpoint
create index audit_requests_by_outcome on audit_requests (outcome, requested_at, request_id) where outcome is not null;
--> statement-breakpoint
create index audit_requests_by_job on audit_requests (job_id) where job_id is not null;
--> statement-breakpoint
create index audit_requests_by_ticket on audit_requests (lower(ticket), requested_at, request_id) where ticket is not null;
--> statement-breakpoint
-- An address has no short name.
create function audit_short_names(hosts text[]) returns text[] language plpgsql immutable strict parallel safe cost 500 as $$
begin
  return array(
    select case when ltrim(host, '0123456789.') = '' then host else lower(split_part(host, '.', 1) collate "C") end
    from unnest(hosts) host);
end $$;
--> statement-breakpoint
-- Where the locale is C, pg_trgm sees no letters in Russian. So the text is spelt as one Latin word first, which also
-- lets a trigram span words. That loses detail: these only narrow a search.
create function audit_trigrams(message text) returns text[] language sql immutable strict parallel safe cost 2000
return show_trgm(regexp_replace(
  translate(message,
    E' оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъёОЕАИНТСРВЛКМДПУЯЫЬГЗБЧЙХЖШЮЦЩЭФЪЁI\n\t\u00a0',
    'qoeaintsrvlkmdpujyxgzb4ihw6uc6efxeoeaintsrvlkmdpujyxgzb4ihw6uc6efxeiqqq'),
  '[^0-9A-Za-z]', 'x', 'g'));
--> statement-breakpoint
-- A short pending list, since the write that fills it has to merge it.
create index audit_requests_by_host on audit_requests using gin (audit_short_names(hosts) collate "C")
  with (gin_pending_list_limit = 128);
--> statement-breakpoint
create index audit_requests_by_text on audit_requests using gin (audit_trigrams(text) collate "C")
  with (gin_pending_list_limit = 128);
--> statement-breakpoint
create index audit_requests_by_reason on audit_requests using gin (reasons)
  with (gin_pending_list_limit = 128) where reasons <> '{}';
--> statement-breakpoint
-- The planner's statistics keep sample values, which would outlive a redaction.
alter table audit_texts alter text set statistics 0;
--> statement-breakpoint
alter table audit_requests alter text set statistics 0, alter intent set statistics 0;
--> statement-breakpoint
alter table inbox alter item set statistics 0;
--> statement-breakpoint
alter table outbox alter notice set statistics 0;
--> statement-breakpoint
alter table conversations alter state set statistics 0;
--> statement-breakpoint
alter table runs alter doc set statistics 0;
