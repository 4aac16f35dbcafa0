/**
 * The heap as analysis sees it: its roots in order of preference, and its implicit edges.
 */
@NullMarked
package io.shadowheap.engine.analysis.graph;

import org.jspecify.annotations.NullMarked;
