// Holds a model's answer against the message. The model adds nothing: it only picks among the grammar's readings.
import type { RunRequest } from '../../domain/request/request.js';
import { authorize } from '../../policy/authorize.js';
import { readValue, valueText } from '../../rulebook/value.js';
import type { Profile } from '../catalog/profile.js';
import { leftWords, objectionTo } from '../dialogue/doubts.js';
import { askWhatWasMeant, withGuesses } from '../dialogue/question.js';
import { asProposal, judge, propose } from '../dialogue/verdict.js';
import type { Message } from '../grammar/message.js';
import type { Leftover } from '../grammar/parse.js';
import { environmentsNamed } from '../grammar/places.js';
import { misfits, readAs, type Reading } from '../grammar/reading.js';
import { costOf, lacksValue, meantAmong } from '../grammar/readings.js';
import type { ReadingResult, Utterance } from '../interpretation.js';
import { is, oppositesOf, overlap, PRODUCT_THINGS } from '../language/meaning.js';
import { looksLikeVerb } from '../language/morphology.js';
import { fold } from '../language/tokens.js';
import { isSameThing, wordsOf } from '../language/words.js';
import type { Answer } from './answer.js';

const LONGEST_PARAPHRASE = 6;
/** The names that a refusal can tell the person are not there. */
const UNKNOWN_NAMES = ['unknown_playbook', 'unknown_environment', 'unknown_var', 'invalid_var'];

export function chooseReading(
  utterance: Utterance,
  message: Message,
  readings: readonly Reading[],
  answer: Answer,
): ReadingResult {
  const { rulebook, person } = utterance;
  const claimed = requestIn(message, answer);
  const playbook = rulebook.playbooks.get(claimed.playbook);
  const picked =
    playbook &&
    (readings.find(({ profile }) => profile.playbook === playbook) ??
      readAs(message, message.lexicon.profileOf(playbook)));
  const verdict = authorize(rulebook, person, claimed);
  const namesUnknown =
    verdict.verdict === 'denied' && verdict.refusals.some(({ code }) => UNKNOWN_NAMES.includes(code));
  if (!picked || (namesUnknown && picked.left.length > 0))
    return judge(utterance, asProposal({ request: claimed, evidence: {} }));

  for (const reading of withGuesses(picked)) {
    if (objectionTo(reading) || !isParaphrase(reading, answer) || hasRival(reading, readings)) continue;
    const proposal = propose(utterance, reading);
    // With neither a verb nor a noun of the playbook, a guessed value is one guess too many.
    if (reading.naming.words.length === 0 && reading.phrases.some(({ guessed }) => guessed)) continue;
    const same = [proposal.draft, ...(reading.conflicts.length > 0 ? [] : proposal.variants)].find(({ request }) =>
      isSameRequest(reading, request, claimed),
    );
    if (same && Boolean(reading.time) === Boolean(answer.time))
      return judge(utterance, same === proposal.draft ? proposal : { ...asProposal(same), doubt: proposal.doubt });
  }
  const doubt = picked.left.length > 0 && !isParaphrase(picked, answer) ? undefined : ({ kind: 'ungrounded' } as const);
  return askWhatWasMeant(utterance, message, [...new Set([...readings, picked])], doubt, picked);
}

/** Whether what is left over can be other words for the playbook, and no limit on it. */
function isParaphrase(reading: Reading, { unplaced = [] }: Answer): boolean {
  const { left, naming, profile, phrases, message } = reading;
  const flagged = unplaced.flatMap((text) => wordsOf(text).map(({ folded }) => folded));
  const isNamed = naming.named && naming.verb !== undefined;
  const mayName = ({ kind, words: [word], under }: Leftover): boolean => {
    if (!word || flagged.includes(word.folded) || word.things.some((thing) => PRODUCT_THINGS.has(thing))) return false;
    if (profile.playbook.readOnly) return !under.some((lead) => lead.folded === 'on');
    if (kind === 'small') return !is(word, 'and', 'opener', 'keep') && !(isNamed && is(word, 'a', 'all'));
    // "The payment workers" are some of them, and "gracefully" is a way that the playbook may not have.
    const next = phrases.find(({ words }) => word.pause === '' && words[0]?.at === word.at + 1);
    const isTopic = message.words[word.at - 1]?.pause === '' && naming.words.some(({ at }) => at === word.at - 1);
    const opens = word.at < (naming.verb?.at ?? 0) && message.words[word.at]?.clause === naming.verb?.clause;
    const narrows =
      isNamed &&
      (isTopic ||
        opens ||
        ['noun', 'target'].includes(next?.kind ?? '') ||
        word.folded.endsWith('ly') ||
        word.things.length > 0 ||
        message.lexicon.has(word.folded));
    const isApart =
      isNamed &&
      message.words.every((other) => other.clause !== word.clause || left.some(({ words }) => words.includes(other)));
    // After "on" comes a place, and after the place a limit. Only a Russian verb may stand anywhere.
    const isPlaced =
      (isNamed && phrases.some(({ kind: other, words }) => other === 'environment' && (words[0]?.at ?? 0) < word.at)) ||
      under.some((lead) => is(lead, 'on', 'in', 'with') || (isNamed && is(lead, 'for', 'to', 'from')));
    return !narrows && !isApart && (!isPlaced || (looksLikeVerb(word.folded) && !isNamed));
  };
  return leftWords(reading).length <= LONGEST_PARAPHRASE && left.every(mayName);
}

/** Another playbook is named, or explains more, or is a twin that no known word rules out. */
function hasRival(reading: Reading, readings: readonly Reading[]): boolean {
  const { profile, naming, message } = reading;
  const { lexicon } = message;
  const twins = lexicon.twinsOf(profile).map((twin) => readAs(message, lexicon.profileOf(twin)));
  const others = [
    ...twins,
    ...readings.filter(
      (other) => ![reading, ...twins].some((each) => each.profile.playbook === other.profile.playbook),
    ),
  ]
    .map((other) => withGuesses(other)[0] ?? other)
    .filter((other) => !objectionTo(other)?.contradicts && !dropsValue(other));
  const meant = meantAmong([reading, ...others]);
  const isTwin = (other: Reading): boolean =>
    twins.some((twin) => twin.profile === other.profile) || areTwins(profile, other.profile);
  const isOpen = (other: Reading): boolean => !misfits(other) && !lacksValue(other);
  const isClose = (other: Reading): boolean =>
    isTwin(other) && isOpen(other) && other.naming.words.length + 1 >= naming.words.length;
  const hasOpposite = twins.some(
    (twin) => overlap(oppositesOf(profile.verbs), twin.profile.verbs) && isOpen(twin) && !dropsValue(twin),
  );
  if (!hasVerb(reading) && (hasOpposite || (!naming.complete && others.some(isClose)))) return true;
  if (reading.left.length > 0 && meant.length > 1 && meant.includes(reading)) return true;
  if (meant.includes(reading))
    return meant.some(
      (other) => other !== reading && (!naming.complete || other.naming.words.length >= naming.words.length),
    );
  const cost = costOf(reading);
  return others.some((other) => {
    if (
      costOf(other) > cost + 0.5 ||
      (other.naming.words.length === 0 && naming.words.length > 0) ||
      (misfits(other) && !other.naming.named)
    )
      return false;
    const isNamed = meant.includes(other) && other.naming.words.length > 1;
    const isNoWorse = other.naming.words.length >= naming.words.length;
    return (
      isNamed ||
      (isNoWorse &&
        !(lacksValue(other) && !lacksValue(reading)) &&
        (costOf(other) < cost - 0.5 || reading.left.length === 0 || isTwin(other) || (hasVerb(other) && isOpen(other))))
    );
  });
}

const hasVerb = ({ phrases, naming }: Reading): boolean =>
  naming.verb !== undefined || phrases.some(({ kind }) => kind === 'verb');
const dropsValue = (reading: Reading): boolean => leftWords(reading).some(({ text }) => /\d/.test(text));

function areTwins(one: Profile, other: Profile): boolean {
  const sharesTarget = overlap(one.playbook.targets, other.playbook.targets);
  const nounsOf = ({ names: [alias] }: Profile): Profile['nouns'] =>
    alias?.nouns.filter((noun) => !is(noun, 'generic')) ?? [];
  const sharesNoun = nounsOf(one).some((noun) => other.nouns.some((each) => isSameThing(noun, each)));
  return (
    (sharesNoun && (sharesTarget || overlap(one.verbs, other.verbs))) ||
    (sharesTarget && overlap(oppositesOf(one.verbs), other.verbs))
  );
}

/** The answer in the catalog's names, where its words are phrases of them. */
function requestIn({ lexicon }: Message, answer: Answer): RunRequest {
  const { environment, targets } = answer.target_scope;
  const { rulebook } = lexicon;
  const [named, rival] = rulebook.environments.has(environment)
    ? []
    : environmentsNamed(lexicon, wordsOf(environment, lexicon));
  const target = (said: string): string => {
    const [word, other] = wordsOf(said, lexicon).filter((each) => !is(each, 'host', 'hosts'));
    return (word && !other && !rulebook.targets.has(said) ? lexicon.targetsWith(word)[0]?.name : undefined) ?? said;
  };
  return {
    playbook: answer.playbook_alias,
    ...(environment !== '' && { environment: named !== undefined && !rival ? named : environment }),
    targets: targets.filter(Boolean).map(target),
    except: (answer.except ?? []).filter(Boolean).map(target),
    vars: answer.extra_vars.filter(({ value }) => value !== ''),
    checkMode: answer.check_mode ?? false,
  };
}

/** An amount may be in the message's unit or the variable's, and an environment left to the hosts that imply it. */
function isSameRequest(
  { profile: { playbook }, message, phrases }: Reading,
  read: RunRequest,
  claimed: RunRequest,
): boolean {
  const listed = (names: readonly string[]): string =>
    [...new Set(names.map((name) => fold(name.trim())))].sort().join();
  const hostsOf = ({ targets }: RunRequest): string => {
    const hosts = targets.filter((name) => !message.lexicon.rulebook.targets.has(name));
    return listed(
      hosts.length > 0 ? hosts : targets.length === 0 && playbook.targets.length === 1 ? playbook.targets : targets,
    );
  };
  const sameValues = [...playbook.vars.values()].every((variable) => {
    const [one, other] = [read, claimed].map(({ vars }) => {
      const said = vars.find(({ name }) => name === variable.name)?.value;
      const value = said === undefined ? variable.default : (readValue(variable, said) ?? said);
      return value === undefined ? undefined : listed(valueText(value).split(','));
    });
    const amount = phrases.find(({ kind, name, guessed }) => kind === 'quantity' && name === variable.name && !guessed);
    return (
      one === other ||
      (other !== undefined && amount?.words[0]?.folded.replace(/\D+$/, '') === other.replace(/\D+$/, ''))
    );
  });
  const isImplied = claimed.environment === undefined && !phrases.some(({ kind }) => kind === 'environment');
  return (
    (isImplied || read.environment === claimed.environment) &&
    hostsOf(read) === hostsOf(claimed) &&
    listed(read.except) === listed(claimed.except) &&
    read.checkMode === claimed.checkMode &&
    new Set(claimed.vars.map(({ name }) => name)).size === claimed.vars.length &&
    claimed.vars.every(({ name }) => playbook.vars.has(name)) &&
    sameValues
  );
}
