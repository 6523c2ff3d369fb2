import http from 'node:http';
import https from 'node:https';
import { checkServerIdentity, createSecureContext, rootCertificates, type ConnectionOptions } from 'node:tls';
import { HttpsProxyAgent } from 'https-proxy-agent';
import type { Awx } from '../../awx/awx.js';
import { connectAwx } from '../../awx/client.js';
import { readCaFile, requireSettings, type Settings } from '../settings.js';

/**
 * A server that closes an idle connection just as we reuse it would cost a launch its reply, so we close first.
 * Node closes only connections that lie in the pool: one that awaits a reply is never cut.
 */
const IDLE_MS = 4000;

/** The connections to one outside service. Its CA is trusted on them alone. */
export function agentFor(service: 'TELEGRAM' | 'CONTROLLER', url: string, settings: Settings): http.Agent {
  const proxy = settings[`${service}_PROXY`];
  const options = { keepAlive: true, timeout: IDLE_MS, ...trust(`${service}_CA_FILE`, settings) };
  const { protocol, hostname } = new URL(url);
  if (!proxy) return protocol === 'https:' ? new https.Agent(options) : new http.Agent(options);

  const agent = new HttpsProxyAgent(proxy, options);
  // The constructor's options reach only the proxy; these reach the service behind it.
  agent.options = {
    ...agent.options,
    ...options,
    // For a service named by its IP address, the library would check the certificate against the proxy's name.
    checkServerIdentity: (_name, certificate) => checkServerIdentity(hostname.replace(/^\[|\]$/g, ''), certificate),
  };
  return agent;
}

function trust(name: 'TELEGRAM_CA_FILE' | 'CONTROLLER_CA_FILE', settings: Settings): ConnectionOptions {
  const ca = readCaFile(settings, name);
  if (ca === undefined) return {};
  // Built once: given as `ca`, every root would be parsed again for each connection.
  return { secureContext: createSecureContext({ ca: [...rootCertificates, ca] }) };
}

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
