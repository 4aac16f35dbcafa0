/**
 * A run's figures over time, at any zoom. {@link io.shadowheap.service.timeline.Measurements} takes them from the
 * engine's reports, {@link io.shadowheap.service.timeline.Timeline} sums them up in buckets, and {@link
 * io.shadowheap.service.timeline.TimelineStore} keeps those at several widths. Only the last needs a database.
 */
@NullMarked
package io.shadowheap.service.timeline;

import org.jspecify.annotations.NullMarked;
