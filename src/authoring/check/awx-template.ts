import type { Mismatch } from '../../domain/request/refusal.js';
import type { VarValue } from '../../domain/request/request.js';
import type { SurveyQuestion, Template } from '../../domain/run/awx-facts.js';
import { launchBody, type LaunchInputs } from '../../policy/launch-body.js';
import { surveyAnswer } from '../../policy/survey-answer.js';
import { quote } from '../../rulebook/problem.js';
import type { Variable } from '../../rulebook/rulebook.js';
import { valueText } from '../../rulebook/value.js';

/** An error stops runs, or lets one differ from its card. A warning stops only some requests. */
export type Severity = 'error' | 'warning';
export type ReportFinding = (severity: Severity, problem: Mismatch | string) => void;

interface TemplateUse extends Pick<LaunchInputs, 'playbook' | 'placement'> {
  /** Undefined if AWX shows none, which is reported elsewhere. */
  readonly inventory: LaunchInputs['inventory'] | undefined;
  /** One for each target. */
  readonly hostLists: readonly (readonly string[])[];
}

/** Tries the gate's own rule on a few requests that between them send everything that can be sent. */
export function checkTemplate(template: Template, subject: TemplateUse, report: ReportFinding): void {
  const { playbook, placement, hostLists } = subject;
  const inventory = subject.inventory ?? { id: template.own.inventory ?? 0, name: '', usable: true };
  const variables = [...playbook.vars.values()];
  const questionFor = (name?: string): SurveyQuestion | undefined =>
    template.survey.find(({ variable }) => variable === name);
  const hosts = hostLists.flatMap((list) => list.slice(0, 2));
  if (hosts.length === 0 && playbook.alsoLimit.length === 0) hosts.push('any-host');

  const attempt = (chosen: readonly Variable[], which: number, changes: Partial<LaunchInputs> = {}): Mismatch[] => {
    const vars = Object.fromEntries(chosen.map((variable) => [variable.name, samplesOf(variable).at(which) ?? '']));
    return launchBody(template, { playbook, placement, inventory, hosts, vars, checkMode: false, ...changes }).problems;
  };
  const problems = [...attempt(variables, 0), ...attempt(variables, -1), ...attempt(variables.filter(isAlwaysSent), 0)];
  for (const problem of problems) {
    // `checkAnswers` says more of these.
    if (problem.kind !== 'survey_refuses' || !playbook.vars.has(problem.name)) report('error', problem);
  }
  for (const variable of variables) {
    const question = questionFor(variable.name);
    if (question) checkAnswers(variable, question, report);
    checkHiddenDefault(variable, question, template, report);
  }

  if (!template.asks.job_type && template.own.job_type === 'run' && !playbook.readOnly) {
    report('warning', 'A dry run will be refused. To allow one, turn on "Prompt on launch" for Job Type.');
  }
  const most = questionFor(playbook.hostsVar)?.max ?? Infinity;
  if (most < Infinity && hostLists.flat().join(',').length > most) {
    const cause = `The names of all its hosts do not fit in ${most} characters.`;
    report('warning', `${cause} Raise the question's maximum length.`);
  }
}

function isAlwaysSent(variable: Variable): boolean {
  return variable.required || variable.default !== undefined;
}

/** The values that the catalog certainly allows. */
function allowedValues({ expected: { type, choices, min, max }, default: given }: Variable): VarValue[] {
  if (type === 'bool') return [true, false];
  const isNumber = type === 'int' || type === 'float';
  const listed = choices?.map((choice) => (isNumber ? Number(choice) : type === 'list' ? [choice] : choice));
  return [...(listed ?? (isNumber ? [min, max] : [])), given].filter((value) => value !== undefined);
}

/** A variable with no list of values gets one that no template would have as its own. */
function samplesOf(variable: Variable): VarValue[] {
  return isListed(variable) ? allowedValues(variable).slice(0, 2) : ['any value'];
}

function isListed({ expected }: Variable): boolean {
  return expected.type === 'bool' || expected.choices !== undefined;
}

function checkAnswers(variable: Variable, question: SurveyQuestion, report: ReportFinding): void {
  const name = quote(variable.name);
  const asks = `The survey's ${question.type} question ${name}`;
  const refused = allowedValues(variable).filter((value) => surveyAnswer(question, value) === undefined);
  if (question.type === 'password') {
    report('error', `${asks} takes a secret, and chat is no place for one. Remove it from the catalog.`);
  } else if (variable.expected.type === 'list' && question.type !== 'multiselect') {
    report('error', `${asks} takes no list. Make it a multiselect question, or change the catalog's type.`);
  } else if (refused.length > 0) {
    const values = [...new Set(refused.map((value) => quote(valueText(value))))].join(', ');
    report('error', `${asks} refuses ${values}, which the catalog allows. Change the question, or the catalog.`);
  } else if (!isListed(variable) && isNarrower(question, variable)) {
    const remedy = 'Give the catalog the same type, choices and bounds.';
    report('warning', `${asks} takes less than the catalog allows. ${remedy}`);
  }
}

function isNarrower(question: SurveyQuestion, { expected }: Variable): boolean {
  if (question.type === 'text' || question.type === 'textarea') return false;
  if (question.choices.length > 0 || expected.type === 'str') return true;
  return (
    (expected.type === 'float' && question.type === 'integer') ||
    (expected.min === undefined && question.min !== undefined) ||
    (expected.max === undefined && question.max !== undefined)
  );
}

/** Where the request leaves a variable out, AWX would fill it in with a value that the policy never judged. */
function checkHiddenDefault(
  variable: Variable,
  question: SurveyQuestion | undefined,
  { ownVars }: Template,
  report: ReportFinding,
): void {
  if (isAlwaysSent(variable) || question?.required) return;
  const remedy =
    'AWX would fill in a value that no rule has checked. Give the catalog the same default, or remove it in AWX.';
  if (question?.default !== undefined) {
    report('error', `The survey has a default for ${quote(variable.name)} and the catalog has none, so ${remedy}`);
  } else if (Object.hasOwn(ownVars, variable.name)) {
    report('warning', `The template sets ${quote(variable.name)} and the catalog has no default, so ${remedy}`);
  }
}
