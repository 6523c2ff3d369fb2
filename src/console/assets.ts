import { STYLESHEET } from './styles.js';

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="#2f5fd0"/>
<g fill="none" stroke="#fff" stroke-width="2.6"><rect x="6.5" y="8.5" width="12.5" height="10" rx="4"/><rect x="13" y="13.5" width="12.5" height="10" rx="4"/></g></svg>`;

// The server has escaped all that is in an event, as it has the page.
const LIVE = `const panel = document.getElementById('live');
const status = document.getElementById('live-status');
const source = new EventSource('/console/live');
function show(text, tone) {
  status.textContent = text;
  status.className = 'badge ' + tone;
}
source.addEventListener('runs', ({ data }) => {
  panel.innerHTML = data;
  show('Live', 'good');
});
source.addEventListener('signed-out', () => location.reload());
source.addEventListener('error', () => show(source.readyState === source.CLOSED ? 'Stopped: reload' : 'Reconnecting', 'warn'));
`;

/** Kept as source, so that the build is the compiler alone. */
export const ASSETS = [
  { name: 'console.css', type: 'text/css; charset=utf-8', body: STYLESHEET },
  { name: 'live.js', type: 'text/javascript; charset=utf-8', body: LIVE },
  { name: 'icon.svg', type: 'image/svg+xml', body: ICON },
] as const;
