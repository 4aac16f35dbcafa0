/** Who runs the collector's parallel work, and when. Start at {@link io.shadowheap.engine.work.Crew}. */
@NullMarked
package io.shadowheap.engine.work;

import org.jspecify.annotations.NullMarked;
