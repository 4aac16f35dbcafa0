package io.shadowheap.events;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the observed JVM; a later description replaces an earlier one. The shadow heap takes its region size
 * from the description in force when its first object enters.
 *
 * @param feature the JDK's feature release, such as 17
 * @param collector {@code G1}, {@code Parallel}, {@code Serial}, {@code Shenandoah} or {@code ZGC}
 * @param flags memory and GC flags only, as on a command line
 */
public record JvmDescribed(
        @Nullable String version,
        @Nullable Integer feature,
        @Nullable String collector,
        @Nullable Long maxHeapBytes,
        @Nullable Long regionBytes,
        @Nullable Double pauseGoalMillis,
        @Nullable Integer maxTenuringThreshold,
        @Nullable Integer survivorRatio,
        List<String> flags)
        implements Event {

    public static final JvmDescribed UNKNOWN =
            new JvmDescribed(null, null, null, null, null, null, null, null, List.of());
}
