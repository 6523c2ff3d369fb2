import { findInCommands } from './secrets/commands.js';
import { findByKey, isSwitch } from './secrets/keys.js';
import { MASKED, maskFound, type Finder, type Span } from './secrets/layers.js';
import { BARE_WORD } from './secrets/values.js';

/** Unchanged text means that it holds no secret. */
export type Mask = (text: string) => string;

const MOST_PASSES = 5;

/** A shorter "secret" is a placeholder such as `none`, and masking it would stop ordinary requests. */
const SHORTEST_OWN_SECRET = 8;

// Every pattern here starts at a fixed word or a boundary, or is bounded, so that time stays linear.
// Telegram's apps turn `--` into a dash as it is typed.
const pemLine = (edge: string): string =>
  String.raw`[-–—]{2,5} ?${edge} [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?[-–—]{0,5}`;

const TOKEN_SHAPES = [
  /(?:gh[pousr]|github_pat|npm|hf|[sr]k_(?:live|test))_\w{20,}/,
  /gl(?:pat|dt|rt|ptt|cbt|soat|oas|agent)-[\w.-]{16,}/,
  /(?:xox[a-z]|xapp)-[\w-]{10,}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}/,
  /sk-(?:(?:proj|ant|or|svcacct|admin)-[\w-]{16,}|[A-Za-z0-9]{20,})/,
  /(?:AIza|ya29\.|GOCSPX-|AQVN|y[0-3]_|t1\.(?=[\w-]{40})|pypi-Ag)[\w-]{24,}(?:\.[\w-]{24,})?/,
  /hv[sbr]\.[\w-]{20,}/,
  /eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?/,
];

const SHAPES = [
  new RegExp(String.raw`${pemLine('BEGIN')}[^]*?(?:${pemLine('END')}|$)`, 'g'),
  // The tail of a job's output may begin in the middle of a key.
  new RegExp(String.raw`(?<![\w+/=])[\w+/=]+(?:\s|\\n){1,20}${pemLine('END')}`, 'g'),
  /\$ANSIBLE_VAULT;[\d.]+;\w+(?:;[\w-]+)?(?:(?:\s|\\n)+[0-9a-f]{4,}\b)*/g,
  /(?<!\d)\d{6,12}(?::|%3A)(?![0-9a-f]{40})[\w-]{30,}/gi,
  // Ansible quotes the playbook around an error, cut on every side, so that a secret there may have lost its label.
  /(?<=^Origin: .{1,500}\r?\n\r?\n) *\d+\b.*(?:\r?\n *\d+\b.*)*/gm,
  /(?<=hooks\.slack\.com\/services\/)[\w/]{20,}/g,
  /(?<![A-Za-z0-9])il[ki]_[\w-]{8,}/g,
  new RegExp(String.raw`(?<![\w-])(?:${TOKEN_SHAPES.map(({ source }) => source).join('|')})`, 'g'),
];

/** After these, "pass" is English: "the checks do not pass", "the second pass". */
const BEFORE_PLAIN_PASS = String.raw`(?:n['’]t|\b(?:not|cannot|[dw]ont|didnt|doesnt|never|longer|to|will|would|should|must|can|could|may|might|do|does|did|they|all|both|now|still|(?:test|check|probe|build)s|first|second|third|last|next))`;
const PASSWORD = String.raw`(?:pass(?:word|wd|phrase)|(?<![a-z])(?:pass(?<!${BEFORE_PLAIN_PASS} pass)|pwd)|парол[ьяе]м?)`;
const TOKEN = String.raw`(?:token|secret|(?:api|access|private|secret|auth)[ _-]?key|secret_key_base|токен(?:ом)?|секрет)`;
const EITHER = `(?:${PASSWORD}|${TOKEN})`;
const VALUE = String.raw`"(?:[^"\\\n]|\\.){1,500}"|\\"[^"\n]{1,500}\\"|'[^'\n]{1,500}'|[«“][^»”\n]{1,500}[»”]|${BARE_WORD}`;
const QUOTED = /^(\\?["'«“]).*?(\\?["'»”])?$/s;

/** "The password is expired" tells of a password, and does not give it. */
const isState = (value: string): boolean =>
  /^(?:[a-z]+(?:ed|ing)|not|in|at|an?|the|too|still|now|about|due|old|new|ok|fine|bad|weak|wrong|(?:in)?(?:valid|correct)|empty|stale|broken|lost|set|out|[а-яё]+)[.,;!?]?$/i.test(
    value,
  );

/** Neither a word, nor a host, a version or a ticket. */
const isUnwordly = (value: string): boolean =>
  /^(?=.*\p{L})(?=.*\d)[^\s.,=-]{7,}[.,]?$/u.test(value) || isPasswordLike(value);

const isPasswordLike = (value: string): boolean =>
  /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)\w{8,}[.,]?$|^(?=.*\p{L})(?=.*\d)(?=.+[!@#$%^&*])[^=@]{3}[^=.]{4,}$/u.test(value);

function afterLabel(label: string, isSecret: (value: string) => boolean, value = VALUE): Finder {
  const pattern = new RegExp(`(${label})(${value})`, 'gi');
  return (text) =>
    [...text.matchAll(pattern)].flatMap(({ 0: whole, 1: before = '', 2: found = '', index }): Span[] => {
      const [, open = '', close = ''] = QUOTED.exec(found) ?? [];
      return isSecret(found) ? [[index + before.length + open.length, index + whole.length - close.length]] : [];
    });
}

function byShape(shape: RegExp, isSecret: (value: string) => boolean = always): Finder {
  return (text) =>
    [...text.matchAll(shape)].flatMap(({ 0: found, index }): Span[] =>
      isSecret(found) ? [[index, index + found.length]] : [],
    );
}

const always = (): boolean => true;
const ORDER = '(?:rotate|reset|change|renew|update|refresh|(?:смени|обнови|сброс[иь]|поменяй|ротируй)(?:т[ье])?)';
/** After "rotate the token" comes a host or an environment more often than a value. */
const notAfterOrder = (noun: string): string => String.raw`${noun}(?<!${ORDER}(?: \S{1,20}){1,3})`;
const SWITCH_FREE = String.raw`(?!(?:true|false|null)\b)`;

/** Secrets that are known by the words before them. The looser the wording, the more the value must look the part. */
const LABELLED = [
  afterLabel(String.raw`://[^\s:/@]{0,200}:(?!\d{1,5}[/"])`, always, String.raw`[^\s"]{1,200}(?=@)`),
  afterLabel(String.raw`authorization\\?["']?[:=] ?\\?["']?(?:bearer|basic|token|oauth)\s+`, always, '[\\w.~+/=-]+'),
  afterLabel(String.raw`\bbearer +`, always, '[\\w.~+/=-]{16,}'),
  afterLabel(String.raw`\b(?:bearer|basic) +`, (value) => /^[^-]*(?:\d|[a-z][A-Z])/.test(value), '[\\w.~+/=-]{12,}'),
  afterLabel(
    String.raw`(?:${EITHER}(?:\\?["'] ?:| {0,8}=>?)|(?:${PASSWORD}|[_-]${TOKEN}|${notAfterOrder(TOKEN)}) ?:)[ \t]{0,8}${SWITCH_FREE}`,
    (value) => !isSwitch(value),
  ),
  afterLabel(String.raw`${EITHER} ?:\s{0,8}`, (value) => isUnwordly(value) || /^(?:[\w+/=-]{16,}|["'].+)$/.test(value)),
  afterLabel(String.raw`\b(?:requirepass|masterauth) +`, isUnwordly),
  afterLabel(
    String.raw`\bidentified (?:with \w{1,40} )?by |\b(?:with|encrypted|login) password `,
    always,
    String.raw`'[^'\n]{1,500}'`,
  ),
  afterLabel(String.raw`<\w{0,30}${EITHER}>`, always, String.raw`[^<\n]{1,500}(?=</)`),
  afterLabel(String.raw`\bpass(?: ?: ?| )`, isUnwordly),
  afterLabel(`${notAfterOrder(EITHER)} +`, isUnwordly),
  afterLabel(String.raw`${PASSWORD} (?:is:?|это|[-–—]) +`, (value) => !isState(value)),
  afterLabel(
    String.raw`(?:(?:with|using|my|с|мой) ${EITHER}|${EITHER} (?:is|[-–—])|${PASSWORD} (?:for|of|to|от|для|к)(?: [^\s:]{1,40}){1,3}(?::| is| [-–—])|${EITHER}_\w{1,20}(?<!name|file|path|id|version)[=:]) *`,
    isUnwordly,
  ),
  // A pair, as `dictsort` gives it.
  afterLabel(String.raw`[[(]\s{0,200}\\?["'][\w-]{0,60}${EITHER}\w{0,20}\\?["'],\s{0,200}(?=\\?["'])`, isUnwordly),
  // «Токен бота: X», "password for staging X": with words in between, the value must look like a password.
  afterLabel(String.raw`${EITHER}(?: [a-zа-яё]{1,20}){1,3}:? +`, isPasswordLike),
  afterLabel(
    String.raw`${EITHER} (?:(?:to|на) )?`,
    (value) => isPasswordLike(value) || /^(?=.*\d)\w{24,}$/.test(value),
  ),
];

/** Random text mixes its cases and spells few words. Hashes, UUIDs and host names keep to one case. */
function looksRandom(run: string): boolean {
  const pieces = run.split(/[-_/+=]/);
  if (pieces.some((piece) => piece.length >= 32 && /[g-z]\d.*\d[g-z]/i.test(piece.slice(0, 100)))) return true;
  const mixed = pieces.filter((piece) => /[a-z]/.test(piece) && /.[A-Z]/.test(piece)).join('-');
  if (mixed.length < 24) return false;
  const words = mixed.match(/[A-Z]?[a-z]{3,}/g)?.filter((word) => /[aeiou]/i.test(word)) ?? [];
  return words.join('').length < mixed.length * 0.55;
}

const FINDERS = [...SHAPES.map((shape) => byShape(shape)), ...LABELLED, findByKey, findInCommands];
/** Last, since it cannot tell where a token ends. */
const RANDOM = [byShape(/[\w+/-]{24,}={0,2}/g, looksRandom)];

function spellingsOf(secret: string): string[] {
  const afterBotId = /^\d+:(.+)/.exec(secret)?.[1] ?? '';
  return [secret, encodeURIComponent(secret.toWellFormed()), afterBotId];
}

export function createMask(ownSecrets: readonly string[]): Mask {
  const own = ownSecrets
    .flatMap(spellingsOf)
    .filter((secret) => secret.length >= SHORTEST_OWN_SECRET)
    .map((secret) => byShape(new RegExp(secret.replace(/[^\w\s]/g, '\\$&'), 'g')));
  const finders = [...own, ...FINDERS];
  // Masking one secret can lay bare another that was glued to it. A text that never settles is masked whole.
  const settle = (text: string, passesLeft: number): string => {
    const masked = maskFound(maskFound(text, finders), RANDOM);
    if (masked === text) return text;
    return passesLeft === 0 ? MASKED : settle(masked, passesLeft - 1);
  };
  return (text) => settle(text, MOST_PASSES);
}
