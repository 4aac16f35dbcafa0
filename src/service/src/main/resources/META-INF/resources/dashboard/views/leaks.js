import { html } from '../lib.js';
import { Plot } from '../charts/plot.js';
import { timeAxis } from '../charts/time-chart.js';
import { useMarkingResource, useRun, useRunResource } from '../data.js';
import { bytes, count, counted, moment, percent, roughly, withoutPackages } from '../format.js';
import { Card, Code, Empty, Load, Path, Stat, Stats, Term } from '../ui/parts.js';
import { Table } from '../ui/table.js';
import { NoObjects, Verdict } from './verdict.js';

function Curve({ path }) {
  const run = useRun();
  const points = useMarkingResource(path.length ? 'holders/history' : null, { path }).data ?? [];
  if (points.length < 2) return null;
  const x = timeAxis(run, points[0].micros / 1e6, points.at(-1).micros / 1e6);
  const line = {
    label: 'Held', term: 'held', color: 'bad', kind: 'area',
    x: points.map(({ micros }) => x.origin + micros / 1e6), y: points.map(({ heldBytes }) => heldBytes),
  };
  return html`<h3>Over time</h3><${Plot} lines=${[line]} x=${x} format=${bytes} height=${170} label="The bytes that the suspect holds, over time" />`;
}

function Suspect({ suspect, rank }) {
  const run = useRun();
  const { growth, sites, alsoHeldBy } = suspect;
  const title = html`<span class="rank">${rank}</span><${Code} name=${suspect.holder} brief /> ${growth ? 'piles up' : 'holds'} <${Code} name=${suspect.class} brief />`;
  return html`
    <${Card} title=${title} source="ours">
      <${Stats}>
        ${growth && html`<${Stat} label="Growth" value="${bytes(growth.perMinute)}/min"
          detail="over ${roughly(growth.windowSeconds)}; began ${moment(run, growth.sinceMicros / 1e6)}" />`}
        <${Stat} label="Holds" term="held" value=${bytes(suspect.heldBytes)} detail="${counted(suspect.instances, 'instance')} of ${withoutPackages(suspect.class)}" />
        <${Stat} label="Retains" term="retained" value=${bytes(suspect.retainedBytes)}
          detail="${percent(suspect.retainedBytes / run.liveBytes)} of the live heap" />
        ${growth?.secondsLeft != null && html`<${Stat} label="Heap full in" source="estimate" value=${roughly(growth.secondsLeft)} detail="at this rate" />`}
      <//>
      <div class="columns">
        <div>
          <h3>Path from the <${Term} of="root">root<//></h3>
          <${Path} steps=${[...suspect.path, suspect.heldAs].filter(Boolean)} mark=${suspect.holder} />
          ${alsoHeldBy.length > 0 && html`<h3>Also held by</h3><ul class="sites">${alsoHeldBy.map((name) => html`<li><${Code} name=${name} /></li>`)}</ul>`}
          <h3><${Term} of="site">Allocated at<//></h3>
          ${sites.length
            ? html`<ul class="sites">${sites.map((site) => html`<li><${Code} name=${site} /></li>`)}</ul>`
            : html`<p class="muted">${run.source === 'dump' ? 'A dump does not say where objects were allocated.' : 'None of these objects has been sampled yet.'}</p>`}
          <${Curve} path=${suspect.path} />
        </div>
        <div>
          <h3>What is in it</h3>
          <${Table} rows=${suspect.contents} limit=${8} columns=${[
            { title: 'Class', value: 'className', cell: (row) => html`<${Code} name=${row.className} brief />` },
            { title: 'Instances', value: 'instances', format: count },
            { title: 'Own bytes', value: 'bytes', format: bytes, bar: 'ours' },
          ]} />
        </div>
      </div>
    <//>`;
}

function Outside({ growths }) {
  const amount = (row, value) => (row.kind === 'threads' ? String(+value.toFixed(2)) : bytes(value));
  return html`
    <${Card} title="Growth outside the heap" source="jvm">
      <${Table} rows=${growths} columns=${[
        { title: 'What', value: 'kind' },
        { title: 'Now', value: 'amount', format: count, cell: (row) => amount(row, row.amount) },
        { title: 'A minute', value: (row) => row.growth.perMinute, format: count, cell: (row) => amount(row, row.growth.perMinute) },
        { title: 'Over', value: (row) => row.growth.windowSeconds, format: roughly },
        { title: 'Limit reached in', term: 'estimate', value: (row) => row.growth.secondsLeft, format: roughly },
      ]} />
    <//>`;
}

export function Leaks() {
  const run = useRun();
  const suspects = useMarkingResource('suspects');
  const outside = useRunResource('verdict').data?.outside ?? [];
  if (run.liveBytes == null && !outside.length) return html`<${NoObjects} title="Leaks cannot be judged" />`;
  return html`
    <${Verdict} />
    ${outside.length > 0 && html`<${Outside} growths=${outside} />`}
    <${Load} from=${suspects} height=${320}>${(list) => (list.length
      ? list.map((suspect, index) => html`<${Suspect} key=${suspect.path.join()} suspect=${suspect} rank=${index + 1} />`)
      : html`<${Empty} title="No suspects">A holder is listed here while it keeps growing, and withdrawn when it levels off or is released.<//>`)}
    <//>`;
}
