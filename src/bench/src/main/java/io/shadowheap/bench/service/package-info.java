/**
 * Benchmarks of the packaged service.
 */
@NullMarked
package io.shadowheap.bench.service;

import org.jspecify.annotations.NullMarked;
