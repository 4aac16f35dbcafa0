package io.shadowheap.service.http;

import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;

/** A refused request. Its message names the cause, for users. */
public final class Problem extends RuntimeException {
    static final String MEDIA_TYPE = "application/problem+json";

    private static final long serialVersionUID = 1;

    /** The body, as RFC 9457 has it. */
    public record Details(String title, int status, String detail) {
        Details(Response.StatusType status, String detail) {
            this(status.getReasonPhrase(), status.getStatusCode(), detail);
        }

        Response response() {
            return Response.status(status).type(MEDIA_TYPE).entity(this).build();
        }
    }

    private enum MoreStatus implements Response.StatusType {
        UNPROCESSABLE;

        @Override
        public int getStatusCode() {
            return 422;
        }

        @Override
        public Status.Family getFamily() {
            return Status.Family.CLIENT_ERROR;
        }

        @Override
        public String getReasonPhrase() {
            return "Unprocessable Content";
        }
    }

    private final transient Response.StatusType status;

    public Problem(Response.StatusType status, String message) {
        super(message);
        this.status = status;
    }

    public static Problem badRequest(String message) {
        return new Problem(Status.BAD_REQUEST, message);
    }

    public static Problem notFound(String message) {
        return new Problem(Status.NOT_FOUND, message);
    }

    /** For a sound question that the run has no answer to. */
    public static Problem unanswerable(String message) {
        return new Problem(MoreStatus.UNPROCESSABLE, message);
    }

    /** Parses a parameter. The framework's own parsing answers a bad number with a bare 404. */
    public static long number(String parameter, String text, long min, long max) {
        if (text.matches("\\d{1,18}") && Long.parseLong(text) >= min && Long.parseLong(text) <= max) {
            return Long.parseLong(text);
        }
        String range = max == Long.MAX_VALUE ? "of at least " + min : "from " + min + " to " + max;
        throw badRequest(parameter + " must be a whole number " + range + ", not \"" + text + "\"");
    }

    Details details() {
        return new Details(status, String.valueOf(getMessage()));
    }
}
