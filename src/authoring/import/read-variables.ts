import { z } from 'zod';
import { surveyList } from '../../awx/survey.js';
import type { VarType } from '../../domain/request/request.js';
import { readBoolean } from '../../rulebook/value.js';
import { asMap, maybe, maybeFlag, maybeNumber, maybeProse, maybeText, scalar } from './loose.js';

/** A survey's question or a role's option, in the catalog's terms, before the catalog's rules are applied. */
export interface ImportedVariable {
  readonly name: string;
  readonly type: VarType | 'secret' | { readonly foreign: string };
  readonly required: boolean;
  readonly description?: string;
  readonly choices?: readonly string[];
  readonly min?: number;
  readonly max?: number;
  /** As the file has it, so it may be a secret. */
  readonly default?: unknown;
}

const SURVEY_TYPES = new Map<string, ImportedVariable['type']>([
  ['text', 'str'],
  ['textarea', 'str'],
  ['password', 'secret'],
  ['integer', 'int'],
  ['float', 'float'],
  ['multiplechoice', 'str'],
  ['multiselect', 'list'],
]);
const ROLE_TYPES = new Map<string, VarType>([
  ...['str', 'string', 'path'].map((name) => [name, 'str'] as const),
  ...['int', 'integer'].map((name) => [name, 'int'] as const),
  ...['bool', 'boolean'].map((name) => [name, 'bool'] as const),
  ['float', 'float'],
  ['list', 'list'],
]);

const question = z.object({
  variable: maybeText,
  type: maybeText,
  required: maybeFlag,
  question_name: maybeText,
  question_description: maybeText,
  choices: maybe(surveyList),
  min: maybeNumber,
  max: maybeNumber,
  default: z.unknown().optional(),
});

const option = z.object({
  type: maybeText,
  elements: maybeText,
  required: maybeFlag,
  no_log: maybeFlag,
  description: maybeProse,
  // Ansible also takes a map from each choice to its description.
  choices: maybe(z.union([z.array(scalar), z.record(z.string(), z.unknown()).transform(Object.keys)])),
  default: z.unknown().optional(),
});

export function readSurveyQuestions(spec: readonly unknown[]): ImportedVariable[] {
  return spec.map((item, index) => {
    const { variable, type = 'none', required = false, ...given } = question.parse(asMap(item));
    const name = variable ?? `question ${index + 1}`;
    const label = given.question_name === name ? undefined : given.question_name;
    const imported: ImportedVariable = {
      name,
      type: SURVEY_TYPES.get(type) ?? { foreign: type },
      required,
      description: label ?? given.question_description,
      default: type === 'multiselect' ? (surveyList.safeParse(given.default).data ?? given.default) : given.default,
    };
    // AWX's editor leaves bounds on a choice, and choices on a text, and AWX ignores both.
    if (type !== 'multiplechoice' && type !== 'multiselect') return { ...imported, min: given.min, max: given.max };
    const choices = given.choices ?? [];
    return type === 'multiplechoice' && isYesOrNo(choices) ? { ...imported, type: 'bool' } : { ...imported, choices };
  });
}

export function readRoleOptions(options: unknown): ImportedVariable[] {
  return Object.entries(asMap(options)).map(([name, item]) => {
    const { type = 'str', elements = 'str', no_log, required = false, ...given } = option.parse(asMap(item));
    const imported = { ...given, name, required };
    if (no_log) return { ...imported, type: 'secret' };
    // The catalog's lists hold text only.
    if (type === 'list' && ROLE_TYPES.get(elements) !== 'str')
      return { ...imported, type: { foreign: `list of ${elements}` } };
    return { ...imported, type: ROLE_TYPES.get(type) ?? { foreign: type } };
  });
}

/** Surveys have no boolean type, so this is how they ask for one. */
function isYesOrNo(choices: readonly string[]): boolean {
  const meanings = choices.map((choice) => (/^\d/.test(choice) ? undefined : readBoolean(choice)));
  return meanings.length === 2 && meanings.includes(true) && meanings.includes(false);
}
