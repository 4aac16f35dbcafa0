package io.shadowheap.engine.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who holds the heap that one marking found live. Lists have the largest first, and all but the classes are cut.
 *
 * @param micros the stream's time
 * @param millis our own time for this analysis, which is in no phase of the marking
 * @param objects the top of the dominator tree, each object after its dominator
 * @param threads for dumps
 */
public record HeapAnalysis(
        long cycleNo,
        long micros,
        double millis,
        long liveBytes,
        List<Suspect> suspects,
        List<Holder> holders,
        List<Retained> classes,
        List<Retained> packages,
        List<Retained> loaders,
        List<ClassPath> paths,
        List<HeapObject> objects,
        List<ThreadStack> threads) {

    /**
     * A place where objects gather.
     *
     * @param heldBytes all whose shortest path from a root leads through here
     */
    public record Holder(List<String> path, long entries, long heldBytes) {}

    /**
     * The objects of a class, package or class loader.
     *
     * @param retainedBytes they and all that any of them dominates, counted once
     * @param objectId a class loader's
     */
    public record Retained(
            String name,
            long instances,
            long bytes,
            long retainedBytes,
            @Nullable String objectId) {}

    /**
     * The instances of a class that share a path from a root.
     *
     * @param strong false if the path leads through a soft or final reference, and there is no other
     */
    public record ClassPath(String className, List<String> path, boolean strong, long instances, long bytes) {}
}
