// Every feature through its own interface, at the usual size and at 100 times that.
import assert from 'node:assert/strict';
import { interpret } from '../src/intent/interpret.js';
import { auditCommands, databaseCommands, fileCommands } from './features-commands.js';
import { servedFeatures } from './features-served.js';
import { onSite } from './features-site.js';
import { SIZES } from './generate.js';
import { median } from './report.js';
import { timed } from './stage.js';

const MOST_GROWTH = 100;
const INTERPRET = 'interpret, in process (target: under 1 ms)';
/** A quick feature is repeated until it reaches either. More runs would trip the chat's flood limit. */
const ENOUGH = { runs: 9, ms: 1200 };

const figure = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export async function features({ server, seed, requests = undefined }) {
  const usual = await measure(server, SIZES.usual, seed);
  const large = await measure(server, { ...SIZES.large, requests: requests ?? SIZES.large.requests }, seed);

  const cell = (ms) => (Number.isNaN(ms) ? 'FAILED' : `${figure(ms)} ms`);
  console.log(
    `\n## Each feature, with ${figure(SIZES.usual.requests)} and ${figure(requests ?? SIZES.large.requests)} requests logged\n`,
  );
  console.log('| Feature | Usual | Large | Ratio |\n| --- | --- | --- | --- |');
  for (const [name, ms] of usual) {
    const ratio = large.get(name) / ms;
    const missed = ratio > MOST_GROWTH || (name === INTERPRET && large.get(name) >= 1);
    const growth = Number.isNaN(ratio) ? '' : `${figure(ratio)}${missed ? ', MISSED' : ''}`;
    console.log(`| ${name} | ${cell(ms)} | ${cell(large.get(name) ?? NaN)} | ${growth} |`);
  }
}

async function measure(server, size, seed) {
  const results = new Map();

  /** `work` throws unless the feature did its job. One failure does not cost the others their figures. */
  async function record(name, work) {
    const ms = await work().catch((error) => {
      console.error(`${name} failed with ${size.playbooks} playbooks: ${error.message.slice(0, 1000)}`);
      process.exitCode = 1;
      return NaN;
    });
    results.set(name, ms);
  }

  const clock = {
    record,
    once: (name, work) => record(name, () => timed(work)),
    repeated: (name, work) =>
      record(name, async () => {
        const times = [];
        const until = performance.now() + ENOUGH.ms;
        while (times.length < ENOUGH.runs && performance.now() < until) times.push(await timed(work));
        return median(times);
      }),
  };

  await onSite(server, size, seed, async (site) => {
    for (const part of [reading, fileCommands, servedFeatures, auditCommands, databaseCommands]) {
      const ms = await timed(() => part(site, clock));
      console.error(`${size.playbooks} playbooks: ${part.name} took ${Math.round(ms / 1000)} s`);
    }
  });
  return results;
}

function reading({ rulebook, messages, person }, { record }) {
  return record(INTERPRET, async () => {
    const times = [];
    for (const text of messages) {
      let found;
      times.push(await timed(async () => (found = await interpret({ rulebook, person, text, now: Date.now() }))));
      assert.equal(found.outcome, 'plan', text);
    }
    return median(times);
  });
}
