import { html } from '../lib.js';
import { runPath, useMarkingResource, useRun } from '../data.js';
import { bytes, count } from '../format.js';
import { replaceWith } from '../route.js';
import { Card, Choice, Code, Load } from '../ui/parts.js';
import { Table } from '../ui/table.js';
import { NoObjects } from './verdict.js';

const GROUPINGS = { classes: 'Class', packages: 'Package', loaders: 'Loader' };

function Listing({ by, search }) {
  const traced = useRun().liveBytes != null;
  // A class's row tells live instances from all. Those of packages and loaders count only the live.
  const [instances, own] = by !== 'classes' ? ['instances', 'bytes'] : traced ? ['liveObjects', 'liveBytes'] : ['objects', 'bytes'];
  return html`<${Load} from=${useMarkingResource(by)} height=${400}>${(rows) => html`
    <${Table} rows=${rows.filter((row) => row[instances] > 0 && row.name.toLowerCase().includes(search.toLowerCase()))} limit=${25}
      empty="No name matches." columns=${[
        { title: GROUPINGS[by], value: 'name', cell: (row) => html`<${Code} name=${row.name} />` },
        { title: 'Instances', value: instances, format: count },
        { title: 'Own bytes', term: 'shallow', value: own, format: bytes, bar: 'ours' },
        { title: 'Retains', term: 'retained', value: 'retainedBytes', format: bytes, bar: 'second' },
      ]} />`}<//>`;
}

export function Classes({ query }) {
  const run = useRun();
  const by = Object.hasOwn(GROUPINGS, query.get('by')) ? query.get('by') : 'classes';
  const search = query.get('search') ?? '';
  if (run.lastMarkingNo == null) return html`<${NoObjects} title="No classes to show" />`;
  const actions = html`
    <input type="search" aria-label="Filter by name" placeholder="Filter by name" value=${search} onInput=${({ target }) => replaceWith({ search: target.value })} />
    <${Choice} label="Grouping" parameter="by" value=${by} options=${GROUPINGS} />`;
  return html`
    <${Card} title=${run.liveBytes == null ? 'All objects' : 'Live objects'} source="ours" actions=${actions} csv=${runPath(run, by)}>
      <${Listing} key=${by} by=${by} search=${search} />
    <//>`;
}
