/**
 * Predicts G1 under other settings. It learns from a run how long the bytes of each eden lived, and lets the engine's policy
 * collect those bytes again. Times and ages are on the clock of bytes allocated.
 */
@NullMarked
package io.shadowheap.engine.whatif;

import org.jspecify.annotations.NullMarked;
