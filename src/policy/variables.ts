import type { Refusal } from '../domain/request/refusal.js';
import type { Missing, RunRequest, VarValue } from '../domain/request/request.js';
import type { Playbook } from '../rulebook/rulebook.js';
import { readValue } from '../rulebook/value.js';

export interface RequestGaps {
  readonly refusals: Refusal[];
  readonly missing: Missing[];
}

/** Types what was given and adds the defaults. An unknown variable refuses the request: it is never dropped. */
export function readVariables(
  playbook: Playbook,
  request: RunRequest,
  { refusals, missing }: RequestGaps,
): { vars: Record<string, VarValue>; defaulted: string[] } {
  const vars: Record<string, VarValue> = {};
  const defaulted: string[] = [];
  for (const { name } of request.vars) {
    if (!playbook.vars.has(name)) refusals.push({ code: 'unknown_var', name, allowed: [...playbook.vars.keys()] });
  }
  for (const variable of playbook.vars.values()) {
    const { name, expected } = variable;
    const given = request.vars.filter((entry) => entry.name === name);
    const [first] = given;
    if (first) {
      const rival = given.find(({ value }) => value !== first.value);
      const value = readValue(variable, first.value);
      if (rival) refusals.push({ code: 'invalid_var', name, value: rival.value, why: 'repeated', expected });
      else if (value === undefined)
        refusals.push({ code: 'invalid_var', name, value: first.value, why: 'value', expected });
      else vars[name] = value;
    } else if (variable.default !== undefined) {
      vars[name] = variable.default;
      defaulted.push(name);
    } else if (variable.required) {
      missing.push({ what: 'var', name, expected });
    }
  }
  return { vars, defaulted };
}
