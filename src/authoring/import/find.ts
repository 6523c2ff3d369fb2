import { isMap, type Fields } from './loose.js';

export type Source =
  | { readonly kind: 'template' | 'workflow' | 'survey'; readonly fields: Fields }
  | { readonly kind: 'role'; readonly entryPoint: string; readonly fields: Fields };

/** Config as code adds any suffix to its keys, as in `controller_templates_all`. */
const WORKFLOW_KEY = /(^|[_.])(workflows|workflow_(job_)?templates)(_|$)|(\.|tower_)workflow_(job_)?template$/;
const TEMPLATE_KEY = /(^|_)(job|controller|tower|awx|aap)_templates(_|$)|^templates$|(\.|tower_)job_template$/;
/** These mention templates, and define none. */
const MENTION_KEY = /^(controller|tower|awx|aap)_.*(notification|launch|roles|schedules)|^notification_templates/;

/** Finds templates, workflows, surveys and roles at any depth, since teams nest them in plays, tasks and variables. */
export function* findSources(data: unknown): Generator<Source> {
  if (Array.isArray(data)) {
    if (data.some((item) => isMap(item) && 'variable' in item)) yield { kind: 'survey', fields: { spec: data } };
    else for (const item of data) yield* findSources(item);
    return;
  }
  if (!isMap(data)) return;

  const kind = kindOf(data);
  if (kind) {
    yield { kind, fields: data };
    return;
  }
  for (const [key, value] of Object.entries(data)) {
    if (MENTION_KEY.test(key)) continue;
    if (key === 'argument_specs' && isMap(value)) yield* entryPoints(value);
    else if (WORKFLOW_KEY.test(key)) yield* definitions('workflow', value);
    else if (TEMPLATE_KEY.test(key)) yield* definitions('template', value);
    else yield* findSources(value);
  }
}

function kindOf(fields: Fields): 'template' | 'workflow' | 'survey' | undefined {
  if ('name' in fields && 'playbook' in fields) return 'template';
  if (fields.asset_type === 'workflow') return 'workflow';
  if (fields.type === 'workflow_job_template' && 'survey_enabled' in fields) return 'workflow';
  return Array.isArray(fields.spec) ? 'survey' : undefined;
}

function entryPoints(specs: Fields): Source[] {
  return Object.entries(specs).map(([entryPoint, fields]) => ({
    kind: 'role',
    entryPoint,
    fields: isMap(fields) ? fields : {},
  }));
}

/** A list of definitions, one alone, or a map of them by name. */
function definitions(kind: 'template' | 'workflow', value: unknown): Source[] {
  if (Array.isArray(value)) return value.filter(isMap).map((fields) => ({ kind, fields }));
  if (!isMap(value)) return [];
  if ('name' in value) return [{ kind, fields: value }];
  return Object.entries(value).flatMap(([name, inner]) =>
    isMap(inner) ? [{ kind, fields: { name, ...inner } }] : definitions(kind, inner),
  );
}
