// The views of a run, in the order of their tabs. To add one, write its component and list it here. It gets the
// address's `query`, and finds its run with useRun() and its figures with useRunResource().
import { Cycles } from './cycle.js';
import { Heap } from './heap.js';
import { Leaks } from './leaks.js';
import { Overview } from './overview.js';
import { Regions } from './regions.js';
import { Survival } from './survival.js';
import { WhatIf } from './whatif.js';

/** A view that `needsService` is left out of saved reports. */
export const VIEWS = [
  { path: '', title: 'Overview', component: Overview },
  { path: 'leaks', title: 'Leaks', component: Leaks },
  { path: 'heap', title: 'Heap', component: Heap },
  { path: 'regions', title: 'Regions', component: Regions },
  { path: 'survival', title: 'Survival', component: Survival },
  { path: 'cycles', title: 'Cycles', component: Cycles },
  { path: 'whatif', title: 'What if', component: WhatIf, needsService: true },
];
