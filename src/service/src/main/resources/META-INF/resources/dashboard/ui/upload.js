import { html, useEffect, useState } from '../lib.js';
import { API } from '../data.js';
import { percent } from '../format.js';
import { go, runLink } from '../route.js';

/** Resolves to the run. Unlike fetch, this kind of request tells how far it has got. */
function send(files, onProgress) {
  const form = new FormData();
  files.forEach((file) => form.append('file', file));
  const request = new XMLHttpRequest();
  request.responseType = 'json';
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  request.open('POST', `${API}imports`);
  request.send(form);
  return new Promise((resolve, reject) => {
    request.onloadend = () =>
      request.status === 201 ? resolve(request.response) : reject(new Error(request.response?.detail ?? 'The service cannot be reached.'));
  });
}

/** Imports the files that are chosen here, or dropped anywhere on the page, as one run, and then opens it. */
export function Upload({ large }) {
  const [{ name, sent, error }, setStatus] = useState({});
  const [over, setOver] = useState(false);
  const busy = sent != null;
  const start = ([...files]) => {
    if (!files.length || busy) return;
    const report = (share) => setStatus({ name: files[0].name, sent: share });
    report(0);
    send(files, report).then((run) => go(runLink(run)), (failure) => setStatus({ error: failure }));
  };
  useEffect(() => {
    const listening = new AbortController();
    const on = (type, isOver) => addEventListener(type, (event) => {
      event.preventDefault();
      setOver(isOver);
      if (type === 'drop') start(event.dataTransfer.files);
    }, { signal: listening.signal });
    on('dragover', true);
    on('dragleave', false);
    on('drop', false);
    return () => listening.abort();
  }, [busy]);
  const chosen = ({ target }) => {
    start(target.files);
    target.value = '';
  };
  return html`
    <label class="drop ${large ? 'large' : ''} ${over ? 'over' : ''}">
      <input type="file" multiple class="unseen" disabled=${busy} onChange=${chosen} />
      ${busy
        ? html`<span role="status">${sent < 1 ? `Sending ${name}: ${percent(sent)}` : `Analysing ${name}`}</span>
               ${sent < 1 ? html`<progress value=${sent} />` : html`<progress key="endless" />`}`
        : html`<strong>Drop a file, or choose one</strong><span class="muted">A heap dump, flight recording, GC log or JSON Lines</span>`}
      ${error && html`<span class="error" role="alert">${error.message}</span>`}
    </label>`;
}
