package io.shadowheap.engine.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.HeapObject;
import io.shadowheap.events.ClassDefined.Kind;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DominatorsTest {
    private static final int CLASSES = 4;

    @Test
    void aSharedChildIsRetainedByNeitherParent() {
        var dump = new TestDump();
        int type = dump.type("Node", "next");
        int shared = dump.object(type, 64);
        int a = dump.root(dump.object(type, 16, shared));
        int b = dump.root(dump.object(type, 16, shared));
        HeapAnalysis analysis = dump.analyse();

        assertThat(dump.find(analysis, a).retainedBytes()).isEqualTo(16);
        assertThat(dump.find(analysis, b).retainedBytes()).isEqualTo(16);
        assertThat(dump.find(analysis, shared).incoming())
                .extracting(HeapObject.Reference::id)
                .containsExactly(dump.address(a), dump.address(b));
        assertThat(analysis.classes().get(0).retainedBytes()).isEqualTo(96);
    }

    @Test
    void aSoftReferenceRetainsOnlyWhatNothingHoldsStronglyAndAWeakOneNothing() {
        var dump = new TestDump();
        int type = dump.type("Node", "next");
        int soft = dump.type("Soft", Kind.SOFT_REFERENCE, "referent");
        int strong = dump.object(type, 1000);
        int holder = dump.root(dump.object(type, 16, strong));
        int toStrong = dump.root(dump.object(soft, 40, strong));
        int toCached = dump.root(dump.object(soft, 40, dump.object(type, 200, strong)));
        int weak =
                dump.root(dump.object(dump.type("Weak", Kind.WEAK_REFERENCE, "referent"), 32, dump.object(type, 800)));
        HeapAnalysis analysis = dump.analyse();

        assertThat(List.of(holder, toStrong, toCached, weak))
                .map(object -> dump.find(analysis, object).retainedBytes())
                .containsExactly(1016L, 40L, 240L, 32L);
        assertThat(analysis.liveBytes()).isEqualTo(dump.liveBytes());
    }

    /** A queue whose items an array holds too makes the simpler ways of finding dominators quadratic. */
    @Test
    void aLongQueueWithAnIndexTakesNeitherDeepRecursionNorQuadraticTime() {
        var dump = new TestDump();
        int node = dump.type("Node", "item", "next");
        int[] items =
                IntStream.range(0, 300_000).map(i -> dump.object(node, 16)).toArray();
        int head = 0;
        for (int item : items) {
            head = dump.object(node, 24, item, head);
        }
        int index = dump.object(dump.type("Node[]", Kind.ARRAY), 16 + 4L * items.length, items);
        dump.root(dump.object(node, 16, head, index));

        assertThat(dump.find(dump.analyse(), head).retainedBytes()).isEqualTo(24L * items.length);
    }

    @Test
    void dominatorsEqualThoseFoundByRemovingEachObjectAndTracingAgain() {
        for (int seed = 0; seed < 600; seed++) {
            var random = new Random(seed);
            int count = CLASSES + 1 + random.nextInt(seed % 10 == 0 ? 300 : 40);
            var dump = new TestDump();
            // Objects 1 to 4 are the classes' mirrors, which each instance holds without a slot.
            IntStream.rangeClosed(1, CLASSES)
                    .forEach(type -> dump.typeWithMirror("C" + type, type % 2 == 0 ? type : 0));
            int[][] edges = new int[count + 1][];
            int[] types = new int[count + 1];
            double farShare = random.nextDouble() * random.nextDouble();
            for (int object = 1; object <= count; object++) {
                int from = object;
                types[object] = 1 + random.nextInt(CLASSES);
                int[] slots = IntStream.range(0, 1 + random.nextInt(1 + seed % 3))
                        .map(slot -> random.nextDouble() < farShare
                                ? random.nextInt(count + 1)
                                : (from + 1 + random.nextInt(3)) % (count + 1))
                        .toArray();
                dump.object(types[object], 8L * (2 + random.nextInt(20)), slots);
                edges[object] = IntStream.concat(
                                IntStream.of(slots), IntStream.of(types[object] % 2 == 0 ? types[object] : 0))
                        .toArray();
            }
            edges[0] = random.ints(1 + random.nextInt(3), 1, count + 1)
                    .map(dump::root)
                    .toArray();
            compare(dump, edges, types, "seed " + seed);
        }
    }

    private static void compare(TestDump dump, int[][] edges, int[] types, String seed) {
        HeapAnalysis analysis = dump.analyse();
        BitSet live = trace(edges, -1);
        BitSet[] retained = new BitSet[edges.length];
        live.stream().forEach(object -> {
            retained[object] = (BitSet) live.clone();
            retained[object].andNot(trace(edges, object));
        });
        assertThat(analysis.liveBytes()).as(seed).isEqualTo(dump.bytes(live)).isEqualTo(dump.liveBytes());

        assertThat(analysis.objects()).as(seed).isNotEmpty();
        for (HeapObject found : analysis.objects()) {
            int object = dump.objectAt(found.id());
            String nearest = live.stream()
                    .filter(other -> other != object && retained[other].get(object))
                    .boxed()
                    .min((one, other) -> retained[one].cardinality() - retained[other].cardinality())
                    .map(dump::address)
                    .orElse(null);
            assertThat(found.dominatorId()).as(seed).isEqualTo(nearest);
            assertThat(found.retainedBytes()).as(seed).isEqualTo(dump.bytes(retained[object]));
            assertThat(found.retainedObjects()).as(seed).isEqualTo(retained[object].cardinality());
        }
        Map<String, Long> byClass = live.stream()
                .boxed()
                .collect(Collectors.groupingBy(
                        object -> "C" + types[object], Collectors.collectingAndThen(Collectors.toList(), objects -> {
                            var union = new BitSet();
                            objects.forEach(object -> union.or(retained[object]));
                            return dump.bytes(union);
                        })));
        assertThat(analysis.classes().stream()
                        .collect(Collectors.toMap(HeapAnalysis.Retained::name, HeapAnalysis.Retained::retainedBytes)))
                .as(seed)
                .isEqualTo(byClass);
    }

    private static BitSet trace(int[][] edges, int removed) {
        var reached = new BitSet();
        for (var pending = new ArrayDeque<>(List.of(0)); !pending.isEmpty(); ) {
            for (int target : edges[pending.pop()]) {
                if (target != 0 && target != removed && !reached.get(target)) {
                    reached.set(target);
                    pending.push(target);
                }
            }
        }
        return reached;
    }
}
