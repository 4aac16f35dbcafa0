package io.shadowheap.engine.analysis.paths;

/** The members of one path that are of one class. */
public final class Tally {
    final Path path;
    final int classId;

    /** By slot, the id of the path that it leads to, or 0 until one is needed. The last is for the edge to the class. */
    final int[] nextPaths;

    long objects;
    long bytes;

    Tally(Path path, int classId, int namedSlots) {
        this.path = path;
        this.classId = classId;
        this.nextPaths = new int[namedSlots + 2];
    }

    public Path path() {
        return path;
    }

    public int classId() {
        return classId;
    }

    public long objects() {
        return objects;
    }

    public long bytes() {
        return bytes;
    }
}
