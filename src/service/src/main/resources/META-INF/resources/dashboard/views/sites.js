import { html, useMemo } from '../lib.js';
import { FlameGraph } from '../charts/flame-graph.js';
import { runPath, useResource, useRun } from '../data.js';
import { bytes, percent, sum } from '../format.js';
import { Card, Choice, Code, Empty, Load } from '../ui/parts.js';
import { Table } from '../ui/table.js';

/** Sites are also reported between markings, and in a run that has none. */
const REFRESH_MICROS = 10e6;
const MEASURES = {
  allocated: { title: 'Allocated', of: (site) => site.allocatedBytes },
  survived: { title: 'Survived', of: (site) => (site.liveBytes == null ? null : site.survivedBytes[0] ?? 0) },
  live: { title: 'Not yet dead', of: (site) => site.liveBytes },
};

const frameName = ({ className, method, line }) => `${className}.${method}${line > 0 ? `:${line}` : ''}`;

/** One line may be reached by many stacks. */
function byLine(sites) {
  return [...Map.groupBy(sites, (site) => `${site.site} ${site.className}`).values()].map((same) => ({
    ...same[0],
    ...Object.fromEntries(Object.entries(MEASURES).map(([name, { of }]) => [name, of(same[0]) == null ? null : sum(same, of)])),
  }));
}

function Allocations({ sites, asked }) {
  const offered = Object.entries(MEASURES).filter(([, { of }]) => sites.some((site) => of(site) != null));
  const [name, measure] = offered.find(([key]) => key === asked) ?? offered[0];
  const stacks = useMemo(() => sites.filter(measure.of).map((site) => ({
    frames: [...(site.stack.length ? site.stack.map(frameName).reverse() : [site.site]), `new ${site.className}`],
    bytes: measure.of(site),
  })), [sites, name]);
  const rows = useMemo(() => byLine(sites).sort((a, b) => b[name] - a[name]), [sites, name]);
  const source = sites.some((site) => site.estimated) ? 'estimate' : 'ours';
  const choice = html`<${Choice} label="Which bytes" parameter="measure" value=${name}
    options=${Object.fromEntries(offered.map(([key, { title }]) => [key, title]))} />`;
  return html`
    <${Card} title="Where objects are allocated" source=${source} actions=${choice}>
      ${stacks.length ? html`<${FlameGraph} stacks=${stacks} />` : html`<p class="none">None so far.</p>`}
    <//>
    <${Card} title="Sites" source=${source} csv=${runPath(useRun(), 'sites')}>
      <${Table} rows=${rows} columns=${[
        { title: 'Site', term: 'site', value: 'site', cell: (row) => html`<${Code} name=${row.site} brief />` },
        { title: 'Class', value: 'className', cell: (row) => html`<${Code} name=${row.className} brief />` },
        { title: 'Allocated', value: 'allocated', format: bytes, bar: 'second' },
        { title: 'Survived', value: (row) => (row.survived == null ? null : row.survived / row.allocated), format: percent },
        { title: 'Not yet dead', term: 'undead', value: 'live', format: bytes, bar: 'ours' },
      ]} />
    <//>`;
}

export function Sites({ query }) {
  const run = useRun();
  const reason = {
    dump: 'A heap dump does not say where objects were allocated.',
    'gc-log': 'A GC log does not say where objects were allocated.',
    recording: 'This recording has no allocation samples.',
  }[run.source];
  const resource = useResource(runPath(run, 'sites'), `${run.lastMarkingNo} ${run.state} ${Math.floor(run.lastMicros / REFRESH_MICROS)}`);
  return html`<${Load} from=${resource} height=${400}>${(sites) => (sites.length
    ? html`<${Allocations} sites=${sites} asked=${query.get('measure')} />`
    : html`<${Empty} title="No allocation sites">${reason ? `${reason} The agent samples them.` : 'None has been reported yet.'}<//>`)}<//>`;
}
