import { TESTS_FILE } from './files.js';
import { quote, suggest, type Problem } from './problem.js';
import type { RulebookFiles } from './rulebook.js';
import { SECTIONS, settingsSchema, type Section } from './schema.js';
import type { SourceNode } from './source.js';
import { readYaml } from './yaml.js';

const SETTINGS_FILE = /^policies\/settings\.ya?ml$/;
const SETTING_KEYS = Object.keys(settingsSchema.shape);
const SINGULAR: Record<Section, string> = {
  targets: 'target',
  playbooks: 'playbook',
  environments: 'environment',
  roles: 'role',
  people: 'person',
  chats: 'chat',
};

/** Every definition in the files, by section and name, before any of them is read. */
export class Definitions {
  readonly settings = new Map<string, SourceNode>();
  private readonly sections: Record<Section, Map<string, SourceNode>> = {
    targets: new Map(),
    playbooks: new Map(),
    environments: new Map(),
    roles: new Map(),
    people: new Map(),
    chats: new Map(),
  };
  /** With a file unread, a name that seems undefined may well be defined there. */
  private allRead = true;

  constructor(files: RulebookFiles, problems: Problem[]) {
    for (const [file, text] of Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1))) {
      if (file === TESTS_FILE) continue;
      if (file === 'policies/tests.yml') {
        problems.push({ file, line: 1, column: 1, message: `Tests are read from ${TESTS_FILE}. Rename this file.` });
        continue;
      }
      const root = readYaml(file, text, problems);
      if (!root) this.allRead = false;
      else for (const spot of this.entriesOf(root, 'The file')) this.addTopLevel(spot, SETTINGS_FILE.test(file));
    }
  }

  of(section: Section): ReadonlyMap<string, SourceNode> {
    return this.sections[section];
  }

  /** Reports, at the value, a name that the section does not define. */
  checkName(section: Section, spot: SourceNode): void {
    if (typeof spot.data !== 'string') return;
    const message = this.whyUndefined(section, spot.data);
    if (message) spot.report(message);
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
    const defined = this.sections[section];
    if (defined.has(name) || !this.allRead) return undefined;
    return `The ${SINGULAR[section]} ${quote(name)} is not defined under "${section}". ${suggest(name, defined.keys())}`;
  }

  private addTopLevel(spot: SourceNode, inSettings: boolean): void {
    const key = spot.name;
    if (isSection(key)) {
      for (const entry of this.entriesOf(spot, quote(key))) {
        const issue = SECTIONS[key].name.safeParse(entry.name).error?.issues[0];
        if (issue) entry.reportKey(`The name ${quote(entry.name)} ${issue.message}.`);
        define(this.sections[key], entry, SINGULAR[key]);
      }
    } else if (SETTING_KEYS.includes(key)) {
      if (inSettings) define(this.settings, spot, 'setting');
      else spot.reportKey(`${quote(key)} is a setting. Move it to policies/settings.yaml.`);
    } else if (!key.startsWith('x-')) {
      spot.reportKey(`Unknown key ${quote(key)}. ${suggest(key, inSettings ? SETTING_KEYS : Object.keys(SECTIONS))}`);
    }
  }

  private entriesOf(spot: SourceNode, subject: string): SourceNode[] {
    if (typeof spot.data === 'string' || Array.isArray(spot.data)) {
      spot.report(`${subject} must be a map: each name, a colon, then what it holds, with no leading dashes.`);
      this.allRead = false;
    }
    return spot.entries();
  }
}

function isSection(key: string): key is Section {
  return Object.hasOwn(SECTIONS, key);
}

function define(defined: Map<string, SourceNode>, spot: SourceNode, what: string): void {
  const first = defined.get(spot.name)?.place;
  if (!first) defined.set(spot.name, spot);
  else {
    spot.reportKey(
      `The ${what} ${quote(spot.name)} is already defined at ${first.file}:${first.line}. Remove or rename one.`,
    );
  }
}
