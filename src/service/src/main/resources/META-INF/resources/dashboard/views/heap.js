import { html } from '../lib.js';
import { saved, useRun } from '../data.js';
import { Choice } from '../ui/parts.js';
import { Classes } from './classes.js';
import { Compare } from './compare.js';
import { Dominators } from './dominators.js';
import { Sites } from './sites.js';
import { Threads } from './threads.js';

const PARTS = {
  dominators: { title: 'Dominators', component: Dominators },
  classes: { title: 'Classes', component: Classes },
  sites: { title: 'Sites', component: Sites },
  threads: { title: 'Threads', component: Threads, offered: (run) => run.source === 'dump' },
  compare: { title: 'Compare', component: Compare, offered: () => !saved },
};

export function Heap({ query }) {
  const run = useRun();
  const offered = Object.entries(PARTS).filter(([, part]) => part.offered?.(run) ?? true);
  const [name, part] = offered.find(([key]) => key === (query.get('show') ?? (run.source === 'recording' && 'sites'))) ?? offered[0];
  return html`
    <${Choice} label="What to show of the heap" parameter="show" value=${name} also=${{ search: null }}
      options=${Object.fromEntries(offered.map(([key, { title }]) => [key, title]))} />
    <${part.component} query=${query} />`;
}
