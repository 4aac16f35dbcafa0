package io.shadowheap.service.imports;

import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** A body of no stated type, as {@code curl -T} sends, is a file. It would otherwise match any method of a resource. */
class UntypedBodies {
    @ServerRequestFilter(preMatching = true)
    void assumeFile(ContainerRequestContext request) {
        if (request.getMethod().equals(HttpMethod.POST) && request.getHeaderString(HttpHeaders.CONTENT_TYPE) == null) {
            request.getHeaders().putSingle(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_OCTET_STREAM);
        }
    }
}
