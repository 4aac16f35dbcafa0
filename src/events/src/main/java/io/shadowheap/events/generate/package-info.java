/** Made-up streams whose right answers are known, for tests and benchmarks. */
@NullMarked
package io.shadowheap.events.generate;

import org.jspecify.annotations.NullMarked;
