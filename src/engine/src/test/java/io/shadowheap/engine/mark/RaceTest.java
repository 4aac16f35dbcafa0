package io.shadowheap.engine.mark;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.engine.heap.ClassTable;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.work.Crew;
import io.shadowheap.engine.work.Crew.Progress;
import io.shadowheap.engine.work.ThreadCrew;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a simulation on one thread cannot show: races within a step. */
@Timeout(120)
class RaceTest {
    private static final int THREADS = 3;

    private final Crew crew = new ThreadCrew(THREADS);

    @Test
    void everyEntryOfAQueueIsTakenExactlyOnce() {
        int entries = 3_000_000;
        var queue = new WorkQueue();
        queue.reset(8);
        var taken = new AtomicIntegerArray(entries + 1);
        var finished = new AtomicBoolean();
        crew.complete(worker -> {
            if (worker > 0) {
                while (!finished.get()) {
                    take(queue.steal(), taken);
                }
                return Progress.DONE;
            }
            for (int next = 1; next <= entries || queue.size() > 0; ) {
                for (int n = ThreadLocalRandom.current().nextInt(4); n > 0 && next <= entries; n--) {
                    next += queue.push(next) ? 1 : 0;
                }
                take(queue.pop(), taken);
                take(queue.pop(), taken);
            }
            finished.set(true);
            return Progress.DONE;
        });

        assertThat(IntStream.rangeClosed(1, entries).filter(entry -> taken.get(entry) != 1))
                .isEmpty();
    }

    @Test
    void everyNodeIsMarkedByExactlyOneThread() {
        int nodes = 1 << 24;
        var marks = new MarkBitmap();
        marks.cover(nodes);
        var won = new LongAdder();
        var frontier = new AtomicInteger();
        crew.complete(worker -> {
            // All keep to the word at the frontier, so they do contend.
            for (int first; (first = frontier.get()) < nodes; frontier.compareAndSet(first, first + 64)) {
                for (int bit = 0; bit < 64; bit++) {
                    int node = first + (worker == 0 ? bit : 63 - bit);
                    won.add(
                            worker == 2
                                    ? Long.bitCount(marks.tryMarkAll(node, 3L << node))
                                    : marks.tryMark(node) ? 1 : 0);
                }
            }
            return Progress.DONE;
        });

        assertThat(won.sum()).isEqualTo(nodes);
        assertThat(marks.nextUnmarked(0, nodes)).isEqualTo(nodes);
    }

    /** Each edge is the only way to its target, and steps are so short that workers keep handing pages to each other. */
    @Test
    void noNodeIsLostWhileWorkersShareItsPage() {
        int nodes = 4 * GreyPages.NODES;
        var heap = new ShadowHeap(1 << 20, new ClassTable(), Long.MAX_VALUE);
        for (int i = 0; i < nodes; i++) {
            heap.old().place(Header.FILLER, 16, 2, 0, 0);
        }
        Region region = heap.old().open();
        var order = new ArrayList<>(IntStream.range(0, nodes).boxed().toList());
        Collections.shuffle(order, new Random(1));
        for (int i = 1; i < nodes; i++) {
            region.slots()[2 * order.get((i - 1) / 2) + i % 2] = region.firstNode() + order.get(i);
        }
        var settings = new MarkSettings(1_000_000, 1, 16, 4, 1024, 16, 16, 1, phase -> false);
        var tracer = new Tracer(crew, settings, (worker, node, header) -> false);

        for (int round = 0; round < 5000; round++) {
            tracer.begin(new MarkBitmap(), heap.nodeLimit(), heap.regions(), new int[0]);
            tracer.reach(0, region.firstNode() + order.get(0));
            tracer.drain();
            int limit = region.firstNode() + nodes;
            assertThat(tracer.marks().nextUnmarked(region.firstNode(), limit)).isEqualTo(limit);
            tracer.end();
        }
    }

    @Test
    void workersAgreeToStopOnlyWhenNoWorkIsLeft() {
        for (int round = 0; round < 2000; round++) {
            var terminator = new Terminator(THREADS);
            var waiting = new AtomicInteger(1);
            var toMake = new AtomicInteger(round % 50);
            var done = new AtomicInteger();
            int[] doneAtStop = new int[THREADS];
            boolean[] idle = new boolean[THREADS];
            crew.complete(worker -> {
                if (idle[worker]) {
                    if (terminator.isAgreed()) {
                        doneAtStop[worker] = done.get();
                        return Progress.DONE;
                    }
                    idle[worker] = !(waiting.get() > 0 && terminator.withdraw());
                } else if (waiting.getAndUpdate(count -> Math.max(0, count - 1)) > 0) {
                    waiting.addAndGet(toMake.getAndDecrement() > 0 ? 1 : 0);
                    done.incrementAndGet();
                } else {
                    idle[worker] = true;
                    terminator.offer();
                }
                return idle[worker] ? Progress.WAITING : Progress.WORKED;
            });

            assertThat(doneAtStop).containsOnly(round % 50 + 1);
        }
    }

    private static void take(long entry, AtomicIntegerArray taken) {
        if (entry != WorkQueue.EMPTY) {
            taken.incrementAndGet((int) entry);
        }
    }
}
