import type { QuestionOption } from '../domain/question.js';
import type { RunRequest } from '../domain/request.js';
import { HARMLESS } from './grammar.js';
import { typed, type Message, type Word } from './message.js';
import type { Naming } from './naming.js';
import { readHosts, readTickets } from './read-hosts.js';
import { readNames } from './read-names.js';
import { readSwitches } from './read-switches.js';
import { readTime } from './read-time.js';
import { readAssignments, readBareValues, readNamedValues, readQuantities, readRefusedValue } from './read-values.js';
import { Sheet } from './sheet.js';
import { actionsOf, distance } from './terms.js';

const MOST_VARIANTS = 12;

/** Reads the whole message as a request for one playbook. Each step sees only the words that earlier ones left. */
export function readAs(message: Message, naming: Naming): Sheet {
  const sheet = new Sheet(message, naming);
  readAssignments(sheet);
  const { variables, targets } = readNames(sheet);
  const switches = variables.filter(({ meaning }) => meaning.variable.expected.type === 'bool');
  const others = variables.filter((mention) => !switches.includes(mention));
  readSwitches(sheet, switches);
  readQuantities(sheet);
  readNamedValues(sheet, others);
  sheet.time = readTime(sheet.words, (word) => sheet.isFree(word) || word.role === 'to');
  sheet.take(...(sheet.time?.words ?? []));
  readTickets(sheet);
  readBareValues(sheet);
  readHosts(sheet, targets);
  readRefusedValue(sheet);

  // A variable's name with no value is lost unless the value stands elsewhere, or will be asked for.
  for (const { meaning, words } of others) {
    if (meaning.variable.required || sheet.values.has(meaning.variable.name)) sheet.take(...words);
  }
  takeSmallWords(sheet);
  return sheet;
}

function takeSmallWords(sheet: Sheet): void {
  const terms = sheet.message.lexicon
    .phrasesOf(sheet.playbook)
    .flatMap((phrase) => (phrase.derived ? [] : phrase.terms));
  const isSupposed = sheet.naming.words.length === 0;
  for (const word of sheet.free()) {
    const { role, senses, at, pause, phrasal } = word;
    const isCorrection = role === 'no' && at === 0 && pause !== '' && sheet.words.length > 1;
    if (isCorrection || (role === 'ticket' && sheet.tickets.size > 0)) sheet.take(word);
    if (role !== undefined) continue;
    // The playbook's other phrases may add a noun, but a second verb is a second request.
    const mayBelong = isSupposed || actionsOf(word.folded).length === 0;
    if (mayBelong && terms.some((term) => distance(senses, term) < Infinity)) sheet.take(word);
    else if (isSupposed && phrasal && terms.some((term) => distance(phrasal.senses, term) < Infinity))
      sheet.take(word, sheet.words[phrasal.particle] ?? word);
  }
}

/** The words that the reading does not account for. */
export function unplaced(sheet: Sheet): Word[] {
  return [...sheet.free()].filter((word) => !HARMLESS.has(word.role) || dangles(sheet, word));
}

/** A message that ends in "on" or "and" was cut short. */
function dangles({ words }: Sheet, { role, at }: Word): boolean {
  return at === words.length - 1 && (role === 'on' || role === 'and' || role === 'but' || role === 'with');
}

/** Undefined if the message says neither. */
export function checkModeIn(sheet: Sheet): boolean | undefined {
  const roles = [...sheet.free()].map(({ role }) => role);
  return roles.includes('check') ? true : roles.includes('real') ? false : undefined;
}

/** The rival environments, tickets or values, of which a run takes one. */
export function conflictsIn(sheet: Sheet): string[] {
  const values = [...sheet.values.keys()].map((name) => valuesOf(sheet, name));
  return [[...sheet.environments.keys()], [...sheet.tickets], ...values].filter((rivals) => rivals.length > 1).flat();
}

/** What the message surely says. Anything in conflict is left out. */
export function draftOf(sheet: Sheet): QuestionOption {
  const [environment, rival] = sheet.environments;
  const [ticket, otherTicket] = sheet.tickets;
  const hosts = [...sheet.targets.values()].map(typed).join(', ');
  const request: RunRequest = {
    playbook: sheet.playbook.alias,
    ...(environment && !rival ? { environment: environment[0] } : {}),
    targets: [...sheet.targets.keys()],
    except: [...sheet.except.keys()],
    vars: [...sheet.values.keys()].flatMap((name) => {
      const [value, other] = valuesOf(sheet, name);
      return value !== undefined && other === undefined ? [{ name, value }] : [];
    }),
    checkMode: checkModeIn(sheet) ?? false,
    ...(ticket !== undefined && otherTicket === undefined ? { ticket } : {}),
  };
  return {
    request,
    evidence: { ...(environment && !rival ? { environment: typed(environment[1]) } : {}), ...(hosts ? { hosts } : {}) },
  };
}

/** The draft with each way of settling its conflicts, and with the guesses. */
export function variantsOf(sheet: Sheet, draft: QuestionOption): QuestionOption[] {
  let variants = [draft];
  const branch = <Rival>(rivals: readonly Rival[], change: (request: RunRequest, rival: Rival) => RunRequest): void => {
    variants = variants
      .flatMap((variant) => rivals.map((rival) => ({ ...variant, request: change(variant.request, rival) })))
      .slice(0, MOST_VARIANTS);
  };
  const { environments } = sheet.message.lexicon.rulebook;
  const isProduction = (name: string): number => Number(environments.get(name)?.production);
  const safestFirst = [...sheet.environments.keys()].sort((a, b) => isProduction(a) - isProduction(b));
  if (safestFirst.length > 1) branch(safestFirst, (request, environment) => ({ ...request, environment }));
  if (sheet.tickets.size > 1) branch([...sheet.tickets], (request, ticket) => ({ ...request, ticket }));
  for (const name of new Set([...sheet.values.keys(), ...sheet.guesses.keys()])) {
    const guess = sheet.guesses.get(name);
    const values = sheet.values.has(name) || guess === undefined ? valuesOf(sheet, name) : [guess];
    branch(values, (request, value) => withValue(request, name, value));
  }
  return variants;
}

export function withValue(request: RunRequest, name: string, value: string): RunRequest {
  return { ...request, vars: [...request.vars.filter((other) => other.name !== name), { name, value }] };
}

function valuesOf({ values, playbook }: Sheet, name: string): string[] {
  const said = values.get(name) ?? [];
  return playbook.vars.get(name)?.expected.type === 'list' ? [said.join(',')] : said;
}
