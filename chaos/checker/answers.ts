import type { Evidence, Message } from './evidence.js';
import { groupBy, type Story } from './stories.js';

const NOT_LAUNCHED = /Nothing was launched|was not launched|Stopped before the launch/;
const INCOMPLETE = /results are incomplete/;
const UNKNOWN = /unknown whether this job ran/;
const OUTCOME = /^\W*Job (\d+) (?:\(a dry run\) )?(was successful|was partial|failed|was cancelled)(?:: .*)?$/m;
const STATUS = {
  'was successful': 'successful',
  'was partial': 'partial',
  failed: 'failed',
  'was cancelled': 'canceled',
};

export function unansweredRequests(stories: Story[], { messages }: Evidence): string[] {
  const inChat = groupBy(messages, ({ chat }) => chat);
  // A refusal names no request, so each may answer only one.
  const used = new Set<Message>();

  return stories.flatMap(({ ask, row, cards, told, yeses, events, jobs }) => {
    if (cards.length === 0) {
      const [code] = row?.reasons ?? [];
      const refusal = inChat(ask.from).find(
        (message) =>
          message.id > ask.messageId! &&
          !used.has(message) &&
          !/^Request \w+$/m.test(message.text) &&
          (code === undefined || message.text.includes(code)),
      );
      if (refusal) used.add(refusal);
      return row && refusal ? [] : `"${ask.text}" got neither a card nor a refusal`;
    }
    const confirmed = events.some(({ kind }) => kind === 'yes') || yeses.some(({ pressed }) => pressed);
    const ended = jobs.length > 0 || told.some(({ text }) => NOT_LAUNCHED.test(text) || UNKNOWN.test(text));
    return !confirmed || ended ? [] : `"${ask.text}" was confirmed, and nothing came of it`;
  });
}

export function untruthfulOutcomes(stories: Story[]): string[] {
  return stories.flatMap(({ ask, row, told, jobs: [job] }) => {
    const reported = told.flatMap(({ text }) => {
      const [, id, words] = OUTCOME.exec(text) ?? [];
      return id ? `${id} ${STATUS[words as keyof typeof STATUS]}` : NOT_LAUNCHED.test(text) ? 'no job' : [];
    });
    // Every successful job here is whole, so it may be called partial only by a bot that says it could not read it.
    const unread = told.some(({ text }) => INCOMPLETE.test(text) && OUTCOME.exec(text)?.[2] === 'was partial');
    const truth = job ? `${job.id} ${job.status === 'successful' && unread ? 'partial' : job.status}` : 'no job';
    const logged = row?.jobId ? `${row.jobId} ${row.outcome}` : 'no job';
    const truthful = (!job || reported.length > 0) && [...reported, logged].every((said) => said === truth);
    return truthful ? [] : `"${ask.text}": AWX has ${truth}, the log ${logged}, the chat [${reported.join(', ')}]`;
  });
}
