// The dashboard's entry point. views/index.js lists the views of a run.
import { html, render, useEffect } from './lib.js';
import { saved } from './data.js';
import { useRoute } from './route.js';
import { ThemeSwitch } from './ui/theme.js';
import { Fleet } from './views/fleet.js';
import { RunPage } from './views/run-page.js';

function App() {
  const route = useRoute();
  const run = saved ? saved[''].id : route.run;
  useEffect(() => scrollTo(0, 0), [route.path]);
  return html`
    <button class="skip" onClick=${() => document.querySelector('main').focus()}>Skip to content</button>
    <header class="bar">
      <a class="brand" href="#/"><span class="logo"></span>shadowheap</a>
      ${saved ? html`<span class="muted">Saved report</span>` : run && html`<a class="quiet" href="#/">All runs</a>`}
      <${ThemeSwitch} />
    </header>
    <main tabindex="-1">
      ${run ? html`<${RunPage} key=${run} id=${run} route=${route} />` : html`<${Fleet} query=${route.query} />`}
    </main>`;
}

render(html`<${App} />`, document.getElementById('app'));
