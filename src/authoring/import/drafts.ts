import type { Mask } from '../../domain/mask.js';
import { quote } from '../../rulebook/problem.js';
import type { Environment, Rulebook } from '../../rulebook/rulebook.js';
import { findSources } from './find.js';
import type { Input } from './inputs.js';
import { originOf, type Origin } from './origins.js';
import { describe, draftVariable, type DraftVariable } from './variable.js';

export interface Draft {
  readonly alias: string;
  readonly notes: readonly string[];
  readonly entry: {
    readonly description?: string;
    readonly template: string;
    readonly environments: readonly string[];
    readonly targets: readonly [];
    readonly roles: readonly [];
    readonly hosts_var?: string;
    readonly vars?: ReadonlyMap<string, DraftVariable>;
  };
}

const ALIAS_LENGTH = 60;
/** Narrow on purpose: a wrong `hosts_var` would leave a run with no limit. */
const HOSTS_VAR = /^_*(hosts|targets?|(target|survey|variable|my|limit)_?hosts?|hosts?_?(pattern|list|limit))$/i;
const MAY_PICK_HOSTS = /(^|_)(hosts?|targets?|limit)(_groups?)?$/i;

/** Collects drafts from any number of files. They fit the rulebook, if there is one, and grant nothing. */
export class Drafts {
  readonly drafts: Draft[] = [];
  /** What makes no draft at all, each with its cause. */
  readonly skipped: string[] = [];
  readonly #mask: Mask;
  readonly #environments: readonly Environment[];
  readonly #aliases: Set<string>;
  readonly #repeats = new Map<string, number>();
  readonly #listed = new Map<string, string>();

  constructor(rulebook: Rulebook | undefined, mask: Mask) {
    this.#mask = mask;
    this.#environments = [...(rulebook?.environments.values() ?? [])];
    this.#aliases = new Set(rulebook?.playbooks.keys());
    for (const { alias, placements } of rulebook?.playbooks.values() ?? []) {
      for (const { template } of placements.values()) this.#listed.set(template, alias);
    }
  }

  /** Returns how many templates, workflows, surveys and roles the data holds. */
  add(file: string, data: unknown): number {
    const origins = [...findSources(data)].map((source) => originOf(source, file));
    for (const origin of origins) {
      if (typeof origin === 'string') this.skipped.push(`Not carried over: ${origin}`);
      else this.drafts.push(this.#draft(origin));
    }
    return origins.length;
  }

  #draft(origin: Origin): Draft {
    const { name, launch } = origin;
    const notes = origin.notes.map(this.#mask);
    const listedAs = this.#listed.get(name);
    if (listedAs) notes.push(`The catalog already has this template, as ${quote(listedAs)}.`);

    // Interlock answers its own questions.
    const inputs = origin.inputs.filter((input) => !/^interlock_(requester|request_id)$/.test(input.name));
    const hostsVar = inputs.find(takesHosts)?.name;
    if (hostsVar) {
      notes.push(`"hosts_var" is a guess. Keep it only if every play takes its hosts from ${quote(hostsVar)}.`);
    } else if (launch && !launch.asksLimit) {
      notes.push('AWX would ignore the hosts. Turn on "Prompt on launch" for Limit, or set "hosts_var".');
    }
    const vars = this.#variables(
      inputs.filter((input) => input.name !== hostsVar),
      notes,
    );

    const entry = {
      description: describe(origin.description, this.#mask),
      template: name,
      environments: this.#placesFor(origin, notes),
      targets: [] as const,
      roles: [] as const,
      hosts_var: hostsVar,
      vars: vars.size > 0 ? vars : undefined,
    };
    return { alias: this.#freeAlias(name), notes, entry };
  }

  #variables(inputs: readonly Input[], notes: string[]): Map<string, DraftVariable> {
    const vars = new Map<string, DraftVariable>();
    for (const input of inputs) {
      const { name } = input;
      if (vars.has(name)) {
        notes.push(`Not carried over: a second question for ${quote(name)}.`);
        continue;
      }
      const variable = draftVariable(input, this.#mask, notes);
      if (!variable) continue;
      vars.set(name, variable);
      if (variable.choices && MAY_PICK_HOSTS.test(name)) {
        notes.push(`If ${quote(name)} chooses hosts, move it from "vars" to "hosts_var", so that the card shows them.`);
      }
    }
    return vars;
  }

  #placesFor({ launch }: Origin, notes: string[]): string[] {
    if (!launch) return [];
    const { inventory, asksInventory } = launch;
    let places = this.#environments.filter((each) => asksInventory || each.inventory === inventory);
    if (places.length === 0 && !asksInventory && inventory !== undefined) {
      notes.push(`No environment has its inventory, ${quote(inventory)}. Add one, or have AWX prompt for Inventory.`);
    }
    // An environment that is promoted from another is valid only beside it.
    for (;;) {
      const names = places.map(({ name }) => name);
      const stranded = places.find(({ guards }) => guards.promoteFrom && !names.includes(guards.promoteFrom));
      if (!stranded) return names;
      notes.push(`${quote(stranded.name)} is left out: it is promoted from an environment that this template lacks.`);
      places = places.filter((each) => each !== stranded);
    }
  }

  #freeAlias(name: string): string {
    const words = name
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ['draft'];
    const stem = words
      .join('-')
      .slice(0, ALIAS_LENGTH)
      .replace(/(-|\p{Surrogate})+$/u, '');
    let count = this.#repeats.get(stem) ?? 1;
    let alias = stem;
    while (this.#aliases.has(alias)) alias = `${stem}-${++count}`;
    this.#repeats.set(stem, count);
    this.#aliases.add(alias);
    return alias;
  }
}

function takesHosts({ name, type, choices }: Input): boolean {
  return type === 'str' && !choices && HOSTS_VAR.test(name);
}
