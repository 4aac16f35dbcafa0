package io.shadowheap.engine.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.engine.report.ThreadStack;
import io.shadowheap.engine.report.Wording;
import io.shadowheap.events.ClassDefined.Kind;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.StackFrame;
import io.shadowheap.events.ThreadDefined;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PathsTest {
    private final TestDump dump = new TestDump();
    private final int map = dump.type("java.util.HashMap", "table");
    private final int table = dump.type("java.util.HashMap$Node[]", Kind.ARRAY);
    private final int node = dump.type("java.util.HashMap$Node", "key", "value", "next");
    private final int session = dump.type("com.acme.Session", "cart");
    private final int cart = dump.type("com.acme.Cart");

    /** All in one bucket, so that each is at another depth. */
    private int mapOf(int... values) {
        int bucket = 0;
        for (int value : values) {
            bucket = dump.object(node, 32, 0, value, bucket);
        }
        return dump.object(map, 48, dump.object(table, 24, bucket));
    }

    private int[] sessions(int count) {
        return IntStream.range(0, count)
                .map(i -> dump.object(session, 16, dump.object(cart, 1000)))
                .toArray();
    }

    private static List<String> pathsOf(HeapAnalysis analysis, String className) {
        return analysis.paths().stream()
                .filter(path -> path.className().equals(className))
                .map(path -> path.instances() + " at " + Wording.path(path.path()))
                .toList();
    }

    @Test
    void instancesAreMergedAndACollectionsInsidesAreFoldedAway() {
        dump.staticField("com.acme.Sessions", "byId", mapOf(sessions(100)));
        HeapAnalysis analysis = dump.analyse();

        assertThat(pathsOf(analysis, "com.acme.Cart"))
                .containsExactly("100 at Sessions.byId → HashMap values → Session.cart");
        assertThat(analysis.suspects())
                .extracting(
                        Suspect::path, Suspect::className, Suspect::instances, Suspect::retainedBytes, Suspect::growth)
                .containsExactly(
                        tuple(List.of("com.acme.Sessions.byId"), "com.acme.Session", 100L, 72 + 100 * 1048L, null));
    }

    @Test
    void aLongStrongPathBeatsAShortOneFromAVariableOrThroughASoftReference() {
        int[] sessions = sessions(2);
        int soft = dump.type("java.lang.ref.SoftReference", Kind.SOFT_REFERENCE, "referent");
        dump.staticField("com.acme.Sessions", "byId", mapOf(sessions[0]));
        dump.staticField("com.acme.Cache", "first", dump.object(soft, 40, sessions[0]));
        dump.staticField("com.acme.Cache2", "second", dump.object(soft, 40, sessions[1]));
        dump.root(sessions[0], RootKind.THREAD_STACK, 0, -1);

        assertThat(pathsOf(dump.analyse(), "com.acme.Session"))
                .containsExactly("1 at Sessions.byId → HashMap values", "1 at Cache2.second → soft referent");
    }

    @Test
    void theAccumulationPointIsTheOneLargeServiceAndNotTheMapOfAllServices() {
        int[] services = sessions(50);
        services[7] = dump.object(dump.type("com.acme.Audit", "entries"), 16, mapOf(sessions(1000)));
        dump.staticField("com.acme.Context", "services", mapOf(services));

        assertThat(dump.analyse().suspects())
                .extracting(Suspect::describePath)
                .startsWith("Context.services → HashMap values → Audit.entries → HashMap values");
    }

    @Test
    void twoIndexesOfTheSameObjectsAreOneSuspect() {
        int[] sessions = sessions(100);
        int[] reversed = IntStream.range(0, 100).map(i -> sessions[99 - i]).toArray();
        dump.staticField("com.acme.A", "byId", mapOf(sessions));
        dump.staticField("com.acme.B", "byName", mapOf(reversed));

        assertThat(dump.analyse().suspects())
                .extracting(Suspect::holder, Suspect::alsoHeldBy, Suspect::instances)
                .containsExactly(tuple("com.acme.A.byId", List.of("com.acme.B.byName"), 100L));
    }

    @Test
    void aFrameRetainsWhatOnlyStacksHoldAndTheThreadThatRanOutComesFirst() {
        int thread = dump.type("java.lang.Thread");
        int idle = dump.root(dump.object(thread, 100_000), RootKind.THREAD_STACK, 1, -1);
        int worker = dump.root(dump.object(thread, 120), RootKind.THREAD_STACK, 2, -1);
        dump.event(new ThreadDefined(1, "idle", idle, List.of(), false));
        dump.event(new ThreadDefined(
                2, "worker", worker, List.of(new StackFrame("Job", "add", 7), new StackFrame("Job", "run", 3)), true));
        int[] sessions = sessions(2);
        dump.staticField("com.acme.Sessions", "current", sessions[1]);
        dump.root(sessions[0], RootKind.THREAD_STACK, 2, 0);
        dump.root(sessions[0], RootKind.THREAD_STACK, 2, 1);
        dump.root(sessions[1], RootKind.THREAD_STACK, 2, 0);
        ThreadStack first = dump.analyse().threads().get(0);

        assertThat(List.of(first.name(), first.objectId(), first.retainedBytes()))
                .isEqualTo(List.of("worker", dump.address(worker), 1136L));
        assertThat(first.frames())
                .extracting(ThreadStack.Frame::method, ThreadStack.Frame::retainedBytes)
                .containsExactly(tuple("Job.add:7", 0L), tuple("Job.run:3", 1016L));
    }
}
