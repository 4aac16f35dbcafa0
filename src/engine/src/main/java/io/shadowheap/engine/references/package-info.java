/** Soft, weak, final and phantom references. Start at {@link io.shadowheap.engine.references.ReferenceProcessor}. */
@NullMarked
package io.shadowheap.engine.references;

import org.jspecify.annotations.NullMarked;
