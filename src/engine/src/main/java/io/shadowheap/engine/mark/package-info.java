/**
 * The parallel trace that markings and young cycles share. Start at {@link io.shadowheap.engine.mark.Tracer}, then read
 * {@code MarkWorker} and {@code Scanner}. Depends on {@code heap} and {@code work}.
 */
@NullMarked
package io.shadowheap.engine.mark;

import org.jspecify.annotations.NullMarked;
