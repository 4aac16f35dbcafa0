package io.shadowheap.engine.roots;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.events.RootKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.stream.Stream;

/** The roots, packed by kind. */
public final class RootTable {
    private static final long ABSENT = -1;

    private final Roots[] byKind =
            Stream.of(RootKind.values()).map(kind -> new Roots()).toArray(Roots[]::new);

    /** The kind in the high half, and the index within it in the low half. */
    private final Long2LongOpenHashMap placeById = new Long2LongOpenHashMap();

    public RootTable() {
        placeById.defaultReturnValue(ABSENT);
    }

    /** Sets a root, or removes it if the node is 0. */
    public void set(long rootId, RootKind kind, int node, int threadId, int frame) {
        long place = placeById.get(rootId);
        if (place != ABSENT && node != 0 && place >>> 32 == kind.ordinal()) {
            Roots roots = byKind[kind.ordinal()];
            roots.nodes.set((int) place, node);
            roots.threadIds.set((int) place, threadId);
            roots.frames.set((int) place, frame);
            return;
        }
        if (place != ABSENT) {
            remove((int) (place >>> 32), (int) place);
        }
        if (node != 0) {
            Roots roots = byKind[kind.ordinal()];
            placeById.put(rootId, (long) kind.ordinal() << 32 | roots.nodes.size());
            roots.ids.add(rootId);
            roots.nodes.add(node);
            roots.threadIds.add(threadId);
            roots.frames.add(frame);
        }
    }

    public int count(RootKind kind) {
        return byKind[kind.ordinal()].nodes.size();
    }

    public int node(RootKind kind, int index) {
        return byKind[kind.ordinal()].nodes.getInt(index);
    }

    public int threadId(RootKind kind, int index) {
        return byKind[kind.ordinal()].threadIds.getInt(index);
    }

    public int frame(RootKind kind, int index) {
        return byKind[kind.ordinal()].frames.getInt(index);
    }

    /** The first {@link #count} entries are the roots' nodes, to read or to change. */
    int[] nodes(RootKind kind) {
        return byKind[kind.ordinal()].nodes.elements();
    }

    /** Removes the roots whose node was set to 0. */
    void dropCleared(RootKind kind) {
        for (int index = count(kind) - 1; index >= 0; index--) {
            if (node(kind, index) == 0) {
                remove(kind.ordinal(), index);
            }
        }
    }

    public void transfer(Archive archive) {
        archive.map(placeById);
        for (Roots roots : byKind) {
            archive.longs(roots.ids);
            archive.ints(roots.nodes);
            archive.ints(roots.threadIds);
            archive.ints(roots.frames);
        }
    }

    /** Moves the kind's last root into the hole. */
    private void remove(int kind, int index) {
        Roots roots = byKind[kind];
        placeById.remove(roots.ids.getLong(index));
        long lastId = roots.ids.popLong();
        int lastNode = roots.nodes.popInt();
        int lastThreadId = roots.threadIds.popInt();
        int lastFrame = roots.frames.popInt();
        if (index < roots.ids.size()) {
            roots.ids.set(index, lastId);
            roots.nodes.set(index, lastNode);
            roots.threadIds.set(index, lastThreadId);
            roots.frames.set(index, lastFrame);
            placeById.put(lastId, (long) kind << 32 | index);
        }
    }

    private static final class Roots {
        final LongArrayList ids = new LongArrayList();
        final IntArrayList nodes = new IntArrayList();
        final IntArrayList threadIds = new IntArrayList();
        final IntArrayList frames = new IntArrayList();
    }
}
