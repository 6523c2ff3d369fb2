import type { Template } from '../domain/run/awx-facts.js';
import type { Authorized } from './authorize.js';

/** Leaves out the template's own values that the plan does not name: they may be secrets. */
export function templateFacts({ playbook, placement }: Authorized, template: Template): Template {
  const named = (name: string): boolean =>
    playbook.vars.has(name) || Object.hasOwn(placement.fixedVars, name) || name === playbook.hostsVar;
  return {
    ...template,
    ownVars: Object.fromEntries(Object.entries(template.ownVars).filter(([name]) => named(name))),
    survey: template.survey.map(({ default: _, ...question }) => question),
  };
}
