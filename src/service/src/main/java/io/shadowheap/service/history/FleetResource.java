package io.shadowheap.service.history;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.shadowheap.service.storage.Row;
import io.shadowheap.service.storage.Sql;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Runs side by side, each with the shape of its heap over time. */
@Path("fleet")
public class FleetResource {
    private static final String FIGURES = """
            select run_id, verdicts.state, coalesce(suspects, 0) as suspects, array(
                select bytes from (
                    select distinct point.* from generate_series(0, 23) as step cross join lateral (
                        (select cycle_no as place, live_bytes as bytes from cycles
                        where runs.live_bytes is not null and run_id = runs.run_id and kind in ('mark', 'full')
                            and cycle_no >= 1 + (last_marking_no - 1) * step / 23
                        order by cycle_no limit 1)
                        union all
                        (select event_no, after_used_bytes from jvm_collections
                        where runs.live_bytes is null and run_id = runs.run_id and event_no <= observations * step / 23
                        order by event_no desc limit 1)
                    ) as point
                ) as points where bytes is not null order by place
            ) as trend
            from runs left join verdicts using (run_id) where run_id = any(?)""";

    /**
     * @param trendBytes samples of the live bytes, or for a run without any, of the JVM's heap after a collection
     * @param verdict its state
     */
    public record Member(
            @JsonUnwrapped Run run,
            List<Long> trendBytes,
            @Nullable String verdict,
            int suspects) {}

    @GET
    public RestResponse<List<Member>> fleet(@BeanParam RunFilter filter, @BeanParam Page page) {
        List<Run> runs = filter.list(page);
        Map<UUID, Row> figuresByRun = new HashMap<>();
        Sql.query(FIGURES, (Object) runs.stream().map(run -> run.id).toArray(UUID[]::new))
                .forEach(row -> figuresByRun.put(row.get("run_id", UUID.class), row));
        return page.of(
                runs.stream().map(run -> member(run, figuresByRun.get(run.id))).toList(),
                member -> RunFilter.cursorOf(member.run));
    }

    /** A run that was deleted meanwhile has no figures. */
    private static Member member(Run run, @Nullable Row figures) {
        if (figures == null) {
            return new Member(run, List.of(), null, 0);
        }
        List<?> trend = figures.get("trend", List.class);
        return new Member(
                run,
                trend.stream().map(Long.class::cast).toList(),
                figures.find("state", String.class),
                figures.get("suspects", Integer.class));
    }
}
