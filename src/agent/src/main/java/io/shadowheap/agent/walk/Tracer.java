package io.shadowheap.agent.walk;

import static io.shadowheap.agent.walk.Memory.UNSAFE;

import io.shadowheap.agent.jvm.HostJvm;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.EventSink;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Follows references for one walk, and sends each object that is new and each set of slots that has changed. */
final class Tracer {
    /*
     * Depth first, which follows the order in which collectors lay objects out. When the stack is half full the oldest
     * entry goes first, which drains what a long list leaves behind. When it is full, objects are dropped. Most are met
     * again by another way; for the rest, the walk makes another pass from the roots, choosing its ways at random.
     */
    private static final int SLOTS_PER_STEP = 1024;

    // Added to a reference's fingerprint, so that it changes with the referent's treatment and is never 0 once scanned.
    private static final int GONE_MARK = 0x3C6EF372;
    private static final int WEAK_MARK = 0x1B873593;

    private final Map<Class<?>, Layout> instanceLayouts = new IdentityHashMap<>(1024);
    private final Map<Class<?>, Layout> mirrorLayouts = new IdentityHashMap<>(1024);
    private final @Nullable Object[] scratch = new Object[1];
    private final SplittableRandom random = new SplittableRandom();
    private final KnownHeap heap;
    private final ObjectTable table;
    private final WalkStack stack;
    private final Identities identities;
    private final Referents referents;
    private final ToLongFunction<Object> sizeOf;
    private long[] targets = new long[Layout.SLICE];
    private EventSink sink;
    private boolean rescanning;
    private boolean dropped;
    private long objects;
    private int touched;

    Tracer(
            KnownHeap heap,
            HostJvm jvm,
            Referents referents,
            ToLongFunction<Object> sizeOf,
            int maxStack,
            EventSink sink) {
        this.heap = heap;
        this.table = heap.table;
        this.stack = new WalkStack(maxStack);
        this.identities = new Identities(heap, stack, jvm);
        this.referents = referents;
        this.sizeOf = sizeOf;
        this.sink = sink;
    }

    void sendTo(EventSink current) {
        sink = current;
    }

    long objects() {
        return objects;
    }

    boolean hasDropped() {
        return dropped;
    }

    /** The caller resets the table, and gives the roots again. */
    void startRescan() {
        rescanning = true;
        instanceLayouts.clear();
        mirrorLayouts.clear();
    }

    /** Returns the object's id, or 0 if it is the agent's. */
    int visitRoot(@Nullable Object object) {
        return object == null ? 0 : visit(object, addressOf(object));
    }

    /** Returns the object's id if the walk has reached it, or else 0. */
    int peek(Object object) {
        return identities.peek(object, addressOf(object));
    }

    /** Scans a few objects. Returns true if none is left. */
    boolean step() {
        identities.refreshEpoch();
        for (int slots = 0; slots < SLOTS_PER_STEP && stack.size() > 0; ) {
            int position = stack.take(rescanning ? random.nextBoolean() : stack.size() > stack.maxSize() / 2);
            Object object = Objects.requireNonNull(stack.object(position));
            long note = stack.note(position);
            int id = (int) (note >>> Integer.SIZE);
            if ((int) note == 0 && table.scanned(id, stack.address(position), identities.epoch())) {
                objects++;
            }
            stack.release(position);
            slots += 1 + (object instanceof Object[] array ? scanArray(array, id, (int) note) : scanFields(object, id));
        }
        return stack.size() == 0;
    }

    private int visit(Object object, int address) {
        Layout layout = layoutOf(object);
        if (layout == Layout.OURS) {
            return 0;
        }
        int length = Identities.lengthOf(object, layout);
        long key = Identities.keyOf(object, layout, length);
        int id = identities.idOf(object, layout, length, key, address);
        if (id == 0) {
            id = found(object, layout, length, key);
        }
        int state = table.state(id);
        if (state == ObjectTable.UNSEEN || state == ObjectTable.DROPPED) {
            if (layout.slotCount(length) == 0) {
                objects += table.scanned(id, address, identities.epoch()) ? 1 : 0;
            } else if (stack.size() < stack.maxSize() / 4 * 3 || admits(id)) {
                table.met(id, ObjectTable.QUEUED, stack.push(object, (long) id << Integer.SIZE), 0);
            } else {
                dropped = true;
                table.met(id, ObjectTable.DROPPED, address, identities.epoch());
            }
        }
        return id;
    }

    /** The last of the stack is for objects that no pass has scanned. One entry is for the rest of a long array. */
    private boolean admits(int id) {
        return stack.size() < stack.maxSize() - 1 && table.age(id) != 0;
    }

    private int found(Object object, Layout layout, int length, long key) {
        int id = heap.add(key);
        if (Identities.isLong(layout, length)) {
            table.swapFingerprint(id, length);
        }
        // Once compiled, the JVM's answer for a mirror leaves out its static fields.
        long bytes = Math.max(sizeOf.applyAsLong(object), layout.leastBytes);
        sink.found(id, layout.classId, bytes, layout.slotCount(length));
        return id;
    }

    private int scanFields(Object object, int id) {
        Layout layout = layoutOf(object);
        int[] offsets = layout.offsets;
        if (targets.length < offsets.length) {
            targets = new long[offsets.length];
        }
        if (layout.form == Layout.Form.REFERENCE) {
            scanReference((Reference<?>) object, id, layout);
        } else {
            sendIfChanged(id, id, readFields(object, offsets, 0), 0, offsets.length);
        }
        return offsets.length;
    }

    /** Fills the targets from their start, and returns their fingerprint. */
    private int readFields(Object object, int[] offsets, int firstSlot) {
        int fingerprint = 0;
        for (int slot = firstSlot; slot < offsets.length; slot++) {
            Object target = UNSAFE.getReference(object, offsets[slot]);
            int targetId = target == null ? 0 : visit(target, Addresses.ofField(object, offsets[slot]));
            targets[slot - firstSlot] = targetId;
            fingerprint = Identities.fold(fingerprint, targetId);
        }
        return fingerprint;
    }

    private void scanReference(Reference<?> reference, int id, Layout layout) {
        int[] offsets = layout.offsets;
        Referents.Treatment treatment = referents.of(reference, layout.kind);
        if (treatment == Referents.Treatment.FOLLOW) {
            sendIfChanged(id, id, readFields(reference, offsets, 0), 0, offsets.length);
            if (layout.kind == ClassDefined.Kind.SOFT_REFERENCE) {
                sink.softIdle(id, Referents.idleMillis(reference));
            }
            return;
        }
        boolean isNew = table.fingerprint(id) == 0;
        boolean gone = treatment == Referents.Treatment.GONE;
        int fingerprint = readFields(reference, offsets, 1) + (gone ? GONE_MARK : WEAK_MARK);
        boolean changed = sendIfChanged(id, id, fingerprint, 1, offsets.length - 1);
        if (changed && !isNew && (gone || layout.kind == ClassDefined.Kind.FINAL_REFERENCE)) {
            sink.stored(id, 0, EventSink.NULL);
        }
        Object referent = isNew && !gone ? UNSAFE.getReference(reference, offsets[0]) : null;
        if (referent != null) {
            Layout its = identities.layoutOf(referent);
            heap.weakEdges.add(id, Identities.keyOf(referent, its, Identities.lengthOf(referent, its)));
        }
    }

    private int scanArray(Object[] array, int id, int from) {
        int count = Math.min(Layout.SLICE, array.length - from);
        int recordId = id;
        if (array.length > Layout.SLICE) {
            if (from + count < array.length) {
                stack.push(array, (long) id << Integer.SIZE | (from + count));
            }
            recordId = sliceRecord(id, from);
            touch(array, from, count);
        }
        int fingerprint = 0;
        for (int i = 0; i < count; i++) {
            Object target = array[from + i];
            int targetId = target == null ? 0 : visit(target, Addresses.ofElement(array, from + i));
            targets[i] = targetId;
            fingerprint = Identities.fold(fingerprint, targetId);
        }
        sendIfChanged(id, recordId, fingerprint, from, count);
        return count;
    }

    /** A tight loop lets the processor wait for many headers at once. */
    private void touch(Object[] array, int from, int count) {
        int sum = 0;
        for (int i = from; i < from + count; i++) {
            Object target = array[i];
            sum += target == null ? 0 : UNSAFE.getInt(target, 0L);
        }
        touched += sum;
    }

    private int sliceRecord(int arrayId, int from) {
        long key = ObjectTable.key(arrayId * 0x9E3779B1 + from / Layout.SLICE, Layout.SLICE_SHAPE);
        int id = identities.idOfSlice(key, arrayId);
        id = id == 0 ? heap.add(key) : id;
        table.scanned(id, arrayId, 0);
        return id;
    }

    private boolean sendIfChanged(int id, int recordId, int fingerprint, int firstSlot, int count) {
        if (table.swapFingerprint(recordId, fingerprint) == fingerprint) {
            return false;
        }
        for (int sent = 0; sent < count; sent += EventSink.MAX_SLOTS_PER_EVENT) {
            long[] rest = sent == 0 ? targets : Arrays.copyOfRange(targets, sent, count);
            sink.slots(id, firstSlot + sent, rest, Math.min(count - sent, EventSink.MAX_SLOTS_PER_EVENT));
        }
        return true;
    }

    private Layout layoutOf(Object object) {
        Class<?> type = object.getClass();
        Layout layout = instanceLayouts.get(type);
        return layout != null ? layout : type == Class.class ? mirrorLayout((Class<?>) object) : meetClass(type);
    }

    /** An instance keeps its class alive, which is the only way to a hidden class or an array's. */
    private Layout meetClass(Class<?> type) {
        Layout layout = heap.layouts.ofInstance(type);
        instanceLayouts.put(type, layout);
        if (layout != Layout.OURS) {
            heap.layouts.define(layout, type, visitRoot(type), visitRoot(type.getClassLoader()), sink);
        }
        return layout;
    }

    private Layout mirrorLayout(Class<?> type) {
        Layout layout = mirrorLayouts.get(type);
        if (layout == null) {
            layout = heap.layouts.ofMirror(type);
            mirrorLayouts.put(type, layout);
            if (layout != Layout.OURS) {
                heap.layouts.define(layout, type, 0, visitRoot(type.getClassLoader()), sink);
            }
        }
        return layout;
    }

    private int addressOf(Object object) {
        scratch[0] = object;
        int address = Addresses.ofElement(scratch, 0);
        scratch[0] = null;
        return address;
    }
}
