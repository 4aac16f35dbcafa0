package io.shadowheap.bench;

/** One question about speed or size. */
public interface Benchmark {
    /** As given to {@code -Donly}. */
    String name();

    void run(Workbench bench) throws Exception;
}
