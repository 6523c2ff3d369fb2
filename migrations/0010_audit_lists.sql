CREATE INDEX "audit_events_acts" ON "audit_events" USING btree ("at") WHERE (kind in ('command_refused', 'pause', 'resume') or (kind = 'check' and data->>'verdict' = 'denied'));--> statement-breakpoint
CREATE INDEX "audit_events_attempts" ON "audit_events" USING btree ((data->>'about')) WHERE kind = 'command_refused';--> statement-breakpoint
CREATE INDEX "audit_events_partial_successes" ON "audit_events" USING btree ("request_id") WHERE kind = 'outcome' and data->>'outcome' = 'successful'
  and (data->'extra_hosts' <> '[]' or (data->'missed_hosts' <> '[]' and data->'incomplete' = 'false'));--> statement-breakpoint
CREATE INDEX "audit_requests_by_sender" ON "audit_requests" USING btree ("telegram_id","requested_at","request_id");--> statement-breakpoint
CREATE INDEX "audit_requests_by_approver" ON "audit_requests" USING gin ("approved_by") WITH (gin_pending_list_limit=128) WHERE approved_by <> '{}';--> statement-breakpoint
CREATE VIEW "audit_runs" AS (select id as run_id, request_id, created_at, doc #>> '{job,url}' as job_url,
  (doc #>> '{later,at}')::numeric::bigint as set_for from runs);--> statement-breakpoint
-- Auditors who could read the log must still be able to run its commands.
do $$
begin
  if has_table_privilege(to_regrole('interlock_audit_reader'), 'audit_requests', 'select') then
    grant select on audit_runs, host_results to interlock_audit_reader;
  end if;
end $$;
