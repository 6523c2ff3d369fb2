CREATE TABLE "ended_accounts" (
	"person" text PRIMARY KEY NOT NULL,
	"seq" bigint NOT NULL
);
--> statement-breakpoint
ALTER TABLE "rulebooks" ADD COLUMN "accounts_checked" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "rulebooks" ADD COLUMN "contested" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "launched_by" bigint;--> statement-breakpoint
CREATE INDEX "runs_launched_by" ON "runs" USING btree ("launched_by","launched_at") WHERE launched_by is not null;