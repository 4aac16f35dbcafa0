package io.shadowheap.engine.heap;

public enum RegionType {
    EDEN,
    SURVIVOR,
    OLD,
    HUMONGOUS_START,
    HUMONGOUS_CONTINUATION,
    /** A dump does not record its regions' types. */
    UNKNOWN;

    public boolean isYoung() {
        return this == EDEN || this == SURVIVOR;
    }

    public boolean isHumongous() {
        return this == HUMONGOUS_START || this == HUMONGOUS_CONTINUATION;
    }
}
