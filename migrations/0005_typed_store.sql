-- src/store does this work now.
drop function inbox_receive, inbox_next, stored_facts, commit_change, outbox_next;
--> statement-breakpoint
-- From here on drizzle-kit writes the migrations, from src/store/schema, and it knows neither of these options.
alter table runs reset (toast_tuple_target);
--> statement-breakpoint
alter table outbox reset (toast_tuple_target);
--> statement-breakpoint
drop index audit_events_unread;
--> statement-breakpoint
create index audit_events_unread on audit_events (at, request_id)
  where kind = 'question' or (kind = 'reading' and data->>'read_by' = 'model');
