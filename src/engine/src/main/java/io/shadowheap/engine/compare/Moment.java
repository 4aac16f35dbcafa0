package io.shadowheap.engine.compare;

import io.shadowheap.engine.report.ClassLiveness;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.events.JvmDescribed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One side of a comparison: a run at a marking, with the JVM's collections up to then.
 *
 * @param liveBytes null if there is no marking
 */
public record Moment(
        String name,
        @Nullable Long liveBytes,
        List<ClassLiveness> classes,
        List<HeapAnalysis.Holder> holders,
        @Nullable JvmDescribed jvm,
        CollectionProfile collections) {}
