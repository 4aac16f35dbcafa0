// The small pieces that views are made of.
import { html, useRef, useState } from '../lib.js';
import { API, saved } from '../data.js';
import { withoutPackages } from '../format.js';
import { GLOSSARY } from '../glossary.js';
import { linkWith } from '../route.js';

const SOURCES = { ours: 'ours', jvm: 'JVM', agent: 'agent', estimate: 'estimate' };
const TIP_WIDTH = 280;

/** A word that explains itself on hover, touch or focus. `of` is a key of the glossary. */
export function Term({ of, children, class: look = 'term' }) {
  const [place, setPlace] = useState(null);
  const show = ({ currentTarget }) => {
    const { left, top, bottom } = currentTarget.getBoundingClientRect();
    const side = bottom > innerHeight - 140 ? { bottom: `${innerHeight - top + 6}px` } : { top: `${bottom + 6}px` };
    setPlace({ ...side, left: `${Math.max(8, Math.min(left, innerWidth - TIP_WIDTH - 24))}px`, maxWidth: `${TIP_WIDTH}px` });
  };
  const hide = () => setPlace(null);
  return html`<span class=${look} tabindex="0" aria-description=${GLOSSARY[of]} onMouseEnter=${show} onFocus=${show}
      onMouseLeave=${hide} onBlur=${hide} onKeyDown=${(event) => event.key === 'Escape' && hide()}
    >${children}${place && html`<span class="tip" role="tooltip" style=${place}>${GLOSSARY[of]}</span>`}</span>`;
}

/** Whose figures these are: any of ours, jvm, agent and estimate, with spaces between. */
export const Source = ({ of }) =>
  of?.split(' ').map((source) => html`<${Term} of=${source} class="source ${source}">${SOURCES[source]}<//>`);

/** `csv` is the path of a list to offer for download. */
export const Card = ({ title, source, note, actions, csv, wide, children }) => html`
  <section class="card ${wide ? 'wide' : ''}">
    <header>
      <h2>${title}</h2><${Source} of=${source} />
      <div class="actions">
        ${actions}
        ${csv && !saved && html`<a class="button" download href="${API}${csv}${csv.includes('?') ? '&' : '?'}format=csv">CSV</a>`}
      </div>
    </header>
    ${note && html`<p class="note">${note}</p>`}
    ${children}
  </section>`;

export const Stats = ({ children }) => html`<dl class="stats">${children}</dl>`;

export const Stat = ({ label, term, source, value, detail }) => html`
  <div class="stat">
    <dt>${term ? html`<${Term} of=${term}>${label}<//>` : label}<${Source} of=${source} /></dt>
    <dd class="value">${value}</dd>
    ${detail && html`<dd class="detail">${detail}</dd>`}
  </div>`;

export const Empty = ({ title, children }) => html`<div class="empty"><h2>${title}</h2><p>${children}</p></div>`;

export const Failure = ({ error, retry }) => html`
  <div class="failure" role="alert">
    <span><strong>This could not be shown.</strong> ${error.message.replace(/^./, (first) => first.toUpperCase())}</span>
    ${retry && !saved && html`<button class="button" onClick=${() => retry()}>Try again</button>`}
  </div>`;

/** Shows a resource through the function that is its child, or else that it is loading or has failed. */
export const Load = ({ from: { data, error, retry }, height = 160, children }) => html`
  ${error && html`<${Failure} error=${error} retry=${retry} />`}
  ${data !== undefined
    ? children(data)
    : !error && html`<div class="loading" role="status" aria-label="Loading" style=${{ height: `${height}px` }}></div>`}`;

/** Links that set one parameter of the address. `options` maps values to labels; `also` sets other parameters too. */
export const Choice = ({ label, parameter, value, options, also }) => html`
  <nav class="choice" aria-label=${label}>
    ${Object.entries(options).map(([option, text]) => html`
      <a href=${linkWith({ ...also, [parameter]: option })} aria-current=${option === value ? 'true' : null}>${text}</a>`)}
  </nav>`;

/** A class, field or frame, with its package dimmed, or left out if `brief`. */
export function Code({ name, brief }) {
  const rest = withoutPackages(name);
  if (brief || !name.endsWith(rest)) return html`<code title=${name}>${brief ? rest : name}</code>`;
  return html`<code><span class="package">${name.slice(0, name.length - rest.length)}</span><wbr />${rest}</code>`;
}

/** The steps from a root. The one named by `mark` stands out. */
export const Path = ({ steps, mark }) => html`
  <ol class="path">${steps.map((step) => html`<li class=${step === mark ? 'marked' : ''}><${Code} name=${step} brief /></li>`)}</ol>`;

export function Command({ children }) {
  const text = useRef();
  const [copied, setCopied] = useState(false);
  const copy = () => navigator.clipboard.writeText(text.current.textContent).then(() => setCopied(true));
  return html`
    <div class="command">
      <code ref=${text}>${children}</code>
      ${navigator.clipboard && html`<button class="button" onClick=${copy} onBlur=${() => setCopied(false)}>${copied ? 'Copied' : 'Copy'}</button>`}
    </div>`;
}
