import { html } from '../lib.js';
import { Plot } from '../charts/plot.js';
import { runPath, useResource, useRun } from '../data.js';
import { bytes, count, micros, millis, percent } from '../format.js';
import { go, linkWith } from '../route.js';
import { Card, Code, Command, Empty, Load, Term } from '../ui/parts.js';

const LEAST_COLLECTIONS = 10;
const FIELDS = [
  { name: 'young', label: 'Young size', was: ({ youngBytes }) => (youngBytes ? bytes(youngBytes) : 'adaptive') },
  { name: 'heap', label: 'Heap size', was: ({ heapBytes }) => bytes(heapBytes) },
  { name: 'pauseGoal', label: 'Pause goal', was: ({ pauseGoalMillis }) => `${pauseGoalMillis} ms` },
  { name: 'tenuring', label: 'Tenuring limit', term: 'tenuring', was: ({ maxTenuringThreshold }) => maxTenuringThreshold },
  { name: 'markingThreshold', label: 'Marking at', term: 'marking threshold', was: ({ markingPercent }) => (markingPercent ? `${markingPercent}%` : 'adaptive') },
  { name: 'overhead', label: 'Time paused', term: 'overhead', was: () => '5%' },
];
const FIGURES = [
  ['Young collections', 'youngCollections', count],
  ['Copied', 'copiedBytes', bytes],
  ['Promoted', 'promotedBytes', bytes],
  ['Total pause', 'pauseMillis', millis],
  ['Longest pause', 'longestPauseMillis', millis],
  ['Markings', 'markings', count],
  ['Full collections', 'fullCollections', count],
];
const ADVICE = { heap: 'Heap size', 'early-promotion': 'Early promotion', 'survivor-overflow': 'Survivor overflow', 'humongous-churn': 'Humongous churn' };

function Settings({ asked, observed, onSame }) {
  const submit = (event) => {
    event.preventDefault();
    const typed = Object.fromEntries(new FormData(event.currentTarget));
    if (FIELDS.every(({ name }) => typed[name] === (asked[name] ?? ''))) onSame();
    go(linkWith(typed));
  };
  return html`
    <form class="settings" onSubmit=${submit}>
      ${FIELDS.map(({ name, label, term, was }) => html`
        <label>
          <span>${term ? html`<${Term} of=${term}>${label}<//>` : label}</span>
          <input name=${name} key=${asked[name]} defaultValue=${asked[name] ?? ''} placeholder=${observed ? was(observed) : ''} autocomplete="off" />
        </label>`)}
      <button class="button">Predict</button>
    </form>`;
}

function Prediction({ answer }) {
  const range = (key, format) => [...new Set([answer.low[key], answer.high[key]].map((value) => format(value).replace(' ', '\u00a0')))].join(' to\u00a0');
  return html`
    <${Card} title="Predicted beside observed" source="jvm estimate"
      note="Totals over ${micros(answer.toMicros - answer.fromMicros)} of the run, which allocated ${bytes(answer.allocatedBytes)}.">
      <div class="table">
        <table class="prediction">
          <thead><tr><th scope="col">Figure</th>${['Observed', 'Predicted', 'Range'].map((title) => html`<th scope="col" class="number">${title}</th>`)}</tr></thead>
          <tbody>
            ${FIGURES.map(([title, key, format]) => html`
              <tr>
                <td>${title}</td>
                <td class="number">${format(answer.observed[key])}</td>
                <td class="number"><strong>${format(answer[key])}</strong></td>
                <td class="number muted">${range(key, format)}</td>
              </tr>`)}
          </tbody>
        </table>
      </div>
      <p class="note">The risk of a full collection for want of room is <strong>${answer.fullCollectionRisk}</strong>.</p>
    <//>`;
}

const Advice = ({ advice }) => html`
  <${Card} title="Advice" source="estimate">
    ${advice.map(({ kind, message, flags, sites }) => html`
      <div class="advice">
        <h3>${ADVICE[kind]}</h3>
        <p>${message}</p>
        ${flags.length > 0 && html`<${Command}>${flags.join(' ')}<//>`}
        ${sites.length > 0 && html`<ul class="sites">${sites.map((site) => html`<li><${Code} name=${site} /></li>`)}</ul>`}
      </div>`)}
  <//>`;

function Lifetimes({ answer: { survival, basis } }) {
  const x = survival.map(({ ageBytes }) => Math.log2(ageBytes));
  const line = (label, key, kind) => ({ label, kind, color: 'ours', x, y: survival.map((point) => point[key]) });
  const age = (power) => bytes(2 ** power);
  return html`
    <${Card} title="How long bytes live" source="estimate" note="The share still alive, by how much has been allocated since. ${basis.join(' ')}">
      <${Plot} lines=${[line('Alive', 'share', 'area'), line('At least', 'low', 'dashed'), line('At most', 'high', 'dashed')]}
        x=${{ range: [x[0], x.at(-1)], tick: age, label: (power) => `after ${age(power)}` }}
        format=${percent} fractional height=${200} label="Share of bytes alive, by age" />
    <//>`;
}

export function WhatIf({ query }) {
  const run = useRun();
  const asked = Object.fromEntries(FIELDS.map(({ name }) => [name, query.get(name)]));
  const enough = run.collections >= LEAST_COLLECTIONS;
  const result = useResource(enough ? runPath(run, 'whatif', asked) : null, run.state);
  if (!enough) {
    return html`<${Empty} title="Too few collections to predict from">
      A what-if needs ${LEAST_COLLECTIONS} of the JVM’s young collections, from the agent, a flight recording or a GC log with ages.<//>`;
  }
  const refusal = [400, 422].includes(result.error?.status) && result.error.message.replace(/^./, (first) => first.toUpperCase());
  return html`
    <${Card} title="What if the JVM had run with" note="Leave a field empty to keep it as it was. Sizes are written as in its flags, such as 512m or 2g.">
      <${Settings} asked=${asked} observed=${result.data?.observedSettings} onSame=${result.retry} />
    <//>
    ${refusal
      ? html`<${Empty} title="No answer">${refusal}.<//>`
      : html`<${Load} from=${result} height=${360}>${(answer) => html`
          <div class="grid"><${Prediction} answer=${answer} /><${Advice} advice=${answer.advice} /></div>
          <${Lifetimes} answer=${answer} />`}<//>`}`;
}
