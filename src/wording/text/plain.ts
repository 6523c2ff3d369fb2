import type { Message, Span } from '../../domain/chat/channel.js';
import { printable, textOf } from './spans.js';

/** A message's text for a terminal, without its buttons. */
export function plainText({ spans }: Pick<Message, 'spans'>): string {
  return printable(spans.map(spelledOut).join(''));
}

function spelledOut(span: Span): string {
  const hidesAddress = typeof span !== 'string' && span.style === 'link' && span.text !== span.url;
  return hidesAddress ? `${span.text} (${span.url})` : textOf(span);
}
