import type { Command } from 'commander';
import type { AuditFinding } from '../../../audit/findings/finding.js';
import { FINDINGS_DAYS, listFindings } from '../../../audit/findings/list.js';
import { parseTime, requestFilters } from '../../../audit/query/filters.js';
import { createLexiconReader } from '../../../authoring/eval/lexicon-reader.js';
import { UserError } from '../../../lib/user-error.js';
import { printable } from '../../../wording/text/spans.js';
import { readSettings } from '../../settings.js';
import { withStore } from '../../wiring/store.js';
import { SINCE_HELP } from './filters.js';

const NAMES_SHOWN = 10;

export function registerFindings(audit: Command): void {
  audit
    .command('findings')
    .description('mine the log for what to fix')
    .option('--json', 'print one finding a line', false)
    .option('--since <TIME>', SINCE_HELP)
    .action(showFindings);
}

async function showFindings(options: { json?: boolean; since?: string }): Promise<void> {
  const now = Date.now();
  const window = requestFilters.shape.since.safeParse(options.since);
  if (!window.success) throw new UserError(`--since ${window.error.issues.map(({ message }) => message).join('; ')}.`);
  const since = new Date(parseTime(window.data ?? `${FINDINGS_DAYS}d`, now)).toISOString();

  const findings = await withStore(readSettings(), 'reads', async ({ db, rulebooks }) => {
    const { rulebook } = await rulebooks.current();
    return listFindings({ db, rulebook, reader: createLexiconReader(rulebook), since, now });
  });
  for (const finding of findings)
    console.log(printable(options.json ? JSON.stringify(finding) : formatFinding(finding)));
  if (!options.json) console.log(`Findings since ${since.slice(0, 16)}Z: ${findings.length}`);
}

function formatFinding({ id, type, summary, advice, evidence: { names, requests } }: AuditFinding): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more (--json lists all)` : '';
  const details = [
    summary,
    names.length > 0 &&
      `${type === 'unused_right' ? 'Which' : 'Who'}: ${names.slice(0, NAMES_SHOWN).join(', ')}${more}`,
    requests.length > 0 && `Examples: ${requests.join(', ')}`,
    `What to do: ${advice}`,
  ];
  // A name that somebody typed must not start a line of its own.
  return [id, ...details.flatMap((line) => (line ? `  ${line.replace(/\s+/g, ' ')}` : [])), ''].join('\n');
}
