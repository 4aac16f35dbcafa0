package io.shadowheap.formats.jsonl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowheap.engine.report.RunSummary;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.CycleRequested;
import io.shadowheap.events.DumpEnded;
import io.shadowheap.events.DumpStarted;
import io.shadowheap.events.Event;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.Gap;
import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.JvmRegion;
import io.shadowheap.events.Notice;
import io.shadowheap.events.OldObjectSeen;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.events.StackFrame;
import io.shadowheap.events.ThreadDefined;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.events.WalkStarted;
import io.shadowheap.formats.Analysis;
import io.shadowheap.formats.BadInputException;
import io.shadowheap.formats.ReadOptions;
import io.shadowheap.formats.RunFiles;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class JsonLinesTest {
    /** A rooted chain of two nodes and a buffer; a third node is garbage. */
    public static final String CHAIN = """
            {"event": "class-defined", "name": "app.Node", "fields": ["next", "data"]}
            {"event": "allocated", "id": 1, "class": "app.Node", "site": "app.Main.build:12"}
            {"event": "root", "target": 1}
            {"event": "allocated", "id": 2, "class": "app.Node"}
            {"event": "stored", "holder": 1, "slot": 0, "target": 2}
            {"event": "allocated", "id": 3, "class": "byte[]", "bytes": 1016}
            {"event": "slots", "holder": 2, "targets": [null, 3]}
            {"event": "cycle-requested", "kind": "young"}
            {"event": "allocated", "id": 4, "class": "app.Node"}
            """;

    private static final List<StackFrame> STACK = List.of(new StackFrame("a.B", "c", 3));
    private static final List<Event> EVERY_RECORD = List.of(
            new RunStarted("a \"run\"\n", RunStarted.Source.GC_LOG, Map.of("pod", "é"), 5L),
            new JvmDescribed("17.0.1", 17, "G1", 1L << 40, null, 0.5, 15, null, List.of("-Xmx1t")),
            new ClassDefined(1, "a.B", ClassDefined.Kind.WEAK_REFERENCE, List.of("referent"), "a.C", 2, 3),
            new SiteDefined(1, STACK),
            new ThreadDefined(1, "main", 4, STACK, true),
            new WalkStarted(true),
            new WalkEnded(9, 1.5, 0.25, 7L, null, List.of()),
            new DumpStarted(1 << 20, true),
            new DumpEnded(false),
            new CycleRequested(CycleRequested.Kind.MARK),
            new JvmCollection(
                    3,
                    JvmCollection.Kind.MIXED,
                    "G1New",
                    null,
                    10,
                    2,
                    1.5,
                    1,
                    new JvmCollection.Occupancy(9, 8L, null, 6L, 5L, 4L),
                    null,
                    2,
                    true,
                    List.of(1L, 2L),
                    List.of(new JvmCollection.Phase("Copy", 1, false, 1e-4)),
                    List.of(new JvmCollection.References(ClassDefined.Kind.SOFT_REFERENCE, 3))),
            new JvmRegion(0, 1L << 45, "Old", 12),
            new OldObjectSeen("a.B", List.of("a.B.make:7"), 6, List.of("a.B.c")),
            new Heartbeat(1L, 2L, 3L, 4L, 5L, 6L, 7L, null, 9L, 10L, 11, 12L, null),
            new Gap("lost"),
            new Notice(Notice.Kind.ASSUMED, "So."),
            new RunEnded());

    @TempDir
    Path directory;

    @Test
    void shortFormsHaveSensibleDefaults() throws IOException {
        RunSummary summary = analyse(CHAIN);

        assertThat(summary.name()).isEqualTo("events.jsonl");
        assertThat(summary.heap().liveObjects()).isEqualTo(3);
        assertThat(summary.heap().liveBytes()).isEqualTo(24 + 24 + 1016);
        assertThat(summary.sites()).extracting(RunSummary.SiteRow::site).contains("app.Main.build:12");
    }

    @Test
    void streamsAsUsersSaveThemReadTheSame() throws IOException {
        RunSummary.Heap clean = analyse(CHAIN).heap();
        for (String variant : List.of(
                "\uFEFF" + CHAIN.replace("\n", "\r\n"),
                "# A comment\n\n" + CHAIN.replace("\n", " // another\n\n").strip(),
                CHAIN.replace(", ", ",\n  "),
                CHAIN.replaceAll("\\{(\"event\": \"[a-z-]+\"), (.*)}", "{$2, \"frame\": null, $1}"),
                CHAIN.replace("1016", "1016.0"),
                CHAIN.replaceAll(": (\\d+)", ": \"$1\""))) {
            assertThat(analyse(variant).heap()).as(variant).isEqualTo(clean);
        }
        Path wide = Files.writeString(directory.resolve("wide.jsonl"), CHAIN, StandardCharsets.UTF_16);
        assertThat(Analysis.of(wide).summary().heap()).isEqualTo(clean);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"event": "alocated", "id": 5}                             | there is no event called "alocated"
            {"id": 5}                                                  | "event" is missing
            {"event": "allocated", "class": 1}                         | "id" is missing
            {"event": "allocated", "id": "x", "class": 1}              | "id" must be a whole number, not "x"
            {"event": "allocated", "id": 5, "class": 1, "bytes": 2.5}  | "bytes" must be a whole number, not 2.5
            {"event": "allocated", "id": 5, "class": 1, "size": 24}    | "allocated" has no key "size"
            {"event": "allocated", "id": 5, "id": 6, "class": 1}       | "id" is there twice
            {"event": "stored", "holder": 1, "slot": 4294967296}       | "slot" must be below 2^31
            {"event": "root", "target": 1, "kind": "stack"}            | "kind" must be one of thread-stack,
            {"event": "class-defined", "id": 2, "name": "app.Other"}   | class id 2 was already given
            {"event": "gap", "reason": "lost"}                         | "gap" has no key "reason"; it takes [cause]
            {"event": "clock", "micros": 5                             | not valid JSON
            clock 5                                                    | not valid JSON
            [1, 2]                                                     | an event is a JSON object
            {"event": "stored", "holder": 99, "target": 1}             | 99
            {"event": "allocated", "id": 5, "class": 77}               | 77
            """)
    void badLineIsRefusedWithItsNumberAndCause(String line, String cause) {
        assertThatThrownBy(() -> analyse(CHAIN + line + "\n{\"event\": \"run-ended\"}\n"))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("events.jsonl: line 10: ")
                .hasMessageContaining(cause);
    }

    @Test
    void streamThatStopsInALineIsRefused() {
        assertThatThrownBy(() -> analyse(CHAIN.substring(0, CHAIN.length() - 5)))
                .hasMessage("events.jsonl: line 9: the file ends in the middle of an event");
    }

    @Test
    void everyEventReadsBackAsWritten() throws IOException {
        Path file = directory.resolve("all.jsonl");
        try (var writer = new JsonLinesWriter(Files.newOutputStream(file))) {
            sendEverything(writer);
        }
        List<String> sent = new ArrayList<>();
        List<String> read = new ArrayList<>();
        sendEverything(transcribing(sent));
        RunFiles.read(List.of(file), ReadOptions.DEFAULTS, transcribing(read));

        assertThat(read).isEqualTo(sent);
        assertThat(EVERY_RECORD).<Class<?>>extracting(Object::getClass).containsAll(Event.TYPES);
        assertThat(sent.stream().map(call -> call.split(" ")[0]).distinct())
                .hasSameSizeAs(EventSink.class.getDeclaredMethods());
    }

    @Test
    void manualNamesEveryEventAndKeyAndItsExampleRuns() throws IOException {
        Path file = directory.resolve("all.jsonl");
        try (var writer = new JsonLinesWriter(Files.newOutputStream(file))) {
            sendEverything(writer);
        }
        String manual = Files.readString(Path.of("../../docs/json-lines.md"));

        Matcher word = Pattern.compile("\"event\":\"([a-z-]+)\"|\"(\\w+)\":")
                .matcher(Files.readString(file).replace("\"pod\"", ""));
        while (word.find()) {
            assertThat(manual).contains("`" + (word.group(1) == null ? word.group(2) : word.group(1)) + "`");
        }
        assertThat(analyse(manual.split("```(json)?")[1]).heap().liveBytes()).isEqualTo(1064);
    }

    private static void sendEverything(EventSink sink) {
        EVERY_RECORD.subList(0, EVERY_RECORD.size() - 1).forEach(sink::event);
        sink.clock(1);
        sink.allocated(1L << 40, 1, 1, 24, 0);
        sink.found(2, 1, 32, 3);
        sink.placed(3, 1L << 45, 1, 40, 2);
        sink.stored(2, 1, EventSink.NULL);
        sink.slots(2, 1, new long[] {3, 0, 7}, 2);
        sink.root(8, RootKind.JNI_WEAK, 2, 1, 0);
        sink.root(8, RootKind.UNKNOWN, EventSink.NULL, EventSink.UNKNOWN, -1);
        sink.forgotten(2);
        sink.softIdle(3, 1000);
        sink.sampled(4, EventSink.UNKNOWN, 1, 512);
        sink.sampleDied(4);
        sink.sampleLost(5);
        sink.sampleFound(6, 2);
        sink.allocationSeen(1, EventSink.UNKNOWN, 64);
        sink.event(new RunEnded());
    }

    private static EventSink transcribing(List<String> calls) {
        return (EventSink) Proxy.newProxyInstance(
                EventSink.class.getClassLoader(), new Class<?>[] {EventSink.class}, (sink, method, arguments) -> {
                    if (method.getName().equals("slots")) {
                        arguments[2] = Arrays.copyOf((long[]) arguments[2], (int) arguments[3]);
                    }
                    calls.add(method.getName() + " " + Arrays.deepToString(arguments));
                    return null;
                });
    }

    private RunSummary analyse(String lines) throws IOException {
        return Analysis.of(Files.writeString(directory.resolve("events.jsonl"), lines))
                .summary();
    }
}
