package io.shadowheap.service.imports;

import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.nio.file.Path;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** What must be settled about an upload before its body is read. */
class BodyFilters {
    private final Path uploadsDirectory;

    BodyFilters(@ConfigProperty(name = "shadowheap.uploads") Path uploadsDirectory) {
        this.uploadsDirectory = uploadsDirectory;
    }

    /** A body of no stated type, as {@code curl -T} sends, is a file. It would otherwise match any method of a resource. */
    @ServerRequestFilter(preMatching = true)
    void assumeFile(ContainerRequestContext request) {
        if (isPost(request) && request.getHeaderString(HttpHeaders.CONTENT_TYPE) == null) {
            request.getHeaders().putSingle(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_OCTET_STREAM);
        }
    }

    @ServerRequestFilter
    void refuseWhatWouldFillTheDisk(ContainerRequestContext request) throws IOException {
        String length = request.getHeaderString(HttpHeaders.CONTENT_LENGTH);
        if (isPost(request) && length != null) {
            new Uploads(uploadsDirectory).requireRoom(Long.parseLong(length));
        }
    }

    private static boolean isPost(ContainerRequestContext request) {
        return request.getMethod().equals(HttpMethod.POST);
    }
}
