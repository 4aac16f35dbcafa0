import { html, useRef } from '../lib.js';
import { REGION_TYPES, RegionMap, typeOf } from '../charts/region-map.js';
import { runPath, useMarkingResource, useRun } from '../data.js';
import { bytes, count, moment, percent, sum } from '../format.js';
import { replaceWith, runLink } from '../route.js';
import { Card, Load, Term } from '../ui/parts.js';
import { Table } from '../ui/table.js';
import { NoObjects } from './verdict.js';

function Slider({ markings, cycle }) {
  const run = useRun();
  const last = markings.length - 1;
  const index = cycle ? Math.max(0, markings.findLastIndex(({ cycleNo }) => cycleNo <= cycle)) : last;
  const marking = markings[index];
  const when = moment(run, marking.micros / 1e6);
  // At its end, the slider follows a live run.
  const slide = ({ target }) => replaceWith({ cycle: target.valueAsNumber === last ? null : markings[target.valueAsNumber].cycleNo });
  return html`
    <div class="slider">
      <input type="range" min="0" max=${last} value=${index} onInput=${slide} aria-label="Marking" aria-valuetext="Cycle ${marking.cycleNo}, ${when}" />
      <span><a href=${runLink(run, 'cycles', { cycle: cycle ?? marking.cycleNo })}>Cycle ${count(+(cycle ?? marking.cycleNo))}</a> · ${when}</span>
    </div>`;
}

function Totals({ regions }) {
  const byType = Map.groupBy(regions, typeOf);
  const rows = REGION_TYPES.filter((type) => byType.has(type)).map((type) => ({
    type,
    regions: byType.get(type).length,
    used: sum(byType.get(type), (region) => region.usedBytes),
    live: sum(byType.get(type), (region) => region.liveBytes),
  }));
  const name = ({ type }) => html`
    <span class="key"><i class="bars" style=${{ color: `var(--${type})` }}></i>
      ${type === 'eden' || type === 'humongous' ? html`<${Term} of=${type}>${type}<//>` : type}</span>`;
  return html`<${Table} rows=${rows} columns=${[
    { title: 'Type', value: 'type', cell: name },
    { title: 'Regions', value: 'regions', format: count },
    { title: 'Used', value: 'used', format: bytes },
    { title: 'Live', term: 'live', value: 'live', format: bytes },
    { title: 'Garbage', value: (row) => 1 - row.live / row.used, format: percent },
  ]} />`;
}

export function Regions({ query }) {
  const run = useRun();
  const cycle = query.get('cycle');
  const markings = useMarkingResource('markings').data ?? [];
  const regions = useMarkingResource('regions', { cycle });
  const mostRegions = useRef(0);
  if (run.liveBytes == null) return html`<${NoObjects} title="No regions to show" />`;
  mostRegions.current = Math.max(mostRegions.current, regions.data?.length ?? 0);
  const note = regions.data?.length > 0 && html`
    ${count(regions.data.length)} <${Term} of="region">regions<//> of ${bytes(regions.data[0].capacityBytes)}. Solid is live, pale is garbage.
    ${run.source === 'dump' ? ' Objects lie at the JVM’s own addresses.' : ' This is the layout of our copy of the heap, not the JVM’s.'}`;
  return html`
    <${Card} title="Regions" source="ours" note=${note} csv=${runPath(run, 'regions', { cycle })}>
      ${markings.length > 1 && html`<${Slider} markings=${markings} cycle=${cycle} />`}
      <${Load} from=${regions} height=${320}>${(list) => html`
        <${RegionMap} regions=${list} slots=${mostRegions.current} /><${Totals} regions=${list} />`}
      <//>
    <//>`;
}
