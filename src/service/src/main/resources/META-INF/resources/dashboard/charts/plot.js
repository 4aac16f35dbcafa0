import { html, uPlot, useEffect, useRef, useState } from '../lib.js';
import { bytes, byteRate } from '../format.js';
import { Source, Term } from '../ui/parts.js';
import { color, useTheme } from '../ui/theme.js';
import { useWidth } from './size.js';

const BINARY_STEPS = Array.from({ length: 50 }, (_, power) => 2 ** power);
const WHOLE_STEPS = Array.from({ length: 15 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();
const FEW_POINTS = 24;

function seriesOptions({ kind = 'line', color: name }) {
  const stroke = color(name);
  const few = (plot, index) => plot.data[index].filter((value) => value != null).length <= FEW_POINTS;
  const line = { stroke, width: 1.5, spanGaps: true, points: { show: few, size: 5, width: 0, fill: stroke } };
  return {
    line,
    area: { ...line, width: 2, fill: `${stroke}22` },
    faint: { ...line, width: 1, stroke: `${stroke}70`, points: { ...line.points, fill: `${stroke}70` } },
    dashed: { ...line, width: 1.25, dash: [5, 4] },
    dots: { stroke, paths: () => null, points: { show: true, size: 5, width: 0, fill: stroke } },
    bars: { stroke, fill: stroke, width: 0, points: { show: false }, paths: uPlot.paths.bars({ size: [0.7, 8, 2] }) },
  }[kind];
}

function options(latest, setIndex) {
  const { lines, x, format, fractional, group, height } = latest.current;
  const axis = { stroke: color('muted'), font: `11px ${getComputedStyle(document.body).fontFamily}`, ticks: { show: false } };
  const steps = format === bytes || format === byteRate ? BINARY_STEPS : fractional ? undefined : WHOLE_STEPS;
  const zoom = (plot) => {
    const { left, width } = plot.select;
    // Charts of a group all get the selection; the one that was dragged over speaks for them.
    if (width > 4 && plot.cursor.event) latest.current.onZoom?.(plot.posToVal(left, 'x'), plot.posToVal(left + width, 'x'));
    plot.setSelect({ width: 0, height: 0 }, false);
  };
  return {
    width: latest.current.width,
    height,
    padding: [10, 22, x.hidden ? 8 : 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: !!latest.current.onZoom, setScale: false }, sync: group && { key: group } },
    scales: {
      x: { time: false, range: () => latest.current.x.range },
      y: { range: (_, min, max) => [Math.min(0, min * 1.1), max > 0 ? max * 1.1 : 1] },
    },
    axes: [
      { ...axis, show: !x.hidden, size: 26, space: latest.current.width < 400 ? 64 : 96, grid: { show: false }, incrs: x.steps ?? WHOLE_STEPS,
        values: (plot, ticks, _, space, step) => ticks.map((tick) => latest.current.x.tick(tick, step)) },
      { ...axis, size: 64, space: 32, incrs: steps, grid: { stroke: color('grid'), width: 1 }, values: (_, ticks) => ticks.map((tick) => format(tick)) },
    ],
    series: [{}, ...lines.map(seriesOptions)],
    hooks: { setCursor: [(plot) => setIndex(plot.cursor.idx)], setSelect: [zoom] },
  };
}

/** The value at the cursor or else the nearest before it. Without a cursor, the last one, or for bars the highest. */
function reading({ x, y, kind }, at) {
  if (at == null) return kind === 'bars' ? Math.max(...y) : y.at(-1);
  return y[x.findLastIndex((position) => position <= at)];
}

/**
 * Lines over one axis, with a legend that reads out their values. A line is {label, x, y, color} and may have a `kind`,
 * `source` and `term`. `x` is {range, tick(value, step), label(value)}. The arrow keys move the cursor.
 */
export function Plot(props) {
  const { lines, x, format, label, height } = props;
  const [holder, width] = useWidth();
  const [index, setIndex] = useState(null);
  const theme = useTheme();
  const plot = useRef();
  const latest = useRef();
  latest.current = { ...props, width };
  const data = uPlot.join(lines.map((line) => [line.x, line.y]));

  useEffect(() => {
    if (!width) return undefined;
    plot.current = new uPlot(options(latest, setIndex), data, holder.current);
    return () => plot.current.destroy();
  }, [width, theme, lines.map((line) => line.label).join()]);
  useEffect(() => plot.current?.setData(data), [lines, ...x.range]);

  const step = (event) => {
    const last = data[0].length - 1;
    const by = event.shiftKey ? 10 : 1;
    const next = { ArrowLeft: (index ?? last) - by, ArrowRight: (index ?? -1) + by, Home: 0, End: last }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    plot.current.setCursor({ left: plot.current.valToPos(data[0][Math.max(0, Math.min(last, next))], 'x'), top: 1 }, true, true);
  };
  const at = index == null ? null : data[0][index];
  return html`
    <figure class="plot">
      <figcaption>
        ${lines.map((line) => html`
          <span class="key">
            <i class=${line.kind} style=${{ color: `var(--${line.color})` }}></i>
            ${line.term ? html`<${Term} of=${line.term}>${line.label}<//>` : line.label}
            <b>${format(reading(line, at))}</b><${Source} of=${line.source} />
          </span>`)}
        <span class="when">${at != null && !x.hidden && x.label(at)}</span>
      </figcaption>
      <div ref=${holder} style=${{ height: `${height}px` }} tabindex="0" role="img" aria-label=${label} onKeyDown=${step}
        onBlur=${() => plot.current?.setCursor({ left: -10, top: -10 }, true, true)}></div>
    </figure>`;
}
