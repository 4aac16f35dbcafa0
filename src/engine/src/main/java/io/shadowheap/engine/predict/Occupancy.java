package io.shadowheap.engine.predict;

/** The heap that the policy plans for, just after a cycle. */
public record Occupancy(int capacityRegions, int usedRegions, int survivorRegions) {

    public int freeRegions() {
        return Math.max(0, capacityRegions - usedRegions);
    }
}
