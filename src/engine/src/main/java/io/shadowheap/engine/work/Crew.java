package io.shadowheap.engine.work;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * A fixed number of workers. Work that needs them to cooperate is cut into steps that never block, so that a simulation
 * can interleave them on one thread. Only the thread that applies events calls a crew.
 */
public interface Crew {
    int size();

    /** Starts taking steps in the background, beside the caller. */
    Shift start(Steps steps);

    /** Takes steps until every worker is done, while the caller waits. */
    void complete(Steps steps);

    /** Runs tasks {@code 0..count)}, each on the one worker that claims it, while the caller waits. */
    default void share(int count, Task task) {
        if (count == 1) {
            task.run(0, 0);
        } else if (count > 1) {
            complete(claiming(count, task));
        }
    }

    /** Steps that each claim and run one task. */
    static Steps claiming(int count, Task task) {
        var next = new AtomicInteger();
        return worker -> {
            int index = next.getAndIncrement();
            if (index >= count) {
                return Progress.DONE;
            }
            task.run(worker, index);
            return Progress.WORKED;
        };
    }

    enum Progress {
        WORKED,
        /** Nothing to do until another worker moves. */
        WAITING,
        DONE
    }

    interface Steps {
        /** A worker that is done says so again if it is asked again. */
        Progress step(int worker);
    }

    interface Task {
        void run(int worker, int index);
    }

    /** Background work. Both ways to end it return how many nanoseconds it ran, and rethrow a worker's failure. */
    interface Shift {
        /** Waits for the steps under way. Another shift can take up the rest. */
        long stop();

        /** Waits until every worker is done. */
        long finish();
    }
}
