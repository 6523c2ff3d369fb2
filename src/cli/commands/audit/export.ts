import { InvalidArgumentError, Option, type Command } from 'commander';
import { readHead } from '../../../audit/chain.js';
import { exportEvents } from '../../../audit/query/export.js';
import { SECOND } from '../../../lib/time.js';
import { UserError } from '../../../lib/user-error.js';
import { createProgressReporter, print, toSafeLine } from '../../output.js';
import { readSettings } from '../../settings.js';
import { stopSignal } from '../../stop-signal.js';
import { withStore } from '../../wiring/store.js';

export function registerExport(audit: Command): void {
  audit
    .command('export')
    .description('print the events, each with its text')
    .addOption(new Option('--format <FORMAT>', 'the format').choices(['csv', 'jsonl']).default('jsonl'))
    .option('--after <SEQ>', 'begin after this event', eventNumber, 0)
    .option('--follow', 'go on printing new events', false)
    .action(exportAudit);
}

async function exportAudit(options: { format: 'csv' | 'jsonl'; after: number; follow: boolean }): Promise<void> {
  const settings = readSettings();
  if (options.follow && settings.DATABASE_URL === undefined)
    throw new UserError(
      '--follow needs PostgreSQL, since the embedded database takes one process at a time. Set DATABASE_URL.',
    );

  // A signal ends the feed after a whole line.
  const follow = options.follow ? { signal: stopSignal(), everyMs: SECOND / 2 } : undefined;

  await withStore(settings, 'reads', async ({ db }) => {
    const { seq: total } = await readHead(db);
    const tell = createProgressReporter('Exported');
    for await (const piece of exportEvents(db, { ...options, follow, onProgress: (seq) => tell(seq, total) })) {
      await print(process.stdout.isTTY ? piece.split(/\r?\n/).map(toSafeLine).join('\n') : piece);
      if (follow?.signal.aborted) break;
    }
  });
}

function eventNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give an event's number, or 0.");
  return Number(text);
}
