import type { Json } from '../../lib/schema.js';
import { quote } from '../problem.js';
import { isInert } from '../value.js';
import type { SourceNode } from '../yaml/source-node.js';
import { holdsSecret, looksSecret, SECRET_VALUE, secretNameMessage, whyNameRefused } from './variable-rules.js';

const MAX_LENGTH = 20_000;
const NOT_INERT = 'A fixed variable may not hold Jinja, line breaks, or control or invisible characters. Remove them.';

/** `taken` are the names that the playbook sets in another way. */
export function compileFixedVars(node: SourceNode, taken: ReadonlySet<string>): Record<string, Json> {
  if (node.data && JSON.stringify(node.data).length > MAX_LENGTH) {
    node.report('"fixed_vars" is over 20,000 characters, too much for anyone to confirm. Move some to the template.');
    return {};
  }
  return Object.fromEntries(
    node.entries().map((entry) => {
      const refusal = taken.has(entry.name)
        ? `${quote(entry.name)} is also in "vars" or is the "hosts_var". Set it in one place only.`
        : whyNameRefused(entry.name, typeof entry.typed === 'boolean');
      if (refusal) entry.reportKey(refusal);
      return [entry.name, readFixedValue(entry)];
    }),
  );
}

function readFixedValue(node: SourceNode): Json {
  const { data } = node;
  if (typeof data === 'string') return readScalar(node, data);
  if (data === null) return null;
  if (Array.isArray(data)) return node.items().map(readFixedValue);
  return Object.fromEntries(
    node.entries().map((entry) => {
      const { name } = entry;
      // Ansible takes a map with a key such as `__ansible_vault` for something other than data.
      if (name.startsWith('__ansible_')) entry.reportKey(`${quote(name)} is special to Ansible. Set it in AWX.`);
      if (!isInert(name)) entry.reportKey(NOT_INERT);
      if (typeof entry.typed !== 'boolean' && looksSecret(name)) entry.reportKey(secretNameMessage(name));
      return [name, readFixedValue(entry)];
    }),
  );
}

function readScalar(node: SourceNode, text: string): Json {
  const { typed } = node;
  if (typeof typed === 'boolean') return typed;
  // As numbers, 1.10 and 0644 would reach AWX as 1.1 and 644.
  if (typeof typed === 'number' && JSON.stringify(typed) === text) return typed;
  if (!isInert(text)) node.report(NOT_INERT);
  if (holdsSecret(text)) node.report(SECRET_VALUE);
  // Ansible's own YAML reads these as booleans, while the text "no" would count as true in a condition.
  if (node.unquoted && /^(yes|no|on|off)$/i.test(text)) {
    node.report(`${quote(text)} could be a boolean or text. Write true or false, or quote it.`);
  }
  return text;
}
