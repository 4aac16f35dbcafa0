package io.shadowheap.service.storage;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.shadowheap.events.Labels;
import io.shadowheap.service.json.Json;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a value is spread over columns.
 *
 * <pre>
 * long liveBytes             live_bytes bigint
 * HeapTotals heap            heap_objects bigint, heap_bytes bigint, ...     null: all of them null
 * List&lt;Long&gt; bytesByAge      bytes_by_age bigint[]                           empty: null
 * List&lt;PhaseTime&gt; phases     phases_name text[], phases_millis float8[], ...
 * a list inside a list       json[], since PostgreSQL's arrays cannot be ragged
 * </pre>
 *
 * An array of like values has no header for each element and compresses well, which rows and composite types do not.
 */
sealed interface Layout {
    List<String> columns();

    /** Appends one cell for each column. */
    void split(@Nullable Object value, List<@Nullable Object> cells);

    @Nullable
    Object join(List<@Nullable Object> cells);

    static Components of(Class<? extends Record> type) {
        return Components.of(type, "", false);
    }

    private static Layout of(JavaType type, String name, boolean inList) {
        if (type.isRecordType()) {
            return Components.of(type.getRawClass(), name + "_", inList);
        } else if (type.isCollectionLikeType() && !inList) {
            return new ParallelArrays(of(type.getContentType(), name, true));
        } else if (type.isContainerType()) {
            return new JsonText(List.of(name), type);
        }
        return new Scalar(List.of(name), type);
    }

    record Scalar(List<String> columns, JavaType type) implements Layout {
        @Override
        public void split(@Nullable Object value, List<@Nullable Object> cells) {
            cells.add(value instanceof Enum<?> constant ? Labels.of(constant) : value);
        }

        @Override
        public @Nullable Object join(List<@Nullable Object> cells) {
            return type.isEnumType() ? Json.MAPPER.convertValue(cells.get(0), type) : cells.get(0);
        }
    }

    record JsonText(List<String> columns, JavaType type) implements Layout {
        @Override
        public void split(@Nullable Object value, List<@Nullable Object> cells) {
            try {
                // PostgreSQL's jsonb has no NUL.
                cells.add(Json.MAPPER.writeValueAsString(value).replace("\\u0000", "\\ufffd"));
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public @Nullable Object join(List<@Nullable Object> cells) {
            try {
                return Json.MAPPER.readValue(String.valueOf(cells.get(0)), type);
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    record Components(List<String> columns, List<Layout> parts, List<Method> accessors, Constructor<?> constructor)
            implements Layout {
        static Components of(Class<?> type, String prefix, boolean inList) {
            RecordComponent[] components = type.getRecordComponents();
            List<Layout> parts = Stream.of(components)
                    .map(component -> Layout.of(
                            Json.MAPPER.constructType(component.getGenericType()),
                            prefix + PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE.translate(component.getName()),
                            inList))
                    .toList();
            try {
                return new Components(
                        parts.stream().flatMap(part -> part.columns().stream()).toList(),
                        parts,
                        Stream.of(components).map(RecordComponent::getAccessor).toList(),
                        type.getConstructor(Stream.of(components)
                                .map(RecordComponent::getType)
                                .toArray(Class[]::new)));
            } catch (NoSuchMethodException e) {
                throw new IllegalArgumentException(type + " is not public", e);
            }
        }

        @Override
        public void split(@Nullable Object value, List<@Nullable Object> cells) {
            try {
                for (int part = 0; part < parts.size(); part++) {
                    parts.get(part)
                            .split(value == null ? null : accessors.get(part).invoke(value), cells);
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public @Nullable Object join(List<@Nullable Object> cells) {
            return cells.stream().allMatch(Objects::isNull) ? null : construct(cells);
        }

        Object construct(List<@Nullable Object> cells) {
            List<@Nullable Object> arguments = new ArrayList<>();
            int from = 0;
            for (Layout part : parts) {
                int to = from + part.columns().size();
                arguments.add(part.join(cells.subList(from, to)));
                from = to;
            }
            try {
                return constructor.newInstance(arguments.toArray());
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    record ParallelArrays(Layout element) implements Layout {
        @Override
        public List<String> columns() {
            return element.columns();
        }

        @Override
        public void split(@Nullable Object value, List<@Nullable Object> cells) {
            int width = columns().size();
            if (!(value instanceof List<?> elements) || elements.isEmpty()) {
                cells.addAll(Collections.nCopies(width, null));
                return;
            }
            List<@Nullable Object> byElement = new ArrayList<>(elements.size() * width);
            elements.forEach(each -> element.split(each, byElement));
            for (int column = 0; column < width; column++) {
                List<@Nullable Object> array = new ArrayList<>(elements.size());
                for (int cell = column; cell < byElement.size(); cell += width) {
                    array.add(byElement.get(cell));
                }
                // The first column tells the length.
                cells.add(column > 0 && array.stream().allMatch(Objects::isNull) ? null : array);
            }
        }

        @Override
        public Object join(List<@Nullable Object> cells) {
            int length = cells.get(0) instanceof List<?> first ? first.size() : 0;
            List<@Nullable Object> elements = new ArrayList<>(length);
            for (int index = 0; index < length; index++) {
                List<@Nullable Object> row = new ArrayList<>(cells.size());
                for (Object array : cells) {
                    row.add(array instanceof List<?> column ? column.get(index) : null);
                }
                elements.add(element.join(row));
            }
            return elements;
        }
    }
}
