package io.shadowheap.service.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.logging.Log;
import io.shadowheap.formats.BadInputException;
import io.shadowheap.service.json.Json;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import org.hibernate.exception.JDBCConnectionException;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** How bodies are written: results with our mapper, and every error as problem details. */
class Responses {
    @Produces
    @Singleton
    ObjectMapper mapper() {
        return Json.MAPPER;
    }

    @ServerExceptionMapper
    Response refused(Problem problem) {
        return problem.details().response();
    }

    @ServerExceptionMapper
    Response badInput(BadInputException error) {
        return refused(Problem.badRequest(String.valueOf(error.getMessage())));
    }

    @ServerExceptionMapper
    Response unmatched(WebApplicationException error) {
        return new Problem.Details(error.getResponse().getStatusInfo(), String.valueOf(error.getMessage())).response();
    }

    @ServerExceptionMapper
    Response databaseDown(JDBCConnectionException error) {
        return new Problem.Details(Status.SERVICE_UNAVAILABLE, "the database cannot be reached").response();
    }

    @ServerExceptionMapper
    Response failed(Exception error) {
        Log.error("A request failed", error);
        return new Problem.Details(Status.INTERNAL_SERVER_ERROR, "the service failed; its log has the cause")
                .response();
    }
}
