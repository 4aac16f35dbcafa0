import { html } from '../lib.js';
import { Plot } from '../charts/plot.js';
import { hasAny, TimeChart, useTimeline, ZoomControls } from '../charts/time-chart.js';
import { isOver, runPath, useRun, useRunResource } from '../data.js';
import { bytes, percent } from '../format.js';
import { Card, Empty, Load, Stat, Stats, Term } from '../ui/parts.js';

const SURVIVORS = [
  { series: 'surviving-bytes', figure: 'mean', label: 'Survived', color: 'ours', kind: 'area' },
  { series: 'predicted-surviving-bytes', figure: 'mean', label: 'Predicted', color: 'second', kind: 'dashed' },
];
const BASES = {
  objects: { source: 'ours', text: 'Every object is followed.' },
  samples: { source: 'ours estimate', text: 'What survived is estimated from sampled objects.' },
  jvm: { source: 'ours jvm', text: 'The prediction is ours; what survived is the JVM’s figure.' },
};
const GROUPS = { eden: 'Eden regions', survivor: 'Survivor regions' };

const ageAxis = (first, last) => ({ range: [first - 0.5, Math.max(last, first + 1) + 0.5], tick: (age) => (age < first ? '' : age), label: (age) => `age ${age}` });

function ByAge({ group, predictions }) {
  const ages = predictions.map(({ age }) => age);
  const lines = [
    { label: 'Survived last time', color: 'ours', kind: 'dots', x: ages, y: predictions.map(({ lastRate }) => lastRate) },
    { label: 'Predicted', color: 'second', kind: 'dashed', x: ages, y: predictions.map(({ prediction }) => prediction) },
  ];
  return html`
    <${Card} title="${GROUPS[group]}, by age" source="ours" csv=${runPath(useRun(), 'predictor')}
      note=${html`The share of a region that survives, by the <${Term} of="region age">region’s age<//>.`}>
      <${Plot} lines=${lines} x=${ageAxis(0, ages.at(-1))} format=${percent} fractional height=${190} label="Survival rate by age" />
    <//>`;
}

function AgeTable({ evacuation, source }) {
  const line = { label: 'Largest', color: 'ours', kind: 'bars', x: evacuation.bytesByAge.map((_, index) => index + 1), y: evacuation.bytesByAge };
  return html`
    <${Card} title="Young objects, by age" source=${source}
      note=${html`Bytes of each <${Term} of="object age">age<//> after a recent young cycle.`}>
      <${Plot} lines=${[line]} x=${ageAxis(1, line.x.length)} format=${bytes} height=${190} label="Bytes by age" />
    <//>`;
}

export function Survival() {
  const run = useRun();
  const timeline = useTimeline();
  const predictions = useRunResource('predictor').data ?? [];
  const latest = useRunResource('cycles', { kind: ['young', 'mixed'], order: 'desc', limit: 200 });
  const young = latest.data?.filter(({ kind }) => kind === 'young' || kind === 'mixed');
  const cycle = young?.find(({ detailed }) => detailed) ?? young?.[0];
  const evacuation = useRunResource(cycle && `cycles/${cycle.cycleNo}`).data?.evacuation;
  const basis = BASES[evacuation?.basis] ?? { source: 'ours' };
  if (latest.data && !cycle) {
    const reason = run.source === 'dump' ? 'A dump is one moment, so nothing in it is born or dies.' : `There ${isOver(run) ? 'was' : 'has been'} no young collection.`;
    return html`<${Empty} title="No survival to show">${reason}<//>`;
  }
  return html`<${Load} from=${timeline} height=${400}>${(data) => {
    const [survived, predicted] = SURVIVORS.map(({ series }) => data.series[series]?.overallMean);
    return html`
      ${survived != null && html`
        <${Stats}>
          <${Stat} label="Survived" source=${basis.source.split(' ').at(-1)} value=${bytes(survived)} detail="in a young cycle, on average" />
          <${Stat} label="Predicted" source="ours" value=${bytes(predicted)} detail="on average, erring high as G1 does" />
          ${evacuation && evacuation.basis !== 'none' && html`<${Stat} label="Share of eden" term="eden" value=${percent(evacuation.survivingBytes / evacuation.edenBytes)} detail="in a recent cycle" />`}
        <//>`}
      <${Card} title="Survivors of eden, over time" source=${basis.source} note=${basis.text} actions=${html`<${ZoomControls} />`}>
        ${hasAny(data, SURVIVORS)
          ? html`<${TimeChart} timeline=${data} lines=${SURVIVORS} format=${bytes} height=${230} label="Predicted and actual survivors over time" />`
          : html`<p class="none">The source does not tell what survived in this stretch of time.</p>`}
      <//>
      <div class="grid">
        ${[...Map.groupBy(predictions.filter(({ samples }) => samples > 0), ({ group }) => group)].map(([group, list]) => html`
          <${ByAge} key=${group} group=${group} predictions=${list} />`)}
        ${evacuation?.bytesByAge.some(Boolean) && html`<${AgeTable} evacuation=${evacuation} source=${basis.source.split(' ').at(-1)} />`}
      </div>`;
  }}<//>`;
}
