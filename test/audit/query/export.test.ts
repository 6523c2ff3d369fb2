import { createHash, createPublicKey, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeCheckpoint } from '../../../src/audit/checkpoints/writer.js';
import { exportEvents } from '../../../src/audit/query/export.js';
import { redact } from '../../../src/audit/redact/redact.js';
import { recordRestore } from '../../../src/audit/verify/verify.js';
import { checkpointFiles, cutAfter, logRequest, signedLog } from '../support.js';

async function exported(db, format, after = 0) {
  let all = '';
  for await (const piece of exportEvents(db, { format, after })) all += piece;
  return all;
}

test('the chain, its texts, its checkpoints and a restore can be checked from the export by docs/audit.md alone', async () => {
  const { db, store, dataDir, ids } = await signedLog();
  await cutAfter(db, 9);
  await recordRestore(store, 'cli:root', 'restored', { dataDir });
  await logRequest(store, 'a text with ,"data": and \u009b\u2028', { person: 'ёж "x",\t"data":' });
  await redact(store, ids[0], 'cli:root', 'a secret');
  await writeCheckpoint(db, dataDir);
  const lines = (await exported(db, 'jsonl')).trimEnd().split('\n');

  const sha256 = (text) => createHash('sha256').update(text, 'utf8').digest('hex');
  const key = createPublicKey(readFileSync(join(dataDir, 'checkpoint-key.pub')));
  const signs = (signature, statement) => verify(null, Buffer.from(statement), key, Buffer.from(signature, 'hex'));
  const [hashes, erased] = [['0'.repeat(64)], []];
  for (const line of lines) {
    const { seq, at, kind, request_id, actor, text, salt, data, hash, previous } = JSON.parse(line);
    const items = [hashes.at(-1), seq, at, kind, request_id, actor].map((item) => JSON.stringify(item));
    const raw = line.slice(line.indexOf(',"data":') + 8, -1);
    expect([seq, previous, hash]).toEqual([hashes.length, hashes.at(-1), sha256(`[${[...items, raw].join(', ')}]`)]);
    if (text !== null) expect(data.text_hash).toBe(sha256(salt + text));
    else if (data.text_hash) erased.push(seq);
    hashes.push(hash);
  }
  const [restore, redaction] = ['restore', 'redaction'].map((wanted) =>
    lines.map((line) => JSON.parse(line)).find(({ kind }) => kind === wanted),
  );
  expect([lines.length, erased, redaction.data.erased]).toEqual([14, [1, 2], [1, 2]]);
  expect(
    signs(restore.data.signature, `interlock-restore-1 ${restore.previous} ${sha256(restore.data.lost.join(' '))}`),
  ).toBe(true);

  const unmatched = checkpointFiles(dataDir).flatMap((file) => {
    const words = readFileSync(file, 'utf8').trim().split(' ');
    expect(signs(words.pop(), words.join(' '))).toBe(true);
    return hashes[words[1]] === words[2] ? [] : `${words[1]}:${words[2]}`;
  });
  expect(unmatched).toHaveLength(1);
  expect(unmatched).toEqual(restore.data.lost);
  expect(lines.join('')).not.toMatch(/[\p{Cc}\u2028]/u);
});

test('in CSV a formula stays text', async () => {
  const { db, store } = await signedLog();
  const formulas = ['=1+1', '  +1', '\u00a0-1', '\u200b@SUM(A1)', '\n=1', '＝1', '\tx'];
  for (const text of [...formulas, 'a=1, "b"']) await logRequest(store, text);
  const csv = await exported(db, 'csv', 12);
  expect(csv).toMatch(/^seq,at,kind,request_id,actor,text,data,salt,hash\r\n13,/);
  for (const formula of formulas) expect(csv).toContain(`,"'${formula}",`);
  expect(csv).toContain(',"a=1, ""b""",');
});

test('a feed goes on from an event with no gap, and stops if the log is cut under it', async () => {
  const { db, store } = await signedLog();
  const feed = exportEvents(db, {
    format: 'jsonl',
    after: 10,
    follow: { signal: new AbortController().signal, everyMs: 1 },
  });
  const seqs = async (next) =>
    (await next).value
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).seq);
  expect(await seqs(feed.next())).toEqual([11, 12]);
  const waiting = feed.next();
  await store.commit({ events: ['pause', 'resume'].map((kind) => ({ kind, actor: 'platform1', data: {} })) });
  expect(await seqs(waiting)).toEqual([13, 14]);
  await cutAfter(db, 12);
  await expect(feed.next()).rejects.toThrow('Event 14 has changed or gone');
  await expect(exported(db, 'jsonl', 14)).rejects.toThrow('no event 14');
});
