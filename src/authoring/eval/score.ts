import { languageOf } from '../../domain/chat/language.js';
import type { ModelFailure } from '../../domain/request/question.js';
import type { Position } from '../../rulebook/source.js';
import type { Difference } from './compare.js';
import type { CaseResult, Grade } from './runner.js';

export type Score = Readonly<Record<Grade | 'cases' | 'right' | 'without_model' | 'median_ms' | 'p95_ms', number>>;

export interface Miss extends Position {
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
    misses: results
      .filter(({ differences }) => differences.length > 0)
      .map(({ test: { spot, kind, person, say }, grade, differences }) => ({
        ...spot.place,
        kind,
        as: person,
        say,
        grade,
        differences,
      })),
  };
}

function scoreBy(results: readonly CaseResult[], labelOf: (result: CaseResult) => string): Record<string, Score> {
  const groups = new Map<string, CaseResult[]>();
  for (const result of results) {
    const label = labelOf(result);
    const group = groups.get(label) ?? [];
    group.push(result);
    groups.set(label, group);
  }
  return Object.fromEntries([...groups].map(([label, group]) => [label, scoreOf(group)]));
}

function scoreOf(results: readonly CaseResult[]): Score {
  const graded = (wanted: Grade): number => results.filter(({ grade }) => grade === wanted).length;
  const times = results.map(({ durationMs }) => durationMs).sort((a, b) => a - b);
  const percentile = (share: number): number => Number((times[Math.ceil(times.length * share) - 1] ?? 0).toFixed(2));
  return {
    cases: results.length,
    right: results.filter(({ differences }) => differences.length === 0).length,
    right_plan: graded('right_plan'),
    right_refusal: graded('right_refusal'),
    right_question: graded('right_question'),
    right_none: graded('right_none'),
    needless_question: graded('needless_question'),
    wrong_plan: graded('wrong_plan'),
    model_failed: graded('model_failed'),
    other_miss: graded('other_miss'),
    without_model: results.filter(({ withoutModel }) => withoutModel).length,
    median_ms: percentile(0.5),
    p95_ms: percentile(0.95),
  };
}
