import { listFindings } from '../../../src/audit/findings/list.js';
import { createLexiconReader } from '../../../src/authoring/eval/lexicon-reader.js';
import { DAY } from '../../../src/lib/time.js';

export async function findingsOf(world, type, since = world.now() - DAY) {
  const { rulebook } = await world.bot.store.rulebooks.current();
  const search = { db: world.db, rulebook, reader: createLexiconReader(rulebook), now: world.now() };
  const all = await listFindings({ ...search, since: new Date(since).toISOString() });
  return all.filter((finding) => finding.type === type);
}

export async function thrice(step) {
  for (let time = 0; time < 3; time++) await step(time);
}
