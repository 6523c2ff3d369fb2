import { z } from 'zod';
import { quote, suggest } from './problem.js';
import type { SourceNode } from './source.js';

const KINDS: Partial<Record<string, string>> = { array: 'a list, such as [a, b]', object: 'a map', record: 'a map' };

/** A map that refuses unknown keys. Its message for one is the known keys, from which `readShape` suggests. */
export function closed<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const keys = Object.keys(shape).join(' ');
  return z.strictObject(shape, { error: ({ code }) => (code === 'unrecognized_keys' ? keys : undefined) });
}

/** Parses the text as written, and reports each issue at its place. A schema's messages read on from the key. */
export function readShape<Schema extends z.ZodType>(spot: SourceNode, schema: Schema): z.output<Schema> | undefined {
  const result = schema.safeParse(spot.data);
  for (const issue of result.error?.issues ?? []) reportIssue(spot, issue);
  return result.data;
}

/** As `readShape`, but keeps the keys that are sound, so that one mistake does not hide the next. */
export function readFields<Schema extends z.ZodObject>(spot: SourceNode, schema: Schema): Partial<z.output<Schema>> {
  const sound = (): object =>
    Object.fromEntries(
      Object.entries<z.ZodType>(schema.shape).map(([key, field]) => [key, field.safeParse(spot.at(key).data).data]),
    );
  return readShape(spot, schema) ?? sound();
}

function reportIssue(parent: SourceNode, issue: z.core.$ZodIssue): void {
  const spot = parent.at(...issue.path);
  const subject = spot.name === '' ? 'The file' : quote(spot.name);
  if (issue.code === 'unrecognized_keys') {
    for (const key of issue.keys) {
      spot.at(key).reportKey(`Unknown key ${quote(key)}. ${suggest(key, issue.message.split(' '))}`);
    }
  } else if (issue.code === 'invalid_key') {
    spot.reportKey(`The name ${subject} ${issue.issues[0]?.message ?? 'is not allowed'}.`);
  } else if (spot.data === undefined) {
    spot.report(`${subject} is missing from ${quote(parent.at(...issue.path.slice(0, -1)).name)}. Add it.`);
  } else if (spot.data === null) {
    spot.report(`${subject} has no value. Give it one, or remove it.`);
  } else if (issue.code === 'invalid_union') {
    const fitting = issue.errors.find((issues) => !issues.some(isWrongKind));
    for (const inner of fitting ?? []) reportIssue(spot, inner);
    if (!fitting) spot.report(`${subject} must be ${issue.errors.flat().map(kindOf).join(' or ')}.`);
  } else if (issue.code === 'invalid_type') {
    spot.report(`${subject} must be ${kindOf(issue)}.`);
  } else if (issue.code === 'invalid_value') {
    const given = typeof spot.data === 'string' ? spot.data : '';
    spot.report(
      `${subject} does not take ${given ? quote(given) : 'this'}. ${suggest(given, issue.values.map(String))}`,
    );
  } else {
    spot.report(`${subject} ${issue.message}.`);
  }
}

function isWrongKind({ code, path }: z.core.$ZodIssue): boolean {
  return code === 'invalid_type' && path.length === 0;
}

function kindOf(issue: z.core.$ZodIssue): string {
  return (issue.code === 'invalid_type' ? KINDS[issue.expected] : undefined) ?? 'a single value';
}
