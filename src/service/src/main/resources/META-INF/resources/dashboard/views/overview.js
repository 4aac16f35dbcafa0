import { html } from '../lib.js';
import { coveredMicros, hasAny, TimeChart, useTimeline, ZoomControls } from '../charts/time-chart.js';
import { isOver, runPath, saved, useMarkingResource, useRun, useRunResource } from '../data.js';
import { byteRate, bytes, count, counted, micros, millis, moment, percent, sum } from '../format.js';
import { Card, Empty, Load, Stat, Stats, Term } from '../ui/parts.js';
import { pausedShare } from '../ui/status.js';
import { Table } from '../ui/table.js';
import { Dominators } from './dominators.js';
import { Verdict } from './verdict.js';

const HEAP = [
  { series: 'live-bytes', label: 'Live', term: 'live', source: 'ours', color: 'ours', kind: 'area' },
  { series: 'jvm-after-bytes', label: 'After a collection', source: 'jvm', color: 'jvm' },
  { series: 'jvm-before-bytes', label: 'Before', source: 'jvm', color: 'jvm', kind: 'faint' },
];
const PAUSES = [{ series: 'jvm-pause-micros', label: 'Longest pause', source: 'jvm', color: 'jvm', kind: 'bars' }];
const RATES = [
  { series: 'jvm-allocated-bytes-per-second', figure: 'mean', label: 'Allocation', term: 'allocation', color: 'jvm' },
  { series: 'jvm-promoted-bytes-per-second', figure: 'mean', label: 'Promotion', term: 'promotion', color: 'second' },
];
const OUTSIDE = [
  { series: 'jvm-resident-bytes', label: 'Resident', term: 'resident', color: 'jvm' },
  { series: 'jvm-committed-bytes', label: 'Heap committed', color: 'muted', kind: 'dashed' },
  { series: 'jvm-metaspace-bytes', label: 'Metaspace', color: 'second' },
  { series: 'jvm-direct-buffer-bytes', label: 'Direct buffers', color: 'third' },
];
const WALKS = [
  { series: 'unexplained-bytes', label: 'Unexplained', term: 'unexplained', source: 'ours', color: 'ours' },
  { series: 'agent-bytes', label: 'The agent’s own memory', color: 'agent' },
];
const PERCENTILES = { Median: 'medianMillis', '90%': 'p90Millis', '99%': 'p99Millis', '99.9%': 'p999Millis', Longest: 'maxMillis' };

const hasTimes = (run) => !run.pauseMillis || pausedShare(run.pauseMillis, run.lastMicros - run.firstMicros) != null;
const last = (timeline, series) => timeline.series[series]?.max.at(-1);
const mean = (timeline, series) => timeline.series[series]?.overallMean;

function Headline({ timeline }) {
  const run = useRun();
  const { pauses } = timeline;
  const [live, after] = ['live-bytes', 'jvm-after-bytes'].map((series) => timeline.series[series]?.max);
  const [allocation, promotion] = RATES.map(({ series }) => mean(timeline, series));
  const size = live ?? after;
  return html`
    <${Stats}>
      ${size && html`<${Stat} label=${live ? 'Live' : 'Heap after a collection'} term=${live && 'live'} source=${live ? 'ours' : 'jvm'}
        value=${bytes(size.at(-1))} detail="${bytes(size[0])} at first" />`}
      ${pauses && html`
        <${Stat} label="Paused" term="paused" source="jvm" value=${percent(pausedShare(pauses.totalMillis, coveredMicros(run, timeline)))}
          detail="in ${counted(pauses.collections, 'collection')}" />
        <${Stat} label="99% of pauses" term="percentile" source="jvm" value=${millis(pauses.p99Millis)} detail="longest ${millis(pauses.maxMillis)}" />`}
      ${allocation != null && hasTimes(run) && html`<${Stat} label="Allocation" term="allocation" source="jvm" value=${byteRate(allocation)}
        detail=${promotion != null && `${byteRate(promotion)} promoted`} />`}
    <//>`;
}

function Percentiles({ pauses }) {
  return html`
    <${Card} title="Pause percentiles" source="jvm" note="Of ${counted(pauses.collections, 'collection')}, each with the sum of its pauses.">
      <dl class="bars">
        ${Object.entries(PERCENTILES).map(([label, field]) => html`
          <dt>${label}</dt>
          <dd class="track"><span style=${{ width: `${(100 * pauses[field]) / pauses.maxMillis}%`, background: 'var(--jvm)' }}></span></dd>
          <dd class="number">${millis(pauses[field])}</dd>`)}
      </dl>
    <//>`;
}

function Outside({ timeline }) {
  const [threads, used, limit] = ['jvm-threads', 'jvm-container-used-bytes', 'jvm-container-limit-bytes'].map((series) => last(timeline, series));
  const note = [threads && counted(threads, 'thread'), limit && `the container uses ${bytes(used)} of ${bytes(limit)}`].filter(Boolean).join('; ');
  return html`
    <${Card} title="Memory outside the heap" source="jvm" note=${note && `${note}.`}>
      <${TimeChart} timeline=${timeline} lines=${OUTSIDE} format=${bytes} label="Memory outside the heap over time" />
    <//>`;
}

function Walks({ timeline }) {
  const note = html`
    A <${Term} of="walk">walk<//> takes ${micros(mean(timeline, 'walk-micros'))}, with ${micros(mean(timeline, 'walk-cpu-micros'))} of
    ${' '}CPU; the last saw ${count(last(timeline, 'walk-objects'))} objects. ${timeline.series.gaps ? 'There are' : 'No'}
    ${' '}<${Term} of="gap">gaps<//>.`;
  return html`
    <${Card} title="Walks" source="agent" note=${note}>
      <${TimeChart} timeline=${timeline} lines=${WALKS} format=${bytes} label="Unexplained bytes over time" />
    <//>`;
}

function Charts({ timeline, query }) {
  const run = useRun();
  const paused = hasAny(timeline, PAUSES);
  const csv = runPath(run, 'timeline', { from: query.get('from'), to: query.get('to') });
  return html`
    <${Headline} timeline=${timeline} />
    <${Card} title="Heap and collections" actions=${html`<${ZoomControls} />`} csv=${csv}
      note=${saved && query.has('from') && 'In a saved report, totals and percentiles stay those of the whole run.'}>
      <${TimeChart} timeline=${timeline} lines=${HEAP} format=${bytes} height=${220} axisHidden=${paused} label="The heap over time. Drag to zoom." />
      <${TimeChart} timeline=${timeline} lines=${PAUSES} format=${micros} height=${110} label="Pauses over time" />
      ${!hasAny(timeline, [...HEAP, ...PAUSES]) && html`<p class="none">No collection or marking in this stretch of time.</p>`}
    <//>
    <div class="grid">
      ${hasAny(timeline, RATES) && hasTimes(run) && html`
        <${Card} title="Allocation and promotion" source="jvm">
          <${TimeChart} timeline=${timeline} lines=${RATES} format=${byteRate} label="Allocation and promotion rates over time" />
        <//>`}
      ${timeline.pauses && html`<${Percentiles} pauses=${timeline.pauses} />`}
      ${hasAny(timeline, OUTSIDE.filter(({ kind }) => !kind)) && html`<${Outside} timeline=${timeline} />`}
      ${timeline.series['walk-micros'] && html`<${Walks} timeline=${timeline} />`}
    </div>`;
}

/** A run of one moment has no use for a time axis. */
function Snapshot() {
  const run = useRun();
  return html`
    <${Load} from=${useMarkingResource('classes')} height=${100}>${(classes) => {
      const [all, objects] = [sum(classes, (row) => row.bytes), sum(classes, (row) => row.objects)];
      const liveObjects = sum(classes, (row) => row.liveObjects);
      return html`
        <${Stats}>
          ${run.liveBytes != null && html`
            <${Stat} label="Live" term="live" source="ours" value=${bytes(run.liveBytes)} detail=${counted(liveObjects, 'object')} />
            <${Stat} label="Garbage" source="ours" value=${bytes(all - run.liveBytes)} detail=${counted(objects - liveObjects, 'object')} />`}
          <${Stat} label="In all" source="ours" value=${bytes(all)} detail="${counted(objects, 'object')} of ${count(classes.length)} classes" />
        <//>`;
    }}<//>
    <${Dominators} brief />`;
}

function Notes() {
  const run = useRun();
  const recent = { order: 'desc', limit: 50 };
  const notices = useRunResource('notices', recent).data ?? [];
  const gaps = useRunResource('gaps', recent).data ?? [];
  const rows = [...notices, ...gaps.map((gap) => ({ ...gap, kind: 'gap', message: gap.cause }))].sort((a, b) => b.micros - a.micros);
  return rows.length > 0 && html`
    <${Card} title="Notices and gaps">
      <${Table} rows=${rows} limit=${5} columns=${[
        { title: 'When', value: 'micros', cell: (row) => html`<span class="whole">${moment(run, row.micros / 1e6)}</span>` },
        { title: 'Kind', value: 'kind' },
        { title: 'What', value: 'message' },
      ]} />
    <//>`;
}

function OverTime({ query }) {
  return html`<${Load} from=${useTimeline()} height=${420}>${(timeline) => html`<${Charts} timeline=${timeline} query=${query} />`}<//>`;
}

export function Overview({ query }) {
  const run = useRun();
  const hasTime = run.lastMicros > run.firstMicros;
  return html`
    <${Verdict} linked />
    ${hasTime && html`<${OverTime} query=${query} />`}
    ${run.lastMarkingNo != null && (!hasTime || run.source === 'dump') && html`<${Snapshot} />`}
    ${!hasTime && run.lastMarkingNo == null && html`
      <${Empty} title=${isOver(run) ? 'Nothing over time' : 'Waiting for the first figures'}>
        ${isOver(run) ? 'The source has no collections or markings. Any allocation sites are under Heap.' : 'They appear here as they arrive.'}
      <//>`}
    <${Notes} />`;
}
