import { html, useEffect, useErrorBoundary } from '../lib.js';
import { RunContext, saved, useFollowedRun, useMarkingResource, useResource, useRun } from '../data.js';
import { bytes, dateTime } from '../format.js';
import { runLink, withQuery } from '../route.js';
import { Empty, Failure, Load } from '../ui/parts.js';
import { SOURCE_NAMES, State } from '../ui/status.js';
import { VIEWS } from './index.js';

function Facts() {
  const run = useRun();
  const jvm = useMarkingResource('jvm-descriptions', { order: 'desc', limit: 1 }).data?.[0] ?? {};
  const facts = [
    SOURCE_NAMES[run.source],
    (jvm.version ?? jvm.feature) && `JDK ${jvm.version ?? jvm.feature}`,
    jvm.collector,
    jvm.maxHeapBytes && `${bytes(jvm.maxHeapBytes)} heap`,
    run.startedAt && dateTime(run.startedAt),
  ];
  return html`
    <p class="facts">
      <span>${facts.filter(Boolean).join(' · ')}</span>
      ${Object.entries(run.labels).map(([key, value]) => html`
        <a class="label" href=${saved ? null : withQuery('#/', { label: `${key}=${value}` })}>${key}=${value}</a>`)}
    </p>`;
}

function View({ view, query }) {
  const [error, reset] = useErrorBoundary((cause) => console.error(cause));
  if (!view) return html`<${Empty} title="There is no such view">Choose one of the tabs above.<//>`;
  return error ? html`<${Failure} error=${error} retry=${reset} />` : html`<${view.component} query=${query} />`;
}

function Run({ first, route }) {
  const { run, trouble } = useFollowedRun(first);
  const views = VIEWS.filter(({ needsService }) => !(needsService && saved));
  const view = views.find(({ path }) => path === route.view);
  useEffect(() => {
    document.title = `${run.name} · ${view?.title ?? 'shadowheap'}`;
  }, [run.name, view]);
  return html`
    <${RunContext.Provider} value=${run}>
      <div class="title"><h1>${run.name}</h1>${!saved && html`<${State} run=${run} />`}</div>
      <${Facts} />
      <nav class="tabs" aria-label="Views">
        ${views.map((each) => html`<a href=${runLink(run, each.path)} aria-current=${each === view ? 'page' : null}>${each.title}</a>`)}
      </nav>
      <div class="stack">
        ${trouble && html`<p class="notice" role="status">${trouble}</p>`}
        ${run.error && html`<p class="notice bad" role="alert">${run.error}</p>`}
        ${run.partial && html`<p class="notice">The input is incomplete, and so is every figure here.</p>`}
        <${View} key=${route.view} view=${view} query=${route.query} />
      </div>
    <//>`;
}

export function RunPage({ id, route }) {
  return html`<${Load} from=${useResource(`runs/${id}`)} height=${320}>${(run) => html`<${Run} first=${run} route=${route} />`}<//>`;
}
