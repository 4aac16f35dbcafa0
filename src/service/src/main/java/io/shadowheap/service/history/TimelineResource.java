package io.shadowheap.service.history;

import io.shadowheap.service.http.Problem;
import io.shadowheap.service.storage.Row;
import io.shadowheap.service.storage.Sql;
import io.shadowheap.service.timeline.Chart;
import io.shadowheap.service.timeline.TimelineStore;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** A run over time, in about as many points as a screen can show. */
@Path("runs")
public class TimelineResource {
    private static final int MAX_POINTS = 5_000;
    private static final String MARKINGS =
            "select cycle_no, end_micros, live_bytes from cycles where run_id = ? and kind in ('mark', 'full')";

    public record Marking(
            long cycleNo, long micros, @Nullable Long liveBytes) {}

    @GET
    @Path("{run}/timeline")
    public Chart timeline(
            @BeanParam RunPath path, @BeanParam TimeRange range, @RestQuery @DefaultValue("600") String points) {
        Run run = path.find();
        TimeRange.Micros micros = range.in(run, run.firstMicros == null ? 0 : run.firstMicros, run.lastMicros);
        return TimelineStore.chart(run.id, micros.from(), micros.to(), points(points));
    }

    /** All of them if they are few enough, and otherwise a choice that is spread from the first to the last. */
    @GET
    @Path("{run}/markings")
    public List<Marking> markings(@BeanParam RunPath path, @RestQuery @DefaultValue("600") String points) {
        Run run = path.find();
        int most = points(points);
        List<Row> rows = Sql.query(MARKINGS + " order by cycle_no limit ?", run.id, most + 1);
        if (rows.size() > most && run.lastMarkingNo != null) {
            rows = Sql.query(
                    "select distinct marking.* from generate_series(0, ?) as step cross join lateral (" + MARKINGS
                            + " and cycle_no >= 1 + step * ? / ? order by cycle_no limit 1) as marking order by 1",
                    most - 1,
                    run.id,
                    run.lastMarkingNo - 1,
                    most - 1);
        }
        return rows.stream()
                .map(row -> new Marking(
                        row.get("cycle_no", Long.class),
                        row.get("end_micros", Long.class),
                        row.find("live_bytes", Long.class)))
                .toList();
    }

    private static int points(String text) {
        return (int) Problem.number("points", text, 2, MAX_POINTS);
    }
}
