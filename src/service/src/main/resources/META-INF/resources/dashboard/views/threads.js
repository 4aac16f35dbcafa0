import { html } from '../lib.js';
import { useMarkingResource } from '../data.js';
import { bytes } from '../format.js';
import { Card, Code, Empty, Load, Term } from '../ui/parts.js';

const Thread = ({ thread }) => html`
  <details class="thread" open=${thread.outOfMemory}>
    <summary>
      <span>${thread.name} ${thread.outOfMemory && html`<span class="pill bad">Ran out of memory</span>`}</span>
      <span class="number">${bytes(thread.retainedBytes)}</span>
    </summary>
    <ol>
      ${thread.frames.map((frame) => html`
        <li><${Code} name=${frame.method} /><span class="number">${frame.retainedBytes > 0 && bytes(frame.retainedBytes)}</span></li>`)}
      ${!thread.frames.length && html`<li class="muted">No Java frames.</li>`}
    </ol>
  </details>`;

export function Threads() {
  return html`<${Load} from=${useMarkingResource('threads')}>${(threads) => (threads.length
    ? html`
      <${Card} title="Threads" source="ours" note=${html`Each with what it and its frames <${Term} of="retained">retain<//>.`}>
        ${threads.map((thread) => html`<${Thread} thread=${thread} />`)}
      <//>`
    : html`<${Empty} title="No threads">This dump has no stacks.<//>`)}<//>`;
}
