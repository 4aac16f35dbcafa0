import { html, useMemo, useState } from '../lib.js';
import { count } from '../format.js';
import { Term } from './parts.js';

const valueOf = ({ value }, row) => (typeof value === 'function' ? value(row) : row[value]);

/**
 * A table that sorts, and shows its rows a stretch at a time. A column has a `title` and a `value` (a field's name or a
 * function), and may have a `format` (which makes it numeric), a `cell` function, a `term` and a `bar` colour. A column
 * with no value in any row is left out.
 */
export function Table({ rows, columns: all, limit = 20, empty = 'None.' }) {
  const [order, setOrder] = useState(null);
  const [shown, setShown] = useState(limit);
  const columns = all.filter((column) => rows.some((row) => valueOf(column, row) != null));
  const sorted = useMemo(() => {
    const column = columns.find(({ title }) => title === order?.title);
    const compare = (a, b) => (column.format ? (a ?? 0) - (b ?? 0) : String(a).localeCompare(b));
    return column ? rows.toSorted((a, b) => order.sign * compare(valueOf(column, a), valueOf(column, b))) : rows;
  }, [rows, order]);
  if (!rows.length) return html`<p class="none">${empty}</p>`;

  const widest = columns.map((column) => column.bar && rows.reduce((most, row) => Math.max(most, Math.abs(valueOf(column, row) ?? 0)), 0));
  const heading = ({ title, term, format }) => {
    const sign = order?.title === title ? order.sign : 0;
    return html`
      <th scope="col" class=${format ? 'number' : ''} aria-sort=${sign ? (sign > 0 ? 'ascending' : 'descending') : null}>
        <button onClick=${() => setOrder({ title, sign: -sign || (format ? -1 : 1) })}>${title}</button>
        ${term && html`<${Term} of=${term} class="help">?<//>`}
      </th>`;
  };
  const cell = (row) => (column, index) => {
    const value = valueOf(column, row);
    const bar = column.bar && html`<span class="meter"><span
      style=${{ width: `${(100 * Math.abs(value ?? 0)) / (widest[index] || 1)}%`, background: `var(--${value < 0 ? 'good' : column.bar})` }}></span></span>`;
    return html`<td class=${column.format ? 'number' : ''}>${column.cell?.(row) ?? column.format?.(value) ?? value}${bar}</td>`;
  };
  return html`
    <div class="table">
      <table>
        <thead><tr>${columns.map(heading)}</tr></thead>
        <tbody>${sorted.slice(0, shown).map((row) => html`<tr>${columns.map(cell(row))}</tr>`)}</tbody>
      </table>
    </div>
    ${rows.length > shown && html`
      <button class="button more" onClick=${() => setShown(shown * 4)}>Show more (${count(rows.length - shown)} left)</button>`}`;
}
