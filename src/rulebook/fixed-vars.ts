import type { Json } from '../domain/request/request.js';
import { quote } from './problem.js';
import type { SourceNode } from './source.js';
import { isInert } from './value.js';
import { holdsSecret, looksSecret, SECRET_VALUE, secretNameMessage, whyNameRefused } from './variable-rules.js';

const MAX_LENGTH = 20_000;
const NOT_INERT = 'A fixed variable may not hold Jinja, line breaks, or control or invisible characters. Remove them.';

/** `taken` are the names that the playbook sets in another way. */
export function compileFixedVars(spot: SourceNode, taken: ReadonlySet<string>): Record<string, Json> {
  if (spot.data && JSON.stringify(spot.data).length > MAX_LENGTH) {
    spot.report('"fixed_vars" is over 20,000 characters, too much for anyone to confirm. Move some to the template.');
    return {};
  }
  return Object.fromEntries(
    spot.entries().map((entry) => {
      const refusal = taken.has(entry.name)
        ? `${quote(entry.name)} is also in "vars" or is the "hosts_var". Set it in one place only.`
        : whyNameRefused(entry.name, typeof entry.typed === 'boolean');
      if (refusal) entry.reportKey(refusal);
      return [entry.name, readJson(entry)];
    }),
  );
}

function readJson(spot: SourceNode): Json {
  const { data } = spot;
  if (typeof data === 'string') return readScalar(spot, data);
  if (data === null) return null;
  if (Array.isArray(data)) return spot.items().map(readJson);
  return Object.fromEntries(
    spot.entries().map((entry) => {
      const { name } = entry;
      // Ansible takes a map with a key such as `__ansible_vault` for something other than data.
      if (name.startsWith('__ansible_')) entry.reportKey(`${quote(name)} is special to Ansible. Set it in AWX.`);
      if (!isInert(name)) entry.reportKey(NOT_INERT);
      if (typeof entry.typed !== 'boolean' && looksSecret(name)) entry.reportKey(secretNameMessage(name));
      return [name, readJson(entry)];
    }),
  );
}

function readScalar(spot: SourceNode, text: string): Json {
  const { typed } = spot;
  if (typeof typed === 'boolean') return typed;
  // As numbers, 1.10 and 0644 would reach AWX as 1.1 and 644.
  if (typeof typed === 'number' && JSON.stringify(typed) === text) return typed;
  if (!isInert(text)) spot.report(NOT_INERT);
  if (holdsSecret(text)) spot.report(SECRET_VALUE);
  // Ansible's own YAML reads these as booleans, while the text "no" would count as true in a condition.
  if (spot.unquoted && /^(yes|no|on|off)$/i.test(text)) {
    spot.report(`${quote(text)} could be a boolean or text. Write true or false, or quote it.`);
  }
  return text;
}
