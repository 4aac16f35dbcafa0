package io.shadowheap.engine.whatif;

/** The run cannot answer the question. The message says why, and what to record. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(String message) {
        super(message);
    }
}
