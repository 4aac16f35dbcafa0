package io.shadowheap.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import hosted.Calculator;
import io.shadowheap.engine.ChildJvm;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.Notice;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.SiteDefined;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On 21 and 25 the application's tasks run on virtual threads. All rows load {@link OddClasses}. */
class HarmlessIT {
    enum Twist {
        NONE,
        COMPACT_HEADERS,
        WIDE_REFERENCES,
        NAMED_MODULE,
        OWN_LIBRARIES,
        TWICE,
        JACOCO_FIRST,
        JACOCO_LAST,
        OPENTELEMETRY_FIRST,
        OPENTELEMETRY_LAST
    }

    private static final Path NEIGHBOURS = Path.of("target/neighbours").toAbsolutePath();

    /** Its exporters and resource detectors are off, so it contacts nothing. */
    private static final Map<String, String> QUIET_OPENTELEMETRY = Map.of(
            "OTEL_TRACES_EXPORTER", "none",
            "OTEL_METRICS_EXPORTER", "none",
            "OTEL_LOGS_EXPORTER", "none",
            "OTEL_JAVA_ENABLED_RESOURCE_PROVIDERS", "none",
            "OTEL_JAVAAGENT_LOGGING", "none");

    private static Path application;
    private static String resultWithoutAgent;

    @BeforeAll
    static void runWithoutAgent(@TempDir Path directory) throws Exception {
        application = OddClasses.writeApplication(directory.resolve("application"));
        var arguments = List.of("-cp", application.toString(), Calculator.class.getName());
        try (var host = new Host(directory, Host.THIS_JDK, Map.of(), arguments)) {
            resultWithoutAgent = host.ask("calculate");
            host.finish();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "17, G1, OPENTELEMETRY_FIRST",
        "17, Parallel, JACOCO_FIRST",
        "17, Serial, OWN_LIBRARIES",
        "17, Z, NAMED_MODULE",
        "17, Shenandoah, TWICE",
        "21, G1, WIDE_REFERENCES",
        "21, Parallel, NONE",
        "21, Serial, JACOCO_LAST",
        "21, Z, NONE",
        "21, Shenandoah, NONE",
        "25, G1, COMPACT_HEADERS",
        "25, Parallel, OPENTELEMETRY_LAST",
        "25, Serial, NAMED_MODULE",
        "25, Z, COMPACT_HEADERS",
        "25, Shenandoah, NONE"
    })
    void resultsAreUnchanged(int feature, String collector, Twist twist, @TempDir Path directory) throws Exception {
        var recording = new Recording(directory);
        List<String> arguments = new ArrayList<>(List.of("-Xmx256m", "-Xss512k", "-XX:+Use" + collector + "GC"));
        // The optimising compiler takes half of a row's time, and the other rows have it on each JDK.
        if (collector.equals("Serial") || collector.equals("Parallel") || twist == Twist.OPENTELEMETRY_FIRST) {
            arguments.add("-XX:TieredStopAtLevel=1");
        }
        arguments.addAll(arguments(twist, recording.agent()));
        try (var host = new Host(directory, ChildJvm.home(feature), QUIET_OPENTELEMETRY, arguments)) {
            host.await("the first frame", () -> !recording.read().events.isEmpty() || isUnsupported(host));
            assumeFalse(isUnsupported(host), "this JDK was built without " + collector);
            // Behind another agent's slow start, several walks may be over before the application has begun.
            assertThat(host.ask("calculate")).isEqualTo(resultWithoutAgent);
            int enoughWalks = Math.max(3, recording.read().walks() + 2);
            host.await("walks and collections amid the work", () -> {
                assertThat(host.ask("calculate")).isEqualTo(resultWithoutAgent);
                return recording.read().walks() >= enoughWalks
                        && !recording.read().all(JvmCollection.class).isEmpty();
            });
            assertThat(host.ask("libraries")).isEqualTo(twist == Twist.OWN_LIBRARIES ? "2.8.2 5.2" : "none");
            host.finish();
            assertThat(host.err()).doesNotContain("shadowheap:", "io.shadowheap", "ASSERTION");
            if (twist == Twist.NONE) {
                assertThat(host.err()).isEmpty();
            }
        }
        Replay replay = recording.read();
        assertThat(replay.all(RunStarted.class)).hasSize(1);
        assertThat(replay.all(JvmDescribed.class).get(0).collector()).startsWith(collector);
        assertThat(replay.all(Notice.class)).noneMatch(notice -> notice.kind() != Notice.Kind.ASSUMED);
        assertThat(recording.liveCountInEngine(Calculator.Leaf.class)).isPositive();
        assertThat(replay.all(SiteDefined.class))
                .extracting(site -> site.stack().get(0).className())
                .contains(Calculator.class.getName(), "hosted.Ancient", "java.util.TreeMap");
        assertThat(replay.events).last().isEqualTo(new RunEnded());
    }

    private static boolean isUnsupported(Host host) throws Exception {
        return (host.out() + host.err()).contains("GC not supported");
    }

    private static List<String> arguments(Twist twist, String agent) {
        String main = Calculator.class.getName();
        String classes = application.toString();
        String jacoco = "-javaagent:" + jar("jacoco") + "=output=none";
        String telemetry = "-javaagent:" + jar("opentelemetry");
        return switch (twist) {
            case NONE -> List.of(agent, "-cp", classes, main);
            case COMPACT_HEADERS -> List.of("-XX:+UseCompactObjectHeaders", agent, "-cp", classes, main);
            case WIDE_REFERENCES -> List.of("-XX:-UseCompressedOops", agent, "-cp", classes, main);
            case NAMED_MODULE -> List.of(agent, "-p", classes, "-m", "hosted/" + main);
            case OWN_LIBRARIES ->
                List.of(
                        agent,
                        "-cp",
                        String.join(File.pathSeparator, classes, jar("kafka"), jar("slf4j"), jar("asm")),
                        main);
            case TWICE -> List.of(agent, agent, "-cp", classes, main);
            case JACOCO_FIRST -> List.of(jacoco + ",excludes=hosted.Huge", agent, "-cp", classes, main);
            case JACOCO_LAST -> List.of(agent, jacoco + ",excludes=hosted.Huge", "-cp", classes, main);
            case OPENTELEMETRY_FIRST -> List.of(telemetry, agent, "-cp", classes, main);
            case OPENTELEMETRY_LAST -> List.of(agent, telemetry, "-cp", classes, main);
        };
    }

    private static String jar(String name) {
        return NEIGHBOURS.resolve(name + ".jar").toString();
    }
}
