package io.shadowheap.engine.report;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A holder that keeps growing; or, where growth is unknown, one of a dump's largest accumulation points.
 *
 * @param className what piles up
 * @param path from a root to the holder
 * @param heldAs the step from the holder to what piles up, such as {@code HashMap values}
 * @param holder the last step of the path that is in the application's code
 * @param sites where its contents were allocated: those of the piling class first, then by bytes
 * @param retainedBytes what the holder alone keeps alive
 * @param heldBytes that, and what it shares with holders further from a root
 * @param contents the classes with the most bytes in it
 * @param alsoHeldBy other growing holders of the same objects
 * @param growth null if unknown
 */
public record Suspect(
        String className,
        List<String> path,
        @Nullable String heldAs,
        String holder,
        List<String> sites,
        long instances,
        long retainedBytes,
        long heldBytes,
        List<ClassShare> contents,
        List<String> alsoHeldBy,
        @Nullable Growth growth) {

    /** As in {@code Sessions.byId → HashMap values}. */
    public String describePath() {
        var steps = new ArrayList<>(path);
        if (heldAs != null) {
            steps.add(heldAs);
        }
        return Wording.path(steps);
    }
}
