package io.shadowheap.service.history;

import io.quarkus.hibernate.orm.panache.Panache;
import io.shadowheap.events.Labels;
import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.service.http.Problem;
import io.shadowheap.service.storage.Sql;
import jakarta.persistence.Query;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The parameters that choose among runs. All that are given must hold. */
public class RunFilter {
    @RestQuery
    @Nullable
    String name;

    @RestQuery
    @Nullable
    String search;

    @RestQuery
    @Nullable
    String state;

    @RestQuery("label")
    List<String> labels = List.of();

    /** It holds the run's place, and so outlasts the run. */
    static String cursorOf(Run run) {
        long micros = run.createdAt.getEpochSecond() * 1_000_000 + run.createdAt.getNano() / 1000;
        return micros + "_" + run.id;
    }

    /** Newest first. */
    List<Run> list(Page page) {
        var sql = new StringBuilder("select * from runs where true");
        List<Object> arguments = new ArrayList<>();
        if (name != null) {
            sql.append(" and name = ?");
            arguments.add(Sql.storable(name));
        }
        if (search != null) {
            sql.append(" and strpos(lower(name), lower(?)) > 0");
            arguments.add(Sql.storable(search));
        }
        if (state != null) {
            List<String> states = Stream.of(RunState.values()).map(Labels::of).toList();
            if (!states.contains(state)) {
                throw Problem.badRequest("state must be one of " + states + ", not \"" + state + "\"");
            }
            sql.append(" and state = ?");
            arguments.add(state);
        }
        for (String label : labels) {
            String[] keyAndValue = Sql.storable(label).split("=", 2);
            sql.append(
                    keyAndValue.length == 1
                            ? " and jsonb_exists(labels, ?)"
                            : " and labels @> jsonb_build_object(?, ?)");
            arguments.addAll(List.of(keyAndValue));
        }
        String cursor = page.cursor();
        if (cursor != null) {
            String[] parts = cursor.split("_", 2);
            UUID id = FrameHeader.parseRunId(parts.length == 2 && parts[0].matches("\\d{1,17}") ? parts[1] : null)
                    .orElseThrow(() -> Problem.badRequest("after must come from the Link header of an earlier page"));
            sql.append(" and (created_at, run_id) < (?, ?)");
            arguments.addAll(List.of(Instant.EPOCH.plus(Long.parseLong(parts[0]), ChronoUnit.MICROS), id));
        }
        Query query = Panache.getEntityManager()
                .createNativeQuery(sql + " order by created_at desc, run_id desc limit " + page.limit(), Run.class);
        for (int index = 0; index < arguments.size(); index++) {
            query.setParameter(index + 1, arguments.get(index));
        }
        return ((List<?>) query.getResultList()).stream().map(Run.class::cast).toList();
    }
}
