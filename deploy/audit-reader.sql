-- A role that can read the audit log and change nothing. It is enough for audit list, show, export, verify,
-- reconcile, findings and cases. Once the bot has made its tables, run this in its database, as a user who may
-- create roles and grant on those tables:
--
--   psql "$DATABASE_URL" -f deploy/audit-reader.sql
--
-- Then give each auditor a login of their own:
--
--   create role auditor1 login in role interlock_audit_reader;
--   \password auditor1

do $$
begin
  create role interlock_audit_reader nologin;
exception when duplicate_object or unique_violation then
  -- Roles belong to the whole server, so another database may have made it.
  null;
end $$;

do $$
begin
  execute format('grant connect on database %I to interlock_audit_reader', current_database());
  execute format('grant usage on schema %I to interlock_audit_reader', current_schema());
end $$;

-- The rulebooks are the policies that the decisions name.
grant select on audit_events, audit_texts, audit_requests, audit_runs, host_results, rulebooks to interlock_audit_reader;
