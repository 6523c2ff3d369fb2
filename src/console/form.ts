import type { Context } from 'hono';
import { html } from 'hono/html';
import type { z } from 'zod';
import type { Html } from './layout.js';

export type FormValues = Readonly<Record<string, string>>;

const LONGEST_VALUE = 500;

/**
 * A form sends its empty fields too. A filter that is misspelt or repeated is refused: ignoring it would mislead.
 * A refused form has problems in place of a value, and makes the response a 400.
 */
export function parseForm<Schema extends z.ZodObject>(
  c: Context,
  schema: Schema,
): { query: FormValues; value?: z.output<Schema>; problems: string[] } {
  const names = Object.keys(schema.shape);
  const given = [...new URL(c.req.url).searchParams]
    .map(([name, value]) => [name, value.trim()] as const)
    .filter(([, value]) => value !== '');
  const query = Object.fromEntries(given);
  const problems = given.flatMap(([name, value]) => {
    if (!names.includes(name)) return `${name}: there is no such filter. The filters are ${names.join(', ')}.`;
    if (query[name] !== value) return `${name}: give it once.`;
    if (value.length > LONGEST_VALUE) return `${name}: may have at most ${LONGEST_VALUE} characters.`;
    return /\p{Cc}/u.test(value) ? `${name}: may not hold control characters.` : [];
  });
  if (problems.length === 0) {
    const parsed = schema.safeParse(query);
    if (parsed.success) return { query, value: parsed.data, problems };
    problems.push(...parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`));
  }
  c.status(400);
  return { query, problems };
}

export function withQuery(path: string, query: Readonly<Record<string, string | undefined>>): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length === 0 ? path : `${path}?${String(new URLSearchParams(given))}`;
}

export function problemList(problems: readonly string[]): Html {
  return html`<div class="notice bad" role="alert">
    <strong>These filters cannot be used</strong>
    ${problems.map((problem) => html`<p>${problem}</p>`)}
  </div>`;
}

export function textField(query: FormValues, name: string, label: string, hint = ''): Html {
  return html`<label
    >${label}<input name="${name}" value="${query[name]}" placeholder="${hint}" autocapitalize="none"
  /></label>`;
}

/** A value from the address stays on show even if it is not on offer. */
export function choiceField(query: FormValues, name: string, label: string, choices: Iterable<string>): Html {
  const chosen = query[name] ?? '';
  const options = [...new Set(['', ...choices, chosen])].map(
    (choice) => html`<option value="${choice}" ${choice === chosen ? 'selected' : ''}>${choice || 'any'}</option>`,
  );
  return html`<label
    >${label}<select name="${name}">
      ${options}
    </select></label
  >`;
}
