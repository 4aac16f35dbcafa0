import { d3, html } from '../lib.js';
import { bytes } from '../format.js';
import { useWidth } from './size.js';

const HEADER = 42;
const HUES = 6;
const box = (node, origin = { x0: 0, y0: 0 }) => ({
  left: `${node.x0 - origin.x0}px`, top: `${node.y0 - origin.y0}px`, width: `${node.x1 - node.x0}px`, height: `${node.y1 - node.y0}px`,
});
const fits = (node, width, height) => node.x1 - node.x0 >= width && node.y1 - node.y0 >= height;

function layout(items, width, height, gap) {
  const root = d3.hierarchy({ children: items.filter((item) => item.bytes > 0) }).sum((item) => item.bytes ?? 0);
  return d3.treemap().size([width, height]).paddingInner(gap).round(true)(root).children ?? [];
}

function Tile({ node, index }) {
  const { name, detail, href, parts = [] } = node.data;
  const inner = fits(node, 110, HEADER + 40) ? layout(parts, node.x1 - node.x0 - 12, node.y1 - node.y0 - HEADER - 8, 2) : [];
  const title = `${name}: ${bytes(node.value)}`;
  return html`
    <a class="tile hue-${href ? index % HUES : 'none'}" style=${box(node)} href=${href} title=${title} aria-label=${title}
      tabindex=${href && fits(node, 14, 14) ? null : -1}>
      ${fits(node, 56, 24) && html`<strong>${name}</strong>`}
      ${fits(node, 56, HEADER) && html`<span>${bytes(node.value)}${detail && ` · ${detail}`}</span>`}
      ${inner.filter((part) => part.data.name).map((part) => html`
        <span class="part" style=${box(part, { x0: -6, y0: -HEADER - 2 })} title="${part.data.name}: ${bytes(part.value)}">
          ${fits(part, 60, 22) && part.data.name}</span>`)}
    </a>`;
}

/** Areas by size. An item is {name, bytes} and may have a `detail`, an `href` and `parts`, which are items too. */
export function Treemap({ items, height = 440 }) {
  const [holder, width] = useWidth();
  return html`
    <div class="treemap" ref=${holder} style=${{ height: `${height}px` }}>
      ${width > 0 && layout(items, width, height, 3).filter((node) => fits(node, 2, 2)).map((node, index) => html`<${Tile} node=${node} index=${index} />`)}
    </div>`;
}
