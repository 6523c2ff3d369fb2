// The one way through: words, tags, readings, perhaps the model, and a verdict.
import type { QuestionOption } from '../domain/request/question.js';
import type { Model } from '../llm/model.js';
import { environmentsFor } from '../policy/offers.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import { lexiconOf } from './catalog/lexicon.js';
import { needsVouching, objectionTo, whyNoOrder } from './dialogue/doubts.js';
import { askAboutSequel, readAnswer, readFollowUp } from './dialogue/follow-up.js';
import { askWhatWasMeant } from './dialogue/question.js';
import { asProposal, judge, propose, refusePerson } from './dialogue/verdict.js';
import { readMessage, type Message } from './grammar/message.js';
import { misfits, type Reading } from './grammar/reading.js';
import { isWhole, lacksValue, meantAmong, readingsOf, refersBack } from './grammar/readings.js';
import type { Interpretation, ReadingResult, Utterance } from './interpretation.js';
import { is } from './language/meaning.js';
import { CONNECTIVE_ROLES, POLITE_ROLES } from './language/small-words.js';
import { answerSchema } from './model/answer.js';
import { chooseReading } from './model/choose.js';
import { promptFor } from './model/prompt.js';

/** Reads one message: by the lexicon if that accounts for every word, and otherwise with the model, if there is one. */
export async function interpret(utterance: Utterance): Promise<Interpretation> {
  const { rulebook, person, now, question, model } = utterance;
  const byLexicon = (verdict: ReadingResult, answered = false): Interpretation => ({
    ...verdict,
    readBy: 'lexicon',
    answered,
  });
  const refusal = refusePerson(rulebook, person, now);
  if (refusal) return byLexicon(refusal);

  const { message, readings } = await read(utterance);
  const meant = meantAmong(readings);
  const outright = readOutright(utterance, meant, readings);
  if (outright && outright.outcome !== 'ask') return byLexicon(outright);
  const answer = readAnswer(utterance, message);
  if (answer) return byLexicon(answer, true);
  const verdict =
    (meant.length === 0 || refersBack(message) ? readFollowUp(utterance, message) : undefined) ?? outright;
  if (verdict) return byLexicon(verdict);

  const mayLook = (meant.length > 0 ? meant : readings).some(
    ({ profile, naming }) => profile.playbook.readOnly && naming.words.length > 0,
  );
  const isSmallTalk = message.words.every(
    (word) => word.verbs.length === 0 && is(word, ...POLITE_ROLES, ...CONNECTIVE_ROLES),
  );
  const why = isSmallTalk ? 'unrelated' : whyNoOrder(message, meant[0] ?? readings[0], mayLook);
  if (why) return byLexicon({ outcome: 'none', why });
  const sequel = meant.length === 0 ? askAboutSequel(utterance, message) : undefined;
  if (sequel) return byLexicon(sequel, question !== undefined);
  // Where every word is known and still no one reading stands, a model could only guess.
  const whole = (meant.length > 0 ? meant : readings).filter(
    (reading) => isWhole(reading) && !misfits(reading) && reading.naming.words.length > 0,
  );
  const [best] = whole;
  const isVague =
    whole.length > 1 &&
    whole.every((reading) => message.remarks.length === 0 && reading.naming.words.length === best?.naming.words.length);
  if (model && !(isVague || (best && objectionTo(best)))) return askModel(utterance, model, message, readings);
  return byLexicon(askWhatWasMeant(utterance, message, readings));
}

/** Judges a tapped option afresh. It may still lack a value, and the rulebook may have changed. */
export function completeRequest(
  rulebook: Rulebook,
  person: string,
  option: QuestionOption,
  now: number,
): ReadingResult {
  return refusePerson(rulebook, person, now) ?? judge({ rulebook, person }, asProposal(option));
}

/** The hosts' names cost a call to AWX, so they are asked for only where they could change the reading. */
async function read({
  rulebook,
  person,
  text,
  findHosts,
}: Utterance): Promise<{ message: Message; readings: Reading[] }> {
  const message = readMessage(lexiconOf(rulebook), text);
  const readings = readingsOf(message);
  const [best] = [...meantAmong(readings), ...readings];
  const asker = rulebook.people.get(person);
  if (
    !best ||
    !asker ||
    !findHosts ||
    (best.naming.words.length === 0 && !message.order.some(({ mood }) => mood === 'order'))
  )
    return { message, readings };
  const { environment, targets } = best.draft.request;
  const mayBeHost = [...best.left, ...best.phrases].some(({ kind, name, words: [word] }) => {
    const isLatin = /^[a-z\d]/.test(word?.folded ?? '');
    if (kind === 'target') return isLatin && word?.folded !== name && name?.startsWith(word?.folded ?? '');
    return kind === 'unknown'
      ? isLatin && word?.roles.length === 0
      : kind === 'host' && environment === undefined && targets.length > 0;
  });
  if (!mayBeHost && message.remarks.length === 0) return { message, readings };
  const allowed = environmentsFor(asker, best.profile.playbook);
  const withHosts = { ...message, hosts: await findHosts(allowed.filter((name) => name === (environment ?? name))) };
  return { message: withHosts, readings: readingsOf(withHosts) };
}

function readOutright(
  utterance: Utterance,
  [reading, rival]: readonly Reading[],
  all: readonly Reading[],
): ReadingResult | undefined {
  if (!reading || rival || !isWhole(reading) || needsVouching(reading) || objectionTo(reading)) return undefined;
  // A bare "restart" that lacks its service may as well be any other playbook with that verb.
  const isBare = reading.naming.words.length === 1 && lacksValue(reading);
  const others = all.filter(
    (other) =>
      isBare &&
      other !== reading &&
      isWhole(other) &&
      other.naming.verb?.verbs.some((verb) => other.profile.verbs.includes(verb)),
  );
  return judge(
    utterance,
    propose(utterance, reading),
    others.map((other) => propose(utterance, other)),
  );
}

async function askModel(
  utterance: Utterance,
  model: Model,
  message: Message,
  readings: readonly Reading[],
): Promise<Interpretation> {
  const reply = await model(promptFor(message, utterance.text));
  const answer = 'answer' in reply ? answerSchema.safeParse(reply.answer).data : undefined;
  const isNamed = readings.some(({ naming }) => naming.named);
  if (!answer) {
    const why = 'failure' in reply ? reply.failure : 'nonsense';
    const call = reply.call && { modelCall: { ...reply.call, failure: why } };
    if (isNamed)
      return { ...askWhatWasMeant(utterance, message, readings), readBy: 'lexicon', answered: false, ...call };
    return { outcome: 'error', why, readBy: 'model', answered: false, ...call };
  }
  // An order that names its playbook outright is not dropped on the model's word: a weak model costs a question.
  const verdict: ReadingResult =
    answer.action === 'none' && !isNamed
      ? { outcome: 'none', why: 'unrelated' }
      : answer.action !== 'run' || answer.playbook_alias === ''
        ? askWhatWasMeant(utterance, message, readings)
        : chooseReading(utterance, message, readings, answer);
  return { ...verdict, readBy: 'model', answered: false, modelCall: reply.call, modelAnswer: answer };
}
