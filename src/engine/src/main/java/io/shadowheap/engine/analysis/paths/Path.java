package io.shadowheap.engine.analysis.paths;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step from another path, and the objects whose shortest way from a root ends with it: its members. */
public final class Path {

    enum Kind {
        /** A field, or a root. */
        FIELD,
        /** From a collection's insides to what it holds. */
        ELEMENT,
        /** A collection's arrays and nodes. It is not shown. */
        INSIDES,
        /** A class with its statics. It is not shown. */
        CLASS,
        /** From a soft or final reference to what nothing else holds. */
        REFERENT
    }

    static final String SOFT_REFERENT = "soft referent";

    final int id;
    final @Nullable Path parent;
    final String label;
    final Kind kind;
    /** The class that the step leaves, where meeting it again means recursion. */
    final @Nullable String owner;

    final int depth;
    final boolean strong;
    final boolean soft;
    final List<Path> children = new ArrayList<>(0);
    final List<Tally> tallies = new ArrayList<>(1);

    @Nullable
    Tally lastTally;

    int firstNode;
    long members;
    long ownBytes;
    long heldBytes;
    long softBytes;
    long entries;
    long danglingPhantoms;
    long danglingReferences;
    long unclearedReferences;

    Path(int id, @Nullable Path parent, String label, Kind kind, @Nullable String owner) {
        this.id = id;
        this.parent = parent;
        this.label = label;
        this.kind = kind;
        this.owner = owner;
        this.depth = parent == null ? 0 : parent.depth + 1;
        this.strong = kind != Kind.REFERENT && (parent == null || parent.strong);
        this.soft = (kind == Kind.REFERENT && label.equals(SOFT_REFERENT)) || (parent != null && parent.soft);
    }

    /** Above that of any path that it extends. */
    public int id() {
        return id;
    }

    public String label() {
        return label;
    }

    public boolean isShown() {
        return parent != null && kind != Kind.INSIDES && kind != Kind.CLASS;
    }

    /** Whether the step is a field of some class, rather than a root or a collection's element. */
    public boolean isField() {
        return kind == Kind.FIELD && parent != null && parent.parent != null && !label.endsWith(">");
    }

    public boolean isStrong() {
        return strong;
    }

    public List<Path> children() {
        return children;
    }

    /** Its members, by class. */
    public List<Tally> tallies() {
        return tallies;
    }

    /** The member that was reached first. */
    public int firstNode() {
        return firstNode;
    }

    public long members() {
        return members;
    }

    /** The members, with the insides of those that are collections. */
    public long ownBytes() {
        return ownBytes;
    }

    /** The members of this path and of all that extend it. */
    public long heldBytes() {
        return heldBytes;
    }

    /** The part of the held bytes that the collector may take back. */
    public long softBytes() {
        return softBytes;
    }

    /** The most members that any next step has: for a collection, its size. */
    public long entries() {
        return entries;
    }

    /** The references, here and below, whose referent nothing holds, and which a collection may so remove. */
    public long danglingReferences() {
        return danglingReferences;
    }

    /** Those of the dangling references, phantom ones aside, that the JVM will hand to a queue, once it finds their referents dead. */
    public long unclearedReferences() {
        return unclearedReferences;
    }

    /** The nearest shown path that this one extends. */
    public @Nullable Path above() {
        Path above = parent;
        while (above != null && !above.isShown()) {
            above = above.parent;
        }
        return above;
    }

    public boolean isBelow(Path other) {
        Path at = parent;
        while (at != null && at.depth > other.depth) {
            at = at.parent;
        }
        return at == other;
    }

    /** The steps that are shown. For a member of a collection's insides, the last names the collection. */
    public List<String> steps() {
        var steps = new ArrayDeque<String>();
        for (Path at = this; at != null && at.parent != null; at = at.parent) {
            if (at.isShown() || at == this) {
                steps.addFirst(at.kind == Kind.INSIDES ? at.label + " internals" : at.label);
            }
        }
        return List.copyOf(steps);
    }

    /** All steps, by which {@link PathTree#find} finds this path at a later marking. */
    public List<String> key() {
        var labels = new ArrayDeque<String>();
        for (Path at = this; at != null && at.parent != null; at = at.parent) {
            labels.addFirst(at.label);
        }
        return List.copyOf(labels);
    }
}
