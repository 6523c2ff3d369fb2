// Runs before each file. Files share a process and its modules, so whatever a test replaces is put back after it.
// For the same reason `vi.mock` cannot be used: spy on the module's export instead.
import { afterEach, vi } from 'vitest';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  vi.useRealTimers();
});
