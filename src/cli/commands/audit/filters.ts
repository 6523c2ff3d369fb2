import type { Command } from 'commander';
import { requestFilters, type RequestFilters } from '../../../audit/query/filters.js';
import { UserError } from '../../../lib/user-error.js';

export const SINCE_HELP = 'from an age such as 7d or 12h, or from a date or time (UTC)';

export function addFilterOptions(command: Command): Command {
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
    .option('--since <TIME>', SINCE_HELP)
    .option('--until <TIME>', 'up to such a time; a date includes its whole day')
    .option('--text <TEXT>', 'a part of the message, in any case')
    .option('--before <ID>', 'older than this request')
    .option('--limit <N>', 'at most this many');
}

export function readFilters(given: unknown): RequestFilters {
  const parsed = requestFilters.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new UserError(parsed.error.issues.map(({ path, message }) => `--${path.join('.')} ${message}.`).join('\n'));
}
