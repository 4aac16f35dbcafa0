package io.shadowheap.service.http;

import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.quarkus.vertx.http.runtime.security.HttpSecurityPolicy;
import io.shadowheap.service.json.Json;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/**
 * Decides who gets in, ahead of every route. With a token or OIDC, all but the health probes need it. With neither, the
 * service is on loopback, and what is left is to keep web pages out: a page can point its own name at 127.0.0.1 to read
 * from us, or post a form to us.
 */
@Singleton
class Gate implements HttpSecurityPolicy {
    private static final int BEFORE_ALL_ROUTES = 1000;
    private static final String ADMITTED = Gate.class.getName();
    private static final Set<String> LOCAL_HOSTS = Set.of("localhost", "127.0.0.1", "[::1]");
    private static final Set<String> PROBES = Set.of("/q/health/live", "/q/health/ready", "/q/health/started");
    private static final Set<HttpMethod> READS = Set.of(HttpMethod.GET, HttpMethod.HEAD, HttpMethod.OPTIONS);

    private final @Nullable Token token;
    private final boolean oidc;
    private final String ownHost;

    Gate(
            @ConfigProperty(name = "shadowheap.http.token") Optional<String> token,
            @ConfigProperty(name = "quarkus.oidc.tenant-enabled") boolean oidc,
            @ConfigProperty(name = "quarkus.http.host") String ownHost) {
        this.token = token.map(Token::new).orElse(null);
        this.oidc = oidc;
        this.ownHost = ownHost;
    }

    void register(@Observes Filters filters) {
        filters.register(this::check, BEFORE_ALL_ROUTES);
    }

    /** Quarkus asks this after {@link #check}, and sends whom it denies to the OIDC provider. */
    @Override
    public Uni<CheckResult> checkPermission(
            RoutingContext context, Uni<SecurityIdentity> identity, AuthorizationRequestContext request) {
        return context.get(ADMITTED, false)
                ? CheckResult.permit()
                : identity.map(user -> user.isAnonymous() ? CheckResult.DENY : CheckResult.PERMIT);
    }

    private void check(RoutingContext context) {
        HttpServerRequest request = context.request();
        HostAndPort host = request.authority();
        boolean open = token == null && !oidc;
        boolean admitted = open
                || PROBES.contains(request.path())
                || (token != null && token.isIn(request.getHeader(HttpHeaders.AUTHORIZATION)));
        context.response().putHeader("X-Content-Type-Options", "nosniff").putHeader("X-Frame-Options", "DENY");
        if (host == null || (open && !isLocal(host.host().toLowerCase(Locale.ROOT)))) {
            refuse(
                    context,
                    Status.FORBIDDEN,
                    "this service answers only to the host names localhost, 127.0.0.1 and [::1]");
        } else if (!READS.contains(request.method()) && isCrossSite(request, host)) {
            refuse(context, Status.FORBIDDEN, "a page of another origin may not change anything here");
        } else if (admitted || oidc) {
            context.put(ADMITTED, admitted).next();
        } else {
            context.response().putHeader("WWW-Authenticate", "Basic realm=\"shadowheap\", charset=\"UTF-8\"");
            refuse(
                    context,
                    Status.UNAUTHORIZED,
                    "this service wants its token, as a bearer token or as the password of any user;"
                            + " the command takes it from SHADOWHEAP_TOKEN");
        }
    }

    private boolean isLocal(String host) {
        return LOCAL_HOSTS.contains(host) || host.equals(ownHost);
    }

    /** Browsers send at least one of these headers with a write, and other clients neither. */
    private static boolean isCrossSite(HttpServerRequest request, HostAndPort host) {
        String site = request.getHeader("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin") && !site.equals("none");
        }
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        String own = "://" + host.host() + (host.port() < 0 ? "" : ":" + host.port());
        // A proxy in front may have taken the TLS off.
        return origin != null
                && List.of(request.scheme() + own, "https" + own).stream().noneMatch(origin::equalsIgnoreCase);
    }

    private static void refuse(RoutingContext context, Status status, String reason) {
        context.response()
                .setStatusCode(status.getStatusCode())
                .putHeader(HttpHeaders.CONTENT_TYPE, Problem.MEDIA_TYPE)
                .end(Json.MAPPER
                        .valueToTree(new Problem.Details(status, reason))
                        .toString());
    }
}
