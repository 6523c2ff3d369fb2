import type { QuestionOption } from '../domain/request/question.js';
import type { Model } from '../llm/model.js';
import type { Rulebook } from '../rulebook/rulebook.js';
import { answerSchema } from './answer.js';
import { isWhole, namedReadings, readingsFor, rivalsOf } from './candidates.js';
import { readAnswer, readFollowUp, readMistypedSequel, refersBack } from './follow-up.js';
import { HARMLESS } from './grammar.js';
import { ground } from './grounding.js';
import { doubtOfMeaning } from './hazards.js';
import type { Interpretation, ReadingResult, Utterance } from './interpretation.js';
import { lexiconOf } from './lexicon.js';
import { readMessage, type Message } from './message.js';
import { whyNoOrder, whyNoRequest } from './no-order.js';
import { promptFor } from './prompt.js';
import type { PlaybookReading } from './sheet.js';
import { suggest } from './suggest.js';
import { judge, proposeAll, refusePerson, settle } from './verdict.js';

/** Reads one message: by the lexicon if that accounts for every word, and otherwise with the model, if there is one. */
export async function interpret(utterance: Utterance): Promise<Interpretation> {
  const { rulebook, person, now, text, question, model } = utterance;
  const byLexicon = (verdict: ReadingResult, answered = false): Interpretation => ({
    ...verdict,
    readBy: 'lexicon',
    answered,
  });
  const refusal = refusePerson(rulebook, person, now);
  if (refusal) return byLexicon(refusal);

  const message = readMessage(lexiconOf(rulebook), text);
  const named = namedReadings(message);
  const outright = readOutright(utterance, message, named);
  if (outright && outright.outcome !== 'ask') return byLexicon(outright);
  const answer = readAnswer(utterance, message);
  if (answer) return byLexicon(answer, true);
  const followUp = named.length === 0 || refersBack(message) ? readFollowUp(utterance, message) : undefined;
  const verdict = followUp ?? outright;
  if (verdict) return byLexicon(verdict);

  if (named.length === 0) {
    if (message.words.every(({ role }) => HARMLESS.has(role))) return byLexicon({ outcome: 'none', why: 'unrelated' });
    const why = whyNoRequest(message);
    if (why === 'negated' || (why && !model)) return byLexicon({ outcome: 'none', why });
    if (model && isVague(utterance, message)) return byLexicon(suggest(utterance, message, named));
    const mistyped = readMistypedSequel(utterance, message);
    if (mistyped) return byLexicon(mistyped, question !== undefined);
  }
  return model ? askModel(utterance, model, message, named) : byLexicon(suggest(utterance, message, named));
}

/** Judges a tapped option afresh. It may still lack a value, and the rulebook may have changed. */
export function completeRequest(
  rulebook: Rulebook,
  person: string,
  option: QuestionOption,
  now: number,
): ReadingResult {
  return refusePerson(rulebook, person, now) ?? judge({ rulebook, person }, option);
}

/** It has no word that a model could explain, and yet no one complete reading: a model could only guess. */
function isVague(utterance: Utterance, message: Message): boolean {
  const [reading, rival] = readingsFor(utterance, message).filter(isWhole);
  return reading !== undefined && (rival !== undefined || reading.environments.size === 0);
}

function readOutright(
  utterance: Utterance,
  message: Message,
  named: readonly PlaybookReading[],
): ReadingResult | undefined {
  const [best] = named;
  if (!best) return undefined;
  if (!isWhole(best)) {
    const why = whyNoOrder(best);
    return why && { outcome: 'none', why };
  }
  const rivals = proposeAll(utterance, rivalsOf(utterance, message, named));
  return settle(utterance, proposeAll(utterance, named), doubtOfMeaning(best), rivals);
}

async function askModel(
  utterance: Utterance,
  model: Model,
  message: Message,
  named: readonly PlaybookReading[],
): Promise<Interpretation> {
  const reply = await model(
    promptFor(
      message,
      utterance.text,
      named.map(({ playbook }) => playbook),
    ),
  );
  const answer = 'answer' in reply ? answerSchema.safeParse(reply.answer).data : undefined;
  if (!answer) {
    const why = 'failure' in reply ? reply.failure : 'nonsense';
    const call = reply.call && { modelCall: { ...reply.call, failure: why } };
    const isSound = named.length > 0 || readingsFor(utterance, message).some(isWhole);
    const fallback = isSound ? suggest(utterance, message, named) : undefined;
    if (fallback?.outcome === 'ask' && fallback.question.options.length > 0)
      return { ...fallback, readBy: 'lexicon', answered: false, ...call };
    return { outcome: 'error', why, readBy: 'model', answered: false, ...call };
  }

  const why = whyNoRequest(message);
  // An order that names its playbook outright is not dropped on the model's word: a weak model costs a question.
  const verdict: ReadingResult =
    answer.action === 'none' && (why !== undefined || named.length === 0)
      ? { outcome: 'none', why: why ?? 'unrelated' }
      : answer.action !== 'run' || answer.playbook_alias === ''
        ? suggest(utterance, message, named)
        : ground(utterance, message, named, answer);
  return { ...verdict, readBy: 'model', answered: false, modelCall: reply.call, modelAnswer: answer };
}
