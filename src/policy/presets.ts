import type { Mask } from '../domain/mask.js';
import type { Template } from '../domain/run/awx-facts.js';
import type { PlanSpec } from '../domain/run/plan.js';
import type { Preset } from '../domain/run/preset.js';
import { MASKED } from '../domain/secrets/layers.js';
import { newId } from '../lib/digest.js';
import { addAttribution } from './launch-body.js';

/** What the template brings to this plan, beyond what the plan itself says. */
export function presetsInForce(template: Template, plan: PlanSpec, mask: Mask): Preset[] {
  // Only the id's length decides whether a survey takes it.
  const body = addAttribution(plan.body, template, plan.person, newId());
  const variables = { ...plan.fixedVars, ...plan.vars, ...body.extra_vars };
  return template.presets
    .filter(({ from, name }) => !Object.hasOwn(from === 'setting' ? body : variables, name))
    .map(({ from, name, value }) => ({ from, name: mask(name), value: value && maskValue(name, value, mask) }));
}

/** A secret may be known only by its name, and then no part of it is shown. */
function maskValue(name: string, value: string, mask: Mask): string {
  const named = `${name}=${mask(value)}`;
  return mask(named) === named ? mask(value) : MASKED;
}
