import { TESTS_FILE } from '../files.js';
import { fileProblem, quote, suggestName, type Problem } from '../problem.js';
import type { RulebookFiles } from '../rulebook.js';
import { SECTIONS, settingsSchema, type Section } from '../schema/schema.js';
import { readYaml } from '../yaml/read.js';
import type { SourceNode } from '../yaml/source-node.js';

const SETTINGS_FILE = /^policies\/settings\.ya?ml$/;
const SETTING_KEYS = Object.keys(settingsSchema.shape);

/**
 * An index of what the files define, by section and name. It is built before any entry is compiled, so that one may
 * refer to another in any order and from any file.
 */
export class Definitions {
  readonly settings = new Map<string, SourceNode>();
  private readonly sections: Partial<Record<Section, Map<string, SourceNode>>> = {};
  /** With a file unread, a name that seems undefined may well be defined there. */
  private allRead = true;

  constructor(files: RulebookFiles, problems: Problem[]) {
    for (const [file, text] of Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1))) {
      if (file === TESTS_FILE) continue;
      if (file === 'policies/tests.yml') {
        problems.push(fileProblem(file, `Tests are read from ${TESTS_FILE}. Rename this file.`));
        continue;
      }
      const root = readYaml(file, text, problems);
      if (root) for (const node of this.entriesOf(root, 'The file')) this.addTopLevel(node, SETTINGS_FILE.test(file));
      else this.allRead = false;
    }
  }

  section(name: Section): ReadonlyMap<string, SourceNode> {
    return this.sections[name] ?? new Map();
  }

  /** Reports, at the value, a name that the section does not define. */
  checkName(section: Section, node: SourceNode): void {
    if (typeof node.data !== 'string') return;
    const message = this.whyUndefined(section, node.data);
    if (message) node.report(message);
  }

  checkNames(section: Section, list: SourceNode): void {
    for (const item of list.items()) this.checkName(section, item);
  }

  checkKeys(section: Section, map: SourceNode): void {
    for (const entry of map.entries()) {
      const message = this.whyUndefined(section, entry.name);
      if (message) entry.reportKey(message);
    }
  }

  private whyUndefined(section: Section, name: string): string | undefined {
    const defined = this.section(section);
    if (defined.has(name) || !this.allRead) return undefined;
    return `The ${singularOf(section)} ${quote(name)} is not defined under "${section}". ${suggestName(name, defined.keys())}`;
  }

  private addTopLevel(node: SourceNode, inSettings: boolean): void {
    const key = node.name;
    if (isSection(key)) {
      this.sections[key] ??= new Map();
      for (const entry of this.entriesOf(node, quote(key))) {
        const issue = SECTIONS[key].name.safeParse(entry.name).error?.issues[0];
        if (issue) entry.reportKey(`The name ${quote(entry.name)} ${issue.message}.`);
        addOnce(this.sections[key], entry, singularOf(key));
      }
    } else if (SETTING_KEYS.includes(key)) {
      if (inSettings) addOnce(this.settings, node, 'setting');
      else node.reportKey(`${quote(key)} is a setting. Move it to policies/settings.yaml.`);
    } else if (!key.startsWith('x-')) {
      const known = inSettings ? SETTING_KEYS : Object.keys(SECTIONS);
      node.reportKey(`Unknown key ${quote(key)}. ${suggestName(key, known)}`);
    }
  }

  private entriesOf(node: SourceNode, subject: string): SourceNode[] {
    if (typeof node.data === 'string' || Array.isArray(node.data)) {
      node.report(`${subject} must be a map: each name, a colon, then what it holds, with no leading dashes.`);
      this.allRead = false;
    }
    return node.entries();
  }
}

function isSection(key: string): key is Section {
  return Object.hasOwn(SECTIONS, key);
}

function singularOf(section: Section): string {
  return section === 'people' ? 'person' : section.slice(0, -1);
}

function addOnce(defined: Map<string, SourceNode>, node: SourceNode, kind: string): void {
  const first = defined.get(node.name)?.keyPosition;
  const subject = `The ${kind} ${quote(node.name)}`;
  if (first) node.reportKey(`${subject} is already defined at ${first.file}:${first.line}. Remove or rename one.`);
  else defined.set(node.name, node);
}
