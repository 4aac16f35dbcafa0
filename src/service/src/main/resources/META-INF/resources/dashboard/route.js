// Addresses look like #/runs/RUN/VIEW?key=value, so that they also work in a saved file.
import { useEffect, useState } from './lib.js';

export function currentRoute() {
  const [, path, search] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  const [, , run, view = ''] = path.split('/');
  return { path, run, view, query: new URLSearchParams(search) };
}

export function useRoute() {
  const [, redraw] = useState();
  useEffect(() => {
    addEventListener('hashchange', redraw);
    return () => removeEventListener('hashchange', redraw);
  }, []);
  return currentRoute();
}

/** A path with those parameters that have a value. A list gives one for each element. */
export function withQuery(path, parameters = {}) {
  const pairs = Object.entries(parameters)
    .flatMap(([key, values]) => [values].flat().map((value) => [key, value]))
    .filter(([, value]) => value != null && value !== '');
  return pairs.length ? `${path}?${new URLSearchParams(pairs)}` : path;
}

export const runLink = (run, view, parameters) => withQuery(`#/runs/${run.id}${view ? `/${view}` : ''}`, parameters);

/** The present address, with some parameters changed. */
export function linkWith(changes) {
  const { path, query } = currentRoute();
  const present = Object.fromEntries([...query.keys()].map((key) => [key, query.getAll(key)]));
  return withQuery(`#${path || '/'}`, { ...present, ...changes });
}

export function go(link) {
  location.hash = link;
}

/** For changes that come in floods, such as typing or sliding, and so must stay out of the browser's history. */
export function replaceWith(changes) {
  history.replaceState(null, '', linkWith(changes));
  dispatchEvent(new Event('hashchange'));
}
