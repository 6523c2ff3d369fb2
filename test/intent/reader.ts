import { fileURLToPath } from 'node:url';
import { interpret } from '../../src/intent/interpret.js';
import { loadRulebook } from '../../src/rulebook/load.js';
import { exampleRulebook } from '../support/rulebook.js';

/** A Monday. */
export const NOW = Date.parse('2027-01-04T12:00Z');
export const EXAMPLE = exampleRulebook();
export const SHOP = { rulebook: loadRulebook(fileURLToPath(new URL('shop', import.meta.url))), person: 'olga' };

export function read(text, more = {}) {
  return interpret({ rulebook: EXAMPLE, person: 'senior1', now: NOW, text, ...more });
}

/** A request on one line: `deploy-app prod web-01 -web-02 version=2.4 check OPS-1`. */
function line({ playbook, environment, targets, except, vars, checkMode, ticket, later }) {
  return [
    playbook,
    environment,
    ...targets,
    ...except.map((name) => `-${name}`),
    ...vars.map(({ name, value }) => `${name}=${value}`).sort(),
    checkMode && 'check',
    ticket,
    later && `${later.remind ? 'remind' : 'at'} ${new Date(later.at).toISOString().slice(0, 16)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A plan's request, or what came instead. */
export function gist(verdict) {
  if (verdict.outcome === 'plan') return line(verdict.request);
  if (verdict.outcome === 'deny') return `deny ${verdict.refusals.map(({ code }) => code)}`;
  return verdict.outcome === 'ask' ? `ask ${verdict.question.doubt.kind}` : `${verdict.outcome} ${verdict.why}`;
}

export function offered(verdict) {
  return verdict.question.options.map(({ request }) => line(request));
}

/** A model's answer with only the contract's four keys, and any `more`. */
export function answer(playbook, environment, targets = [], vars = {}, more = {}) {
  return {
    action: 'run',
    playbook_alias: playbook,
    target_scope: { environment, targets },
    extra_vars: Object.entries(vars).map(([name, value]) => ({ name, value })),
    ...more,
  };
}

export const CALL = { model: 'test', prompt_version: '1', duration_ms: 1 };

export function modelSaying(reply) {
  const prompts = [];
  const model = async (prompt) => {
    prompts.push(prompt);
    return { answer: reply, call: CALL };
  };
  return Object.assign(model, { prompts });
}
