// Secrets among a command's arguments, whether it is written as a line, or as a list in JSON, YAML or Python.
import { looksOrdinary, secrecyOf } from './keys.js';
import type { Finder, Span } from './layers.js';
import { blockValue, endOf, inlineValue, leadOf, restOfString } from './values.js';

interface Program {
  readonly name: RegExp;
  /** The option that takes its password. */
  readonly option: RegExp;
  /** `glued`: alone, the option prompts. `login`: the value is `user:password`. `first`: the rest is another command. */
  readonly form?: 'glued' | 'login' | 'first';
}

const PROGRAMS: readonly Program[] = [
  { name: /(?:mysql|mariadb)[\w-]{0,12}/, option: /^-p/, form: 'glued' },
  { name: /curl/, option: /^(?:-[sSkfLvi]{0,6}[uU]|--(?:proxy-)?user$)/, form: 'login' },
  { name: /sshpass/, option: /^-p/, form: 'first' },
  { name: /(?:redis|valkey)-cli/, option: /^-a$/ },
  { name: /(?:docker|podman|registry|oc|az)[\s"',-]{1,200}login|mongo(?:sh|dump|restore)/, option: /^-p$/ },
  { name: /ldap(?:search|add|modify|delete)/, option: /^-w$/ },
  { name: /ipmitool|sqlcmd/, option: /^-P$/ },
];

/** An option, the end of a command, or a program. Telegram's apps turn `--` into a dash as it is typed. */
const MARK = new RegExp(
  String.raw`(?<![^\s"'[])((?:--?|—)\w[\w-]{0,60})|( (?:&&|\|\|?) |["']\]|(?<!\\\r?)\n(?![ -]))|` +
    PROGRAMS.map(({ name }) => String.raw`\b(${name.source})\b`).join('|'),
  'g',
);
/** What parts two arguments: in a YAML list, in any other list, and on a line. */
const GAP = /["']?\r?\n *- |["']?,\s*(?:[ub](?=["']))?|(?:[ \t]|\\\r?\n|\r?\n(?= ))+/y;
const NEXT_OPTION = /^["']?-(?:-|\w\b)/;
const USER = /[^\s:]{0,100}:/y;

/** The argument that begins at `start`, from `at` on. */
function argumentAt(text: string, start: number, at = start): Span {
  const quoted = at > start ? restOfString(text, at, text.charAt(start - 1)) : undefined;
  const lead = leadOf(text, start);
  return quoted ?? (lead?.endsWith('- ') ? blockValue(text, at, lead.length - 2) : inlineValue(text, at));
}

/** The value of the option that lies between `start` and `end`. */
function valueOf(text: string, start: number, end: number, gluedOnly: boolean): Span | undefined {
  // It is read in the layer where its quotes are plain.
  if (text[start - 2] === '\\' && /["']/.test(text.charAt(start - 1))) return undefined;
  const next = endOf(GAP, text, end);
  if (next === end) return argumentAt(text, start, text[end] === '=' ? end + 1 : end);
  return gluedOnly || NEXT_OPTION.test(text.slice(next, next + 4)) ? undefined : argumentAt(text, next);
}

export const findInCommands: Finder = (text) => {
  const spans: Span[] = [];
  let program: Program | undefined;
  MARK.lastIndex = 0;
  for (let match = MARK.exec(text); match; match = MARK.exec(text)) {
    const { 1: option, index } = match;
    if (option === undefined) {
      program = PROGRAMS[match.slice(3).findIndex(Boolean)];
      continue;
    }
    const own = program?.option.exec(option)?.[0];
    const form = own === undefined ? undefined : program?.form;
    const secrecy = own === undefined ? /^(?:--|—)/.test(option) && secrecyOf(option.replaceAll('-', '_')) : 'sure';
    const value = secrecy && valueOf(text, index, index + (own ?? option).length, form === 'glued');
    if (!value) continue;
    const [start, end] = value;
    MARK.lastIndex = Math.max(MARK.lastIndex, end);
    if (form === 'first') program = undefined;
    if (secrecy === 'maybe' && looksOrdinary(text.slice(start, end))) continue;
    const secretStart = form === 'login' ? endOf(USER, text, start) : start;
    if (form !== 'login' || secretStart > start) spans.push([secretStart, end]);
  }
  return spans;
};
