/** What the JVM holds directly. Start at {@link io.shadowheap.engine.roots.RootProcessor}. */
@NullMarked
package io.shadowheap.engine.roots;

import org.jspecify.annotations.NullMarked;
