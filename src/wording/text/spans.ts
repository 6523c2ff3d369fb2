// Styled text, and the pieces that it is built from.
import { stripVTControlCharacters } from 'node:util';
import type { Button, Message, Span } from '../../domain/chat/channel.js';
import { encodePress, type Press } from '../../domain/chat/press.js';

/** Spans in any nesting. `false` and `undefined` stand for what is not said. */
export type Text = Span | number | false | undefined | readonly Text[];

const isNested = (part: Text): part is readonly Text[] => Array.isArray(part);

export function spansOf(part: Text): Span[] {
  if (isNested(part)) return part.flatMap(spansOf);
  if (typeof part === 'number') return [String(part)];
  return part ? [part] : [];
}

export const textOf = (span: Span): string => (typeof span === 'string' ? span : span.text);

/** A template whose values keep their style. */
export function t(strings: TemplateStringsArray, ...values: Text[]): Text {
  return strings.map((string, index) => [string, values[index]]);
}

export function joined(parts: readonly Text[], separator: string): Text {
  const said = parts.map(spansOf).filter((spans) => spans.length > 0);
  return said.map((spans, index) => (index === 0 ? spans : [separator, spans]));
}

export const sentences = (...parts: Text[]): Text => joined(parts, ' ');
export const lines = (...parts: Text[]): Text => joined(parts, '\n');
export const paragraphs = (...parts: Text[]): Text => joined(parts, '\n\n');

/** Drops what could move a terminal's cursor or turn a line around. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, '')
    .toWellFormed();
}

export function cut(text: string, longest: number): string {
  return text.length <= longest ? text : `${text.slice(0, longest - 1).replace(/\p{Surrogate}$/u, '')}…`;
}

/** A command to type. As code it cannot be sent by a stray tap. */
export function command(text: string): Span {
  return { style: 'code', text: printable(text), command: true };
}

export function code(text: string, longest = 200): Span {
  const shown = cut(printable(text), longest);
  return { style: 'code', text: shown.trim() ? shown : '""' };
}

/** For a card, where nothing is ever cut. */
export const uncutCode = (text: string): Span => code(text, Infinity);

export const bold = (text: string): Span => ({ style: 'bold', text });

/** The address is shown, so that people see where it leads. */
export const link = (url: string): Span => ({ style: 'link', text: url, url });

/** The end of a text, from the start of a line where there is one. */
export function endAsBlock(text: string, longest: number): Text {
  const all = printable(text).trimEnd();
  const end = all.length <= longest ? all : `…${all.slice(1 - longest).replace(/^.*(?=\n)|^\p{Surrogate}/u, '')}`;
  return all !== '' && { style: 'block', text: end };
}

/** The rulebook's own words read as prose, unless a chat would make a command or a mention of them. */
export function prose(text: string, longest = Infinity): Span {
  return /[/@]/.test(text) ? code(text, longest) : cut(printable(text), longest);
}

export const button = (label: string, action: Press['action'], id: string): Button => ({
  label: cut(label, 64),
  data: encodePress({ action, id }),
});

/** A message's text for a terminal, without its buttons. */
export function plainText({ spans }: Pick<Message, 'spans'>): string {
  return printable(spans.map(textWithAddress).join(''));
}

function textWithAddress(span: Span): string {
  const hidesAddress = typeof span !== 'string' && span.style === 'link' && span.text !== span.url;
  return hidesAddress ? `${span.text} (${span.url})` : textOf(span);
}
