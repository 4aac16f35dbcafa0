package io.shadowheap.formats.jsonl;

import com.fasterxml.jackson.core.JsonGenerator;
import io.shadowheap.events.BadEventException;
import io.shadowheap.events.Event;
import io.shadowheap.events.Labels;
import io.shadowheap.events.StackFrame;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The JSON form of the infrequent events, which follows their records: a key for each component. */
final class RecordForms {
    /** Zero is no sensible default for these, wherever they appear as primitives. */
    private static final Set<String> REQUIRED_NUMBERS = Set.of("id", "index", "classId", "usedBytes", "regionBytes");

    private record Component(String name, Class<?> raw, Type type, boolean nullable, RecordComponent source) {}

    private record Form(List<Component> components, Constructor<?> constructor) {}

    private static final ClassValue<Form> FORMS = new ClassValue<>() {
        @Override
        protected Form computeValue(Class<?> type) {
            List<Component> components = Arrays.stream(type.getRecordComponents())
                    .map(part -> new Component(
                            part.getName(),
                            part.getType(),
                            part.getGenericType(),
                            part.getAnnotatedType().isAnnotationPresent(Nullable.class),
                            part))
                    .toList();
            try {
                return new Form(
                        components,
                        type.getConstructor(
                                components.stream().map(Component::raw).toArray(Class<?>[]::new)));
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException(e);
            }
        }
    };

    private static final Map<Class<?>, String> NAME_BY_TYPE = Event.TYPES.stream()
            .collect(Collectors.toMap(
                    type -> type,
                    type -> type.getSimpleName()
                            .replaceAll("(?<=.)(?=[A-Z])", "-")
                            .toLowerCase(Locale.ROOT)));
    private static final Map<String, Class<? extends Event>> TYPE_BY_NAME =
            Event.TYPES.stream().collect(Collectors.toMap(NAME_BY_TYPE::get, type -> type));

    private RecordForms() {}

    static Class<? extends Event> typeNamed(String event) {
        Class<? extends Event> type = TYPE_BY_NAME.get(event);
        if (type == null) {
            throw new BadEventException("there is no event called " + Values.quoted(event));
        }
        return type;
    }

    static <T> T bind(String what, Class<T> type, Map<?, ?> values) {
        Form form = FORMS.get(type);
        Map<Object, Object> strangers = new LinkedHashMap<>(values);
        form.components.forEach(component -> strangers.remove(component.name));
        if (!strangers.isEmpty()) {
            throw new BadEventException("\"" + what + "\" has no key "
                    + Values.quoted(strangers.keySet().iterator().next().toString()) + "; it takes "
                    + form.components.stream().map(Component::name).toList());
        }
        @Nullable Object[] arguments = new Object[form.components.size()];
        for (int i = 0; i < arguments.length; i++) {
            Component component = form.components.get(i);
            Object value = values.get(component.name);
            arguments[i] = value == null ? leftOut(component) : convert(component.name, component.type, value);
        }
        try {
            return type.cast(form.constructor.newInstance(arguments));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static @Nullable Object leftOut(Component component) {
        Class<?> raw = component.raw;
        if (component.nullable) {
            return null;
        }
        if (raw == List.class || raw == Map.class) {
            return raw == List.class ? List.of() : Map.of();
        }
        if (!raw.isPrimitive() || REQUIRED_NUMBERS.contains(component.name)) {
            throw Values.missing(component.name, List.of());
        }
        return raw == boolean.class ? false : convert(component.name, raw, 0L);
    }

    private static Object convert(String key, Type type, Object value) {
        if (type instanceof ParameterizedType generic) {
            return generic.getRawType() == List.class
                    ? list(key, generic.getActualTypeArguments()[0], value)
                    : labels(key, value);
        }
        Class<?> raw = (Class<?>) type;
        if (raw == long.class || raw == Long.class) {
            return Values.whole(key, value);
        }
        if (raw == int.class || raw == Integer.class) {
            return Values.narrow(key, Values.whole(key, value));
        }
        if (raw == double.class || raw == Double.class) {
            if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
                return number.doubleValue();
            }
            throw Values.mismatch(key, "a number", value);
        }
        if (raw == boolean.class || raw == Boolean.class) {
            if (value instanceof Boolean) {
                return value;
            }
            throw Values.mismatch(key, "true or false", value);
        }
        if (raw == String.class) {
            return Values.text(key, value);
        }
        if (raw.isEnum()) {
            return Values.constant(key, raw.getEnumConstants(), Values.text(key, value));
        }
        if (raw == StackFrame.class && value instanceof String label) {
            return Values.frame(key, label);
        }
        if (value instanceof Map<?, ?> values) {
            return bind(key, raw, values);
        }
        throw Values.mismatch(key, "an object", value);
    }

    private static List<Object> list(String key, Type element, Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(item -> convert(key, element, item)).toList();
        }
        throw Values.mismatch(key, "a list", value);
    }

    private static Map<String, String> labels(String key, Object value) {
        if (value instanceof Map<?, ?> entries) {
            Map<String, String> labels = new HashMap<>();
            entries.forEach((name, text) -> labels.put(name.toString(), Values.text(name.toString(), text)));
            return labels;
        }
        throw Values.mismatch(key, "an object", value);
    }

    /** Writes the event's keys into an object that is already open. */
    static void write(JsonGenerator json, Event event) throws IOException {
        json.writeStringField(Key.EVENT.text(), NAME_BY_TYPE.get(event.getClass()));
        writeComponents(json, event);
    }

    private static void writeComponents(JsonGenerator json, Object record) throws IOException {
        for (Component component : FORMS.get(record.getClass()).components) {
            Object value;
            try {
                value = component.source.getAccessor().invoke(record);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
            if (value != null) {
                json.writeFieldName(component.name);
                writeValue(json, value);
            }
        }
    }

    private static void writeValue(JsonGenerator json, Object value) throws IOException {
        if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                writeValue(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> entries) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                json.writeObjectField(entry.getKey().toString(), entry.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof Record) {
            json.writeStartObject();
            writeComponents(json, value);
            json.writeEndObject();
        } else {
            json.writeObject(value instanceof Enum<?> constant ? Labels.of(constant) : value);
        }
    }
}
