// Light or dark: the system's choice, until the user makes one.
import { html, useEffect, useState } from '../lib.js';

const KEY = 'shadowheap-theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const root = document.documentElement;

function apply() {
  root.dataset.theme = localStorage.getItem(KEY) ?? (systemIsDark.matches ? 'dark' : 'light');
  dispatchEvent(new Event('themechange'));
}
systemIsDark.addEventListener('change', apply);
apply();

/** The theme's name. What draws on a canvas depends on it, since style sheets cannot reach in there. */
export function useTheme() {
  const [, redraw] = useState();
  useEffect(() => {
    addEventListener('themechange', redraw);
    return () => removeEventListener('themechange', redraw);
  }, []);
  return root.dataset.theme;
}

/** A colour of theme.css, as #rrggbb. */
export const color = (name) => getComputedStyle(root).getPropertyValue(`--${name}`).trim();

export function ThemeSwitch() {
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  const choose = () => {
    localStorage.setItem(KEY, other);
    apply();
  };
  return html`<button class="theme" onClick=${choose} aria-label="Use the ${other} theme" title="Use the ${other} theme"><span></span></button>`;
}
