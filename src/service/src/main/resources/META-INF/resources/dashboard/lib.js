// The libraries, which index.html loads as plain scripts. Templates make DOM nodes, never markup, so text stays text.
export const { render, createContext } = window.preact;
export const { useState, useEffect, useLayoutEffect, useRef, useMemo, useContext, useErrorBoundary } = window.preactHooks;
export const html = window.htm.bind(window.preact.h);
export const { uPlot, d3 } = window;
