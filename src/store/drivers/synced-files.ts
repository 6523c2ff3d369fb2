import fs from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

// As shipped, PGlite never syncs, so a power cut could lose the record of a launch. This relies on its internals:
// the version is pinned, and a test counts the calls.

interface Stream {
  readonly nfd?: number;
  readonly node: unknown;
}

interface Internals {
  readonly NODEFS: { readonly stream_ops: { fsync?: (stream: Stream) => number }; realPath(node: unknown): string };
}

export const SYNCED_START = [
  ...PGlite.defaultStartParams.filter((flag) => flag !== '-F'),
  '-c',
  'fsync=on',
  '-c',
  'wal_sync_method=fsync',
];

export class SyncedFiles extends NodeFS {
  override async init(...given: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...given);
    const addSync = (module: unknown): void => {
      const { NODEFS } = module as Internals;
      NODEFS.stream_ops.fsync = ({ nfd, node }) => {
        // A directory has no open file, and Windows cannot sync one.
        if (nfd === undefined && process.platform === 'win32') return 0;
        const file = nfd ?? fs.openSync(NODEFS.realPath(node), 'r');
        fs.fsyncSync(file);
        if (nfd === undefined) fs.closeSync(file);
        return 0;
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addSync] } };
  }
}
