package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.shadowheap.cli.programs.Healthy;
import io.shadowheap.cli.programs.Leaks;
import io.shadowheap.cli.programs.Program;
import io.shadowheap.cli.programs.Steady;
import io.shadowheap.cli.programs.SubtleLeaks;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.engine.report.Verdict;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Isolated;

/** Real programs under the real agent, several at a time. They have few walks in which to send their samples. */
@Isolated
class LeakSuiteIT {
    private static final int MAX_WALKS = 10;
    private static final int HEALTHY_WALKS = 20;
    private static final int AT_ONCE = Integer.getInteger("suite.parallel", 4);
    private static final Path SOURCES = Path.of("src/test/java/io/shadowheap/cli/programs");

    /** @param holders the fastest first; none for a healthy program */
    private record Case(Class<? extends Program> program, List<String> holders) {
        Case(Class<? extends Program> program, String... holders) {
            this(program, List.of(holders));
        }
    }

    private static final List<Case> CASES = List.of(
            new Case(Healthy.WarmingCache.class),
            new Case(Healthy.Batches.class),
            new Case(Healthy.SoftCache.class),
            new Case(Steady.H2.class),
            new Case(Steady.WeakCache.class),
            new Case(Steady.DroppedInflaters.class),
            new Case(Steady.ExpiringSessions.class),
            new Case(Steady.BoundedQueue.class),
            new Case(SubtleLeaks.ClassLoaders.class, "ClassLoaders.REGISTRY"),
            new Case(SubtleLeaks.ExecutorQueue.class, "ExecutorQueue.MAILER"),
            new Case(SubtleLeaks.CancelledTimeouts.class, "CancelledTimeouts.TIMER"),
            new Case(SubtleLeaks.ListsInAFixedMap.class, "Route.timings"),
            new Case(SubtleLeaks.WeakMapValueHoldsKey.class, "WeakMapValueHoldsKey.NOTES"),
            new Case(SubtleLeaks.ClosedInflaters.class, "ClosedInflaters.FINISHED"),
            new Case(SubtleLeaks.StuckFinalizer.class, "ReferenceQueue.head"),
            new Case(SubtleLeaks.KeyWithoutEquals.class, "KeyWithoutEquals.seen"),
            new Case(Leaks.StaticMap.class, "StaticMap.BY_ID"),
            new Case(Leaks.Listeners.class, "Bus.listeners"),
            new Case(Leaks.ThreadLocalInPool.class, "ThreadLocalInPool.TRAIL"),
            new Case(Leaks.SlowBesideCache.class, "SlowBesideCache.AUDIT"),
            new Case(Leaks.TwoAtOnce.class, "TwoAtOnce.FAST", "TwoAtOnce.slow"),
            new Case(Leaks.OwnLinkedList.class, "OwnLinkedList.history"));

    private static final class Walks implements ReportSink {
        final List<List<Suspect>> suspects = new ArrayList<>();
        final List<Verdict> verdicts = new ArrayList<>();

        @Override
        public void cycle(CycleReport report) {}

        @Override
        public void analysis(HeapAnalysis analysis) {
            suspects.add(analysis.suspects());
        }

        @Override
        public void verdict(Verdict verdict) {
            if (verdicts.size() < suspects.size()) {
                verdicts.add(verdict);
            }
        }
    }

    @TestFactory
    Stream<DynamicTest> eachLeakIsNamedWithinTenWalksAndNoHealthyProgramIsAccused() {
        var pool = Executors.newFixedThreadPool(AT_ONCE);
        List<DynamicTest> tests = new ArrayList<>();
        for (Case each : CASES) {
            String name = each.program.getSimpleName();
            if (name.matches(System.getProperty("suite.only", ".*"))) {
                Predicate<List<Suspect>> named = suspects -> !each.holders.isEmpty() && names(each, suspects);
                Future<Walks> walks = pool.submit(() -> observe(each, named));
                tests.add(dynamicTest(name, () -> judge(each, walks.get(), named)));
            }
        }
        pool.shutdown();
        return tests.stream();
    }

    private static void judge(Case each, Walks walks, Predicate<List<Suspect>> named) {
        String name = each.program.getSimpleName();
        if (each.holders.isEmpty()) {
            Verdict last = walks.verdicts.get(walks.verdicts.size() - 1);
            System.out.println(name + ": suspects by walk "
                    + walks.suspects.stream().map(List::size).toList());
            assertThat(last.state()).as(name + ": " + last.sentence()).isEqualTo(Verdict.HEALTHY);
            if (each.program == Steady.WeakCache.class) {
                assertThat(walks.suspects).as("between collections too").allMatch(List::isEmpty);
            }
        } else {
            int walk = walks.suspects.stream().map(named::test).toList().indexOf(true);
            assertThat(walk)
                    .as(
                            "%s: %s",
                            name, walks.suspects.stream().skip(MAX_WALKS - 1).toList())
                    .isBetween(0, MAX_WALKS - 1);
            System.out.println(name + ", walk " + (walk + 1) + ": "
                    + walks.verdicts.get(walk).sentence());
        }
    }

    /** Exactly the expected suspects, in order, each with its field and line. */
    private static boolean names(Case each, List<Suspect> suspects) {
        return suspects.size() == each.holders.size()
                && IntStream.range(0, suspects.size()).allMatch(rank -> {
                    Suspect suspect = suspects.get(rank);
                    String holder = each.holders.get(rank);
                    // The JVM clears a sample's reference before it queues the object for its finalizer.
                    boolean hasNoSite = each.program == SubtleLeaks.StuckFinalizer.class;
                    return suspect.holder().contains(holder)
                            && (hasNoSite
                                    || suspect.sites().stream()
                                            .limit(1)
                                            .anyMatch(site -> site.endsWith(":" + lineOfSite(each, holder))));
                });
    }

    private static int lineOfSite(Case each, String holder) {
        try {
            List<String> lines = Files.readAllLines(
                    SOURCES.resolve(each.program.getEnclosingClass().getSimpleName() + ".java"));
            return 1
                    + IntStream.range(0, lines.size())
                            .filter(index -> lines.get(index).endsWith("// site of " + holder))
                            .findFirst()
                            .orElseThrow();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static Walks observe(Case each, Predicate<List<Suspect>> named) throws Exception {
        var builder = new ProcessBuilder(java(each.program))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        Path agent = Path.of(System.getProperty("shadowheap.package"), "lib", "shadowheap-agent.jar");
        int limit = each.holders.isEmpty() ? HEALTHY_WALKS : MAX_WALKS;
        var walks = new Walks();
        try (var program = new ObservedProgram(builder, agent, "walk=400ms")) {
            program.follow(
                    walks,
                    () -> walks.suspects.size() >= limit
                            || walks.suspects.stream().anyMatch(named));
        }
        return walks;
    }

    static List<String> java(Class<? extends Program> program) throws Exception {
        Path h2 = Path.of(Class.forName("org.h2.Driver")
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        return List.of(
                Packaged.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseG1GC",
                "-Xmx256m",
                "-cp",
                "target/test-classes" + File.pathSeparator + h2,
                Program.class.getName(),
                program.getName());
    }
}
