package io.shadowheap.service.http;

import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Turns the list of any resource into CSV, for {@code format=csv} or {@code Accept: text/csv}. */
class CsvExport {
    static final String MEDIA_TYPE = "text/csv";
    private static final String WANTED = CsvExport.class.getName();

    @ServerRequestFilter(preMatching = true)
    void note(ContainerRequestContext request) {
        if ("csv".equals(request.getUriInfo().getQueryParameters().getFirst("format"))
                || String.valueOf(request.getHeaderString(HttpHeaders.ACCEPT)).startsWith(MEDIA_TYPE)) {
            request.setProperty(WANTED, true);
            request.getHeaders().putSingle(HttpHeaders.ACCEPT, MediaType.WILDCARD);
        }
    }

    @ServerResponseFilter
    void convert(ContainerRequestContext request, ContainerResponseContext response) throws IOException {
        if (request.getProperty(WANTED) == null) {
            return;
        }
        Object entity = response.getEntity() instanceof Csv.Rows table ? table.rows() : response.getEntity();
        if (entity instanceof List<?> rows) {
            String path = request.getUriInfo().getPath();
            String name = path.substring(path.lastIndexOf('/') + 1).replaceAll("[^\\w-]", "_");
            response.getHeaders().putSingle(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=" + name + ".csv");
            response.setEntity(
                    Csv.of(rows).getBytes(StandardCharsets.UTF_8),
                    new Annotation[0],
                    MediaType.valueOf(MEDIA_TYPE + ";charset=UTF-8"));
        }
    }
}
