package io.shadowheap.engine.whatif;

/** Which way to lean where the evidence leaves room. The outer two give an answer its range. */
enum Guess {
    SHORT_LIVES,
    LIKELIEST,
    LONG_LIVES;

    double of(double shortLives, double likeliest, double longLives) {
        return switch (this) {
            case SHORT_LIVES -> shortLives;
            case LIKELIEST -> likeliest;
            case LONG_LIVES -> longLives;
        };
    }
}
