import { html } from '../lib.js';

const [WIDTH, HEIGHT] = [120, 28];

/** The shape of some values, drawn up from zero so that noise looks flat. */
export function Sparkline({ values, color, label }) {
  if (values.length < 2) return null;
  const most = Math.max(1, ...values);
  const points = values.map((value, index) => `${(index * WIDTH) / (values.length - 1)},${HEIGHT - 1 - ((HEIGHT - 3) * value) / most}`).join(' ');
  return html`
    <svg class="sparkline" viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none" role="img" aria-label=${label} style=${{ color: `var(--${color})` }}>
      <polygon points="0,${HEIGHT} ${points} ${WIDTH},${HEIGHT}" /><polyline points=${points} />
    </svg>`;
}
