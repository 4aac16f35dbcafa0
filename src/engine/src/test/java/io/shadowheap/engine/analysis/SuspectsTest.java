package io.shadowheap.engine.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.Reports;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.ClassDefined.Kind;
import io.shadowheap.events.CycleRequested;
import io.shadowheap.events.RootKind;
import java.util.List;
import org.junit.jupiter.api.Test;

class SuspectsTest {
    private static final int SESSIONS = 200;
    private static final int LINES = 10;

    @Test
    void theCollectionsInsideLeakedObjectsAreNoSuspectsOfTheirOwn() {
        var reports = new Reports();
        try (var engine = new Engine(EngineSettings.defaults(), reports)) {
            engine.event(new ClassDefined(1, "java.lang.Class", Kind.INSTANCE, List.of("open"), "Sessions", 0, 0));
            engine.event(ClassDefined.of(2, "java.lang.Object[]", Kind.ARRAY));
            engine.event(ClassDefined.of(3, "Session", Kind.INSTANCE, "cart"));
            engine.event(ClassDefined.of(4, "Line", Kind.INSTANCE));
            engine.allocated(1, 1, 0, 112, 1);
            engine.root(1, RootKind.SYSTEM_CLASS, 1, 0, -1);
            long open = add(engine, 1, 0, 2, 2, 816, SESSIONS);
            long id = open;
            for (int number = 0; number < SESSIONS; number++) {
                engine.clock(number * 1_000_000L);
                long session = add(engine, open, number, ++id, 3, 8000, 1);
                long cart = add(engine, session, 0, ++id, 2, 56, LINES);
                for (int line = 0; line < LINES; line++) {
                    add(engine, cart, line, ++id, 4, 100, 0);
                }
                if (number % 20 == 19) {
                    engine.event(new CycleRequested(CycleRequested.Kind.FULL));
                }
            }
        }

        assertThat(reports.analyses.get(reports.analyses.size() - 1).suspects())
                .extracting(Suspect::holder)
                .containsExactly("Sessions.open");
    }

    private static long add(Engine engine, long holder, int slot, long id, int classId, long bytes, int slots) {
        engine.allocated(id, classId, 0, bytes, slots);
        engine.stored(holder, slot, id);
        return id;
    }
}
