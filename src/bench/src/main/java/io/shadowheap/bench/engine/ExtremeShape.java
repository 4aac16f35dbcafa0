package io.shadowheap.bench.engine;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.RunEnded;
import java.util.ArrayList;
import java.util.Objects;

/** {@code list|array MILLIONS}: builds one list or array in an exact stream, and prints its last marking's milliseconds. */
public final class ExtremeShape {
    private static final int LINK = 1;
    private static final int ARRAY = 2;

    private ExtremeShape() {}

    public static void main(String[] args) {
        boolean list = args[0].equals("list");
        int length = Integer.parseInt(args[1]) * 1_000_000;
        var reports = new ArrayList<CycleReport>();
        var engine = new Engine(EngineSettings.defaults().withWorkers(2), reports::add);
        engine.event(ClassDefined.of(LINK, "Link", ClassDefined.Kind.INSTANCE, "next"));
        engine.event(ClassDefined.of(ARRAY, "Link[]", ClassDefined.Kind.ARRAY));
        engine.allocated(1, ARRAY, 0, 16 + 4L * (list ? 2 : length), list ? 1 : length);
        engine.root(1, RootKind.JNI_GLOBAL, 1, 0, -1);
        for (int i = 0; i < length; i++) {
            engine.allocated(i + 2L, LINK, 0, 16, 1);
            engine.stored(list ? i + 1L : 1, list ? 0 : i, i + 2L);
        }
        engine.event(new RunEnded());

        CycleReport last = reports.get(reports.size() - 1);
        if (!Objects.equals(last.heap().liveObjects(), length + 1L)) {
            throw new AssertionError("wrong live count: " + last.heap());
        }
        System.out.println(MarkDump.markingMillis(last));
    }
}
