package io.shadowheap.service.history;

import io.shadowheap.service.http.Problem;
import io.shadowheap.service.storage.Row;
import io.shadowheap.service.storage.Sql;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;

/** Which of a run's numbered rows a request asks for: a page of a time range, in either order. */
public class Selection {
    @BeanParam
    Page page = new Page();

    @BeanParam
    TimeRange range = new TimeRange();

    @RestQuery
    @DefaultValue("asc")
    String order = "";

    /** Both ends are in it. */
    record Numbers(long first, long last, boolean descending, int limit) {
        String direction() {
            return descending ? "desc" : "asc";
        }
    }

    /** Time rises with the numbers, so a range of time is a range of numbers, which two probes of an index find. */
    Numbers in(Run run, String table, String numberColumn, String timeColumn) {
        if (!order.matches("asc|desc")) {
            throw Problem.badRequest("order must be asc or desc, not \"" + order + "\"");
        }
        boolean descending = order.equals("desc");
        long first = descending ? 0 : page.after() + 1;
        long last = descending && page.cursor() != null ? page.after() - 1 : Long.MAX_VALUE;
        if (range.isGiven()) {
            TimeRange.Micros micros = range.in(run);
            String probe = "select %2$s as n from %1$s where run_id = ? and %3$s between ? and ?"
                    + " order by %3$s %4$s, %2$s %4$s limit 1";
            List<Row> ends = Sql.query(
                    "(" + probe.formatted(table, numberColumn, timeColumn, "asc") + ") union all ("
                            + probe.formatted(table, numberColumn, timeColumn, "desc") + ") order by n",
                    run.id,
                    micros.from(),
                    micros.to(),
                    run.id,
                    micros.from(),
                    micros.to());
            first = ends.isEmpty()
                    ? Long.MAX_VALUE
                    : Math.max(first, ends.get(0).get("n", Long.class));
            last = ends.isEmpty() ? 0 : Math.min(last, ends.get(1).get("n", Long.class));
        }
        return new Numbers(first, last, descending, page.limit());
    }
}
