package io.shadowheap.service.history;

import io.shadowheap.service.http.Problem;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;

/** A stretch of a numbered list. A full page links to the next one. */
public class Page {
    static final int MAX_LIMIT = 10_000;

    @RestQuery
    @DefaultValue("0")
    String after = "";

    @RestQuery
    @DefaultValue("1000")
    String limit = "";

    @Context
    @SuppressWarnings("NullAway.Init")
    UriInfo uri;

    long after() {
        return Problem.number("after", after, 0, Long.MAX_VALUE);
    }

    int limit() {
        return (int) Problem.number("limit", limit, 1, MAX_LIMIT);
    }

    <T> RestResponse<List<T>> of(List<T> items, ToLongFunction<T> number) {
        RestResponse.ResponseBuilder<List<T>> response = RestResponse.ResponseBuilder.ok(items);
        if (items.size() == limit()) {
            long last = number.applyAsLong(items.get(items.size() - 1));
            response.link(
                    uri.getRequestUriBuilder().replaceQueryParam("after", last).build(), "next");
        }
        return response.build();
    }
}
