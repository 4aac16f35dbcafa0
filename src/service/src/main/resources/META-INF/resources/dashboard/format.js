// Figures as people read them. What is unknown is a dash.
const known = (format) => (value, ...rest) => (value == null || !Number.isFinite(value) ? '–' : format(value, ...rest));
const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const THREE_DIGITS = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });
const short = (value) => (Math.abs(value) >= 100 ? WHOLE : THREE_DIGITS).format(value);
const BYTE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB', 'PB'];
const PACKAGE = /(?<![\w$."-])(?:[a-z_][a-z0-9_]*\.){1,20}(?=[A-Z$])/g;

export const count = known((value) => WHOLE.format(value));
export const counted = (value, noun) => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
export const percent = known((share) => `${share > 0 && share < 0.0001 ? '<0.01' : +(share * 100).toFixed(share < 0.01 ? 2 : 1)}%`);

/** In powers of 1,024, as the JVM counts. */
export const bytes = known((value) => {
  const unit = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log2(Math.max(1, Math.abs(value))) / 10));
  return `${short(unit ? value / 1024 ** unit : Math.round(value))} ${BYTE_UNITS[unit]}`;
});
export const byteRate = known((value) => `${bytes(value)}/s`);
export const signed = (format) => known((value) => `${value > 0 ? '+' : value < 0 ? '−' : ''}${format(Math.abs(value))}`);

export const millis = known((value) => {
  const size = Math.abs(value);
  if (size > 0 && size < 0.1) return `${short(value * 1000)} µs`;
  if (size < 1000) return `${short(value)} ms`;
  if (size < 120e3) return `${short(value / 1e3)} s`;
  if (size < 7200e3) return `${short(value / 60e3)} min`;
  return size < 72 * 3600e3 ? `${short(value / 3600e3)} h` : `${short(value / 86400e3)} days`;
});
export const micros = known((value) => millis(value / 1000));

/** To two digits, as befits an estimate. */
export const roughly = known((seconds) => millis(seconds * 1000).replace(/^[\d.]+(?= )/, (number) => +(+number).toPrecision(2)));

export function ago(instant) {
  const seconds = (Date.now() - Date.parse(instant)) / 1000;
  return seconds < 60 ? 'just now' : `${roughly(seconds).replace(/\.\d+/, '')} ago`;
}

export const dateTime = (instant) => new Date(instant).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'medium' });

/** A moment of a run: the local time if the source told it, else the time since the start. `step` is the precision in seconds. */
export function moment(run, seconds, step = 1, withDate = false) {
  if (!run.startedAt) {
    const whole = Math.floor(seconds);
    const two = (number) => String(Math.floor(number)).padStart(2, '0');
    if (seconds < 120) return `${+seconds.toFixed(step < 1 ? 2 : 0)} s`;
    const fraction = step < 1 ? (seconds - whole).toFixed(2).slice(1) : '';
    return `${Math.floor(whole / 3600)}:${two((whole / 60) % 60)}:${two(whole % 60)}${fraction}`;
  }
  const date = new Date(Date.parse(run.startedAt) + Math.round(seconds * 1000));
  const day = date.toLocaleDateString('en-GB', { day: 'numeric', month: 'short' });
  const time = date.toLocaleTimeString('en-GB', {
    hour: '2-digit', minute: '2-digit', second: step < 60 ? '2-digit' : undefined, fractionalSecondDigits: step < 1 ? 1 : undefined,
  });
  return step >= 86400 ? day : withDate ? `${day} ${time}` : time;
}

export const withoutPackages = (name) => name.replace(PACKAGE, '');
export const words = (label) => label.replaceAll('-', ' ');
export const sum = (items, figure) => items.reduce((total, item) => total + (figure(item) ?? 0), 0);
