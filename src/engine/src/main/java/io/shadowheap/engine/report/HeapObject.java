package io.shadowheap.engine.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object near the top of the dominator tree.
 *
 * @param id in a dump its address, as in {@code 0x7ff01238}; otherwise its id in the stream
 * @param dominatorId null if no single object keeps it alive
 * @param label the name of the class or thread that it stands for
 * @param field the dominator's field that refers to it, if one does
 * @param path its shortest path from a root
 * @param children how many objects it dominates directly
 * @param childClasses those by class, with their retained bytes
 * @param incomingCount references from live objects, of which {@code incoming} lists the first
 */
public record HeapObject(
        String id,
        @Nullable String dominatorId,
        String className,
        @Nullable String label,
        @Nullable String field,
        long bytes,
        long retainedBytes,
        long retainedObjects,
        List<String> path,
        long children,
        List<ClassShare> childClasses,
        long incomingCount,
        List<Reference> incoming,
        long outgoingCount,
        List<Reference> outgoing) {

    /**
     * The object at the other end of a reference.
     *
     * @param field of whichever of the two holds the reference
     * @param retainedBytes null unless that object is in the report too
     */
    public record Reference(
            String field,
            String id,
            String className,
            boolean strong,
            @Nullable Long retainedBytes) {}
}
