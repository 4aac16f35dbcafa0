package io.shadowheap.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.Event;
import io.shadowheap.events.Gap;
import io.shadowheap.events.IgnoringSink;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.events.StackFrame;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.events.WalkStarted;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A naive and strict reader of an agent's stream: a map of objects, as of the last whole walk. */
final class Replay extends IgnoringSink {
    private record Node(int classId, long bytes, long[] slots) {}

    private record Birth(int siteId, long weightBytes) {}

    final List<Event> events = new ArrayList<>();
    final Set<String> sitesSeenByRecorder = new HashSet<>();
    long allocatedBytes;

    /** Born since the last collection before, for each collection. */
    final Map<JvmCollection, Long> survivingBytes = new HashMap<>();

    private final Map<Integer, ClassDefined> classes = new HashMap<>();
    private final Map<Integer, List<StackFrame>> sites = new HashMap<>();
    private final Map<Long, Node> nodes = new HashMap<>();
    private final List<Runnable> walk = new ArrayList<>();
    private final Set<Long> roots = new HashSet<>();
    private final Map<Long, Birth> samples = new HashMap<>();
    private final Map<Long, Birth> eden = new HashMap<>();
    private final Map<Long, Integer> siteByObject = new HashMap<>();
    private Map<String, Long> liveCounts = Map.of();
    private Map<String, String> holders = Map.of();
    private long liveBytes;
    private int walks;
    private boolean traced;
    private Map<Integer, ClassDefined> walkedClasses = Map.of();

    int walks() {
        return walks;
    }

    long liveCount(Class<?> type) {
        return liveCount(type.getTypeName());
    }

    long liveCount(String className) {
        trace();
        return liveCounts.getOrDefault(className, 0L);
    }

    long liveBytes() {
        trace();
        return liveBytes;
    }

    /** The field or root through which the last walk's trace first reached the class. */
    String holderOf(String className) {
        trace();
        return holders.get(className);
    }

    <T extends Event> List<T> all(Class<T> type) {
        return events.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** The stacks of the found objects of a class that are linked to samples. */
    Set<List<StackFrame>> sitesOf(Class<?> type) {
        Set<List<StackFrame>> found = new HashSet<>();
        siteByObject.forEach((id, siteId) -> {
            if (nodes.containsKey(id) && nameOf(nodes.get(id)).equals(type.getTypeName())) {
                found.add(sites.get(siteId));
            }
        });
        return found;
    }

    /** How many references of a class have a referent in the stream. */
    long referentsOf(Class<?> type) {
        return nodes.values().stream()
                .filter(node -> nameOf(node).equals(type.getTypeName()) && node.slots[0] != NULL)
                .count();
    }

    long emptySlotsOf(Class<?> type) {
        return nodes.values().stream()
                .filter(node -> nameOf(node).equals(type.getTypeName()))
                .flatMapToLong(node -> Arrays.stream(node.slots))
                .filter(target -> target == NULL)
                .count();
    }

    @Override
    public void found(long id, int classId, long bytes, int slotCount) {
        ClassDefined type = classes.get(classId);
        check(type != null, "class is undefined", classId);
        check(type.kind() == ClassDefined.Kind.ARRAY || type.fields().size() == slotCount, "wrong slot count", id);
        walk.add(() -> check(nodes.put(id, new Node(classId, bytes, new long[slotCount])) == null, "found twice", id));
    }

    @Override
    public void stored(long holderId, int slot, long targetId) {
        slots(holderId, slot, new long[] {targetId}, 1);
    }

    @Override
    public void slots(long holderId, int firstSlot, long[] targets, int count) {
        long[] kept = Arrays.copyOf(targets, count);
        walk.add(() -> System.arraycopy(kept, 0, nodes.get(holderId).slots, firstSlot, count));
    }

    @Override
    public void root(long rootId, RootKind kind, long targetId, int threadId, int frame) {
        walk.add(() -> {
            check(targetId == NULL ? roots.remove(rootId) : rootId == targetId, "bad root", rootId);
            if (targetId != NULL) {
                roots.add(targetId);
            }
        });
    }

    @Override
    public void forgotten(long id) {
        walk.add(() -> {
            check(nodes.remove(id) != null, "forgotten, but not found", id);
            siteByObject.remove(id);
        });
    }

    @Override
    public void sampled(long sampleId, int classId, int siteId, long weightBytes) {
        check(classId == UNKNOWN || classes.containsKey(classId), "class is undefined", classId);
        check(siteId == UNKNOWN || sites.containsKey(siteId), "site is undefined", siteId);
        check(samples.put(sampleId, new Birth(siteId, weightBytes)) == null, "sampled twice", sampleId);
        eden.put(sampleId, samples.get(sampleId));
        allocatedBytes += weightBytes;
    }

    @Override
    public void sampleDied(long sampleId) {
        check(samples.remove(sampleId) != null, "not a living sample", sampleId);
        eden.remove(sampleId);
    }

    @Override
    public void sampleLost(long sampleId) {
        sampleDied(sampleId);
    }

    @Override
    public void sampleFound(long sampleId, long objectId) {
        int siteId = samples.get(sampleId).siteId;
        walk.add(() -> {
            check(nodes.containsKey(objectId), "linked, but not found", objectId);
            siteByObject.put(objectId, siteId);
        });
    }

    @Override
    public void allocationSeen(int classId, int siteId, long weightBytes) {
        if (siteId != UNKNOWN) {
            sites.get(siteId).forEach(frame -> sitesSeenByRecorder.add(frame.className()));
        }
    }

    @Override
    public void event(Event event) {
        events.add(event);
        if (event instanceof ClassDefined type) {
            classes.put(type.id(), type);
        } else if (event instanceof SiteDefined site) {
            sites.put(site.id(), site.stack());
        } else if (event instanceof WalkStarted started) {
            walk.clear();
            if (started.baseline()) {
                walk.addAll(List.of(nodes::clear, roots::clear, siteByObject::clear));
            }
        } else if (event instanceof WalkEnded) {
            walk.forEach(Runnable::run);
            walk.clear();
            walkedClasses = new HashMap<>(classes);
            traced = false;
            walks++;
        } else if (event instanceof Gap) {
            classes.clear();
            sites.clear();
            samples.clear();
            eden.clear();
        } else if (event instanceof JvmCollection collection && collection.kind() != JvmCollection.Kind.CONCURRENT) {
            survivingBytes.put(
                    collection,
                    eden.values().stream().mapToLong(Birth::weightBytes).sum());
            eden.clear();
        }
    }

    List<JvmCollection> pauses() {
        return all(JvmCollection.class).stream()
                .filter(collection -> collection.kind() != JvmCollection.Kind.CONCURRENT)
                .toList();
    }

    private void trace() {
        if (traced) {
            return;
        }
        traced = true;
        nodes.forEach((id, node) -> {
            for (long target : node.slots) {
                check(target == NULL || nodes.containsKey(target), "a slot names no object", id);
            }
        });
        assertThat(nodes.keySet().containsAll(roots)).as("roots are found").isTrue();
        liveCounts = new HashMap<>();
        holders = new HashMap<>();
        liveBytes = 0;
        Set<Long> marked = new HashSet<>(roots);
        var queue = new ArrayDeque<>(roots);
        roots.forEach(id -> holders.putIfAbsent(nameOf(nodes.get(id)), "root"));
        while (!queue.isEmpty()) {
            Node node = nodes.get(queue.remove());
            ClassDefined type = walkedClasses.get(node.classId);
            liveCounts.merge(type.name(), 1L, Long::sum);
            liveBytes += node.bytes;
            if (type.mirrorId() != NULL && marked.add(type.mirrorId())) {
                queue.add(type.mirrorId());
            }
            boolean weak = type.kind().isReference() && type.kind() != ClassDefined.Kind.SOFT_REFERENCE;
            for (int slot = weak ? 1 : 0; slot < node.slots.length; slot++) {
                long target = node.slots[slot];
                if (target != NULL && marked.add(target)) {
                    queue.add(target);
                    if (!holders.containsKey(nameOf(nodes.get(target)))) {
                        holders.put(nameOf(nodes.get(target)), slotName(type, slot));
                    }
                }
            }
        }
    }

    private static String slotName(ClassDefined type, int slot) {
        String owner = type.staticsOf() != null ? type.staticsOf() : type.name();
        return type.kind() == ClassDefined.Kind.ARRAY
                ? owner
                : owner + "." + type.fields().get(slot);
    }

    private String nameOf(Node node) {
        return walkedClasses.get(node.classId).name();
    }

    private static void check(boolean holds, String problem, long id) {
        if (!holds) {
            throw new AssertionError(problem + ": " + id);
        }
    }
}
