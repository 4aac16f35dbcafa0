package io.shadowheap.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.shadowheap.service.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine.Option;

/** The option that names the service, and requests to its REST interface. */
final class ServiceClient {
    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
    private static final int ANSWER_TIMEOUT_MILLIS = 120_000;

    @Option(names = "--url", paramLabel = "URL", description = "The service (default: http://localhost:8080).")
    private URI url = URI.create("http://localhost:8080");

    ServiceClient() {}

    ServiceClient(URI url) {
        this.url = url;
    }

    static String pathOfRun(String idOrName) {
        return "runs/" + URLEncoder.encode(idOrName, StandardCharsets.UTF_8).replace("+", "%20");
    }

    JsonNode get(String path) {
        HttpURLConnection request = request(path);
        request.setReadTimeout(ANSWER_TIMEOUT_MILLIS);
        return answer(request);
    }

    /** A request that is not yet sent. The path is relative to {@code /api/v1/}. */
    HttpURLConnection request(String path) {
        if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("https?")) {
            throw CommandFailure.badInput("--url must look like http://localhost:8080, not " + url);
        }
        try {
            var request = (HttpURLConnection) URI.create(url.toString().replaceAll("/+$", "") + "/api/v1/" + path)
                    .toURL()
                    .openConnection();
            request.setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
            request.setRequestProperty("Accept", "*/*");
            String token = Secret.SHADOWHEAP_TOKEN.read();
            if (token != null) {
                request.setRequestProperty("Authorization", "Bearer " + token);
                request.setInstanceFollowRedirects(false);
            }
            return request;
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    /** The body of a success. The service's refusal of the input becomes ours. */
    JsonNode answer(HttpURLConnection request) {
        try {
            int status = request.getResponseCode();
            if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
                throw unauthorized();
            } else if (!String.valueOf(request.getContentType()).contains("json")) {
                throw CommandFailure.failed(url + " answered with status " + status + ", and not as shadowheap does");
            }
            boolean refused = status >= HttpURLConnection.HTTP_BAD_REQUEST;
            try (InputStream in = refused ? request.getErrorStream() : request.getInputStream()) {
                JsonNode body = Json.MAPPER.readTree(in);
                if (!refused) {
                    return body;
                }
                String cause = body.path("detail").asText(url + " answered with status " + status);
                throw status == HttpURLConnection.HTTP_BAD_REQUEST || status == HttpURLConnection.HTTP_NOT_FOUND
                        ? CommandFailure.badInput(cause)
                        : CommandFailure.failed(cause);
            }
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    private CommandFailure unauthorized() {
        return CommandFailure.failed(url + " wants the right token, in SHADOWHEAP_TOKEN or SHADOWHEAP_TOKEN_FILE");
    }

    CommandFailure unreachable(IOException cause) {
        if (cause instanceof HttpRetryException refusal
                && refusal.responseCode() == HttpURLConnection.HTTP_UNAUTHORIZED) {
            return unauthorized();
        }
        return CommandFailure.failed("cannot reach the service at " + url + " (" + cause.getMessage()
                + "); is \"shadowheap serve\" running?");
    }
}
