export interface Token {
  /** As typed. For `name=value`, the value. */
  readonly text: string;
  readonly folded: string;
  readonly clause: number;
  /** The punctuation between this token and the next. */
  readonly pause: string;
  /** The whole quotation that it stands in. */
  readonly quote?: string;
  /** The name in `name=value`. */
  readonly assigns?: string;
}

const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]|\p{Variation_Selector}|\p{Emoji_Modifier}/gu;
const FRIENDLY = /[🙏🙂😊😉😀😃😄😅👍👌🚀🔥❤🥺🤝]|:-?\)+/gu;
const ASSIGNMENT = String.raw`(?<name>[\p{L}_][\p{L}\d_.-]*)(?:=| = )(?<value>"[^"]*"|\{[{%][^}]*\}+\S*|(?:(?!,\w+=)[^\s"])*)`;
const PIECE = new RegExp(
  String.raw`${ASSIGNMENT}|"(?<quote>[^"]*)"|(?<chunk>(?:(?<=\d),(?=\d)|[^\s,;"()])+)|(?<mark>[,;()\n])`,
  'gu',
);

/** Lower case, without the distinctions that people do not keep when they type. */
export function fold(text: string): string {
  return text.toLowerCase().replace(/[ёэ]/g, 'е');
}

export function tokenize(text: string): Token[] {
  const tokens: { -readonly [Key in keyof Token]: Token[Key] }[] = [];
  let clause = 0;
  const pause = (marks: string): void => {
    const last = tokens.at(-1);
    if (!last || marks === '') return;
    last.pause += marks;
    clause = last.clause + 1;
  };
  const add = (chunk: string, extra: Pick<Token, 'quote' | 'assigns'>): void => {
    const body = chunk.replace(/(?<![.,;:!?…)])[.,;:!?…)]+$/, '');
    const isWord = extra.assigns !== undefined || !/^-*$/.test(body);
    if (isWord) tokens.push({ text: body, folded: fold(body), clause, pause: '', ...extra });
    pause(isWord ? chunk.slice(body.length) : chunk);
  };
  const scan = (part: string, within?: string): void => {
    for (const { groups = {} } of part.matchAll(PIECE)) {
      const { name, value = '', quote, chunk, mark = '' } = groups;
      if (name !== undefined && value.startsWith('"'))
        tokens.push({ text: value.slice(1, -1), folded: fold(value), clause, pause: '', assigns: name });
      else if (name !== undefined) add(value, { assigns: name });
      else if (quote !== undefined) scan(quote, quote.trim());
      else if (chunk !== undefined) add(chunk, { quote: within });
      else pause(mark);
    }
  };
  scan(undoPhone(text));
  return tokens;
}

/** Undoes what phones and chat apps do to text. */
function undoPhone(text: string): string {
  return text
    .normalize('NFC')
    .replace(INVISIBLE, '')
    .replace(FRIENDLY, ' ')
    .replace(/[^\S\n]+/g, ' ')
    .replace(/^ ?@\w+[,:]?(?= |$)/, '')
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[«»“”„`]|(?<![\p{L}\d])'|'(?![\p{L}\d])/gu, '"')
    .replace(/(?<=[\p{L}\d])—(?=\p{L})/gu, ' - ')
    .replace(/[‐‑‒–—−]/g, '-')
    .replace(/\[([\w.-]+)\]\(https?:\/\/\1\/?\)/g, '$1')
    .replace(/(?<=^| )\[([\p{L} -]+)\](?= |$)/gu, '($1)')
    .replace(/(?<=^|[ ,])([\w.-]+) \(https?:\/\/\1\/?\)/g, '$1');
}
