// Secrets that are known by the name of their key or variable.
import type { Finder, Span } from './layers.js';
import { blockValue, endOf, inlineValue, leadOf } from './values.js';

/** On a name in snake case: the word that tells of a secret, and what follows it. */
const SECRET_NAME =
  /(?:(pass(?:word|wd|phrase)s?|(?:api|access|private|secret|auth)[_-]?keys?)|(?<![a-z])(?:pass|pwd)|(?:token|secret)(s)?)((?:[_\d-].*)?)$/;
/** These hold either a secret, as Vault's `secret_id` does, or the name of one. */
const SECRET_OR_ITS_NAME =
  /(?:secret_id|credentials?|(?:ssh|encryption|signing|master|licen[cs]e|account|app|client)_key)$/;
/** `password_file` tells of a secret, and holds none. */
const ABOUT_WORDS = `file path dir name id url uri host server user env ref stdin prompt prefix header
  version tag branch sha commit image repo type policy mode method algorithm format scope source store backend provider
  length size count ttl age days timeout expiry expire lifetime interval rotation reset auth authentication encryption`;
const ABOUT = new RegExp(`[_-](?:${ABOUT_WORDS.replace(/\s+/g, '|')})s?$`);
/** `token_prod` is a token, where `token_bucket` may be anything. */
const COPY =
  /^(?:_?(?:prod|production|stag(?:e|ing)|stg|dev|test|qa|old|new|value|plain|hash|base(?:64)?|b64|v?\d{1,9})){0,4}$/;
/** A word, a number, a version, a host or a path. */
const ORDINARY =
  /^(?:\p{L}?\p{Ll}*|\p{Lu}+|v?\d[\d.]*[a-z]{0,3}|[a-z]+\d{0,3}(?:[._-][a-z\d]{1,15})+|[a-z]+\d|\/[\w./-]*)$/u;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const PEEK = 200;

export function isSwitch(value: string): boolean {
  return /^(?:["']?(?:true|false|yes|no|on|off|null|none|да|нет)(?:\.?$|\.?["',;)}\\])|["']{2}(?![^\s"',.;)}\]])|\*+$|[|>{]-?$|\[\]|\{\})/i.test(
    value,
  );
}

/** Whether the name's value is surely a secret, or only if it looks the part. */
export function secrecyOf(name: string): 'sure' | 'maybe' | undefined {
  const snake = name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase();
  if (SECRET_OR_ITS_NAME.test(snake)) return 'maybe';
  const match = SECRET_NAME.exec(snake);
  if (!match || ABOUT.test(snake)) return undefined;
  const [, strong, plural, suffix = ''] = match;
  // With a dash, it may be a host or a service: `password-reset`.
  if (suffix.startsWith('-')) return /passw|_key/.test(suffix) ? 'sure' : 'maybe';
  return strong || (!plural && COPY.test(suffix)) || secrecyOf(suffix) === 'sure' ? 'sure' : 'maybe';
}

export function looksOrdinary(value: string): boolean {
  return !UUID.test(value) && value.split(/[\s,:"'[\]{}]+/).every((word) => ORDINARY.test(word));
}

/** `name: X` with `value: Y` after it, as `dict2items` and Kubernetes write a pair; or else any key. */
const KEY =
  /\b(?:name|key)["']?: ?["']?([\w-]{1,100})["']?,?\s{1,200}["']?(?=value["']?:)|(?<![\w-])([\w-]{1,100})((?:''|["']) ?:\s{0,200}|:(?: +|(?=\r?\n))|=(?![=>])| {1,40}= +)/g;

const TO_LINE_OR_STRING_END = /(?:(?!\\n|\\?["'](?!\w)).)*/y;

/** The value of the first key of YAML that is inside a string. */
function firstValue(text: string, at: number): Span {
  return /^(?:[|>][+-]?)?\r?\n|^["'[{]/.test(text.slice(at, at + 4))
    ? blockValue(text, at, 0)
    : [at, endOf(TO_LINE_OR_STRING_END, text, at)];
}

export const findByKey: Finder = (text) => {
  const spans: Span[] = [];
  let pairName: string | undefined;
  KEY.lastIndex = 0;
  for (let match = KEY.exec(text); match; match = KEY.exec(text)) {
    const { 1: named, 2: key = '', 3: sign = '', index } = match;
    const name = pairName ?? key;
    const isPaired = pairName !== undefined;
    pairName = named;
    const secrecy = secrecyOf(name);
    if (!secrecy) continue;

    const isYaml = sign.startsWith(':');
    const opensString = isYaml && /["']/.test(text.charAt(index - 1));
    const column = isYaml || sign.startsWith(' ') ? leadOf(text, index)?.length : undefined;
    // A plain word in the middle of a line is prose, which has rules of its own.
    if (isYaml && column === undefined && !isPaired && /^.[a-z]*$|^[A-Z]+$/.test(name)) continue;
    const read = (source: string, at: number): Span => {
      if (column !== undefined) return blockValue(source, at, column);
      return opensString ? firstValue(source, at) : inlineValue(source, at);
    };
    const ahead = text.slice(KEY.lastIndex, KEY.lastIndex + PEEK);
    const [first = ''] = ahead.split(/\s/, 1);
    if (isSwitch(first) && !/^[|>{]-?$/.test(first)) continue;
    if (secrecy === 'maybe' && looksOrdinary(ahead.slice(...read(ahead, 0)).replace(/(?<!\S)-(?!\S)/g, ''))) continue;
    const span = read(text, KEY.lastIndex);
    spans.push(span);
    KEY.lastIndex = span[1];
  }
  return spans;
};
