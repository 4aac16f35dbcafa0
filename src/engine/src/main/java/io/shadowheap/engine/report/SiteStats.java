package io.shadowheap.engine.report;

import io.shadowheap.events.StackFrame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one site has allocated of one class, over the run so far.
 *
 * @param site the innermost frame outside the JDK, as in {@code com.acme.Login.open:42}
 * @param estimated whether the figures come from samples
 * @param liveBytes not yet known to be dead; null if the source reports no deaths
 * @param survivedBytes index n holds the bytes that survived more than n young collections
 * @param humongousBytes the allocated bytes that samples showed to be in humongous objects
 */
public record SiteStats(
        String site,
        List<StackFrame> stack,
        String className,
        boolean estimated,
        long allocatedBytes,
        @Nullable Long liveBytes,
        List<Long> survivedBytes,
        long humongousBytes) {}
