package io.shadowheap.formats.jsonl;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.engine.report.RunSummary;
import io.shadowheap.formats.Analysis;
import io.shadowheap.formats.PublicData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The traces of the GarCoSim simulator, converted to JSON Lines as any other tool would write them. */
class PublicTracesTest {
    private final List<String> lines = new ArrayList<>();
    private final Map<String, Deque<Integer>> rootIdsByThreadAndObject = new HashMap<>();
    private final Map<String, Integer> rootIdByStatic = new HashMap<>();
    private int lastRootId;

    @ParameterizedTest
    @CsvSource({"thousand, 24, 1754", "tenthousand, 124, 9718", "cycle, 0, 0", "indirect, 2, 256"})
    void traceEndsWithItsPublishedLiveBytes(String name, long objects, long bytes, @TempDir Path directory)
            throws IOException {
        Files.readAllLines(PublicData.file("trace/" + name + ".trace")).stream()
                .filter(line -> !line.isBlank())
                .forEach(this::convert);
        RunSummary.Heap heap = Analysis.of(Files.write(directory.resolve("trace.jsonl"), lines))
                .summary()
                .heap();

        assertThat(heap.liveObjects()).isEqualTo(objects);
        assertThat(heap.liveBytes()).isEqualTo(bytes);
    }

    private void convert(String operation) {
        Map<Character, String> value = new HashMap<>();
        for (String word : operation.strip().split(" +")) {
            value.put(word.charAt(0), word.substring(1));
        }
        String object = value.get('O');
        Deque<Integer> rootIds =
                rootIdsByThreadAndObject.computeIfAbsent(value.get('T') + " " + object, key -> new ArrayDeque<>());
        switch (operation.charAt(0)) {
            case 'a' ->
                add(
                        "'allocated', 'id': %s, 'class': 'C%s', 'bytes': %s, 'slots': %s",
                        object, value.get('C'), value.get('S'), value.get('N'));
            case 'w' -> add("'stored', 'holder': %s, 'slot': %s, 'target': %s", value.get('P'), value.get('#'), object);
            case '+' -> {
                rootIds.push(++lastRootId);
                add("'root', 'id': %d, 'kind': 'thread-stack', 'target': %s", lastRootId, object);
            }
            case '-' -> add("'root', 'id': %d, 'target': null", rootIds.pop());
            case 'c' -> {
                int rootId = rootIdByStatic.computeIfAbsent(value.get('C') + " " + value.get('F'), key -> ++lastRootId);
                add("'root', 'id': %d, 'kind': 'class-loader', 'target': %s", rootId, object);
            }
            default -> {}
        }
    }

    private void add(String format, Object... arguments) {
        lines.add(("{'event': " + format.formatted(arguments) + "}").replace('\'', '"'));
    }
}
