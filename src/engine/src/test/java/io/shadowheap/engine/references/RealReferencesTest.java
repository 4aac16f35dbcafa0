package io.shadowheap.engine.references;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.engine.ChildJvm;
import io.shadowheap.engine.TestRun;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.events.ClassDefined.Kind;
import io.shadowheap.events.CycleRequested;
import io.shadowheap.events.RootKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealReferencesTest {
    private static final int FINALIZER_OF = 100_000;
    private static final long RESURRECTION_OF = 200_000;

    private final ReferenceGraph graph = new ReferenceGraph();

    @ParameterizedTest
    @CsvSource({"17, false", "17, true", "25, false", "25, true"})
    void weClearAndFinalizeWhatARealJvmDoes(int jdk, boolean softAreOld) throws Exception {
        List<String> flags = List.of(
                "-XX:+UseG1GC",
                "-Xms256m",
                "-Xmn128m",
                "-XX:SoftRefLRUPolicyMSPerMB=" + (softAreOld ? 0 : 1000),
                "--add-opens=java.base/java.lang.ref=ALL-UNNAMED");
        String real = ChildJvm.run(jdk, flags, RealReferences.class).replace("\r", "");

        assertThat(real).contains("WEAK_REFERENCE cleared", "PHANTOM_REFERENCE cleared", "PHANTOM_REFERENCE\n");
        assertThat(real.contains("SOFT_REFERENCE cleared")).isEqualTo(softAreOld);
        assertThat(real).doesNotStartWith("finalized []");
        assertThat(ours(softAreOld, CycleRequested.Kind.FULL)).isEqualTo(real);
        assertThat(ours(softAreOld, CycleRequested.Kind.YOUNG)).isEqualTo(real);
    }

    private String ours(boolean softAreOld, CycleRequested.Kind cycle) {
        var text = new StringBuilder();
        try (var run = new TestRun()) {
            build(run, softAreOld);
            List<Integer> resurrected = List.of();
            for (int round = 0; round < 2; round++) {
                resurrected.forEach(id -> run.engine.root(RESURRECTION_OF + id, RootKind.UNKNOWN, 0, 0, -1));
                run.engine.event(new CycleRequested(cycle));
                resurrected = runFinalizers(run);
                var from = new ArrayList<>(ReferenceGraph.ROOTS);
                from.addAll(resurrected);
                text.append("finalized ").append(resurrected).append('\n');
                text.append(graph.describe(
                        from,
                        id -> IntStream.range(0, graph.slots[id].length)
                                .map(slot -> (int) run.slot(id, slot))
                                .toArray()));
            }
        }
        return text.toString();
    }

    private void build(TestRun run, boolean softAreOld) {
        for (int id = 1; id <= ReferenceGraph.OBJECTS; id++) {
            run.engine.allocated(id, TestRun.classOf(graph.kinds[id]), 0, 24, graph.slots[id].length);
            if (graph.finalizable[id]) {
                run.engine.allocated(FINALIZER_OF + id, TestRun.classOf(Kind.FINAL_REFERENCE), 0, 40, 1);
                run.slots(FINALIZER_OF + id, id);
                run.root(FINALIZER_OF + id);
            }
            if (softAreOld && graph.kinds[id] == Kind.SOFT_REFERENCE) {
                run.engine.softIdle(id, 3_600_000);
            }
        }
        for (int id = 1; id <= ReferenceGraph.OBJECTS; id++) {
            run.slots(id, IntStream.of(graph.slots[id]).asLongStream().toArray());
        }
        ReferenceGraph.ROOTS.forEach(run::root);
    }

    private List<Integer> runFinalizers(TestRun run) {
        ShadowHeap heap = run.heap().objects();
        var resurrected = new ArrayList<Integer>();
        for (int id = 1; id <= ReferenceGraph.OBJECTS; id++) {
            int finalizer = heap.ids().get(FINALIZER_OF + id);
            if (finalizer != 0 && (heap.header(finalizer) & Header.ENQUEUED) != 0) {
                run.engine.root(RESURRECTION_OF + id, RootKind.UNKNOWN, id, 0, -1);
                run.unroot(FINALIZER_OF + id);
                resurrected.add(id);
            }
        }
        return resurrected;
    }
}
