// Where figures come from: the service, or the answers that a saved report carries.
import { createContext, useContext, useEffect, useRef, useState } from './lib.js';
import { withQuery } from './route.js';

export const API = 'api/v1/';
export const saved = await unpack(document.getElementById('answers')?.textContent);
export const RunContext = createContext(null);
export const useRun = () => useContext(RunContext);
export const isOver = (run) => run.state === 'ended' || run.state === 'failed';

const REDRAW_MILLIS = 1000;
const SELECTING_PARAMETERS = ['cycle', 'parent', 'path'];

function unpack(base64) {
  if (!base64) return null;
  const compressed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
  return new Response(compressed.stream().pipeThrough(new DecompressionStream('gzip'))).json();
}

/** A report has one answer for each resource and thing selected, and no ranges or pages. */
function savedAnswer(path) {
  const [resource, search] = path.replace(/^runs\/[^/?]*\/?/, '').split('?');
  const query = new URLSearchParams(search);
  const answer = saved[withQuery(resource, Object.fromEntries(SELECTING_PARAMETERS.map((key) => [key, query.getAll(key)])))];
  if (answer === undefined) throw new Error('This is not in the saved report. Import the file into the service to see all of it.');
  return answer;
}

async function get(path) {
  if (saved) return savedAnswer(path);
  const response = await fetch(API + path).catch(() => {
    throw new Error('The service cannot be reached.');
  });
  if (response.ok) return response.json();
  const problem = await response.json().catch(() => ({}));
  throw Object.assign(new Error(problem.detail ?? `The service answered with status ${response.status}.`), { status: response.status });
}

/**
 * Gives {data, error, retry}, and asks again when the path or the version changes. One request is under way at a time,
 * and the last answer stays on show until the next is there. A null path asks for nothing.
 */
export function useResource(path, version) {
  const [result, setResult] = useState({});
  const state = useRef({}).current;
  const load = async () => {
    state.again = true;
    if (state.busy) return;
    state.busy = true;
    while (state.again && state.path) {
      state.again = false;
      const asked = state.path;
      await get(asked).then(
        (data) => setResult({ data, path: asked }),
        (error) => setResult((last) => ({ error, path: asked, data: last.path === asked ? last.data : undefined })),
      );
    }
    state.busy = false;
  };
  useEffect(() => {
    state.path = path;
    load();
  }, [path, version]);
  return path ? { ...result, retry: load } : {};
}

export const runPath = (run, resource, parameters) => withQuery(`runs/${run.id}/${resource}`, parameters);

/** A resource of the present run, kept up to date while the run goes on. */
export function useRunResource(resource, parameters) {
  const run = useRun();
  return useResource(resource && runPath(run, resource, parameters), `${run.cycles} ${run.lastMicros} ${run.state}`);
}

/** The same, for what changes only with a marking. */
export function useMarkingResource(resource, parameters) {
  const run = useRun();
  return useResource(resource && runPath(run, resource, parameters), parameters?.cycle ?? `${run.lastMarkingNo} ${run.state}`);
}

/** Counts up at intervals, while the page is in sight. */
export function useTicks(millis) {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTicks((count) => count + 1), millis);
    return () => clearInterval(timer);
  }, [millis]);
  return ticks;
}

/** A run as its event stream last described it, and why that stream is broken, if it is. */
export function useFollowedRun(first) {
  const [run, setRun] = useState(first);
  const [trouble, setTrouble] = useState(null);
  useEffect(() => {
    if (saved || isOver(first)) return undefined;
    let latest = first;
    let stream = null;
    const follow = (newer) => {
      latest = newer;
      if (isOver(latest)) stream.close();
    };
    const update = (event) => follow(JSON.parse(event.data));
    // Browsers allow six connections to a host, so a hidden tab gives up its own.
    const tend = () => {
      setRun(latest);
      if (document.hidden || isOver(latest)) {
        stream?.close();
      } else if (!stream || stream.readyState === EventSource.CLOSED) {
        stream = new EventSource(API + runPath(first, 'stream', { after: latest.cycles }));
        stream.addEventListener('run', update);
        stream.addEventListener('end', update);
        stream.onopen = () => setTrouble(null);
        stream.onerror = () => get(`runs/${first.id}`).then(follow, ({ status }) => {
          if (status === 404) stop();
          setTrouble(status === 404 ? 'This run has been deleted.' : 'The connection to the service is lost. Updates go on when it is back.');
        });
      }
    };
    tend();
    const timer = setInterval(tend, REDRAW_MILLIS);
    const stop = () => {
      clearInterval(timer);
      stream?.close();
    };
    return stop;
  }, [first.id]);
  return { run, trouble };
}
