// The subcommands that verify the log, and that record a redaction or a restore so that it still verifies.

import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { redact } from '../../../audit/redact/redact.js';
import { recordRestore, verifyAudit, type Verification, type VerifyOptions } from '../../../audit/verify/verify.js';
import { UserError } from '../../../lib/user-error.js';
import { createProgressReporter, formatTimestamp, pluralize, toSafeLine } from '../../output.js';
import { readSettings, type Settings } from '../../settings.js';
import { cliActor, loggableReason, withStore } from '../../wiring/store.js';

interface CopyOptions {
  readonly checkpoints?: string;
  readonly publicKey?: string;
}

export function registerIntegrity(audit: Command): void {
  addCopyOptions(audit.command('verify'))
    .description('check that the log is whole; exit 1 names the first bad event')
    .action(verify);

  audit
    .command('redact')
    .description("erase a request's texts, or one event's, and log that")
    .argument('<ID|SEQ>', "a request's id, or an event's number")
    .requiredOption('--reason <TEXT>', 'why; it is logged')
    .action(redactText);

  addCopyOptions(audit.command('record-restore'))
    .description('log that the database was restored from a backup, so that verify accepts the lost tail')
    .requiredOption('--reason <TEXT>', 'why; it is logged')
    .action(logRestore);
}

async function verify(copies: CopyOptions): Promise<void> {
  const settings = readSettings();
  const options = optionsFrom(settings, copies);
  const result = await withStore(settings, 'reads', ({ db }) => verifyAudit(db, options));
  for (const line of formatVerification(result, copies.checkpoints ?? options.dataDir)) console.log(toSafeLine(line));
  // Whoever names their own copies relies on them, so finding none there is no pass.
  if (!result.intact || (copies.checkpoints !== undefined && result.checkpoints === 0)) process.exitCode = 1;
}

async function logRestore({ reason, ...copies }: CopyOptions & { readonly reason: string }): Promise<void> {
  const settings = readSettings();
  const options = optionsFrom(settings, copies);
  const masked = loggableReason(reason, settings);
  const lost = await withStore(settings, 'writes', (store) => recordRestore(store, cliActor(), masked, options));
  console.log(
    `The restore is recorded, with ${pluralize(lost, 'lost checkpoint')}. interlock audit verify will report it from now on.`,
  );
}

function optionsFrom(settings: Settings, copies: CopyOptions): VerifyOptions {
  for (const path of [copies.checkpoints, copies.publicKey]) {
    if (path !== undefined && !existsSync(path)) throw new UserError(`${path} does not exist. Check the path.`);
  }
  return { ...copies, dataDir: settings.INTERLOCK_DATA_DIR, onProgress: createProgressReporter('Verified') };
}

function formatVerification(result: Verification, source: string): string[] {
  const { problem, events, erasedTexts, checkpoint, checkpoints, afterCheckpoint } = result;
  const restores = result.restores.map(
    ({ seq, at, actor, lost, reason }) =>
      `Event ${seq}: a restore from a backup was recorded by ${actor} at ${formatTimestamp(at)}, with ${pluralize(lost.length, 'lost checkpoint')}: ${reason ?? '(erased)'}`,
  );
  if (problem) {
    const remedy = result.mayBeRestore
      ? ['If the database was restored from a backup, run: interlock audit record-restore --reason TEXT']
      : [];
    return [`The audit log is NOT intact. Event ${problem.seq}: ${problem.why}.`, ...remedy, ...restores];
  }
  return [
    `The audit log is intact: ${pluralize(events, 'event')}.`,
    checkpoint
      ? `Checked against ${pluralize(checkpoints, 'checkpoint')}. The newest is of event ${checkpoint.seq}, signed at ${formatTimestamp(checkpoint.at)}, with ${pluralize(afterCheckpoint, 'event')} after it.`
      : `There are no checkpoints of this log in ${source}, so a cut tail or a rewritten chain would go unnoticed.`,
    ...(erasedTexts > 0 ? [`Logged redactions have erased ${pluralize(erasedTexts, 'text')}.`] : []),
    ...restores,
  ];
}

function addCopyOptions(command: Command): Command {
  return command
    .option('--checkpoints <DIR|FILE>', "your own copies of the checkpoints, in place of the data folder's")
    .option('--public-key <FILE>', 'your own copy of checkpoint-key.pub');
}

async function redactText(given: string, { reason }: { reason: string }): Promise<void> {
  const settings = readSettings();
  const masked = loggableReason(reason, settings);
  const target = given.trim().replace(/^#/, '');
  const { events } = await withStore(settings, 'writes', (store) => redact(store, target, cliActor(), masked));
  console.log(
    `Erased ${pluralize(events.length, 'text')}: ${events.map(({ seq, kind }) => `#${seq} ${kind}`).join(', ')}.`,
  );
  console.log(
    'A value that the catalog accepted stays in the chain, and Telegram, backups and exports keep their copies. If it was a secret, change it.',
  );
}
