// Splits a text into messages that fit Telegram's limits.
import type { Message, Span } from '../../domain/chat/channel.js';
import { spansOf, textOf, type Text } from './spans.js';

export const LONGEST_MESSAGE = 4096;
/** Telegram shows styles past the hundredth as plain text, and counts the links that it finds by itself. */
export const MOST_STYLES = 90;

export function sizeOf(text: Text): { length: number; styles: number } {
  const spans = spansOf(text);
  return {
    length: spans.reduce((sum, span) => sum + textOf(span).length, 0),
    styles: spans.filter((span) => typeof span !== 'string').length,
  };
}

/** As many messages as the text needs, with the buttons under the last. */
export function messagesOf(text: Text, buttons: Message['buttons'] = []): Message[] {
  const pages: Span[][] = [];
  let page: Span[] = [];
  let length = 0;
  let styles = 0;
  const turnPage = (): void => {
    if (page.some((span) => textOf(span).trim())) pages.push(page);
    page = [];
    length = 0;
    styles = 0;
  };

  for (const span of spansOf(text)) {
    let rest = textOf(span);
    while (rest) {
      if (styles === MOST_STYLES) turnPage();
      const end = pieceLength(rest, LONGEST_MESSAGE - length);
      const piece = rest.slice(0, end);
      if (piece) page.push(typeof span === 'string' ? piece : { ...span, text: piece });
      length += end;
      if (typeof span !== 'string') styles += 1;
      rest = rest.slice(end);
      if (rest) turnPage();
    }
  }
  turnPage();
  return pages.map((spans, index) => ({ spans, buttons: index === pages.length - 1 ? buttons : [] }));
}

/** How much of a span goes on this page. Only one that no page could hold is split, between names where it can be. */
function pieceLength(text: string, room: number): number {
  if (text.length <= room) return text.length;
  if (text.length <= LONGEST_MESSAGE / 2) return 0;
  const start = text.slice(0, room).replace(/\p{Surrogate}$/u, '');
  const afterGap = Math.max(start.lastIndexOf(' '), start.lastIndexOf('\n')) + 1;
  return afterGap || (room > LONGEST_MESSAGE / 2 ? start.length : 0);
}
