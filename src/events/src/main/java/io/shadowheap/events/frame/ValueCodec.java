package io.shadowheap.events.frame;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads one type of value. Record events derive their encoding from their declaration: the components in
 * order, a {@code @Nullable} one behind a byte that says whether it is there.
 */
record ValueCodec(BiConsumer<ByteOutput, Object> writer, Function<ByteInput, Object> reader) {
    private static final ValueCodec LONG = new ValueCodec((out, value) -> out.signed((Long) value), ByteInput::signed);
    private static final ValueCodec INT =
            new ValueCodec((out, value) -> out.signed((Integer) value), in -> ByteInput.narrow(in.signed()));
    private static final ValueCodec BOOLEAN =
            new ValueCodec((out, value) -> out.unsigned((Boolean) value ? 1 : 0), in -> in.below(2, "flag") == 1);
    // Reversed, because round figures end in zeros.
    private static final ValueCodec DOUBLE = new ValueCodec(
            (out, value) -> out.unsigned(Long.reverse(Double.doubleToLongBits((Double) value))),
            in -> finite(Double.longBitsToDouble(Long.reverse(in.unsigned()))));
    private static final ValueCodec TEXT = new ValueCodec((out, value) -> out.text((String) value), ByteInput::text);
    private static final Map<Type, ValueCodec> SIMPLE = Map.of(
            long.class, LONG,
            Long.class, LONG,
            int.class, INT,
            Integer.class, INT,
            double.class, DOUBLE,
            Double.class, DOUBLE,
            boolean.class, BOOLEAN,
            String.class, TEXT);

    static ValueCodec of(Type type) {
        ValueCodec simple = SIMPLE.get(type);
        if (simple != null) {
            return simple;
        }
        if (type instanceof ParameterizedType generic) {
            return generic.getRawType().equals(List.class) ? list(of(generic.getActualTypeArguments()[0])) : textMap();
        }
        Class<?> plain = (Class<?>) type;
        return plain.isEnum() ? constant(plain) : components(plain);
    }

    private static double finite(double value) {
        if (!Double.isFinite(value)) {
            throw new CorruptFrameException("the frame holds " + value + " where a number belongs");
        }
        return value;
    }

    private static ValueCodec constant(Class<?> type) {
        List<?> constants = List.of(type.getEnumConstants());
        return new ValueCodec(
                (out, value) -> out.unsigned(constants.indexOf(value)),
                in -> constants.get(in.below(constants.size(), type.getSimpleName())));
    }

    private static ValueCodec list(ValueCodec element) {
        return new ValueCodec(
                (out, value) -> {
                    out.unsigned(((List<?>) value).size());
                    ((List<?>) value).forEach(item -> element.writer.accept(out, item));
                },
                in -> {
                    var items = new ArrayList<>();
                    for (int left = in.length(); left > 0; left--) {
                        items.add(element.reader.apply(in));
                    }
                    return Collections.unmodifiableList(items);
                });
    }

    private static ValueCodec textMap() {
        return new ValueCodec(
                (out, value) -> {
                    out.unsigned(((Map<?, ?>) value).size());
                    new TreeMap<>((Map<?, ?>) value).forEach((key, text) -> {
                        out.text((String) key);
                        out.text((String) text);
                    });
                },
                in -> {
                    var map = new LinkedHashMap<String, String>();
                    for (int left = in.length(); left > 0; left--) {
                        map.put(in.text(), in.text());
                    }
                    return Collections.unmodifiableMap(map);
                });
    }

    private static ValueCodec components(Class<?> type) {
        List<Component> components =
                Arrays.stream(type.getRecordComponents()).map(Component::of).toList();
        Constructor<?> canonical = type.getConstructors()[0];
        return new ValueCodec((out, value) -> components.forEach(component -> component.write(out, value)), in -> {
            @Nullable Object[] arguments = new Object[components.size()];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = components.get(i).read(in);
            }
            try {
                return canonical.newInstance(arguments);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    private record Component(Method accessor, boolean optional, ValueCodec codec) {
        static Component of(RecordComponent component) {
            return new Component(
                    component.getAccessor(),
                    component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                    ValueCodec.of(component.getGenericType()));
        }

        void write(ByteOutput out, Object record) {
            Object value;
            try {
                value = accessor.invoke(record);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
            if (optional) {
                BOOLEAN.writer.accept(out, value != null);
            }
            if (value != null || !optional) {
                codec.writer.accept(out, value);
            }
        }

        @Nullable
        Object read(ByteInput in) {
            return optional && !(Boolean) BOOLEAN.reader.apply(in) ? null : codec.reader.apply(in);
        }
    }
}
