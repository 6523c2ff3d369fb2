// All that a playbook's own words say about it: its verbs, its nouns, its names and its variables.
import type { Playbook, Variable } from '../../rulebook/rulebook.js';
import { equalsOf, is, kindsOf, OBJECTS, oppositesOf, overlap, wordsIn } from '../language/meaning.js';
import { unitOf, type Unit } from '../language/quantity.js';
import { CONNECTIVE_ROLES } from '../language/small-words.js';
import { LOOKING } from '../language/verbs.js';
import { isSameThing, type Word } from '../language/words.js';

/** An alias, a phrase, a template's name or the start of a description, without its small words. */
export interface Name {
  readonly verbs: readonly Word[];
  readonly nouns: readonly Word[];
  /** An alias or a phrase: the catalog means it to be typed. */
  readonly taught: boolean;
}

export interface Setting {
  readonly variable: Variable;
  /** The words that announce its value. `negative`: to say the word is to turn the variable off, as for `skip_tests`. */
  readonly labels: readonly { readonly word: Word; readonly negative: boolean }[];
  readonly choices: readonly { readonly value: string; readonly words: readonly Word[] }[];
  readonly unit: Unit | undefined;
  /** Its name and phrases, small words too. */
  readonly words: readonly Word[];
}

export interface Profile {
  readonly playbook: Playbook;
  readonly names: readonly Name[];
  /** The families of its own verbs, and of those that mean the same when said of its things. */
  readonly verbs: readonly string[];
  readonly looseVerbs: readonly string[];
  readonly nouns: readonly Word[];
  /** The rest of its description, and the things that its verbs are usually said of. They name nothing. */
  readonly details: readonly Word[];
  readonly objects: readonly string[];
  /** What its description says that it does without. */
  readonly absent: readonly Word[];
  /** The nouns that its own words put after "from". */
  readonly sources: readonly Word[];
  /** Whether they say "all", and "old" or the like. */
  readonly saysAll: boolean;
  readonly saysOld: boolean;
  readonly settings: readonly Setting[];
}

export type ReadPhrase = (text: string) => readonly Word[];

const UNITS = {
  seconds: 'second',
  minutes: 'minute',
  hours: 'hour',
  days: 'day',
  MB: 'megabyte',
  GB: 'gigabyte',
} as const;
/** "Disable maintenance", where the playbook's variable is `enabled`. */
const STATES = new Map([
  ['true', ['enable']],
  ['false', ['disable']],
]);
const LATEST = new Map([['latest', []]]);
const LOOKING_VERBS = wordsIn(LOOKING);
/** In "verify backup" and "deploy rollback", these are what the other verb is done to. */
const NOUN_LIKE = wordsIn('backup snapshot deploy patch update upgrade export import migrate show archive copy check');

const isConnective = (word: Word): boolean =>
  word.verbs.length === 0 && is(word, ...CONNECTIVE_ROLES) && !is(word, 'epithet', 'last');
const isSmall = (word: Word): boolean =>
  isConnective(word) || is(word, 'article', 'it', 'polite', 'epithet') || (is(word, 'light') && !isVerb(word));
const isVerb = ({ mood }: Word): boolean => mood === 'order' || mood === 'noun';

export function profileOf(playbook: Playbook, read: ReadPhrase): Profile {
  const taught = [playbook.alias, ...playbook.phrases].map(read);
  const templates = [...new Set([...playbook.placements.values()].map(({ template }) => template))].map(read);
  const descriptions = [...new Set(Object.values(playbook.description))].map(read);
  const heads = descriptions.map(headOf);
  const names = [
    ...taught.map((words) => nameOf(words, true)),
    ...[...templates.map((words) => words.filter(({ things }) => !overlap(things, PLACES))), ...heads].map((words) =>
      nameOf(words, false),
    ),
  ].filter(({ verbs, nouns }) => verbs.length + nouns.length > 0);

  // A word with several senses, such as «обнови», gives them only where nothing else tells which.
  const said = names.flatMap((name) => name.verbs);
  const plain = said.filter((word) => word.verbs.length === 1);
  const families = [...new Set((plain.length > 0 ? plain : said.slice(0, 1)).flatMap((word) => word.verbs))];
  const verbs = families.filter((verb, index) => !oppositesOf(families.slice(0, index)).includes(verb));
  const nouns = names.flatMap((name) => name.nouns);
  const settings = [...playbook.vars.values()].map((variable) => settingOf(variable, read, [...nouns, ...said]));
  const kinds = kindsOf(nouns.flatMap(({ things }) => things));
  const objects = verbs.flatMap((verb) => OBJECTS.get(verb) ?? []);
  const about = [...nouns, ...settings.flatMap(({ words }) => words)].flatMap(({ things }) => things);
  const looks = playbook.readOnly ? LOOKING_VERBS : [];
  const all = [...taught, ...descriptions];
  const absent = all.flatMap((words) => wordsAfter(words, (word) => is(word, 'without', 'not', 'except', 'keep')));
  const rest = descriptions.flat().filter((word) => !isSmall(word) && !is(word, 'limit') && !absent.includes(word));
  return {
    playbook,
    names,
    verbs,
    looseVerbs: [...equalsOf(verbs, [...about, ...kinds, ...verbs, ...objects.slice(0, 1)]), ...looks],
    nouns: [...nouns, ...kinds.flatMap(read)],
    details: rest.filter((word) => !said.includes(word)),
    objects,
    absent,
    sources: all.flatMap((words) => wordsAfter(words, (word) => is(word, 'from'))),
    saysAll: all.flat().some((word) => is(word, 'all')),
    saysOld: all.flat().some((word) => is(word, 'epithet')),
    settings,
  };
}

/** A template for each environment has that in its name. */
const PLACES = wordsIn('production staging development preprod qa');

/** "Restart nginx" of "Restart nginx one host at a time, then check it". */
function headOf(words: readonly Word[]): readonly Word[] {
  const isEnd = (word: Word): boolean =>
    word.clause > 0 || (word.at > 1 && ((isConnective(word) && !is(word, 'a', 'all', 'of')) || word.folded === 'one'));
  const end = words.findIndex(isEnd);
  return end < 0 ? words : words.slice(0, end);
}

function nameOf(words: readonly Word[], taught: boolean): Name {
  const telling = words.filter((word) => !isSmall(word));
  const terms = telling.length > 0 || !taught ? telling : words;
  const actions = terms.filter(isVerb);
  const real = actions.filter((word) => word.things.length === 0 && !overlap(word.verbs, NOUN_LIKE));
  const [first] = actions;
  const verbs = real.length > 0 && (taught || real[0] === first) ? real : first ? [first] : [];
  const nouns = terms.filter((word) => !verbs.includes(word) && !is(word, 'light'));
  return { verbs: taught ? verbs : verbs.slice(0, 1), nouns, taught };
}

function wordsAfter(words: readonly Word[], isLead: (word: Word) => boolean): Word[] {
  const lead = words.find(isLead);
  return lead ? words.filter((word) => word.at > lead.at && word.clause === lead.clause && !isSmall(word)) : [];
}

function settingOf(variable: Variable, read: ReadPhrase, own: readonly Word[]): Setting {
  const [name = [], ...phrases] = [variable.name, ...variable.phrases].map(read);
  const isNegative = (words: readonly Word[]): boolean =>
    words.some((word) => is(word, 'without', 'not')) ||
    (words.length > 1 && words[0]?.verbs.includes('disable') === true);
  const labels = [name, ...phrases].flatMap((words) => {
    const telling = words.filter((word) => !isSmall(word) && !is(word, 'condition', 'yes') && !is(word, 'light'));
    // The "restart" of `force_restart` sets nothing.
    const apart = telling.filter((word) => !own.some((other) => isSameThing(word, other)));
    return (variable.expected.type === 'bool' && telling.length > 1 ? apart : telling).map((word) => ({
      word,
      negative: isNegative(words) || (isNegative(name) && name.some((other) => isSameThing(word, other))),
    }));
  });
  const words = [name, ...phrases].flat();
  // `min_replicas` counts no minutes.
  const units = words.filter(
    ({ folded }) => folded.length > 1 && !(folded === 'min' && name.length > 1 && name[0]?.folded === 'min'),
  );
  const isNumber = variable.expected.type === 'int' || variable.expected.type === 'float';
  const isState = variable.expected.type === 'bool' && /(^|_)(enabled?|active|state|on)$/i.test(variable.name);
  return {
    variable,
    labels,
    choices: [
      ...(variable.choices ?? (isState ? STATES : variable.pattern?.source.includes('latest') ? LATEST : [])),
    ].flatMap(([value, taught]) =>
      [...(isNumber ? [] : [value]), ...taught].map((phrase) => ({ value, words: read(phrase) })),
    ),
    unit: variable.unit
      ? UNITS[variable.unit]
      : isNumber
        ? units.map(({ folded }) => unitOf(folded)).find(Boolean)
        : undefined,
    words,
  };
}
