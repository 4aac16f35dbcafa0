package io.shadowheap.engine.mark;

/** Why a worker's step ended. */
enum StepEnd {
    FINISHED,
    QUOTA_USED,
    BUFFERS_WAITING,
    OVERFLOWED,
    YIELDED,
    ABORTED
}
