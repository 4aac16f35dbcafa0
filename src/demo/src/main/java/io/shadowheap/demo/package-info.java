/** A small shop. */
@NullMarked
package io.shadowheap.demo;

import org.jspecify.annotations.NullMarked;
