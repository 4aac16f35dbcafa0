package io.shadowheap.service.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import io.shadowheap.service.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Content;
import org.eclipse.microprofile.openapi.models.media.MediaType;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;

/**
 * Completes the OpenAPI document that Quarkus derives from the resources: with the words and examples of {@code
 * api.json}, and with what holds for all operations, such as errors and CSV.
 */
@OpenApiFilter(OpenApiFilter.RunStage.BUILD)
public class ApiDescription implements OASFilter {
    private static final String JSON = "application/json";

    private final JsonNode notes = read();

    @Override
    public void filterOpenAPI(OpenAPI api) {
        api.getComponents().addSchema("Problem", problemSchema());
        api.getPaths()
                .getPathItems()
                .forEach((path, item) -> item.getOperations()
                        .forEach((method, operation) -> describe(
                                operation, notes.path("operations").path(method + " " + path.replace("/api/v1", "")))));
    }

    private void describe(Operation operation, JsonNode note) {
        if (note.has("summary")) {
            operation.summary(note.path("summary").asText());
        }
        APIResponse ok = operation.getResponses().getAPIResponse("200");
        if (note.has("status") && ok != null) {
            operation.getResponses().removeAPIResponse("200");
            operation.getResponses().addAPIResponse(note.path("status").asText(), ok.description("Created"));
        }
        if (ok != null && ok.getContent() != null) {
            describeAnswer(operation, ok, note);
        }
        for (Parameter parameter : Objects.requireNonNullElse(operation.getParameters(), List.<Parameter>of())) {
            JsonNode own = note.path("parameters").path(parameter.getName());
            JsonNode words = own.isMissingNode() ? notes.path("parameters").path(parameter.getName()) : own;
            if (!words.isMissingNode()) {
                parameter.description(words.path(0).asText()).example(plain(words.path(1)));
            }
        }
        Content problem = OASFactory.createContent()
                .addMediaType(
                        Problem.MEDIA_TYPE,
                        OASFactory.createMediaType()
                                .schema(OASFactory.createSchema().ref("Problem"))
                                .example(plain(notes.path("problem"))));
        operation.getResponses().removeAPIResponse("400");
        operation
                .getResponses()
                .setDefaultValue(OASFactory.createAPIResponse()
                        .description(
                                "400 for bad input, 403 if refused, 404 for what is not there, 422 for a what-if beyond the evidence, 503 without the database.")
                        .content(problem));
    }

    private static void describeAnswer(Operation operation, APIResponse ok, JsonNode note) {
        if (note.has("example")) {
            ok.getContent().getMediaTypes().values().forEach(type -> type.example(plain(note.path("example"))));
        }
        MediaType json = ok.getContent().getMediaType(JSON);
        List<Schema.SchemaType> types = json == null || json.getSchema() == null
                ? null
                : json.getSchema().getType();
        if (note.path("csv").asBoolean() || (types != null && types.contains(Schema.SchemaType.ARRAY))) {
            ok.getContent()
                    .addMediaType(
                            CsvExport.MEDIA_TYPE, OASFactory.createMediaType().schema(text()));
            operation.addParameter(OASFactory.createParameter()
                    .name("format")
                    .in(Parameter.In.QUERY)
                    .schema(text().enumeration(List.of("csv"))));
        }
        if (json != null
                && operation.getParameters() != null
                && operation.getParameters().stream().anyMatch(parameter -> "after".equals(parameter.getName()))) {
            ok.addHeader(
                    "Link",
                    OASFactory.createHeader()
                            .schema(text())
                            .description("On a full page, the address of the next, with rel=\"next\"."));
        }
    }

    private static Schema problemSchema() {
        return OASFactory.createSchema()
                .addType(Schema.SchemaType.OBJECT)
                .description("An error, as RFC 9457 has it. The detail names the cause.")
                .properties(Map.of(
                        "title", text(),
                        "detail", text(),
                        "status", OASFactory.createSchema().addType(Schema.SchemaType.INTEGER)));
    }

    private static Schema text() {
        return OASFactory.createSchema().addType(Schema.SchemaType.STRING);
    }

    private static Object plain(JsonNode value) {
        return Json.MAPPER.convertValue(value, Object.class);
    }

    private static JsonNode read() {
        try (InputStream in = ApiDescription.class.getResourceAsStream("/api.json")) {
            return Json.MAPPER.readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
