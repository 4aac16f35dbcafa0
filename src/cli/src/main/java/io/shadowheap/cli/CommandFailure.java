package io.shadowheap.cli;

import org.jspecify.annotations.Nullable;

/** Ends a command with a one-line message and an exit code. */
final class CommandFailure extends RuntimeException {
    static final int BAD_INPUT = 2;
    static final int FAILED = 3;

    private static final long serialVersionUID = 1;

    private final int exitCode;

    private CommandFailure(int exitCode, String message) {
        super(message);
        this.exitCode = exitCode;
    }

    /** The user can mend it by changing the command or its input. */
    static CommandFailure badInput(String message) {
        return new CommandFailure(BAD_INPUT, message);
    }

    static CommandFailure failed(String message) {
        return new CommandFailure(FAILED, message);
    }

    static String describe(@Nullable Throwable error) {
        return error == null || error.getMessage() == null ? String.valueOf(error) : error.getMessage();
    }

    int exitCode() {
        return exitCode;
    }
}
