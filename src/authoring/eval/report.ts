import { formatProblem } from '../../rulebook/problem.js';
import { describeDifference } from './compare.js';
import type { Miss, Score, Scorecard } from './score.js';

const percent = (part: number, { cases }: Score): string => `${Math.floor((100 * part) / cases)}%`;

/** Each column's two lines of heading, and its cell. */
const COLUMNS: readonly (readonly [string, string, (score: Score) => string | number])[] = [
  ['', 'cases', (score) => score.cases],
  ['', 'right', (score) => percent(score.right, score)],
  ['right', 'plan', (score) => score.right_plan],
  ['right', 'refusal', (score) => score.right_refusal],
  ['right', 'question', (score) => score.right_question],
  ['right', 'none', (score) => score.right_none],
  ['needless', 'question', (score) => score.needless_question],
  ['other', 'miss', (score) => score.other_miss + score.model_failed],
  ['WRONG', 'PLAN', (score) => score.wrong_plan],
  ['without', 'model', (score) => percent(score.without_model, score)],
  ['median', 'ms', (score) => score.median_ms],
  ['p95', 'ms', (score) => score.p95_ms],
];

/** The misses, then the table, so that the verdict is what stays on the screen. */
export function reportOf({ total, by_kind, by_language, model_failures, misses }: Scorecard): string {
  const failures = Object.entries(model_failures).map(([failure, count]) => `${failure} ${count}`);
  return [
    ...misses.map(missLine),
    ...(misses.length > 0 ? [''] : []),
    ...table([...Object.entries(by_kind), ...Object.entries(by_language), ['all', total]]),
    '',
    ...(failures.length > 0 ? [`Failed model calls: ${failures.join(', ')}.`] : []),
    `${total.right} of ${total.cases} right. Wrong plans: ${total.wrong_plan}.`,
  ].join('\n');
}

function missLine({ grade, say, differences, ...place }: Miss): string {
  const message = `${grade.replace('_', ' ')}: "${say}": ${differences.map(describeDifference).join('; ')}`;
  return formatProblem({ ...place, message });
}

function table(rows: readonly (readonly [string, Score])[]): string[] {
  const labels = ['', '', ...rows.map(([label]) => label)];
  const columns = COLUMNS.map(([top, bottom, cell]) => [top, bottom, ...rows.map(([, score]) => String(cell(score)))]);
  const widthOf = (cells: readonly string[]): number => cells.reduce((most, { length }) => Math.max(most, length), 0);
  const [labelWidth = 0, ...widths] = [labels, ...columns].map(widthOf);
  return labels.map((label, row) =>
    [label.padEnd(labelWidth), ...columns.map((cells, index) => cells[row]?.padStart(widths[index] ?? 0))].join('  '),
  );
}
