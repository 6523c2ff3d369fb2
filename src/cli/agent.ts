import http from 'node:http';
import https from 'node:https';
import { rootCertificates } from 'node:tls';
import { readSettingFile, type Settings } from './settings.js';

/** The connections to one outside service. Its CA is trusted on them alone. */
export async function agentFor(
  service: 'TELEGRAM' | 'CONTROLLER',
  url: string,
  settings: Settings,
): Promise<http.Agent> {
  const caFile = settings[`${service}_CA_FILE`];
  const proxy = settings[`${service}_PROXY`];
  const trust = caFile ? { ca: [...rootCertificates, readSettingFile(`${service}_CA_FILE`, caFile)] } : {};
  // A server that closes an idle connection just as we reuse it would cost a launch its reply, so we close first.
  const options = { keepAlive: true, timeout: 4000, ...trust };
  if (!proxy) return url.startsWith('https:') ? new https.Agent(options) : new http.Agent(options);

  const { HttpsProxyAgent } = await import('https-proxy-agent');
  const agent = new HttpsProxyAgent(proxy, options);
  // The constructor's options reach only the proxy; these reach the service behind it.
  agent.options = { ...agent.options, ...trust };
  return agent;
}
