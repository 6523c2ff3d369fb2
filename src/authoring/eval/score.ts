// Sums up the results of `interlock eval`, as data and as text.
import { languageOf } from '../../domain/chat/language.js';
import type { ModelFailure } from '../../domain/request/question.js';
import { formatProblem, type Position } from '../../rulebook/problem.js';
import { groupBy } from '../group-by.js';
import { describeDifference, type Difference } from './compare.js';
import { NO_GRADES, type CaseResult, type Grade } from './runner.js';

type Score = Readonly<Record<Grade | 'cases' | 'right' | 'without_model' | 'median_ms' | 'p95_ms', number>>;

interface Miss extends Position {
  readonly kind: string;
  readonly as: string;
  readonly say: string;
  readonly grade: Grade;
  readonly differences: readonly Difference[];
}

/** What `eval --json` prints. */
export interface Scorecard {
  readonly total: Score;
  readonly by_kind: Readonly<Record<string, Score>>;
  readonly by_language: Readonly<Record<string, Score>>;
  readonly model_failures: Readonly<Partial<Record<ModelFailure, number>>>;
  readonly misses: readonly Miss[];
}

export function scorecardOf(results: readonly CaseResult[]): Scorecard {
  const failures: Partial<Record<ModelFailure, number>> = {};
  for (const { modelFailure } of results) {
    if (modelFailure) failures[modelFailure] = (failures[modelFailure] ?? 0) + 1;
  }
  return {
    total: scoreOf(results),
    by_kind: scoreBy(results, ({ test }) => test.kind),
    by_language: scoreBy(results, ({ test }) => languageOf([...test.after, test.say].join(' ')) ?? 'other'),
    model_failures: failures,
    misses: results.flatMap(({ test: { node, kind, person, say }, grade, differences }) =>
      differences.length > 0 ? { ...node.keyPosition, kind, as: person, say, grade, differences } : [],
    ),
  };
}

function scoreBy(results: readonly CaseResult[], labelOf: (result: CaseResult) => string): Record<string, Score> {
  return Object.fromEntries(groupBy(results, labelOf).map((group) => [labelOf(group[0]), scoreOf(group)]));
}

function scoreOf(results: readonly CaseResult[]): Score {
  const grades: Record<Grade, number> = { ...NO_GRADES };
  for (const { grade } of results) grades[grade]++;
  const times = results.map(({ durationMs }) => durationMs).sort((a, b) => a - b);
  const percentile = (share: number): number => Number((times[Math.ceil(times.length * share) - 1] ?? 0).toFixed(2));
  return {
    cases: results.length,
    right: results.filter(({ differences }) => differences.length === 0).length,
    ...grades,
    without_model: results.filter(({ withoutModel }) => withoutModel).length,
    median_ms: percentile(0.5),
    p95_ms: percentile(0.95),
  };
}

const formatPercent = (part: number, { cases }: Score): string => `${Math.floor((100 * part) / cases)}%`;

/** Each column's two lines of heading, and its cell. */
const COLUMNS: readonly (readonly [string, string, (score: Score) => string | number])[] = [
  ['', 'cases', (score) => score.cases],
  ['', 'right', (score) => formatPercent(score.right, score)],
  ['right', 'plan', (score) => score.right_plan],
  ['right', 'refusal', (score) => score.right_refusal],
  ['right', 'question', (score) => score.right_question],
  ['right', 'none', (score) => score.right_none],
  ['needless', 'question', (score) => score.needless_question],
  ['other', 'miss', (score) => score.other_miss + score.model_failed],
  ['WRONG', 'PLAN', (score) => score.wrong_plan],
  ['without', 'model', (score) => formatPercent(score.without_model, score)],
  ['median', 'ms', (score) => score.median_ms],
  ['p95', 'ms', (score) => score.p95_ms],
];

/** The misses, then the table, so that the verdict is what stays on the screen. */
export function formatScorecard({ total, by_kind, by_language, model_failures, misses }: Scorecard): string {
  const failures = Object.entries(model_failures).map(([failure, count]) => `${failure} ${count}`);
  return [
    ...misses.map(formatMiss),
    ...(misses.length > 0 ? [''] : []),
    ...formatScoreTable([...Object.entries(by_kind), ...Object.entries(by_language), ['all', total]]),
    '',
    ...(failures.length > 0 ? [`Failed model calls: ${failures.join(', ')}.`] : []),
    `${total.right} of ${total.cases} right. Wrong plans: ${total.wrong_plan}.`,
  ].join('\n');
}

function formatMiss({ grade, say, differences, ...position }: Miss): string {
  const message = `${grade.replace('_', ' ')}: "${say}": ${differences.map(describeDifference).join('; ')}`;
  return formatProblem({ ...position, message });
}

function formatScoreTable(rows: readonly (readonly [string, Score])[]): string[] {
  const labels = ['', '', ...rows.map(([label]) => label)];
  const columns = COLUMNS.map(([top, bottom, cell]) => [top, bottom, ...rows.map(([, score]) => String(cell(score)))]);
  const widthOf = (cells: readonly string[]): number => cells.reduce((most, { length }) => Math.max(most, length), 0);
  const [labelWidth = 0, ...widths] = [labels, ...columns].map(widthOf);
  return labels.map((label, row) =>
    [label.padEnd(labelWidth), ...columns.map((cells, index) => cells[row]?.padStart(widths[index] ?? 0))].join('  '),
  );
}
