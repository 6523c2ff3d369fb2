import { DAY, HOUR, MINUTE, SECOND } from '../lib/time.js';

/** The limits that people are told of. docs/chat.md lists them. */
export const LIMITS = {
  messageLength: 2000,
  requestAgeMs: 5 * MINUTE,
  confirmationMs: 5 * MINUTE,
  approvalMs: 30 * MINUTE,
  /** How long a question stays open, and a request can be followed up. */
  memoryMs: 30 * MINUTE,
  /** From the yes, the last approval or the set time to the launch; and again from the launch to the job's start. */
  startMs: 5 * MINUTE,
  /** AWX's proxy lets a request live for two minutes. */
  lostLaunchMs: 3 * MINUTE,
  unknownHoldsHostsMs: HOUR,
  scheduleAheadMs: 31 * DAY,
  scheduledRunsEach: 20,
  cardFactsMs: MINUTE,
  modelCallMs: 15 * SECOND,
  questionOptions: 6,
  hostsInRun: 5000,
  /** The limit is one argument of ansible-playbook, and Linux allows 128 KiB with the closing zero. */
  limitBytes: 128 * 1024 - 1,
  /** A refusal names no more hosts than this, however many it is about. */
  hostsInRefusal: 200,
} as const;
