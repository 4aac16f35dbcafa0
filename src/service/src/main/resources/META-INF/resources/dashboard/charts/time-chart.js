// Charts of a run's timeline. They share one range, which is in the address.
import { html } from '../lib.js';
import { saved, useRun, useRunResource } from '../data.js';
import { moment } from '../format.js';
import { currentRoute, go, linkWith } from '../route.js';
import { Plot } from './plot.js';

const MINUTE = 60;
const HOUR = 3600;
const DAY = 86400;
const TICK_STEPS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, ...[1, 2, 5, 10, 15, 30].map((n) => n * MINUTE),
  ...[1, 2, 3, 6, 12].map((n) => n * HOUR), ...[1, 2, 7, 14, 28, 91, 365].map((n) => n * DAY)];
const PRESETS = { '5 min': 5 * MINUTE, '1 h': HOUR, '1 day': DAY };
const NARROWEST_SECONDS = 0.5;

/** In seconds into the run. A negative `from` counts back from the run's end, and so follows a live run. */
function rangeOf(run) {
  const { query } = currentRoute();
  const [first, last] = [(run.firstMicros ?? 0) / 1e6, run.lastMicros / 1e6];
  const [from, to] = ['from', 'to'].map((key) => Number.parseFloat(query.get(key)));
  return {
    first,
    last,
    zoomed: Number.isFinite(from),
    from: Number.isFinite(from) ? Math.max(first, from < 0 ? last + from : from) : first,
    to: Number.isFinite(to) ? to : last,
  };
}

function zoomLink({ first, last }, from, to) {
  const span = Math.max(NARROWEST_SECONDS, to - from);
  const start = Math.max(first, Math.min(from, last - span));
  return linkWith(span >= last - first ? { from: null, to: null } : { from: start.toFixed(2), to: (start + span).toFixed(2) });
}

export function useTimeline() {
  const { query } = currentRoute();
  return useRunResource('timeline', { from: query.get('from'), to: query.get('to') });
}

/** The seconds that a timeline's totals cover. A saved report's are always those of the whole run. */
export function coveredMicros(run, timeline) {
  return Math.min(run.lastMicros, timeline.toMicros) - Math.max(run.firstMicros, timeline.fromMicros);
}

export function ZoomControls() {
  const range = rangeOf(useRun());
  const { from, to, first, last, zoomed } = range;
  const span = to - from;
  const chosen = currentRoute().query.get('from');
  const move = (label, sign, start, end) => html`<a href=${zoomLink(range, start, end)} aria-label=${label} title=${label}>${sign}</a>`;
  const preset = (label, value) => html`
    <a href=${linkWith({ from: value, to: null })} aria-current=${chosen === (value && String(value)) ? 'true' : null}>${label}</a>`;
  return html`
    <nav class="choice" aria-label="Zoom">
      ${zoomed && move('Earlier', '‹', from - span / 2, to - span / 2)}
      ${move('Zoom in', '+', from + span / 4, to - span / 4)}
      ${zoomed && move('Zoom out', '−', from - span / 2, to + span / 2)}
      ${zoomed && move('Later', '›', from + span / 2, to + span / 2)}
      ${!saved && Object.entries(PRESETS).filter(([, seconds]) => seconds < last - first).map(([label, seconds]) => preset(label, -seconds))}
      ${preset('All', null)}
    </nav>`;
}

/** The axis of a run's time, between two of its seconds. Positions are wall times where known, so that ticks are round. */
export function timeAxis(run, from, to) {
  const origin = run.startedAt ? Date.parse(run.startedAt) / 1000 - new Date(run.startedAt).getTimezoneOffset() * MINUTE : 0;
  const margin = Math.max(to - from, NARROWEST_SECONDS) / 200;
  return {
    origin,
    range: [origin + from - margin, origin + Math.max(to, from + NARROWEST_SECONDS) + margin],
    steps: TICK_STEPS,
    tick: (value, step) => moment(run, value - origin, step, to - from > DAY),
    label: (value) => moment(run, value - origin, to - from < 5 * MINUTE ? 0.1 : 1, true),
  };
}

export const hasAny = (timeline, lines) => lines.some(({ series }) => timeline.series[series]);

/** A line names its `series`, and the `figure` of each step to draw, which is the peak unless it says min or mean. */
export function TimeChart({ timeline, lines, height = 160, axisHidden, ...rest }) {
  const run = useRun();
  const range = rangeOf(run);
  const x = { ...timeAxis(run, range.from, range.to), hidden: axisHidden };
  const position = (micros) => x.origin + Math.max(range.first, Math.min(range.last, (micros + timeline.stepMicros / 2) / 1e6));
  const drawn = lines
    .filter(({ series }) => timeline.series[series])
    .map((line) => ({ ...line, x: timeline.series[line.series].micros.map(position), y: timeline.series[line.series][line.figure ?? 'max'] }));
  const zoom = (from, to) => go(zoomLink(range, from - x.origin, to - x.origin));
  return drawn.length > 0 && html`<${Plot} lines=${drawn} x=${x} height=${height} group="time" onZoom=${zoom} ...${rest} />`;
}
