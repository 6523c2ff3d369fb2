import { Document, isScalar, visit } from 'yaml';
import type { Mask } from '../../domain/mask.js';
import { quote } from '../../rulebook/problem.js';
import type { Environment, Rulebook } from '../../rulebook/rulebook.js';
import { draftDescription, draftVariable, type DraftVariable } from './draft-variable.js';
import { readTemplates, type ImportedTemplate } from './read-templates.js';
import type { ImportedVariable } from './read-variables.js';

interface Draft {
  readonly alias: string;
  readonly notes: readonly string[];
  /** The playbook, as the catalog would have it. */
  readonly entry: object;
}

const HEADER = [
  'Drafts from "interlock import". Nobody can run one until you fill in its "environments", "targets" and "roles".',
  'Paste them into playbook-catalog.yaml, or save this as a file under policies/. Then run "interlock check --awx".',
];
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
    const templates = readTemplates(data, file);
    for (const template of templates) {
      if (typeof template === 'string') this.skipped.push(`Not carried over: ${template}`);
      else this.drafts.push(this.#draft(template));
    }
    return templates.length;
  }

  #draft(template: ImportedTemplate): Draft {
    const { name, launch } = template;
    const notes = template.notes.map(this.#mask);
    const listedAs = this.#listed.get(name);
    if (listedAs) notes.push(`The catalog already has this template, as ${quote(listedAs)}.`);

    // Interlock answers its own questions.
    const variables = template.variables.filter(({ name }) => !/^interlock_(requester|request_id)$/.test(name));
    const hostsVar = variables.find(takesHosts)?.name;
    if (hostsVar) {
      notes.push(`"hosts_var" is a guess. Keep it only if every play takes its hosts from ${quote(hostsVar)}.`);
    } else if (launch && !launch.asksLimit) {
      notes.push('AWX would ignore the hosts. Turn on "Prompt on launch" for Limit, or set "hosts_var".');
    }
    const others = variables.filter((variable) => variable.name !== hostsVar);
    const vars = this.#draftVariables(others, notes);

    const entry = {
      description: draftDescription(template.description, this.#mask),
      template: name,
      environments: this.#environmentsFor(template, notes),
      targets: [],
      roles: [],
      hosts_var: hostsVar,
      vars: vars.size > 0 ? vars : undefined,
    };
    return { alias: this.#freeAlias(name), notes, entry };
  }

  #draftVariables(variables: readonly ImportedVariable[], notes: string[]): Map<string, DraftVariable> {
    const vars = new Map<string, DraftVariable>();
    for (const imported of variables) {
      const { name } = imported;
      if (vars.has(name)) {
        notes.push(`Not carried over: a second question for ${quote(name)}.`);
        continue;
      }
      const variable = draftVariable(imported, this.#mask, notes);
      if (typeof variable === 'string') {
        const consequence = imported.required ? ' It is required, so the playbook cannot run without it.' : '';
        notes.push(`Not carried over: ${variable}${consequence}`);
        continue;
      }
      vars.set(name, variable);
      if (variable.choices && MAY_PICK_HOSTS.test(name)) {
        notes.push(`If ${quote(name)} chooses hosts, move it from "vars" to "hosts_var", so that the card shows them.`);
      }
    }
    return vars;
  }

  #environmentsFor({ launch }: ImportedTemplate, notes: string[]): string[] {
    if (!launch) return [];
    const { inventory, asksInventory } = launch;
    let environments = this.#environments.filter((each) => asksInventory || each.inventory === inventory);
    if (environments.length === 0 && !asksInventory && inventory !== undefined) {
      notes.push(`No environment has its inventory, ${quote(inventory)}. Add one, or have AWX prompt for Inventory.`);
    }
    // An environment that is promoted from another is valid only beside it.
    for (;;) {
      const names = environments.map(({ name }) => name);
      const stranded = environments.find(({ guards }) => guards.promoteFrom && !names.includes(guards.promoteFrom));
      if (!stranded) return names;
      notes.push(`${quote(stranded.name)} is left out: it is promoted from an environment that this template lacks.`);
      environments = environments.filter((each) => each !== stranded);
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
    while (this.#aliases.has(alias)) {
      count++;
      alias = `${stem}-${count}`;
    }
    this.#repeats.set(stem, count);
    this.#aliases.add(alias);
    return alias;
  }
}

function takesHosts({ name, type, choices }: ImportedVariable): boolean {
  return type === 'str' && !choices && HOSTS_VAR.test(name);
}

export function renderDrafts({ drafts, skipped }: Drafts): string {
  const head = [...HEADER, ...skipped].map((line) => `# ${oneLine(line)}\n`).join('');
  return `${head}\nplaybooks:\n${drafts.map(renderDraft).join('\n')}`;
}

/** A name with a line break could otherwise end a comment and add its own YAML, or steer the terminal. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]+/gu, ' ');
}

function renderDraft({ alias, notes, entry }: Draft): string {
  // Quoted as YAML 1.1 needs too, so that Ansible's tools also read `no` as text.
  const document = new Document(new Map([[alias, entry]]), { compat: 'yaml-1.1', aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every((item) => isScalar(item) && /^[\p{L}\p{N}_.-]*$/u.test(String(item.value)));
    },
  });
  const yaml = document.toString({ lineWidth: 0, flowCollectionPadding: false }).trimEnd().split('\n');
  return [...notes.map((note) => `# ${oneLine(note)}`), ...yaml].map((line) => `  ${line}\n`).join('');
}
