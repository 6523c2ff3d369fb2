// Checks a node against a zod schema, and words zod's issues for the rulebook's author.
import { z } from 'zod';
import { quote, suggestName } from '../problem.js';
import type { SourceNode } from '../yaml/source-node.js';

const KINDS: Partial<Record<string, string>> = { array: 'a list, such as [a, b]', object: 'a map', record: 'a map' };

/** A map that refuses unknown keys. Its message for one is the known keys, from which `readShape` suggests. */
export function strictMap<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const keys = Object.keys(shape).join(' ');
  return z.strictObject(shape, { error: ({ code }) => (code === 'unrecognized_keys' ? keys : undefined) });
}

/** Parses the text as written, and reports each issue at its position. A schema's messages read on from the key. */
export function readShape<Schema extends z.ZodType>(node: SourceNode, schema: Schema): z.output<Schema> | undefined {
  const result = schema.safeParse(node.data);
  for (const issue of result.error?.issues ?? []) reportIssue(node, issue);
  return result.data;
}

/** As `readShape`, but keeps the keys that are sound, so that one mistake does not hide the next. */
export function readFields<Schema extends z.ZodObject>(node: SourceNode, schema: Schema): Partial<z.output<Schema>> {
  const sound = (): object =>
    Object.fromEntries(
      Object.entries<z.ZodType>(schema.shape).map(([key, field]) => [key, field.safeParse(node.at(key).data).data]),
    );
  return readShape(node, schema) ?? sound();
}

function reportIssue(parent: SourceNode, issue: z.core.$ZodIssue): void {
  const node = parent.at(...issue.path);
  const subject = node.name === '' ? 'The file' : quote(node.name);
  if (issue.code === 'unrecognized_keys') {
    for (const key of issue.keys) {
      node.at(key).reportKey(`Unknown key ${quote(key)}. ${suggestName(key, issue.message.split(' '))}`);
    }
  } else if (issue.code === 'invalid_key') {
    node.reportKey(`The name ${subject} ${issue.issues[0]?.message ?? 'is not allowed'}.`);
  } else if (node.data === undefined) {
    node.report(`${subject} is missing from ${quote(parent.at(...issue.path.slice(0, -1)).name)}. Add it.`);
  } else if (node.data === null) {
    node.report(`${subject} has no value. Give it one, or remove it.`);
  } else if (issue.code === 'invalid_union') {
    const fitting = issue.errors.find((issues) => !issues.some(isWrongKind));
    for (const inner of fitting ?? []) reportIssue(node, inner);
    if (!fitting) node.report(`${subject} must be ${issue.errors.flat().map(describeExpectedKind).join(' or ')}.`);
  } else if (issue.code === 'invalid_type') {
    node.report(`${subject} must be ${describeExpectedKind(issue)}.`);
  } else if (issue.code === 'invalid_value') {
    const given = typeof node.data === 'string' ? node.data : '';
    node.report(
      `${subject} does not take ${given ? quote(given) : 'this'}. ${suggestName(given, issue.values.map(String))}`,
    );
  } else {
    node.report(`${subject} ${issue.message}.`);
  }
}

function isWrongKind({ code, path }: z.core.$ZodIssue): boolean {
  return code === 'invalid_type' && path.length === 0;
}

function describeExpectedKind(issue: z.core.$ZodIssue): string {
  return (issue.code === 'invalid_type' ? KINDS[issue.expected] : undefined) ?? 'a single value';
}
