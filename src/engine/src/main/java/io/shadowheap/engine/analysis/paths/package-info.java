/**
 * Gives each object its shortest path from a root, merged with those that read alike. Start at {@link io.shadowheap.engine.analysis.paths.PathSearch}.
 */
@NullMarked
package io.shadowheap.engine.analysis.paths;

import org.jspecify.annotations.NullMarked;
