DROP INDEX "audit_requests_by_ticket";--> statement-breakpoint
CREATE INDEX "audit_requests_by_ticket" ON "audit_requests" USING btree (lower(coalesce(ticket, intent->>'ticket')),"requested_at","request_id") WHERE lower(coalesce(ticket, intent->>'ticket')) is not null;--> statement-breakpoint
-- The planner's statistics keep sample values, which would outlive a redaction.
alter index audit_requests_by_ticket alter column 1 set statistics 0;
--> statement-breakpoint
-- Redaction used to leave a program's refused arguments in its receipt.
update program_receipts
set content_hash = '', receipt = json_build_object('requestId', request_id, 'refusals', '[]'::json)
from audit_requests
where request_id = substring(receipt::text from '"requestId": ?"([^"]+)"') and intent is null
  and receipt::text !~ '"refusals": ?\[\]';
