import { html, useLayoutEffect, useMemo, useRef, useState } from '../lib.js';
import { bytes, percent, words } from '../format.js';
import { color, useTheme } from '../ui/theme.js';
import { useWidth } from './size.js';

const AIMED_HEIGHT = 400;
const [SMALLEST_CELL, LARGEST_CELL] = [4, 56];
const LONGEST_FREE_RUN = 256;

export const REGION_TYPES = ['eden', 'survivor', 'old', 'humongous', 'unknown'];
export const typeOf = (region) => region.type.replace(/-.*/, '');

/** The regions in the order of their numbers, with null for a free one. A dump may have vast holes, which are cut short. */
function cellsOf(regions) {
  let next = 0;
  return regions.toSorted((a, b) => a.index - b.index).flatMap((region) => {
    const free = Array(Math.max(0, Math.min(LONGEST_FREE_RUN, region.index - next))).fill(null);
    next = region.index + 1;
    return [...free, region];
  });
}

function draw(canvas, cells, { side, columns, rows }) {
  const ratio = devicePixelRatio;
  [canvas.width, canvas.height] = [columns * side * ratio, rows * side * ratio];
  const pen = canvas.getContext('2d');
  pen.scale(ratio, ratio);
  const inner = side - (side > 20 ? 3 : 1);
  const layer = (fill, shareOf) => {
    pen.fillStyle = fill;
    cells.forEach((region, index) => {
      const height = Math.ceil(inner * Math.min(1, shareOf(region)));
      if (height) pen.fillRect((index % columns) * side, Math.floor(index / columns) * side + inner - height, inner, height);
    });
  };
  layer(color('grid'), () => 1);
  const types = new Map(cells.filter(Boolean).map((region) => [region, typeOf(region)]));
  for (const type of new Set(types.values())) {
    const share = (figure) => (region) => (types.get(region) === type ? region[figure] / region.capacityBytes : 0);
    layer(`${color(type)}55`, share('usedBytes'));
    layer(color(type), share('liveBytes'));
  }
}

const describe = (region) =>
  region
    ? `Region ${region.index} at 0x${region.start.toString(16)}, ${words(region.type)}: ${bytes(region.liveBytes)} live of ` +
      `${bytes(region.usedBytes)} used (${percent(region.liveBytes / region.usedBytes)})`
    : 'A free region';

/** A square for each region, filled from below: solid for live bytes, pale for garbage. `slots` keeps the grid steady. */
export function RegionMap({ regions, slots = 0 }) {
  const [holder, width] = useWidth();
  const canvas = useRef();
  const [chosen, setChosen] = useState(null);
  const cells = useMemo(() => cellsOf(regions), [regions]);
  const count = Math.max(cells.length, slots, 1);
  const side = Math.max(SMALLEST_CELL, Math.min(LARGEST_CELL, Math.floor(Math.sqrt((width * AIMED_HEIGHT) / count))));
  const columns = Math.max(1, Math.floor(width / side));
  const grid = { side, columns, rows: Math.ceil(count / columns) };
  const theme = useTheme();
  useLayoutEffect(() => void (width && draw(canvas.current, cells, grid)), [cells, width, count, theme]);

  const choose = (index) => setChosen(index >= 0 && index < cells.length ? index : null);
  const point = ({ offsetX, offsetY }) => choose(Math.floor(offsetY / side) * columns + Math.floor(offsetX / side));
  const step = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!by) return;
    event.preventDefault();
    choose(chosen == null ? 0 : Math.max(0, Math.min(cells.length - 1, chosen + by)));
  };
  return html`
    <div class="region-map" ref=${holder}>
      <canvas ref=${canvas} style=${{ width: `${columns * side}px`, height: `${width && grid.rows * side}px` }} tabindex="0" role="img"
        aria-label="Map of the regions. The arrow keys move through them." onMouseMove=${point} onKeyDown=${step}></canvas>
      ${chosen != null && html`<span class="chosen" style=${{
        left: `${(chosen % columns) * side}px`, top: `${Math.floor(chosen / columns) * side}px`, width: `${side - (side > 20 ? 3 : 1)}px` }}></span>`}
    </div>
    <p class="readout" aria-live="polite">${chosen == null ? 'Point at a region, or use the arrow keys.' : describe(cells[chosen])}</p>`;
}
