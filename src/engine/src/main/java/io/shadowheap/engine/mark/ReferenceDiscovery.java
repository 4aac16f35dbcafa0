package io.shadowheap.engine.mark;

/** Decides, for a trace, about the referents of soft, weak, final and phantom references. */
public interface ReferenceDiscovery {
    /**
     * Called by any worker, and perhaps more than once for one reference.
     *
     * @return true if the trace is to leave the referent alone
     */
    boolean discover(int worker, int reference, long header);
}
