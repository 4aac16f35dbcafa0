package io.shadowheap.engine.analysis.graph;

import io.shadowheap.engine.heap.ClassTable;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.RegionType;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.mark.LastMarking;
import io.shadowheap.engine.roots.RootTable;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.ThreadDefined;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A heap that has just been marked. It looks up no id once it is built, and is void once the heap changes. */
public final class HeapGraph {
    /** The JVM never unloads their classes, so we count these as roots. That spares an edge for nearly every object. */
    private static final Set<String> PERMANENT_LOADERS = Set.of(
            "jdk.internal.loader.ClassLoaders$AppClassLoader",
            "jdk.internal.loader.ClassLoaders$PlatformClassLoader",
            "sun.misc.Launcher$AppClassLoader",
            "sun.misc.Launcher$ExtClassLoader");

    private final ShadowHeap heap;
    private final ClassTable classes;
    private final LastMarking marking;
    private final Map<Integer, ThreadDefined> threadById;
    private final Int2ObjectOpenHashMap<ThreadDefined> threadByNode = new Int2ObjectOpenHashMap<>();
    private final int[] mirrorByClass;
    private final int[] loaderByClass;
    private final IntList mirrors = new IntArrayList();
    private final List<Root> roots = new ArrayList<>();

    public HeapGraph(ShadowHeap heap, RootTable table, LastMarking marking, Map<Integer, ThreadDefined> threadById) {
        this.heap = heap;
        this.classes = heap.classes();
        this.marking = marking;
        this.threadById = threadById;
        this.mirrorByClass = new int[classes.limit()];
        this.loaderByClass = new int[classes.limit()];
        for (int classId = 1; classId < classes.limit(); classId++) {
            mirrorByClass[classId] = liveNode(classes.get(classId).mirrorId());
            loaderByClass[classId] = liveNode(classes.get(classId).loaderId());
        }
        threadById.values().forEach(thread -> threadByNode.put(liveNode(thread.objectId()), thread));
        threadByNode.remove(0);
        findMirrors();
        addRoots(table);
        rootPermanentClasses();
        roots.sort(Comparator.comparing(Root::rank).thenComparing(this::tieBreak));
    }

    private int liveNode(long id) {
        int node = id == EventSink.NULL ? 0 : heap.ids().get(id);
        return isLive(node) ? node : 0;
    }

    private void findMirrors() {
        boolean[] isMirror = new boolean[classes.limit()];
        boolean any = false;
        for (int classId = 1; classId < isMirror.length; classId++) {
            isMirror[classId] = classes.get(classId).staticsOf() != null;
            any |= isMirror[classId];
        }
        for (Region region : any ? heap.regions() : List.<Region>of()) {
            findMirrors(region, isMirror);
        }
    }

    private void findMirrors(Region region, boolean[] isMirror) {
        for (int ordinal = 0; ordinal < region.count(); ordinal++) {
            if (isMirror[Header.classId(region.header(ordinal))] && isLive(region.firstNode() + ordinal)) {
                mirrors.add(region.firstNode() + ordinal);
            }
        }
    }

    private void addRoots(RootTable table) {
        for (RootKind kind : RootKind.values()) {
            for (int index = 0; kind.isStrong() && index < table.count(kind); index++) {
                int node = table.node(kind, index);
                roots.add(
                        new Root(node, rank(node, kind), kind, table.threadId(kind, index), table.frame(kind, index)));
            }
        }
    }

    private Root.Rank rank(int node, RootKind kind) {
        if (kind == RootKind.THREAD_STACK || kind == RootKind.MONITOR) {
            return threadByNode.containsKey(node) ? Root.Rank.THREAD : Root.Rank.LOCAL;
        }
        return type(node).staticsOf() == null ? Root.Rank.OTHER : rankOfClass(classId(node));
    }

    private Root.Rank rankOfClass(int classId) {
        return loaderByClass[classId] == 0 ? Root.Rank.JDK_CLASS : Root.Rank.APPLICATION_CLASS;
    }

    private void rootPermanentClasses() {
        var rooted = new IntOpenHashSet();
        roots.stream().filter(root -> root.rank() != Root.Rank.LOCAL).forEach(root -> rooted.add(root.node()));
        for (int mirror : mirrors) {
            rootIfPermanent(mirror, classId(mirror), rooted);
        }
        for (int classId = 1; classId < mirrorByClass.length; classId++) {
            rootIfPermanent(mirrorByClass[classId], classId, rooted);
            if (rooted.contains(mirrorByClass[classId])) {
                mirrorByClass[classId] = 0;
            }
        }
    }

    /** The boot loader's classes are roots only where the source says so. */
    private void rootIfPermanent(int mirror, int classId, IntOpenHashSet rooted) {
        int loader = loaderByClass[classId];
        if (mirror != 0
                && loader != 0
                && PERMANENT_LOADERS.contains(type(loader).name())
                && rooted.add(mirror)) {
            roots.add(new Root(mirror, Root.Rank.APPLICATION_CLASS, RootKind.CLASS_LOADER, EventSink.UNKNOWN, -1));
        }
    }

    /** The order of roots decides between paths of one length, and so must not change from walk to walk. */
    private String tieBreak(Root root) {
        String name = root.rank() == Root.Rank.LOCAL ? null : label(root.node());
        return name == null ? "" : name;
    }

    public ShadowHeap heap() {
        return heap;
    }

    /** By rank. An object may be among them more than once. */
    public List<Root> roots() {
        return roots;
    }

    /** The live {@code Class} objects that have statics. */
    public IntList mirrors() {
        return mirrors;
    }

    /** The node that each instance holds without a slot; 0 if there is none, or if it is a root anyway. */
    public int[] mirrorByClass() {
        return mirrorByClass;
    }

    /** The loader's node, or 0 for the boot loader. A mirror's is that of the class that it stands for. */
    public int loaderOf(int classId) {
        return loaderByClass[classId];
    }

    public boolean isLive(int node) {
        return node != 0
                && (node >= marking.tams(heap.regionOf(node))
                        || marking.finished().isMarked(node));
    }

    public int classId(int node) {
        return Header.classId(heap.header(node));
    }

    public ClassDefined type(int node) {
        return classes.get(classId(node));
    }

    public Collection<ThreadDefined> threads() {
        return threadById.values();
    }

    public @Nullable ThreadDefined thread(int threadId) {
        return threadById.get(threadId);
    }

    /** The thread whose object this is. */
    public @Nullable ThreadDefined threadAt(int node) {
        return threadByNode.get(node);
    }

    /** The name of the class or thread that an object stands for. */
    public @Nullable String label(int node) {
        ThreadDefined thread = threadAt(node);
        return thread != null ? thread.name() : type(node).staticsOf();
    }

    /** What users call an object: a dump's by its address, and any other by its id. */
    public String name(int node) {
        Region region = heap.regionOf(node);
        int ordinal = node - region.firstNode();
        long id = region.type() == RegionType.UNKNOWN ? 0 : region.id(ordinal);
        return id != 0 ? Long.toString(id) : "0x" + Long.toHexString(region.start() + region.offset(ordinal));
    }
}
