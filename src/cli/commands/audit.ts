import { InvalidArgumentError, Option, type Command } from 'commander';

type Filters = Record<string, string | undefined>;
interface Copies {
  checkpoints?: string;
  publicKey?: string;
}

const SINCE = 'from an age such as 7d or 12h, or from a date or time (UTC)';

export function registerAudit(program: Command): void {
  const audit = program.command('audit').description('search, export and verify the audit log');

  withFilters(audit.command('list'))
    .description('list requests, newest first: 50, or with --json all')
    .option('--json', 'print rows of audit_requests, one a line')
    .action(async ({ json, ...filters }: Filters) => {
      await (await import('../actions/audit-list.js')).listAudit(filters, json !== undefined);
    });

  audit
    .command('show')
    .description("print one request's timeline")
    .argument('<ID>', "a request's id, or an AWX job's number")
    .action(async (id: string) => {
      await (await import('../actions/audit-show.js')).showRequest(id);
    });

  audit
    .command('export')
    .description('print the events, each with its text')
    .addOption(new Option('--format <FORMAT>', 'the format').choices(['csv', 'jsonl']).default('jsonl'))
    .option('--after <SEQ>', 'begin after this event', eventNumber, 0)
    .option('--follow', 'go on printing new events', false)
    .action(async (options: { format: 'csv' | 'jsonl'; after: number; follow: boolean }) => {
      await (await import('../actions/audit-export.js')).exportAudit(options);
    });

  withCopies(audit.command('verify'))
    .description('check that the log is whole; exit 1 names the first bad event')
    .action(async (options: Copies) => {
      await (await import('../actions/audit-verify.js')).verify(options);
    });

  audit
    .command('redact')
    .description("erase a request's texts, or one event's, and log that")
    .argument('<ID|SEQ>', "a request's id, or an event's number")
    .requiredOption('--reason <TEXT>', 'why; it is logged')
    .action(async (target: string, options: { reason: string }) => {
      await (await import('../actions/audit-redact.js')).redactText(target, options.reason);
    });

  withCopies(audit.command('record-restore'))
    .description('log that the database was restored from a backup, so that verify accepts the lost tail')
    .requiredOption('--reason <TEXT>', 'why; it is logged')
    .action(async (options: Copies & { reason: string }) => {
      await (await import('../actions/audit-verify.js')).logRestore(options);
    });

  audit
    .command('reconcile')
    .description('find jobs in AWX that bypassed the bot, or differ from what was confirmed')
    .option('--since <TIME>', `${SINCE} (default: 7d)`)
    .action(async (options: { since?: string }) => {
      await (await import('../actions/audit-reconcile.js')).reconcileJobs(options);
    });

  audit
    .command('findings')
    .description('mine the log for what to fix')
    .option('--json', 'print one finding a line', false)
    .option('--since <TIME>', SINCE)
    .action(async (options: { json: boolean; since?: string }) => {
      await (await import('../actions/audit-findings.js')).showFindings(options);
    });

  withFilters(audit.command('cases'))
    .description('print logged requests as cases for eval: the newest 1000')
    .action(async (filters: Filters) => {
      await (await import('../actions/audit-cases.js')).printAuditCases(filters);
    });
}

function withFilters(command: Command): Command {
  return command
    .option('--person <NAME>', 'who asked')
    .option('--playbook <ALIAS>', 'the playbook')
    .option('--environment <NAME>', 'the environment')
    .option('--host <NAME>', 'a host, by its full or short name')
    .option('--verdict <VERDICT>', 'allowed, denied, asked, none or error')
    .option('--reason <CODE>', "a refusal's code, such as rate_limited")
    .option('--outcome <STATE>', "the run's state, such as failed")
    .option('--job <N>', "the AWX job's number")
    .option('--ticket <TICKET>', 'the ticket')
    .option('--since <TIME>', SINCE)
    .option('--until <TIME>', 'up to such a time; a date includes its whole day')
    .option('--text <TEXT>', 'a part of the message, in any case')
    .option('--before <ID>', 'older than this request')
    .option('--limit <N>', 'at most this many');
}

function withCopies(command: Command): Command {
  return command
    .option('--checkpoints <DIR|FILE>', "your own copies of the checkpoints, in place of the data folder's")
    .option('--public-key <FILE>', 'your own copy of checkpoint-key.pub');
}

function eventNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give an event's number, or 0.");
  return Number(text);
}
