import { html } from '../lib.js';
import { isOver, useRun, useRunResource } from '../data.js';
import { counted, micros, millis, percent } from '../format.js';
import { runLink } from '../route.js';
import { Empty, Load } from '../ui/parts.js';
import { pausedShare, VERDICTS } from '../ui/status.js';

const HEAVY_PAUSED_SHARE = 0.05;

/** A source without objects cannot show a leak, but it does tell what collecting costs. */
function ofCollections(run) {
  const span = run.lastMicros - run.firstMicros;
  const share = pausedShare(run.pauseMillis, span);
  return {
    tone: share > HEAVY_PAUSED_SHARE ? 'warn' : 'plain',
    title: share > HEAVY_PAUSED_SHARE ? 'Often paused' : 'Collections',
    sentence: `${counted(run.collections, 'collection')} paused the JVM for ${millis(run.pauseMillis)}`
      + (share ? `, which is ${percent(share)} of ${micros(span)}.` : '.'),
  };
}

/** What matters most about a run, in a sentence. */
export function Verdict({ linked }) {
  const run = useRun();
  return html`<${Load} from=${useRunResource('verdict')} height=${96}>${(verdict) => {
    const unmarked = verdict.state === 'undecided' && run.lastMarkingNo == null;
    const { tone, title, sentence } = unmarked && run.collections ? ofCollections(run) : { ...VERDICTS[verdict.state], ...verdict };
    const traced = run.source === 'dump' && run.liveBytes != null;
    const more = verdict.suspects ? 'See the leak' : traced && 'See what holds it';
    return html`
      <section class="verdict ${tone}">
        <div><h2>${verdict.state === 'undecided' && traced ? 'Largest holder' : title}</h2><p>${sentence}</p></div>
        ${linked && more && html`<a class="button strong" href=${runLink(run, 'leaks')}>${more}</a>`}
      </section>`;
  }}<//>`;
}

/** Why a view that needs objects has nothing to show. */
export function NoObjects({ title }) {
  const run = useRun();
  const reason = {
    'gc-log': 'A GC log tells how much memory is in use, but not by what. Import a heap dump, or run the JVM under the agent.',
    recording: 'A flight recording has samples of allocations, but not the heap. Import a heap dump, or run the JVM under the agent.',
    agent: `The agent ${isOver(run) ? 'finished no' : 'has not yet finished a'} walk of the heap. In watch mode it makes none.`,
    dump: 'This dump has no objects that can be traced from a root.',
  }[run.source];
  return html`<${Empty} title=${title}>${(run.liveBytes == null && reason) || 'No marking has been analysed yet.'}<//>`;
}
