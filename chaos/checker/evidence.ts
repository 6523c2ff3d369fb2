/** All that the checker judges by. Times are milliseconds on the bots' clock, and chats are private ones. */
export interface Evidence {
  rules: Rules;
  /** How long a launch call may take from the bot's last look at the clock to AWX's door. */
  transitMs: number;
  jobs: Job[];
  updates: Update[];
  /** The updates that Telegram has deleted at the bot's word. */
  acknowledged: number[];
  messages: Message[];
  events: LoggedEvent[];
  requests: LoggedRequest[];
  verifyExitCode: number | null;
}

export interface Rules {
  rateLimit: { environment: string; launches: number; windowMs: number };
  /** Names of templates. */
  readOnly: string[];
  approvedInProd: string[];
}

/** From AWX. */
export interface Job {
  id: number;
  template: string;
  environment: string | undefined;
  hosts: readonly string[];
  vars: Record<string, unknown>;
  checkMode: boolean;
  status: string;
  calledAt: number;
  startedAt: number;
  finishedAt: number;
}

/** From Telegram: what a person typed, or the data of the button that they pressed. */
export interface Update {
  id: number;
  at: number;
  from: number;
  text: string;
  messageId?: number;
  pressed?: { label: string; under: number };
}

/** From Telegram: a message of the bot's, as first sent. */
export interface Message {
  chat: number;
  id: number;
  text: string;
}

/** From PostgreSQL. `stamp` and `json` are its own spellings of the time and the data, which the chain hashes. */
export interface LoggedEvent {
  seq: number;
  at: number;
  stamp: string;
  kind: string;
  requestId: string | null;
  actor: string;
  json: string;
  hash: string;
  salt: string | null;
  text: string | null;
}

export interface LoggedRequest {
  id: string;
  text: string;
  reasons: string[];
  jobId: number | null;
  outcome: string | null;
}
