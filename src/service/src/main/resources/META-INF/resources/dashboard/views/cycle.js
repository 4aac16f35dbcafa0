import { html } from '../lib.js';
import { isOver, runPath, saved, useResource, useRun, useRunResource } from '../data.js';
import { bytes, count, counted, millis, moment, sum, words } from '../format.js';
import { go, linkWith } from '../route.js';
import { Card, Choice, Empty, Load, Stat, Stats, Term } from '../ui/parts.js';
import { Table } from '../ui/table.js';
import { CycleFigures } from './cycle-figures.js';

const KINDS = { '': 'All', young: 'Young', mixed: 'Mixed', mark: 'Mark', full: 'Full' };

/** A report has only lengths. Each phase is drawn after the one before it, and its parts from its start. */
function Phases({ phases }) {
  const total = sum(phases, (phase) => (phase.depth ? 0 : phase.millis)) || 1;
  const nextStart = [0];
  return html`
    <dl class="bars phases">
      ${phases.map(({ name, depth, millis: length, run }) => {
        const start = Math.min(total, nextStart[depth] ?? 0);
        [nextStart[depth], nextStart[depth + 1]] = [start + length, start];
        return html`
          <dt class=${depth ? 'muted' : ''} style=${{ paddingLeft: `${depth * 14}px` }}>${words(name.split('/').at(-1))}</dt>
          <dd class="track" title=${run && `Mean so far ${millis(run.meanMillis)}, longest ${millis(run.maxMillis)}`}>
            <span style=${{ left: `min(${(100 * start) / total}%, 100% - 2px)`, width: `${(100 * length) / total}%`, background: 'var(--ours)', opacity: depth ? 0.45 : 1 }}></span>
          </dd>
          <dd class="number">${millis(length)}</dd>`;
      })}
    </dl>`;
}

function Report({ report }) {
  const run = useRun();
  const { heap, evacuation, marking } = report;
  const estimated = { samples: 'estimate', jvm: 'jvm' }[evacuation?.basis];
  return html`
    <${Stats}>
      <${Stat} label="Kind" term="cycle" value=${KINDS[report.kind]} detail="${words(report.cause)}, at ${moment(run, report.endMicros / 1e6)}" />
      <${Stat} label="Our time" source="ours" value=${millis(sum(report.phases, (phase) => (phase.depth ? 0 : phase.millis)))} detail="not a pause of the JVM" />
      ${heap.liveBytes != null && html`<${Stat} label="Live" term="live" source="ours" value=${bytes(heap.liveBytes)} detail=${counted(heap.liveObjects, 'object')} />`}
      ${marking && heap.liveBytes != null && html`<${Stat} label="Unreachable" source="ours" value=${bytes(marking.missedBytes)} detail="${counted(marking.freedRegions, 'region')} freed" />`}
      ${evacuation && evacuation.basis !== 'none' && html`
        <${Stat} label="Survived" source=${estimated ?? 'ours'} value=${bytes(evacuation.survivingBytes)} detail="of ${bytes(evacuation.edenBytes)} of eden" />
        <${Stat} label="Promoted" term="promotion" source=${estimated ?? 'ours'} value=${bytes(evacuation.promotedBytes)} detail="${bytes(evacuation.copiedBytes)} copied" />`}
    <//>
    <${Card} title="Phases" source="ours"><${Phases} phases=${report.phases} /><//>
    <${CycleFigures} report=${report} />`;
}

function Recent({ kind }) {
  const run = useRun();
  const parameters = { kind, order: 'desc' };
  return html`
    <${Card} title="Latest cycles" source="ours" csv=${runPath(run, 'cycles', { ...parameters, limit: 10000 })}
      actions=${html`<${Choice} label="Kind of cycle" parameter="kind" value=${kind ?? ''} options=${KINDS} />`}>
      <${Load} from=${useRunResource('cycles', { ...parameters, limit: 160 })}>${(cycles) => html`
        <${Table} rows=${cycles.filter((cycle) => !kind || cycle.kind === kind)} limit=${10} columns=${[
          { title: 'Cycle', value: 'cycleNo', format: count,
            cell: ({ cycleNo }) => html`<a href=${linkWith({ cycle: cycleNo })} onClick=${() => scrollTo(0, 0)}>${count(cycleNo)}</a>` },
          { title: 'Kind', value: 'kind' },
          { title: 'Cause', value: (cycle) => words(cycle.cause) },
          { title: 'When', value: 'endMicros', format: (end) => moment(run, end / 1e6) },
          { title: 'Live', value: 'liveBytes', format: bytes },
          { title: 'Survived', value: 'survivingBytes', format: bytes },
          { title: 'Our time', value: 'millis', format: millis, bar: 'ours' },
        ]} />`}
      <//>
    <//>`;
}

export function Cycles({ query }) {
  const run = useRun();
  const number = Number(query.get('cycle') ?? run.lastMarkingNo ?? run.cycles);
  const report = useResource(run.cycles > 0 ? runPath(run, `cycles/${number}`, { omit: ['regions', 'classes'] }) : null);
  if (!run.cycles) return html`<${Empty} title="No cycles">${isOver(run) ? 'The source gave our collector nothing to work on.' : 'The first appears here when it is done.'}<//>`;
  const step = (label, to) => html`<a class="button" href=${to >= 1 && to <= run.cycles ? linkWith({ cycle: to }) : null}>${label}</a>`;
  return html`
    <div class="filters">
      <label><${Term} of="cycle">Cycle<//>${' '}
        <input type="number" aria-label="Cycle" min="1" max=${run.cycles} key=${number} defaultValue=${number}
          onChange=${({ target }) => target.reportValidity() && go(linkWith({ cycle: target.value }))} />
      </label>
      <span class="muted">of ${count(run.cycles)}</span>
      ${step('Previous', number - 1)}${step('Next', number + 1)}
      ${!saved && query.has('cycle') && html`<a class="button" href=${linkWith({ cycle: null })}>Latest</a>`}
    </div>
    <${Load} from=${report} height=${400}>${(data) => html`<${Report} report=${data} />`}<//>
    <${Recent} kind=${query.get('kind')} />`;
}
