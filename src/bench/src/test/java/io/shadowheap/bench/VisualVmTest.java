package io.shadowheap.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.Reports;
import io.shadowheap.engine.report.HeapObject;
import io.shadowheap.engine.report.Wording;
import io.shadowheap.formats.ReadOptions;
import io.shadowheap.formats.RunFiles;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.graalvm.visualvm.lib.jfluid.heap.Heap;
import org.graalvm.visualvm.lib.jfluid.heap.HeapFactory;
import org.graalvm.visualvm.lib.jfluid.heap.Instance;
import org.graalvm.visualvm.lib.jfluid.heap.JavaClass;
import org.graalvm.visualvm.lib.jfluid.heap.ObjectArrayInstance;
import org.graalvm.visualvm.lib.jfluid.heap.ObjectFieldValue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our retained sizes beside those of VisualVM's heap library, on dumps of a real JVM. */
class VisualVmTest {
    private static final String SIZED_BY_THE_JVM =
            "java\\.lang\\.(Class|ClassLoader|Module|Thread|invoke\\.(MemberName|ResolvedMethodName))";

    @ParameterizedTest
    @ValueSource(strings = {"cache", "random"})
    void retainedSizesAreEqualWhereReachabilityIsDefinedAlike(String shape) throws Exception {
        try (var bench = new Workbench()) {
            Path dump = bench.scratch().resolve("heap.hprof");
            bench.java(List.of("-XX:TieredStopAtLevel=1", "-Xshare:off"), Heaps.class, shape, 5000, 0, dump);
            var reports = new Reports();
            try (var engine = new Engine(EngineSettings.defaults(), reports)) {
                RunFiles.read(List.of(dump), ReadOptions.DEFAULTS, engine);
            }
            Heap theirs = HeapFactory.createHeap(dump.toFile());
            List<HeapObject> objects = reports.analyses.get(0).objects();
            Set<Long> unlike = unlike(theirs);
            List<HeapObject> alike = objects.stream()
                    .filter(object -> !unlike.contains(Long.decode(object.id())))
                    .filter(object -> !object.className().equals("java.lang.Class"))
                    .toList();

            System.out.println(shape + ": " + alike.size() + " of " + objects.size() + " objects compared");
            assertThat(alike)
                    .hasSizeGreaterThan(200)
                    .anyMatch(object -> object.path().toString().contains("Heaps.root"));
            assertThat(alike.stream()
                            .filter(object -> object.retainedBytes() != retainedBytes(theirs, object))
                            .map(object -> object.className() + " at " + Wording.path(object.path()) + ": "
                                    + object.retainedBytes() + ", not " + retainedBytes(theirs, object))
                            .limit(10))
                    .isEmpty();
        }
    }

    private static long retainedBytes(Heap theirs, HeapObject object) {
        return theirs.getInstanceByID(Long.decode(object.id())).getRetainedSize();
    }

    /**
     * VisualVM counts paths through a referent or from garbage, and gives no size to statics or to the fields that the JVM adds. So this
     * finds, in its graph, the references and the garbage, what they lead to, such objects, and all that may retain them.
     */
    private static Set<Long> unlike(Heap theirs) {
        var pending = new ArrayDeque<Instance>();
        var affected = new ArrayList<Instance>();
        for (JavaClass type : theirs.getAllClasses()) {
            type.getInstances().stream()
                    .filter(object -> !object.isGCRoot() && object.getNearestGCRootPointer() == null)
                    .forEach(pending::add);
            for (JavaClass at = type; at != null; at = at.getSuperClass()) {
                if (at.getName().equals("java.lang.ref.Reference")) {
                    type.getInstances().forEach(pending::add);
                } else if (at.getName().matches(SIZED_BY_THE_JVM)) {
                    affected.addAll(type.getInstances());
                }
            }
        }
        Set<Long> seen = new HashSet<>();
        while (!pending.isEmpty()) {
            Instance object = pending.remove();
            if (seen.add(object.getInstanceId())) {
                affected.add(object);
                targets(object).filter(Objects::nonNull).forEach(pending::add);
            }
        }
        Set<Long> unlike = new HashSet<>();
        for (Instance object : affected) {
            Instance at = object;
            while (at != null && unlike.add(at.getInstanceId())) {
                at = at.getNearestGCRootPointer();
            }
        }
        return unlike;
    }

    /** Not a class's statics, through which everything would be reached. */
    private static Stream<Instance> targets(Instance object) {
        if (object instanceof ObjectArrayInstance array) {
            return array.getValues().stream();
        }
        return object.getFieldValues().stream()
                .filter(ObjectFieldValue.class::isInstance)
                .map(field -> ((ObjectFieldValue) field).getInstance());
    }
}
