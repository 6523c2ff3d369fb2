import { parse } from 'yaml';
import { z } from 'zod';
import type { Json } from '../domain/request.js';
import { parseJson } from './reply.js';

const mapping = z.record(z.string(), z.json());

/** AWX keeps variables as JSON or YAML text. What cannot be read counts as none, which equals no planned value. */
export function readVariables(given: unknown): Record<string, Json> {
  try {
    return mapping.parse(typeof given === 'string' ? (parseJson(given) ?? parseYaml(given)) : given);
  } catch {
    return {};
  }
}

/** AWX reads YAML 1.1, where `no` is false. The round trip turns its dates into text. */
function parseYaml(text: string): unknown {
  return JSON.parse(JSON.stringify(parse(text, { version: '1.1', logLevel: 'error', uniqueKeys: false })));
}
