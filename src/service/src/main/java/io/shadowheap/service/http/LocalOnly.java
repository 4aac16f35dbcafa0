package io.shadowheap.service.http;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.shadowheap.service.json.Json;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.ws.rs.core.Response.Status;
import java.util.Locale;
import java.util.Set;

/**
 * Keeps web pages out. Listening on loopback does not: a page can point its own name at 127.0.0.1 to read from us, or
 * post a form to us.
 */
class LocalOnly {
    private static final int BEFORE_ALL_ROUTES = 1000;
    private static final Set<String> LOCAL_HOSTS = Set.of("localhost", "127.0.0.1", "[::1]");
    private static final Set<HttpMethod> READS = Set.of(HttpMethod.GET, HttpMethod.HEAD, HttpMethod.OPTIONS);

    void register(@Observes Filters filters) {
        filters.register(LocalOnly::check, BEFORE_ALL_ROUTES);
    }

    private static void check(RoutingContext context) {
        HttpServerRequest request = context.request();
        HostAndPort host = request.authority();
        context.response().putHeader("X-Content-Type-Options", "nosniff");
        if (host == null || !LOCAL_HOSTS.contains(host.host().toLowerCase(Locale.ROOT))) {
            refuse(context, "this service answers only to the host names localhost, 127.0.0.1 and [::1]");
        } else if (!READS.contains(request.method()) && isCrossSite(request, host)) {
            refuse(context, "a page of another origin may not change anything here");
        } else {
            context.next();
        }
    }

    /** Browsers send at least one of these headers with a write, and other clients neither. */
    private static boolean isCrossSite(HttpServerRequest request, HostAndPort host) {
        String site = request.getHeader("Sec-Fetch-Site");
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        String own = request.scheme() + "://" + host.host() + (host.port() < 0 ? "" : ":" + host.port());
        return (site != null && !site.equals("same-origin") && !site.equals("none"))
                || (origin != null && !origin.equalsIgnoreCase(own));
    }

    private static void refuse(RoutingContext context, String reason) {
        context.response()
                .setStatusCode(Status.FORBIDDEN.getStatusCode())
                .putHeader(HttpHeaders.CONTENT_TYPE, Problem.MEDIA_TYPE)
                .end(Json.MAPPER
                        .valueToTree(new Problem.Details(Status.FORBIDDEN, reason))
                        .toString());
    }
}
