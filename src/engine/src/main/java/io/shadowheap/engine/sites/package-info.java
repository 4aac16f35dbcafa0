/**
 * Who allocated what, and how long it lived: counted for exact streams, and estimated from samples for the rest. Start at
 * {@link io.shadowheap.engine.sites.SiteLedger}.
 */
@NullMarked
package io.shadowheap.engine.sites;

import org.jspecify.annotations.NullMarked;
