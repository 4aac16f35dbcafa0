package io.shadowheap.engine.analysis.paths;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All paths of one marking. */
public final class PathTree {
    // Past either limit, objects count as members of the last step that there was room for.
    private static final int MAX_PATHS = 250_000;
    private static final int MAX_DEPTH = 48;

    private record Step(int from, String label) {}

    private final List<Path> paths = new ArrayList<>();
    private final Map<Step, Path> pathByStep = new HashMap<>();
    private final Path top = new Path(0, null, "", Path.Kind.FIELD, null);

    PathTree() {
        paths.add(top);
    }

    /** The empty path, which all others extend. It has no members. */
    public Path top() {
        return top;
    }

    /** By id. */
    public List<Path> all() {
        return paths;
    }

    public @Nullable Path find(List<String> key) {
        Path at = top;
        for (int i = 0; at != null && i < key.size(); i++) {
            at = pathByStep.get(new Step(at.id, key.get(i)));
        }
        return at;
    }

    Path extend(Path from, String label, Path.Kind kind, @Nullable String owner) {
        var step = new Step(from.id, label);
        Path path = pathByStep.get(step);
        if (path != null) {
            return path;
        }
        boolean needed = from == top || (kind == Path.Kind.REFERENT && from.strong);
        if (!needed && (paths.size() >= MAX_PATHS || from.depth >= MAX_DEPTH)) {
            return from;
        }
        path = new Path(paths.size(), from, label, kind, owner);
        paths.add(path);
        pathByStep.put(step, path);
        from.children.add(path);
        return path;
    }

    /** Adds the tallies up, from the longest paths to the top. */
    void sum() {
        for (Path path : paths.subList(1, paths.size())) {
            for (Tally tally : path.tallies) {
                path.members += tally.objects;
                path.ownBytes += tally.bytes;
            }
            path.danglingReferences += isOneToAnOwner(path) ? 0 : path.danglingPhantoms;
            path.heldBytes = path.ownBytes;
            path.softBytes = path.soft ? path.ownBytes : 0;
        }
        for (int id = paths.size() - 1; id > 0; id--) {
            Path path = paths.get(id);
            Path parent = path.parent == null ? top : path.parent;
            parent.heldBytes += path.heldBytes;
            parent.softBytes += path.softBytes;
            parent.danglingReferences += path.danglingReferences;
            parent.unclearedReferences += path.unclearedReferences;
            parent.entries = Math.max(parent.entries, entriesOf(path));
            if (path.kind == Path.Kind.INSIDES) {
                parent.ownBytes += path.ownBytes;
            }
        }
    }

    /** Such a phantom reference is what a closed socket keeps of its cleaner. Those that await a collection are in lists. */
    private static boolean isOneToAnOwner(Path path) {
        return path.kind == Path.Kind.FIELD && path.parent != null && path.members <= path.parent.members;
    }

    /** A map whose keys and values are held elsewhere too still has a node for each. */
    private static long entriesOf(Path child) {
        if (child.kind != Path.Kind.INSIDES) {
            return child.members;
        }
        return Math.max(
                child.entries,
                child.tallies.stream().mapToLong(Tally::objects).max().orElse(0));
    }
}
