import { html } from '../lib.js';
import { runPath, useMarkingResource, useResource, useRun } from '../data.js';
import { byteRate, bytes, count, millis, moment, signed } from '../format.js';
import { go, linkWith } from '../route.js';
import { Card, Code, Empty, Load, Path, Stat, Stats } from '../ui/parts.js';
import { Table } from '../ui/table.js';

const CHOICES = { points: 60 };

function MarkingSelect({ run, markings = [], parameter, value }) {
  const known = !value || markings.some(({ cycleNo }) => String(cycleNo) === value);
  return markings.length > 1 && html`
    <select aria-label="Marking" value=${value ?? ''} onChange=${({ target }) => go(linkWith({ [parameter]: target.value }))}>
      <option value="">Latest marking</option>
      ${!known && html`<option value=${value}>Cycle ${value}</option>`}
      ${markings.map((marking) => html`<option value=${marking.cycleNo}>${moment(run, marking.micros / 1e6)} · ${bytes(marking.liveBytes)} live</option>`)}
    </select>`;
}

const folded = (path) => (path.length > 4 ? [path[0], `${path.length - 3} more`, ...path.slice(-2)] : path);

const sizes = [
  { title: 'Before', value: 'bytesBefore', format: bytes },
  { title: 'After', value: 'bytesAfter', format: bytes },
  { title: 'Change', value: 'changeBytes', format: signed(bytes), bar: 'bad' },
];
const times = (title) => [
  { title, value: 'name' },
  { title: '99% before', value: (row) => row.before?.p99Millis, format: millis },
  { title: '99% after', value: (row) => row.after?.p99Millis, format: millis },
  { title: 'Change', value: 'changeMillis', format: signed(millis), bar: 'bad' },
];
const SECTIONS = [
  { list: 'holders', title: 'By holder', source: 'ours',
    columns: [{ title: 'Path from the root', value: (row) => row.path.join(), cell: (row) => html`<span title=${row.path.join(' → ')}><${Path} steps=${folded(row.path)} /></span>` }, ...sizes] },
  { list: 'classes', title: 'By class', source: 'ours',
    columns: [{ title: 'Class', value: 'name', cell: (row) => html`<${Code} name=${row.name} />` },
      { title: 'Instances', value: (row) => row.instancesAfter - row.instancesBefore, format: signed(count) }, ...sizes] },
  { list: 'pauses', title: 'Pauses', source: 'jvm', columns: times('Collection') },
  { list: 'phases', title: 'Phases', source: 'jvm', columns: times('Phase') },
  { list: 'settings', title: 'Settings', source: 'jvm',
    columns: [{ title: 'Setting', value: 'name' }, { title: 'Before', value: 'before' }, { title: 'After', value: 'after' }] },
];

function Changes({ diff }) {
  const change = (format, before, after) => ({ value: signed(format)(after - before), detail: `${format(before)} to ${format(after)}` });
  const sections = SECTIONS.filter(({ list }) => diff[list].length);
  const traced = diff.liveBytesBefore != null && diff.liveBytesAfter != null;
  return html`
    ${(traced || diff.rates.length > 0) && html`
      <${Stats}>
        ${traced && html`<${Stat} label="Live" term="live" source="ours" ...${change(bytes, diff.liveBytesBefore, diff.liveBytesAfter)} />`}
        ${diff.rates.map(({ name, before, after }) => html`
          <${Stat} label=${name === 'allocation' ? 'Allocation' : 'Promotion'} term=${name} source="jvm" ...${change(byteRate, before, after)} />`)}
      <//>`}
    ${sections.map(({ list, title, source, columns }) => html`
      <${Card} key=${list} title=${title} source=${source}><${Table} rows=${diff[list]} columns=${columns} limit=${8} /><//>`)}
    ${!sections.length && html`<${Empty} title="No difference">The two are alike in all that both can tell.<//>`}`;
}

export function Compare({ query }) {
  const run = useRun();
  const others = (useResource('runs?limit=200').data ?? []).filter(({ id }) => id !== run.id);
  const base = others.find(({ id }) => id === query.get('base')) ?? run;
  const markings = useMarkingResource('markings', CHOICES).data;
  const baseMarkings = useResource(base !== run ? runPath(base, 'markings', CHOICES) : null).data;
  const first = !query.has('base') && markings?.length > 1 ? String(markings[0].cycleNo) : null;
  const sides = { base: query.get('base'), baseCycle: query.get('baseCycle') ?? first, cycle: query.get('cycle') };
  const chosen = sides.base || sides.baseCycle;
  const diff = useMarkingResource(chosen && 'diff', sides);
  return html`
    <div class="filters">
      <span class="muted">From</span>
      <select aria-label="The run to compare with" value=${sides.base ?? ''} onChange=${({ target }) => go(linkWith({ base: target.value, baseCycle: null }))}>
        <option value="">This run</option>
        ${others.map((other) => html`
          <option value=${other.id}>${[other.name, ...Object.entries(other.labels).map((label) => label.join('=')), other.id.slice(0, 8)].join(' · ')}</option>`)}
      </select>
      <${MarkingSelect} run=${base} markings=${base === run ? markings : baseMarkings} parameter="baseCycle" value=${sides.baseCycle} />
      <span class="muted">to this run</span>
      <${MarkingSelect} run=${run} markings=${markings} parameter="cycle" value=${sides.cycle} />
    </div>
    ${chosen
      ? html`<${Load} from=${diff} height=${320}>${(data) => html`<${Changes} diff=${data} />`}<//>`
      : html`<${Empty} title="Choose a run to compare with">You will see what changed, by holder, class, pause and setting.<//>`}`;
}
