/**
 * An engine's state as bytes. Each class that has state lists it once, in a {@code transfer} method that both saves and
 * restores through an {@link io.shadowheap.engine.checkpoint.Archive}. Depends on no other package of the engine.
 */
@NullMarked
package io.shadowheap.engine.checkpoint;

import org.jspecify.annotations.NullMarked;
