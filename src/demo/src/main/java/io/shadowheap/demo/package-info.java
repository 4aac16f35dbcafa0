/**
 * A small shop on H2, to be observed. Its pages make garbage, its {@link io.shadowheap.demo.Catalog} is a healthy
 * cache, and its {@link io.shadowheap.demo.Sessions} leak. Start at {@link io.shadowheap.demo.Shop}. Depends on
 * nothing of ours.
 */
@NullMarked
package io.shadowheap.demo;

import org.jspecify.annotations.NullMarked;
