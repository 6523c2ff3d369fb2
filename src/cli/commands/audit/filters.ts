import type { Command } from 'commander';
import { requestFilters, type RequestFilters, type Search } from '../../../audit/query/filters.js';
import { prepareSearch, type SearchContext } from '../../../audit/query/search.js';
import { UserError } from '../../../lib/user-error.js';
import type { Store } from '../../../store/store.js';
import { toSafeLine } from '../../output.js';

export const SINCE_HELP = 'from an age such as 7d or 12h, or from a date or time (UTC)';

export function addFilterOptions(command: Command): Command {
  return command
    .option('--person <NAME>', 'who asked: a name, or telegram:ID')
    .option('--approver <NAME>', 'who approved')
    .option('--playbook <ALIAS>', 'the playbook')
    .option('--environment <NAME>', 'the environment')
    .option('--host <NAME>', 'a host, by its full or short name')
    .option('--verdict <VERDICT>', 'allowed, denied, asked, none or error')
    .option('--reason <CODE>', "a refusal's code, such as rate_limited")
    .option('--outcome <STATE>', "the run's state, such as failed or partial")
    .option('--job <N>', "the AWX job's number")
    .option('--ticket <TICKET>', 'the ticket')
    .option('--since <TIME>', SINCE_HELP)
    .option('--until <TIME>', 'up to such a time; a date includes its whole day')
    .option('--text <TEXT>', 'a part of the message, in any case')
    .option('--kind <KIND>', 'request, command (refused commands and presses) or pause')
    .option('--finding <ID>', "a finding's requests")
    .option('--before <ID>', 'older than this request')
    .option('--limit <N>', 'at most this many');
}

export function readFilters(given: unknown): RequestFilters {
  const parsed = requestFilters.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new UserError(parsed.error.issues.map(({ path, message }) => `--${path.join('.')} ${message}.`).join('\n'));
}

/** Says on stderr how it read the names. The command line shows times in UTC, and so reads them. */
export async function toSearch(store: Store, filters: RequestFilters): Promise<Search> {
  const readerFor: SearchContext['readerFor'] = async (rulebook) =>
    (await import('../../../authoring/eval/lexicon-reader.js')).createLexiconReader(rulebook);
  const { search, notes } = await prepareSearch({ store, now: Date.now(), zone: 'UTC', readerFor }, filters);
  for (const note of notes) console.error(toSafeLine(note));
  return search;
}
