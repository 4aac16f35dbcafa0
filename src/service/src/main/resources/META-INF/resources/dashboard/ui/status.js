// How a run's state, source and verdict read.
import { html } from '../lib.js';

export const SOURCE_NAMES = { agent: 'JVM under the agent', dump: 'Heap dump', recording: 'Flight recording', 'gc-log': 'GC log', exact: 'Event stream' };

export const VERDICTS = {
  leaking: { tone: 'bad', title: 'Leaking' },
  'growing-outside-heap': { tone: 'warn', title: 'Growing outside the heap' },
  healthy: { tone: 'good', title: 'No leak' },
  undecided: { tone: 'plain', title: 'Growth unknown' },
};

export const State = ({ run }) => html`<span class="state ${run.state}">${run.state}</span>`;

/** The share of a run's time for which the JVM was paused. A log without times has its pauses back to back, and gives none. */
export function pausedShare(pauseMillis, spanMicros) {
  const share = (pauseMillis * 1000) / spanMicros;
  return pauseMillis > 0 && share < 0.999 ? share : null;
}
