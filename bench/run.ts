// npm run bench -- [NAME…] [--seed N]. docs/performance.md has the method.
import { parseArgs } from 'node:util';
import { audit } from './audit.js';
import { decision } from './decision.js';
import { features } from './features.js';
import { reader } from './reader.js';
import { watch } from './watch.js';

const BENCHMARKS = { decision, watch, audit, features, reader };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string' }, requests: { type: 'string' } },
});
const names = positionals.length > 0 ? positionals : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) throw new Error(`There is no benchmark ${unknown}. Choose from: ${Object.keys(BENCHMARKS).join(', ')}.`);

const seed = Number(values.seed ?? Math.floor(Math.random() * 1e6));
console.log(`Seed ${seed}, Node ${process.version}`);
const server = process.env.TEST_DATABASE_URL;
for (const name of names)
  await BENCHMARKS[name]({ server, seed, requests: values.requests && Number(values.requests) });
