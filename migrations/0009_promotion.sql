DROP INDEX "runs_promoting";--> statement-breakpoint
-- Release 0.1.0 gave a key only to successes, but a later failure now counts too. This is `promotionKeyOf` in SQL.
update runs set promotion_key = encode(sha256(convert_to(jsonb_build_array(
  playbook, environment, doc #> '{plan,template,name}', doc #> '{plan,inventory,name}',
  (select coalesce(jsonb_object_agg(name, case when jsonb_typeof(given) = 'array'
      then (select coalesce(jsonb_agg(item order by item collate "C"), '[]') from jsonb_array_elements_text(given) item)
      else given end), '{}')
    from jsonb_each(doc #> '{plan,vars}') vars (name, given)))::text, 'UTF8')), 'hex')
where launched_at is not null and state <> 'not_launched' and doc #> '{plan,checkMode}' = 'false';
--> statement-breakpoint
CREATE INDEX "runs_promoting" ON "runs" USING btree ("promotion_key","launched_at") WHERE promotion_key is not null;
