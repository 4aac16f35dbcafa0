package io.shadowheap.agent.walk;

import static io.shadowheap.agent.walk.Memory.UNSAFE;

import io.shadowheap.agent.hooks.Hooks;
import io.shadowheap.agent.jvm.AgentThread;
import io.shadowheap.agent.send.Catalog;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.EventSink;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** The layouts of instances and of mirrors, kept for as long as their classes are loaded, and no longer. */
final class Layouts {
    private static final int WALKS_TO_GROW = 3;

    private final Map<Class<?>, Layout> ofInstances = new WeakHashMap<>();
    private final Map<Class<?>, Layout> ofMirrors = new WeakHashMap<>();
    private final Map<Class<?>, Layout> ofBareMirrors = new WeakHashMap<>();
    final ReferenceFields fields;
    private final Catalog catalog;
    private int[] countByShape = new int[1024];
    private int[] slotCountByShape = new int[countByShape.length];
    private int nextShape = Layout.SLICE_SHAPE + 1;

    Layouts(ReferenceFields fields, Catalog catalog) {
        this.fields = fields;
        this.catalog = catalog;
    }

    Layout ofInstance(Class<?> type) {
        if (isOurs(type)) {
            return Layout.OURS;
        }
        return ofInstances.computeIfAbsent(type, unseen -> create(formOf(type), kindOf(type), fields.ofInstance(type)));
    }

    /** A class that was never initialised is bare: asking for its fields would link it, and they are null anyway. */
    Layout ofMirror(Class<?> type) {
        if (isOurs(type)) {
            return Layout.OURS;
        }
        boolean bare =
                !ofMirrors.containsKey(type) && UNSAFE.shouldBeInitialized(type) && !ofInstances.containsKey(type);
        return (bare ? ofBareMirrors : ofMirrors)
                .computeIfAbsent(
                        type,
                        unseen ->
                                create(Layout.Form.INSTANCE, ClassDefined.Kind.INSTANCE, fields.ofMirror(type, bare)));
    }

    /** Defines the class in the stream, unless it stands there just so. The mirror's id is 0 for a mirror's layout. */
    void define(Layout layout, Class<?> type, int mirrorId, int loaderId, EventSink sink) {
        if (layout.edition == catalog.edition() && layout.mirrorId == mirrorId && layout.loaderId == loaderId) {
            return;
        }
        layout.edition = catalog.edition();
        layout.mirrorId = mirrorId;
        layout.loaderId = loaderId;
        boolean mirror = ofInstances.get(type) != layout;
        List<ReferenceFields.Slot> slots =
                mirror ? fields.ofMirror(type, ofMirrors.get(type) != layout) : fields.ofInstance(type);
        sink.event(new ClassDefined(
                layout.classId,
                mirror ? "java.lang.Class" : type.getTypeName(),
                layout.kind,
                slots.stream().map(ReferenceFields.Slot::name).toList(),
                mirror ? type.getTypeName() : null,
                mirrorId,
                loaderId));
    }

    void count(int shape, int change) {
        countByShape[shape] += change;
    }

    /** How many objects of the shape the table holds. */
    int count(int shape) {
        return countByShape[shape];
    }

    /** Negative for a long array. */
    int slotCount(int shape) {
        return slotCountByShape[shape];
    }

    void clearCounts() {
        Arrays.fill(countByShape, 0);
    }

    /** Call once a walk. */
    Set<String> growingClasses() {
        Set<String> growing = new HashSet<>();
        ofInstances.forEach((type, layout) -> {
            int count = 0;
            for (int i = layout.isArray() ? Layout.ARRAY_SHAPES - 1 : 0; i >= 0; i--) {
                count += countByShape[layout.firstShape + i];
            }
            layout.walksGrown = count > layout.lastCount ? layout.walksGrown + 1 : 0;
            layout.lastCount = count;
            if (layout.walksGrown > WALKS_TO_GROW) {
                growing.add(type.getTypeName());
            }
        });
        return growing;
    }

    private Layout create(Layout.Form form, ClassDefined.Kind kind, List<ReferenceFields.Slot> slots) {
        int[] offsets = slots.stream().mapToInt(ReferenceFields.Slot::offset).toArray();
        var layout = new Layout(catalog.newClassId(), nextShape, form, kind, offsets);
        int shapes = layout.isArray() ? Layout.ARRAY_SHAPES : 1;
        nextShape += shapes;
        if (nextShape > 1 << ObjectTable.SHAPE_BITS) {
            throw new Walker.OutOfRoom("the JVM has loaded more classes than the agent can number.");
        }
        if (nextShape > countByShape.length) {
            countByShape = Arrays.copyOf(countByShape, nextShape + nextShape / 4);
            slotCountByShape = Arrays.copyOf(slotCountByShape, countByShape.length);
        }
        for (int length = 0; length < shapes; length++) {
            slotCountByShape[layout.firstShape + length] =
                    form == Layout.Form.OBJECT_ARRAY && length > Layout.SLICE ? -1 : layout.slotCount(length);
        }
        return layout;
    }

    static boolean isOurs(Class<?> type) {
        return AgentThread.isOurs(type) || type == Hooks.definedClass();
    }

    private static Layout.Form formOf(Class<?> type) {
        if (type.isArray()) {
            return type.getComponentType().isPrimitive() ? Layout.Form.PRIMITIVE_ARRAY : Layout.Form.OBJECT_ARRAY;
        }
        return Reference.class.isAssignableFrom(type) ? Layout.Form.REFERENCE : Layout.Form.INSTANCE;
    }

    private static ClassDefined.Kind kindOf(Class<?> type) {
        if (type.isArray()) {
            return ClassDefined.Kind.ARRAY;
        } else if (SoftReference.class.isAssignableFrom(type)) {
            return ClassDefined.Kind.SOFT_REFERENCE;
        } else if (WeakReference.class.isAssignableFrom(type)) {
            return ClassDefined.Kind.WEAK_REFERENCE;
        } else if (PhantomReference.class.isAssignableFrom(type)) {
            return ClassDefined.Kind.PHANTOM_REFERENCE;
        }
        return Reference.class.isAssignableFrom(type) ? ClassDefined.Kind.FINAL_REFERENCE : ClassDefined.Kind.INSTANCE;
    }
}
