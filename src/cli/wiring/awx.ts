import type { Awx } from '../../awx/awx.js';
import { connectAwx } from '../../awx/client.js';
import { agentFor } from '../agent.js';
import { requireSettings, type Settings } from '../settings.js';

export async function awxFrom(settings: Settings): Promise<Awx> {
  requireSettings(settings, 'CONTROLLER_HOST', 'CONTROLLER_OAUTH_TOKEN');
  return connectAwx({
    url: settings.CONTROLLER_HOST,
    token: settings.CONTROLLER_OAUTH_TOKEN,
    apiPrefix: settings.CONTROLLER_API_PREFIX,
    organization: settings.CONTROLLER_ORGANIZATION,
    agent: await agentFor('CONTROLLER', settings.CONTROLLER_HOST, settings),
  });
}
