package io.shadowheap.service.leaks;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.shadowheap.engine.Reports;
import io.shadowheap.engine.compare.Comparison;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.HeapObject;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.ClassDefined.Kind;
import io.shadowheap.events.CycleRequested;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.events.StackFrame;
import io.shadowheap.service.TestRun;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class LeaksTest {
    private static final int MARKINGS = 10;
    private static final int EACH_TIME = 10;
    private static final int SESSION_BYTES = 10_000;

    private static void leak(EventSink sink) {
        sink.event(new RunStarted("leaky", RunStarted.Source.EXACT, Map.of(), null));
        sink.event(new ClassDefined(1, "java.lang.Class", Kind.INSTANCE, List.of("open"), "com.acme.Sessions", 0, 0));
        sink.event(ClassDefined.of(2, "com.acme.Session[]", Kind.ARRAY));
        sink.event(ClassDefined.of(3, "com.acme.Session", Kind.INSTANCE));
        sink.event(new SiteDefined(
                1, List.of(new StackFrame("com.acme.Login", "open", 42), new StackFrame("Main", "main", 7))));
        sink.allocated(1, 1, 0, 112, 1);
        sink.root(1, RootKind.SYSTEM_CLASS, 1, 0, -1);
        sink.allocated(2, 2, 0, 416, MARKINGS * EACH_TIME);
        sink.stored(1, 0, 2);
        for (int session = 0; session < MARKINGS * EACH_TIME; session++) {
            sink.clock(session * 1_000_000L);
            sink.allocated(3 + session, 3, 1, SESSION_BYTES, 0);
            sink.stored(2, session, 3 + session);
            if (session % EACH_TIME == EACH_TIME - 1) {
                sink.event(new CycleRequested(CycleRequested.Kind.FULL));
            }
        }
        sink.event(new RunEnded());
    }

    @Test
    void anEndedRunStillAnswersWhatGrewWhoHeldItAndWhereItWasMade() {
        TestRun run = TestRun.of(LeaksTest::leak).send().awaitState("ended");
        List<HeapAnalysis> analyses = run.directly(new Reports()).analyses;
        HeapAnalysis last = analyses.get(analyses.size() - 1);

        assertThat(run.read("/suspects", Suspect[].class)).containsExactlyElementsOf(last.suspects());
        assertThat(run.get("/summary").getMap("suspects[0]"))
                .containsEntry("class", "com.acme.Session")
                .containsEntry("path", List.of("com.acme.Sessions.open"))
                .containsEntry("sites", List.of("com.acme.Login.open:42"))
                .containsEntry("retainedBytes", 1_000_416);
        assertThat(run.get("/verdict").getString("state")).isEqualTo("leaking");
        assertThat(run.get("/suspects?cycle=3").getList("")).isEmpty();
        assertThat(run.get("/classes").getLong("find { it.name == 'com.acme.Session[]' }.retainedBytes"))
                .isEqualTo(1_000_416);
        assertThat(run.get("/classes?cycle=1").getLong("find { it.name == 'com.acme.Session[]' }.retainedBytes"))
                .isEqualTo(100_416);

        assertThat(run.read("/dominators", HeapObject[].class))
                .containsExactly(last.objects().get(0));
        assertThat(run.read("/dominators?parent=1", HeapObject[].class))
                .containsExactly(last.objects().get(1));
        assertThat(run.get("/dominators/2").getString("incoming[0].field")).isEqualTo("open");
        assertThat(run.read("/paths", HeapAnalysis.ClassPath[].class)).containsExactlyElementsOf(last.paths());
        given().get(run.path("/dominators/999")).then().statusCode(404);
        given().get(run.path("/dominators?cycle=1")).then().statusCode(404);

        assertThat(run.get("/holders/history?path=com.acme.Sessions.open").getList("heldBytes"))
                .hasSameSizeAs(analyses)
                .startsWith(100_416, 200_416);
        Comparison diff = run.read("/diff?baseCycle=1", Comparison.class);
        assertThat(diff.holders().get(0).path()).containsExactly("com.acme.Sessions.open");
        assertThat(diff.classes().get(0).changeBytes()).isEqualTo(900_000);

        assertThat(given().get(run.path("/sites/collapsed?by=live")).asString())
                .contains("Main.main:7;com.acme.Login.open:42;com.acme.Session 1000000\n");
        assertThat(run.get("/sites").getDouble("[0].allocatedBytesPerSecond")).isBetween(10_000.0, 10_200.0);
        given().get(run.path("/sites?survived=0")).then().statusCode(400);

        for (String view :
                List.of("analyses", "holders", "class_retained", "leak_suspects", "retained_sizes", "class_paths")) {
            assertThat(run.number("select count(v) from " + view + " v where run_id = ?"))
                    .as(view)
                    .isPositive();
        }
    }
}
