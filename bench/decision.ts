import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { SIZES } from './generate.js';
import { compare, heading, median } from './report.js';

const ENGINES = ['interlock', 'casbin', 'cedar'];

export async function decision({ seed }) {
  heading('Decisions a second');
  const runners = [];
  for (const size of Object.keys(SIZES)) {
    for (const engine of ENGINES) {
      const child = fork(new URL('deciders.ts', import.meta.url), [engine, size, seed]);
      runners.push({ engine, size, child, rates: [], answers: (await once(child, 'message'))[0] });
    }
  }
  for (let round = 0; round < 8; round++) {
    for (const { child, rates } of runners) {
      child.send(400);
      const [rate] = await once(child, 'message');
      if (round > 0) rates.push(rate);
    }
  }
  for (const { child } of runners) child.kill();

  const ours = {};
  for (const size of Object.keys(SIZES)) {
    const [own, ...rivals] = runners.filter((runner) => runner.size === size);
    for (const rival of rivals) assert.deepEqual(rival.answers, own.answers, `${rival.engine} answers otherwise`);
    const [fastest] = rivals.sort((a, b) => median(b.rates) - median(a.rates));
    ours[size] = median(own.rates);
    const allowed = Math.round(own.answers.filter(Boolean).length / 10);
    compare(`${size} (${allowed}% allowed), beside ${fastest.engine}`, '/s', ours[size], median(fastest.rates), {
      atLeast: 10,
    });
  }
  compare('ours at the usual size, beside ours at the large', '/s', ours.usual, ours.large, { atMost: 1.5 });
}
