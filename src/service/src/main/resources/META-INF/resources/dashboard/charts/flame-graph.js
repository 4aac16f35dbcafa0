import { d3, html, useMemo, useState } from '../lib.js';
import { bytes, percent, withoutPackages } from '../format.js';
import { useWidth } from './size.js';

const ROW = 24;
const NARROWEST_PIXELS = 3;
const JDK = /^(java|javax|jdk|sun|com\.sun)\./;

function treeOf(stacks) {
  const node = (name) => ({ name, bytes: 0, byName: new Map() });
  const root = node('All');
  for (const stack of stacks) {
    const leaf = stack.frames.reduce((parent, name) => parent.byName.get(name) ?? parent.byName.set(name, node(name)).get(name), root);
    leaf.bytes += stack.bytes;
  }
  const tree = d3.hierarchy(root, ({ byName }) => byName.values()).sum((frame) => frame.bytes).sort((a, b) => b.value - a.value);
  return d3.partition()(tree);
}

/** Stacks, each {frames, bytes} with the outermost frame first and last the class that was made. A click zooms in. */
export function FlameGraph({ stacks }) {
  const [holder, width] = useWidth();
  const root = useMemo(() => treeOf(stacks), [stacks]);
  // By names, which outlast a new tree.
  const [trail, setTrail] = useState([]);
  const [pointed, setPointed] = useState(null);
  const focus = trail.reduce((node, name) => node.children?.find((child) => child.data.name === name) ?? node, root);
  const scale = width / (focus.x1 - focus.x0);
  const shown = [...focus.ancestors().slice(1).reverse(), ...focus.descendants().filter((node) => (node.x1 - node.x0) * scale >= NARROWEST_PIXELS)];
  const describe = (node) => `${node.data.name}: ${bytes(node.value)}, ${percent(node.value / root.value)}`;
  const frame = (node) => {
    const [left, right] = [Math.max(0, (node.x0 - focus.x0) * scale), Math.min(width, (node.x1 - focus.x0) * scale)];
    const look = !node.depth || JDK.test(node.data.name) ? 'jdk' : 'own';
    const point = () => setPointed(describe(node));
    return html`
      <button class="frame ${node.children ? look : 'made'}" aria-label=${describe(node)} tabindex=${right - left > 40 ? 0 : -1}
        key=${node.ancestors().map(({ data }) => data.name).join()}
        style=${{ left: `${left}px`, width: `${right - left - 1}px`, top: `${node.depth * ROW}px` }} onMouseEnter=${point} onFocus=${point}
        onClick=${() => setTrail(node.ancestors().slice(0, -1).reverse().map(({ data }) => data.name))}>
        ${right - left > 40 && withoutPackages(node.data.name)}
      </button>`;
  };
  return html`
    <p class="readout">${pointed ?? 'Callers are above what they call. Choose a frame to zoom in, and the top one to zoom out.'}</p>
    <div class="flame-scroll">
      <div class="flame" ref=${holder} onMouseLeave=${() => setPointed(null)}
        style=${{ height: `${(shown.reduce((deepest, node) => Math.max(deepest, node.depth), 0) + 1) * ROW}px` }}>${shown.map(frame)}</div>
    </div>
    <p class="legend">
      <span class="key"><i class="frame own"></i>Application</span><span class="key"><i class="frame jdk"></i>JDK</span>
      <span class="key"><i class="frame made"></i>Class allocated</span>
    </p>`;
}
