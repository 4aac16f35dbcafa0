import { html } from '../lib.js';
import { Treemap } from '../charts/treemap.js';
import { useMarkingResource, useRun } from '../data.js';
import { bytes, count, counted, percent, sum, withoutPackages } from '../format.js';
import { runLink } from '../route.js';
import { Card, Code, Load, Path, Term } from '../ui/parts.js';
import { Table } from '../ui/table.js';
import { NoObjects } from './verdict.js';

const SMALLEST_TILE = 0.003;

const objectLink = (run, id) => runLink(run, 'heap', { show: 'dominators', object: id });

function nameOf({ className, label }) {
  if (label == null) return withoutPackages(className);
  return className === 'java.lang.Class' ? `class ${withoutPackages(label)}` : `${withoutPackages(className)} “${label}”`;
}

function tilesOf(run, all, parent) {
  const whole = parent?.retainedBytes ?? run.liveBytes;
  const visible = (size) => size >= whole * SMALLEST_TILE;
  const children = all.filter((child) => visible(child.retainedBytes));
  const tiles = children.map((child) => ({
    name: nameOf(child),
    detail: child.field && withoutPackages(child.field),
    bytes: child.retainedBytes,
    href: objectLink(run, child.id),
    parts: [...child.childClasses.map((part) => ({ name: withoutPackages(part.className), bytes: part.bytes })),
      { bytes: child.retainedBytes - sum(child.childClasses, (part) => part.bytes) }],
  }));
  // Only the largest objects are kept one by one. The rest are known by class.
  const unlisted = (parent?.childClasses ?? []).map(({ className, instances, bytes: size }) => {
    const listed = children.filter((child) => child.className === className);
    return { name: withoutPackages(className), detail: `${count(instances - listed.length)} smaller ones`, bytes: size - sum(listed, (child) => child.retainedBytes) };
  }).filter((tile) => visible(tile.bytes));
  const own = { name: 'The object itself', bytes: parent?.bytes ?? 0 };
  const rest = whole - sum([...tiles, ...unlisted, own], (tile) => tile.bytes);
  return [...tiles, ...unlisted, own, { name: 'Smaller objects', bytes: rest }];
}

function References({ title, references, total }) {
  const run = useRun();
  return html`
    <${Card} title=${title} source="ours" note=${total > references.length && `The first ${references.length} of ${count(total)}.`}>
      <${Table} rows=${references} limit=${8} columns=${[
        { title: 'Field', value: 'field', cell: (row) => html`<${Code} name=${row.field} brief />${!row.strong && ' (not strong)'}` },
        { title: 'Object', value: 'className',
          cell: (row) => html`<a href=${row.retainedBytes == null ? null : objectLink(run, row.id)}><${Code} name=${row.className} brief /></a>` },
        { title: 'Retains', value: 'retainedBytes', format: bytes },
      ]} />
    <//>`;
}

function Level({ id, brief }) {
  const run = useRun();
  const children = useMarkingResource('dominators', { parent: id });
  const parent = useMarkingResource(id && `dominators/${encodeURIComponent(id)}`).data;
  const actions = id && html`
    ${parent?.dominatorId && html`<a class="button" href=${objectLink(run, parent.dominatorId)}>Up</a>`}
    <a class="button" href=${objectLink(run)}>Whole heap</a>`;
  const note = parent
    ? html`<code>${parent.id}</code> <${Term} of="retained">retains<//> ${bytes(parent.retainedBytes)} in ${counted(parent.retainedObjects, 'object')}.`
    : html`Each tile is an object, sized by what it <${Term} of="retained">retains<//>. Choose one to see what it <${Term} of="dominator">dominates<//>.`;
  return html`
    <${Card} title=${parent ? nameOf(parent) : 'Who holds the heap'} source="ours" note=${note} actions=${actions}>
      ${parent && html`<${Path} steps=${parent.path} />`}
      <${Load} from=${children} height=${440}>${(objects) => (!id || parent) && html`
        <${Treemap} items=${tilesOf(run, objects, parent)} />
        ${!brief && objects.length > 0 && html`<${Table} rows=${objects} limit=${10} columns=${[
          { title: 'Object', value: nameOf, cell: (row) => html`<a href=${objectLink(run, row.id)} title=${row.className}><code>${nameOf(row)}</code></a>` },
          { title: 'Field', value: 'field', cell: (row) => row.field && html`<${Code} name=${row.field} brief />` },
          { title: 'Objects', value: 'retainedObjects', format: count },
          { title: 'Of the heap', value: (row) => row.retainedBytes / run.liveBytes, format: percent },
          { title: 'Retains', term: 'retained', value: 'retainedBytes', format: bytes, bar: 'ours' },
        ]} />`}`}
      <//>
    <//>
    ${parent && html`
      <div class="grid">
        <${References} title="Referred to by" references=${parent.incoming} total=${parent.incomingCount} />
        <${References} title="Refers to" references=${parent.outgoing} total=${parent.outgoingCount} />
      </div>`}`;
}

export function Dominators({ query, brief }) {
  const id = query?.get('object');
  if (useRun().liveBytes == null) return html`<${NoObjects} title="No objects to show" />`;
  return html`<${Level} key=${id ?? ''} id=${id} brief=${brief} />`;
}
