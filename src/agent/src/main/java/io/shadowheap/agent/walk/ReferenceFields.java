package io.shadowheap.agent.walk;

import static io.shadowheap.agent.walk.Memory.UNSAFE;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * Lists the fields that hold references. Reading one at a wrong offset would crash the JVM, so every offset and type
 * comes from the JVM's own view of the loaded class.
 */
final class ReferenceFields {
    record Slot(String name, int offset, boolean isStatic) {}

    /** The classes for which reflection failed. They keep their first answer, which their layouts rest on. */
    private final Map<Class<?>, List<Slot>> unreflectable = new WeakHashMap<>();

    private final Instrumentation instrumentation;
    private final Method declaredFields;
    private final List<Slot> ofEveryMirror;

    ReferenceFields(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
        try {
            // The public method hides the fields of class loaders and other core classes, and caches in the class.
            declaredFields = Class.class.getDeclaredMethod("getDeclaredFields0", boolean.class);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
        declaredFields.setAccessible(true);
        ofEveryMirror = ofInstance(Class.class).stream()
                .map(slot -> new Slot(
                        slot.name.equals("classLoader") ? "<loader>" : "<" + slot.name + ">", slot.offset, false))
                .toList();
    }

    /** Inherited ones first, which puts a reference's referent in slot 0. */
    List<Slot> ofInstance(Class<?> type) {
        List<Slot> slots = type.getSuperclass() == null ? new ArrayList<>() : ofInstance(type.getSuperclass());
        for (Slot slot : declared(type)) {
            if (!slot.isStatic && !(type == Reference.class && slot.name.equals("discovered"))) {
                slots.add(slot);
            }
        }
        return slots;
    }

    List<Slot> ofMirror(Class<?> type, boolean bare) {
        List<Slot> slots = new ArrayList<>();
        if (!bare) {
            declared(type).stream().filter(Slot::isStatic).forEach(slots::add);
        }
        slots.addAll(ofEveryMirror);
        return slots;
    }

    private List<Slot> declared(Class<?> type) {
        List<Slot> known = unreflectable.get(type);
        if (known != null) {
            return known;
        }
        try {
            List<Slot> slots = new ArrayList<>();
            for (Field field : (Field[]) declaredFields.invoke(type, false)) {
                if (!field.getType().isPrimitive()) {
                    boolean isStatic = Modifier.isStatic(field.getModifiers());
                    long offset = isStatic ? UNSAFE.staticFieldOffset(field) : UNSAFE.objectFieldOffset(field);
                    slots.add(new Slot(field.getName(), (int) offset, isStatic));
                }
            }
            return slots;
        } catch (InvocationTargetException fieldTypeIsMissing) {
            return unreflectable.computeIfAbsent(type, this::fromClassFile);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** For a class with a field whose type cannot be loaded, as with an optional library. */
    private List<Slot> fromClassFile(Class<?> type) {
        var node = new ClassNode();
        var reader = new ClassFileTransformer() {
            @Override
            public byte @Nullable [] transform(
                    ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
                if (redefined != type || !node.fields.isEmpty()) {
                    return null;
                }
                try {
                    new ClassReader(bytes).accept(node, ClassReader.SKIP_CODE);
                } catch (RuntimeException tooNew) {
                    node.fields.clear();
                }
                // No class file, so the JVM refuses it, and leaves the class and its compiled code as they are.
                return new byte[1];
            }
        };
        instrumentation.addTransformer(reader, true);
        try {
            instrumentation.retransformClasses(type);
        } catch (UnmodifiableClassException | LinkageError | InternalError expected) {
            // The reader has seen all that it will.
        } finally {
            instrumentation.removeTransformer(reader);
        }
        return slotsOf(type, node.fields);
    }

    private static List<Slot> slotsOf(Class<?> type, List<FieldNode> fields) {
        List<Slot> slots = new ArrayList<>();
        for (FieldNode field : fields) {
            // An obfuscator can give two fields one name, and the JVM would answer for the first.
            boolean unique =
                    fields.stream().filter(f -> f.name.equals(field.name)).count() == 1;
            if (unique && field.desc.length() > 1) {
                try {
                    int offset = (int) UNSAFE.objectFieldOffset(type, field.name);
                    slots.add(new Slot(field.name, offset, Modifier.isStatic(field.access)));
                } catch (InternalError ignored) {
                    // Another agent's transformer added the field to the bytes that we saw.
                }
            }
        }
        return slots;
    }
}
