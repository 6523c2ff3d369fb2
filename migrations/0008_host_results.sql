CREATE TABLE "host_results" (
	"run_id" text NOT NULL,
	"request_id" text NOT NULL,
	"host" text NOT NULL,
	"result" text NOT NULL,
	"changed" boolean,
	"off_card" boolean NOT NULL,
	CONSTRAINT "host_results_run_id_host_pk" PRIMARY KEY("run_id","host")
);
--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "playbook" text;--> statement-breakpoint
update runs set playbook = doc #>> '{plan,playbook}';--> statement-breakpoint
ALTER TABLE "runs" ALTER COLUMN "playbook" SET NOT NULL;--> statement-breakpoint
CREATE INDEX "host_results_off_card" ON "host_results" USING btree (audit_short_names(array[host]) collate "C") WHERE off_card;--> statement-breakpoint
CREATE INDEX "runs_by_playbook" ON "runs" USING btree ("playbook","environment","launched_at") WHERE launched_at is not null;--> statement-breakpoint
-- Release 0.1.0 logged counts, and lists of the failed, missed and extra hosts. What those do not prove is unknown:
-- beside a failure, a host may have finished or been stopped halfway.
insert into host_results (run_id, request_id, host, result, changed, off_card)
select r.id, r.request_id, h.host, judged.result,
  case when judged.result = 'not_reached' then false
    when judged.result = 'done' and o.data #> '{counts,ok}' = '0' then true
    when judged.result = 'done' and o.data #> '{counts,changed}' = '0' then false end,
  coalesce(o.data->'extra_hosts' ? h.host, false)
from runs r
left join lateral (
  select e.kind, e.data from audit_events e
  where e.request_id = r.request_id and e.kind in ('outcome', 'settled') and e.data->>'run_id' = r.id
  order by e.seq desc limit 1) o on true
cross join lateral (
  select distinct host from jsonb_array_elements_text(
    (r.doc #> '{plan,hosts}') || ((r.doc #> '{plan,alsoLimit}') - case when r.doc #> '{plan,hosts}' = '[]' then '' else 'localhost' end)
      || coalesce(o.data->'extra_hosts', '[]') || coalesce(o.data->'failed_hosts', '[]')) host) h
cross join lateral (
  select case
    when o.data->'failed_hosts' ? h.host
      then case when o.data #> '{counts,failed}' = '0' then 'unreachable' else 'failed' end
    when o.kind is distinct from 'outcome' or o.data->'incomplete' = 'true' or not o.data ? 'counts' then 'unknown'
    when o.data->'missed_hosts' ? h.host then 'not_reached'
    when o.data->>'status' = 'successful' and (r.doc #> '{plan,hosts}' ? h.host or o.data->'extra_hosts' ? h.host) then 'done'
    -- With no targets, only the counts show that all of its `also_limit` hosts ran.
    when o.data->>'status' = 'successful' and r.doc #> '{plan,hosts}' = '[]'
      and (o.data #>> '{counts,ok}')::int + (o.data #>> '{counts,changed}')::int
        >= jsonb_array_length((r.doc #> '{plan,alsoLimit}') || (o.data->'extra_hosts')) then 'done'
    else 'unknown' end as result) judged
where r.state in ('successful', 'failed', 'canceled') or (r.state = 'unknown' and o.kind = 'outcome');
--> statement-breakpoint
-- The chain keeps the word that was logged. Chat and MCP go by the run.
update runs set state = 'partial', doc = jsonb_set(doc, '{state}', '"partial"')
where state = 'successful' and id in (select run_id from host_results where off_card or result = 'not_reached');
--> statement-breakpoint
-- An outcome that still waits to be sent is worded from its host results.
update outbox set notice = jsonb_set(notice, '{outcome,hosts}', found.hosts) || jsonb_build_object('rest', found.rest)
from (
  select o.id, count(*) filter (where h.result <> 'done' and not h.off_card and o.notice #>> '{run,state}' <> 'unknown') as rest,
    coalesce(jsonb_agg(jsonb_build_object('host', h.host, 'result', h.result, 'changed', h.changed, 'offCard', h.off_card)
      order by h.host) filter (where h.host is not null), '[]') as hosts
  from outbox o left join host_results h on h.run_id = o.notice #>> '{run,id}'
  where o.kind = 'outcome' and o.notice is not null
  group by o.id) found
where outbox.id = found.id;
