package io.shadowheap.service.history;

import io.shadowheap.service.http.Problem;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.function.Function;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** A stretch of a list, after a cursor. A full page links to the next one. */
public class Page {
    static final int MAX_LIMIT = 10_000;

    @RestQuery
    @Nullable
    String after;

    @RestQuery
    @DefaultValue("1000")
    String limit = "";

    @Context
    @SuppressWarnings("NullAway.Init")
    UriInfo uri;

    @Nullable
    String cursor() {
        return after;
    }

    /** The cursor of a numbered list in ascending order. */
    long after() {
        return after == null ? 0 : Problem.number("after", after, 0, Long.MAX_VALUE);
    }

    int limit() {
        return (int) Problem.number("limit", limit, 1, MAX_LIMIT);
    }

    <T> RestResponse<List<T>> of(List<T> items, Function<T, Object> cursor) {
        RestResponse.ResponseBuilder<List<T>> response = RestResponse.ResponseBuilder.ok(items);
        if (items.size() == limit()) {
            Object last = cursor.apply(items.get(items.size() - 1));
            response.link(
                    uri.getRequestUriBuilder().replaceQueryParam("after", last).build(), "next");
        }
        return response.build();
    }
}
