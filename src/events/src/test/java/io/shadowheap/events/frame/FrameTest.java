package io.shadowheap.events.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowheap.events.Event;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.IgnoringSink;
import io.shadowheap.events.RootKind;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class FrameTest {
    private static final UUID RUN = new UUID(1, 2);

    @Test
    void everyEventComesBackAsItWasSent() throws Exception {
        var sent = new ArrayList<String>();
        emit(recorder(sent), 1, 60_000);
        List<byte[]> frames = frames(1, 60_000);

        var received = new ArrayList<String>();
        var reader = new FrameReader();
        for (int i = 0; i < frames.size(); i++) {
            FrameHeader header = reader.read(frames.get(i), recorder(received));
            assertThat(header.runId()).isEqualTo(RUN);
            assertThat(header.sequence()).isEqualTo(i);
        }

        assertThat(frames).hasSizeGreaterThan(1);
        assertThat(received).isEqualTo(sent);
    }

    @Test
    void everyKindOfRecordEventHasANumber() {
        assertThat(Event.class.getPermittedSubclasses()).containsExactlyInAnyOrderElementsOf(Event.TYPES);
    }

    @Test
    void anyChangedByteIsRefused() throws Exception {
        byte[] frame = frames(2, 40).get(0);
        for (int i = 0; i < frame.length; i++) {
            byte[] damaged = frame.clone();
            damaged[i] ^= 0x10;
            assertThatThrownBy(() -> FrameHeader.of(damaged)).isInstanceOf(CorruptFrameException.class);
        }
    }

    @Test
    void nonsenseUnderAValidChecksumIsRefusedAsCorrupt() throws Exception {
        byte[] frame = frames(3, 200).get(0);
        FrameHeader header = FrameHeader.of(frame);
        var random = new Random(3);
        int refused = 0;
        for (int i = 0; i < 5_000; i++) {
            byte[] damaged = frame.clone();
            damaged[random.nextInt(FrameHeader.BYTES, frame.length)] = (byte) random.nextInt();
            header.writeTo(damaged);
            try {
                new FrameReader().read(damaged, new IgnoringSink());
            } catch (CorruptFrameException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(500);
    }

    @Test
    void aFrameCannotAskForUnboundedMemory() {
        byte[] frame = new byte[FrameHeader.BYTES + 1];
        new FrameHeader(RUN, 0, 1, Integer.MAX_VALUE).writeTo(frame);

        assertThatThrownBy(() -> FrameHeader.of(frame)).hasMessageContaining("expands past the limit");
    }

    private static List<byte[]> frames(long seed, int events) throws Exception {
        var frames = new ArrayList<byte[]>();
        var writer = new FrameWriter(RUN, frames::add);
        emit(writer, seed, events);
        writer.flush();
        return frames;
    }

    private static EventSink recorder(List<String> calls) {
        return (EventSink) Proxy.newProxyInstance(
                FrameTest.class.getClassLoader(), new Class<?>[] {EventSink.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("slots")) {
                        arguments[2] = Arrays.copyOf((long[]) arguments[2], (int) arguments[3]);
                    }
                    calls.add(method.getName() + Arrays.deepToString(arguments));
                    return null;
                });
    }

    /** Calls the sink's methods at random, with random arguments. */
    private static void emit(EventSink sink, long seed, int events) throws Exception {
        var random = new Random(seed);
        var methods = Stream.of(EventSink.class.getMethods())
                .sorted((a, b) -> a.getName().compareTo(b.getName()))
                .toList();
        for (int i = 0; i < events; i++) {
            var method = methods.get(random.nextInt(methods.size()));
            Object[] arguments = Stream.of(method.getParameterTypes())
                    .map(type -> any(type, random))
                    .toArray();
            if (method.getName().equals("slots")) {
                arguments[3] = random.nextInt(9);
            }
            method.invoke(sink, arguments);
        }
    }

    private static Object any(Type type, Random random) {
        if (type instanceof ParameterizedType generic) {
            return generic.getRawType() == Map.class
                    ? Map.of("pod", any(String.class, random))
                    : Stream.generate(() -> any(generic.getActualTypeArguments()[0], random))
                            .limit(random.nextInt(3))
                            .toList();
        }
        Class<?> plain = type == Event.class ? Event.TYPES.get(random.nextInt(Event.TYPES.size())) : (Class<?>) type;
        if (plain.isEnum()) {
            return plain.getEnumConstants()[random.nextInt(plain.getEnumConstants().length)];
        }
        if (plain.isRecord()) {
            return anyRecord(plain, random);
        }
        return switch (plain.getSimpleName()) {
            case "long", "Long" -> random.nextLong() >>> random.nextInt(1, 64);
            case "int", "Integer" -> random.nextInt() >> random.nextInt(32);
            case "double", "Double" -> random.nextDouble() * 100;
            case "boolean" -> random.nextBoolean();
            case "long[]" -> random.longs(8, 0, 5).toArray();
            default -> "naïve " + RootKind.values()[random.nextInt(4)];
        };
    }

    private static Object anyRecord(Class<?> type, Random random) {
        var arguments = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            boolean absent = component.getAnnotatedType().isAnnotationPresent(Nullable.class) && random.nextBoolean();
            arguments.add(absent ? null : any(component.getGenericType(), random));
        }
        try {
            return type.getConstructors()[0].newInstance(arguments.toArray());
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
