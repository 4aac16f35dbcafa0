package io.shadowheap.engine.report;

import java.util.Comparator;

/** The objects of one class among some others. */
public record ClassShare(String className, long instances, long bytes) {
    public static final Comparator<ClassShare> LARGEST_FIRST =
            Comparator.comparingLong(ClassShare::bytes).reversed().thenComparing(ClassShare::className);

    public ClassShare plus(ClassShare other) {
        return new ClassShare(className, instances + other.instances, bytes + other.bytes);
    }
}
