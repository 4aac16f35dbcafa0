package io.shadowheap.engine.intake;

import static io.shadowheap.engine.TestRun.NODE;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowheap.engine.TestRun;
import io.shadowheap.events.BadEventException;
import io.shadowheap.events.ClassDefined.Kind;
import io.shadowheap.events.CycleRequested;
import io.shadowheap.events.DumpStarted;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.Gap;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.events.WalkStarted;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class BadEventTest {
    @TestFactory
    List<DynamicTest> aSenselessEventIsRefusedWithItsCause() {
        return List.of(
                refused("class 99 is not defined", engine -> engine.allocated(1, 99, 0, 16, 0)),
                refused("site 5 is not defined", engine -> engine.allocated(1, NODE, 5, 16, 0)),
                refused("object id -1 is not positive", engine -> engine.allocated(-1, NODE, 0, 16, 0)),
                refused("cannot have -8 bytes", engine -> engine.allocated(1, NODE, 0, -8, 0)),
                refused("cannot have 16 bytes and 17 slots", engine -> engine.allocated(1, NODE, 0, 16, 17)),
                refused("its limit is 1024 MiB", engine -> engine.allocated(1, NODE, 0, 1L << 33, 2_000_000_000)),
                refused("needs slot 0", engine -> engine.allocated(1, TestRun.classOf(Kind.WEAK_REFERENCE), 0, 16, 0)),
                refused("before any has entered", engine -> engine.stored(1, 0, 0)),
                refused("object 1 has 2 slots, so no slot 2", withObject(engine -> engine.stored(1, 2, 0))),
                refused("object 7 is unknown", withObject(engine -> engine.stored(1, 0, 7))),
                refused("is no soft reference", withObject(engine -> engine.softIdle(1, 5))),
                refused("are allocated, so none can be found", withObject(engine -> engine.found(2, NODE, 16, 0))),
                refused("cannot go on without them", withObject(engine -> engine.event(new Gap("lost")))),
                refused("a cycle found it unreachable", withObject(engine -> {
                    engine.event(new CycleRequested(CycleRequested.Kind.YOUNG));
                    engine.stored(1, 0, 0);
                })),
                refused("follows the end of the run", engine -> {
                    engine.event(new RunEnded());
                    engine.clock(1);
                }),
                refused("outside any walk", engine -> engine.found(1, NODE, 16, 0)),
                refused("not a baseline", engine -> engine.event(new WalkStarted(false))),
                refused("two objects have the id 1", engine -> {
                    engine.event(new WalkStarted(true));
                    engine.found(1, NODE, 16, 0);
                    engine.found(1, NODE, 16, 0);
                    engine.event(new WalkEnded(2, 0, 0, null, null, List.of()));
                }),
                refused("not a power of two", engine -> engine.event(new DumpStarted(3_000_000, false))),
                refused("is out of order", engine -> {
                    engine.event(new DumpStarted(1 << 20, false));
                    engine.placed(1, 4096, NODE, 16, 0);
                    engine.placed(2, 4104, NODE, 16, 0);
                }),
                refused("sample 3 was never born", engine -> engine.sampleDied(3)));
    }

    private static Consumer<EventSink> withObject(Consumer<EventSink> events) {
        return engine -> {
            engine.allocated(1, NODE, 0, 24, 2);
            events.accept(engine);
        };
    }

    private static DynamicTest refused(String cause, Consumer<EventSink> events) {
        return DynamicTest.dynamicTest(cause, () -> {
            try (var run = new TestRun()) {
                assertThatThrownBy(() -> events.accept(run.engine))
                        .isInstanceOf(BadEventException.class)
                        .hasMessageContaining(cause);
            }
        });
    }
}
