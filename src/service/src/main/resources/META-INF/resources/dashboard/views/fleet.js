import { html, useEffect, useState } from '../lib.js';
import { Sparkline } from '../charts/sparkline.js';
import { useResource, useTicks } from '../data.js';
import { ago, bytes, counted, percent } from '../format.js';
import { go, linkWith, replaceWith, runLink, withQuery } from '../route.js';
import { Command, Empty, Load, Source, Term } from '../ui/parts.js';
import { pausedShare, SOURCE_NAMES, State, VERDICTS } from '../ui/status.js';
import { Upload } from '../ui/upload.js';

const PAGE = 50;
const REFRESH_MILLIS = 2000;
const STATES = ['running', 'silent', 'importing', 'ended', 'failed'];

const Welcome = () => html`
  <div class="welcome">
    <h1>See what your JVM’s heap is doing</h1>
    <p class="muted">There are no runs yet. The first appears here as soon as it sends anything.</p>
    <div class="grid">
      <section class="card">
        <h2>Watch a JVM</h2>
        <p class="note">Attach to one that is running:</p><${Command}>shadowheap attach PID<//>
        <p class="note">Or start one under the agent:</p><${Command}>shadowheap run -- java -jar app.jar<//>
      </section>
      <${Upload} large />
    </div>
  </div>`;

function Filters({ query, runs }) {
  const labels = query.getAll('label');
  const keys = [...new Set(runs.flatMap((run) => Object.keys(run.labels)))].sort();
  const addLabel = (event) => {
    event.preventDefault();
    const field = event.target.elements.label;
    go(linkWith({ label: [...new Set([...labels, field.value.trim()])] }));
    field.value = '';
  };
  const select = (parameter, label, options) => html`
    <select aria-label=${label} value=${query.get(parameter) ?? ''} onChange=${({ target }) => go(linkWith({ [parameter]: target.value }))}>
      ${options.map(([value, text]) => html`<option value=${value}>${text}</option>`)}
    </select>`;
  return html`
    <form class="filters" role="search" onSubmit=${addLabel}>
      <input type="search" aria-label="Name" placeholder="Filter by name" value=${query.get('search') ?? ''}
        onInput=${({ target }) => replaceWith({ search: target.value })} />
      <input name="label" aria-label="Label" placeholder="Label, as key=value" list="labels" autocomplete="off" />
      <datalist id="labels">
        ${[...new Set(runs.flatMap((run) => Object.entries(run.labels).map((label) => label.join('='))))].map((label) => html`<option value=${label} />`)}
      </datalist>
      <button class="unseen" tabindex="-1">Add the label</button>
      ${select('state', 'State', [['', 'Any state'], ...STATES.map((state) => [state, state])])}
      ${select('group', 'Grouping', [['', 'Group by name'], ...keys.map((key) => [key, `Group by ${key}`])])}
      ${labels.map((label) => html`
        <a class="label on" href=${linkWith({ label: labels.filter((other) => other !== label) })} aria-label="Remove ${label}">${label} ×</a>`)}
    </form>`;
}

function Row({ run, labels }) {
  const verdict = VERDICTS[run.verdict];
  const ours = run.liveBytes != null;
  const size = run.liveBytes ?? run.trendBytes.at(-1);
  return html`
    <li class="run">
      <div class="who">
        <a class="name" href=${runLink(run)}>${run.name}</a>
        <p class="facts">
          <span>${SOURCE_NAMES[run.source] ?? 'Starting'} · ${ago(run.createdAt)}</span>
          ${Object.entries(run.labels).map((label) => label.join('=')).map((label) => html`
            <a class="label" href=${linkWith({ label: [...new Set([...labels, label])] })} title=${label}>${label}</a>`)}
        </p>
      </div>
      <div><${State} run=${run} /></div>
      <div class="trend">
        <span>${bytes(size)}${size != null && html`<${Source} of=${ours ? 'ours' : 'jvm'} />`}</span>
        <${Sparkline} values=${run.trendBytes} color=${ours ? 'ours' : 'jvm'} label="From ${bytes(run.trendBytes[0])} to ${bytes(size)}" />
      </div>
      <div class="paused">${percent(pausedShare(run.pauseMillis, run.lastMicros - run.firstMicros))}${run.collections > 0 && html`<span class="narrow"> paused</span>`}</div>
      <div class="judged">
        ${verdict && (ours || run.verdict === 'growing-outside-heap')
          ? html`<a class="pill ${verdict.tone}" href=${runLink(run, 'leaks')}>${run.suspects ? counted(run.suspects, 'suspect') : verdict.title}</a>`
          : html`<span class="muted">–</span>`}
      </div>
    </li>`;
}

function Runs({ runs, query }) {
  const key = query.get('group');
  const titleOf = (run) => (key ? (Object.hasOwn(run.labels, key) ? `${key}=${run.labels[key]}` : `No ${key}`) : run.name);
  if (!runs.length) return html`<${Empty} title="No run matches"><a href="#/">Clear the filters</a><//>`;
  return html`
    <section class="card runs">
      <div class="run heading">
        <span>Run</span><span>State</span><span><${Term} of="trend">Live bytes<//></span>
        <span><${Term} of="paused">Paused<//><${Source} of="jvm" /></span><span><${Term} of="suspect">Suspects<//></span>
      </div>
      ${[...Map.groupBy(runs, titleOf)].map(([title, members]) => html`
        <div class="group ${key || members.length > 1 ? 'titled' : ''}" key=${title}>
          ${(key || members.length > 1) && html`<h2>${title} <span class="muted">${counted(members.length, 'run')}</span></h2>`}
          <ul>${members.map((run) => html`<${Row} key=${run.id} run=${run} labels=${query.getAll('label')} />`)}</ul>
        </div>`)}
    </section>`;
}

export function Fleet({ query }) {
  const [limit, setLimit] = useState(PAGE);
  const filter = { search: query.get('search'), state: query.get('state'), label: query.getAll('label') };
  const fleet = useResource(withQuery('fleet', { ...filter, limit }), useTicks(REFRESH_MILLIS));
  useEffect(() => {
    document.title = 'shadowheap';
  }, []);
  if (fleet.data?.length === 0 && fleet.path === withQuery('fleet', { limit }) && !fleet.error) return html`<${Welcome} />`;
  return html`
    <div class="title"><h1>Runs</h1></div>
    <div class="stack">
      <${Filters} query=${query} runs=${fleet.data ?? []} />
      <${Load} from=${fleet} height=${240}>${(runs) => html`
        <${Runs} runs=${runs} query=${query} />
        ${runs.length === limit && html`<button class="button more" onClick=${() => setLimit(limit + PAGE)}>Show older runs</button>`}`}
      <//>
      <${Upload} />
    </div>`;
}
