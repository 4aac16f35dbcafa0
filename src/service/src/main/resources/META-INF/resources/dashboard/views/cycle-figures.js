// The tables under a cycle's phases: its workers, roots, references and cards.
import { html } from '../lib.js';
import { useRun } from '../data.js';
import { count, millis, sum, words } from '../format.js';
import { Card, Code } from '../ui/parts.js';
import { Table } from '../ui/table.js';

const text = (title, field, term) => ({ title, term, value: (row) => words(row[field]) });
const number = (title, value, term) => ({ title, term, value, format: count });

const WORKERS = [
  text('Phase', 'phase'),
  number('Worker', 'worker', 'worker'),
  number('Objects', 'objectsScanned'),
  number('References', 'referencesReached'),
  number('Regions claimed', 'regionsClaimed'),
  number('Deepest queue', 'localPeakDepth'),
  number('Spilled', 'sharedPushes'),
  number('Steals', 'steals', 'steal'),
  { title: 'Terminating', value: 'terminationMillis', format: millis },
  { title: 'At work', value: 'millis', format: millis, bar: 'ours' },
];
const ROOTS = [text('Kind', 'kind', 'root'), text('Use', 'use'), number('Roots', 'count'), number('Cleared', 'cleared'), { title: 'Time', value: 'millis', format: millis }];
const REFERENCES = [text('Type', 'type', 'reference'), number('Discovered', 'discovered'), number('Cleared', 'cleared'), number('Enqueued', 'enqueued')];
const CARDS = [
  text('Pass', 'pass', 'card'),
  { title: 'Scope', value: (row) => ({ scan: 'this cycle', run: 'the run so far' })[row.scope] ?? `worker ${row.worker}` },
  number('Dirty', 'dirtyCards'),
  number('Clean', 'cleanCards'),
  number('Longest dirty run', 'longestDirtyRun'),
  number('Alternations', 'alternations'),
  number('Objects scanned', 'objectsScanned'),
];
const CARD_SOURCES = [
  { title: 'Field', value: 'className', cell: (row) => html`<${Code} name=${row.field === '[]' ? row.className : `${row.className}.${row.field}`} />` },
  { ...number('Cards', 'cards'), bar: 'ours' },
];

function overWorkers(roots) {
  return [...Map.groupBy(roots, ({ use, kind }) => `${use} ${kind}`).values()].map((shares) => ({
    ...shares[0],
    ...Object.fromEntries(['count', 'cleared', 'millis'].map((figure) => [figure, sum(shares, (share) => share[figure])])),
  }));
}

export function CycleFigures({ report }) {
  const walked = useRun().source === 'agent';
  const card = (title, rows, columns, more) => rows.length > 0 && html`
    <${Card} title=${title} source="ours" ...${more}><${Table} rows=${rows} columns=${columns} limit=${10} /><//>`;
  return html`
    ${card('Workers', report.workers, WORKERS)}
    ${report.roots.length + report.references.length > 0 && html`
      <div class="grid">${card('Roots', overWorkers(report.roots), ROOTS)}${card('References', report.references, REFERENCES)}</div>`}
    ${card('Cards', report.cards, CARDS, { note: walked && 'Dirty cards are the old objects that changed between walks, not each write.' })}
    ${card('What dirtied the cards', report.cardSources, CARD_SOURCES)}`;
}
