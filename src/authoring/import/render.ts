import { Document, isScalar, visit } from 'yaml';
import type { Draft, Drafts } from './drafts.js';

const HEADER = [
  'Drafts from "interlock import". Nobody can run one until you fill in its "environments", "targets" and "roles".',
  'Paste them into playbook-catalog.yaml, or save this as a file under policies/. Then run "interlock check --awx".',
];

export function renderDrafts({ drafts, skipped }: Pick<Drafts, 'drafts' | 'skipped'>): string {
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
