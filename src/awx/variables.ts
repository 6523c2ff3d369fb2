import { parseDocument, visit } from 'yaml';
import { parseJson } from '../lib/json.js';
import { jsonObject, type Json } from '../lib/schema.js';

/** AWX's YAML reader departs from YAML 1.1 here: `y`, `n` and `1e3` stay text. */
const TEXT_TO_AWX = /^([yn]|[-+]?(\d+e[-+]|[\d.]+e)\d+)$/i;

/** What cannot be read counts as none, which equals no planned value. */
export function parseAwxVariables(given: unknown): Record<string, Json> {
  return readAwxVariables(given) ?? {};
}

/** AWX keeps variables as JSON or YAML text. Undefined if they cannot be read. */
export function readAwxVariables(given: unknown): Record<string, Json> | undefined {
  try {
    const parsed = typeof given === 'string' ? (parseJson(given) ?? parseYaml(given)) : (given ?? null);
    return parsed === null ? {} : jsonObject.parse(parsed);
  } catch {
    return undefined;
  }
}

/** AWX reads YAML 1.1, where `no` is false. */
function parseYaml(text: string): unknown {
  const document = parseDocument(text, { version: '1.1', uniqueKeys: false });
  visit(document, {
    Scalar(_, node) {
      if (TEXT_TO_AWX.test(node.source ?? '')) node.value = node.source;
    },
  });
  return document.errors.length > 0 ? undefined : document.toJS();
}
