package io.shadowheap.agent.walk;

import static io.shadowheap.agent.walk.Memory.UNSAFE;

import io.shadowheap.agent.hooks.Hooks;
import io.shadowheap.agent.jvm.AgentThread;
import java.lang.ref.Reference;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the agent's own objects after a walk: all that its loader and threads reach, and the walk did not. The JVM's
 * figures include them, and they would otherwise pass for bytes that the walk cannot explain.
 */
final class OwnObjects {
    private static final int OBJECTS_PER_STEP = 64;
    private static final int MAX_OBJECTS = 300_000;

    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final ArrayDeque<Object> waiting = new ArrayDeque<>();
    private final Map<Class<?>, List<ReferenceFields.Slot>> slotsByClass = new HashMap<>();
    private final ReferenceFields fields;
    private final Tracer tracer;
    private final ToLongFunction<Object> sizeOf;
    private long bytes;

    OwnObjects(ReferenceFields fields, Tracer tracer, ToLongFunction<Object> sizeOf) {
        this.fields = fields;
        this.tracer = tracer;
        this.sizeOf = sizeOf;
    }

    long bytes() {
        return bytes;
    }

    /** Returns true when done. */
    boolean step() {
        if (seen.isEmpty()) {
            meet(OwnObjects.class.getClassLoader());
            meet(Hooks.definedClass());
            for (Thread thread : AgentThread.all()) {
                meet(AgentThread.isOurs(thread.getClass()) ? thread : null);
            }
        }
        for (int i = 0; i < OBJECTS_PER_STEP && !waiting.isEmpty(); i++) {
            scan(waiting.remove());
        }
        return waiting.isEmpty();
    }

    private void scan(Object object) {
        bytes += sizeOf.applyAsLong(object);
        if (object instanceof Object[] array) {
            for (Object element : array) {
                meet(element);
            }
        }
        List<ReferenceFields.Slot> slots = object instanceof Class<?> type
                ? fields.ofMirror(type, UNSAFE.shouldBeInitialized(type))
                : slotsByClass.computeIfAbsent(object.getClass(), fields::ofInstance);
        for (int slot = object instanceof Reference ? 1 : 0; slot < slots.size(); slot++) {
            meet(UNSAFE.getReference(object, slots.get(slot).offset()));
        }
    }

    private void meet(@Nullable Object object) {
        boolean foreignClass = object instanceof Class<?> type && !Layouts.isOurs(type);
        if (object != null
                && !foreignClass
                && seen.size() < MAX_OBJECTS
                && tracer.peek(object) == 0
                && seen.add(object)) {
            waiting.add(object);
        }
    }
}
