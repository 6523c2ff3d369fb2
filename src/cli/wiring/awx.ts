import { AwxError, type Awx } from '../../awx/awx.js';
import { connectAwx } from '../../awx/client.js';
import type { AwxTrouble } from '../../domain/request/refusal.js';
import { UserError } from '../../lib/user-error.js';
import { requireSettings, type Settings } from '../settings.js';
import { agentFor } from './agent.js';

const REMEDIES: Record<AwxTrouble, string> = {
  down: 'Check CONTROLLER_HOST, and CONTROLLER_CA_FILE or CONTROLLER_PROXY if your site needs them.',
  token_rejected: 'Set CONTROLLER_OAUTH_TOKEN to a valid token with the scope "write".',
  forbidden: "Give the token's account Execute on each template and Use on each inventory.",
  bad_reply: 'Check CONTROLLER_HOST. AAP 2.5 and later need CONTROLLER_API_PREFIX=/api/controller/v2/.',
};

export function awxFrom(settings: Settings): Awx {
  requireSettings(settings, 'CONTROLLER_HOST', 'CONTROLLER_OAUTH_TOKEN');
  return connectAwx({
    url: settings.CONTROLLER_HOST,
    token: settings.CONTROLLER_OAUTH_TOKEN,
    apiPrefix: settings.CONTROLLER_API_PREFIX,
    organization: settings.CONTROLLER_ORGANIZATION,
    agent: agentFor('CONTROLLER', settings.CONTROLLER_HOST, settings),
  });
}

/** For a command that cannot go on without AWX. */
export function awxFailure({ why, message }: AwxError): UserError {
  return new UserError(`${message} ${REMEDIES[why]}`, 1);
}

/** For `catch`: throws AWX's trouble with its remedy, and any other error as it is. */
export function throwAwxFailure(error: unknown): never {
  throw error instanceof AwxError ? awxFailure(error) : error;
}
