/**
 * What the engine yields, as plain records. Start at {@link io.shadowheap.engine.report.CycleReport}. Kinds and types are
 * spelled as users see them. A null component or an empty list means that the cycle has no such part.
 */
@NullMarked
package io.shadowheap.engine.report;

import org.jspecify.annotations.NullMarked;
