/**
 * The unified GC logs of G1, Parallel, Serial, Shenandoah and ZGC. Start at {@link
 * io.shadowheap.formats.gclog.GcLogReader}. Lines are known by their messages alone, since any decorator may be missing.
 */
@NullMarked
package io.shadowheap.formats.gclog;

import org.jspecify.annotations.NullMarked;
