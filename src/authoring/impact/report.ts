import { cut, printable } from '../../wording/text/spans.js';
import type { AccessChange, RightChange } from './access.js';
import type { FactGap, ReplayedVerdict } from './decide-again.js';
import type { DecisionChange, Replay } from './replay.js';
import type { RuleChange } from './rules.js';

export interface Impact {
  /** The stored rulebook that was compared with, or null for the files. */
  readonly current_version: number | null;
  readonly access: readonly AccessChange[];
  readonly rights: readonly RightChange[];
  readonly rules: readonly RuleChange[];
  /** Null with no database. */
  readonly replay: Replay | null;
}

const MOST_ROWS = 50;
const MOST_NAMES = 12;
const LONGEST_VALUE = 200;

const GAPS: Readonly<Record<FactGap, string>> = {
  no_facts: 'the rulebook allows it, but AWX was not read at the time, or the hosts were too many to log',
  template: 'that template was not read, or its own values are not logged',
  inventory: 'that inventory was not read',
  hosts: 'those groups or hosts were not read',
  rate_window: 'launches were not counted for that limit',
  promotion: 'earlier successes were not looked up',
  locks: 'busy hosts were not looked up',
  awx_role: 'that AWX role was not read',
};

/** For a pull request. Every name and value stands in a code span, where it can neither link, mention nor format. */
export function formatImpact({ current_version: version, access, rights, rules, replay }: Impact): string {
  const baseline = version === null ? 'the current files' : `version ${version}, which is in force`;
  return [
    '## Impact of the proposed rulebook',
    `Compared with ${baseline}.`,
    '### Playbooks gained and lost',
    markdownTable(['Who', 'Change', 'Where', 'Playbooks'], access, (row) => [
      codeSpans(row.people),
      row.change,
      codeSpan(row.environment),
      codeSpans(row.playbooks),
    ]),
    '### Rights gained and lost',
    markdownTable(['Who', 'Change', 'Right'], rights, (row) => [
      codeSpans(row.people),
      row.change,
      codeSpan(row.right),
    ]),
    '### Guards and other rules',
    markdownTable(['Rule', 'Of', 'Where', 'Now', 'Proposed'], rules, (row) => [
      codeSpan(row.key),
      codeSpans(row.names) || row.kind,
      codeSpan(row.environment, ''),
      codeSpan(row.before, 'unset'),
      codeSpan(row.after, 'unset'),
    ]),
    '### Logged decisions',
    ...(replay
      ? formatReplay(replay)
      : ['Nothing was replayed: there is no audit log. Set DATABASE_URL to replay one.']),
  ].join('\n\n');
}

function formatReplay({ decisions, changed, cannot_tell: open, skipped, changes }: Replay): string[] {
  const row = (change: DecisionChange): string[] => [
    String(change.count),
    codeSpan(change.playbook, 'unknown'),
    codeSpan(change.environment, 'none'),
    formatVerdict(change.before),
    formatVerdict(change.after) +
      (change.plan_differs.length > 0 ? `, with other ${codeSpans(change.plan_differs)}` : ''),
    codeSpans(change.people),
    codeSpan(change.example),
  ];
  return [
    `Replayed: ${decisions}. Would change: ${changed}. Cannot tell from the logged facts: ${open}.` +
      (skipped > 0 ? ` Skipped, as erased or unread: ${skipped}.` : ''),
    markdownTable(['Requests', 'Playbook', 'Where', 'Now', 'Proposed', 'Who', 'Latest'], changes, row),
    'Each request is judged alone, as it was read then and on the facts of its time.',
  ];
}

function formatVerdict(result: ReplayedVerdict): string {
  switch (result.verdict) {
    case 'allowed':
      return result.approvals > 0 ? `allowed (approvals: ${result.approvals})` : 'allowed';
    case 'denied':
      return `denied: ${codeSpans(result.reasons)}`;
    case 'asked':
      return `asked for ${codeSpans(result.missing)}`;
    case 'cannot_tell':
      return `cannot tell: ${result.gaps.map((gap) => GAPS[gap]).join('; ')}`;
  }
}

function markdownTable<Row>(heads: readonly string[], rows: readonly Row[], cells: (row: Row) => string[]): string {
  if (rows.length === 0) return 'No change.';
  const lines = [heads, heads.map(() => '---'), ...rows.slice(0, MOST_ROWS).map(cells)];
  const more = rows.length > MOST_ROWS ? `\n\n**Rows not shown: ${rows.length - MOST_ROWS}.** \`--json\` has all.` : '';
  return lines.map((line) => `| ${line.join(' | ')} |`).join('\n') + more;
}

function codeSpans(all: readonly string[]): string {
  const shown = all.slice(0, MOST_NAMES).map((name) => codeSpan(name));
  return shown.join(', ') + (all.length > MOST_NAMES ? ` and ${all.length - MOST_NAMES} more` : '');
}

function codeSpan(text: string | null | undefined, absent = ''): string {
  if (text === null || text === undefined) return absent;
  // Renderers disagree on whether a bar after a backslash ends the cell, so a space parts the two.
  const line = cut(printable(text).replace(/\s+/g, ' '), LONGEST_VALUE).replace(/\\\|/g, '\\ |').replace(/\|/g, '\\|');
  const fence = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `\`${line}\``;
}
