package io.shadowheap.engine.report;

import io.shadowheap.events.StackFrame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** The bytes by which sites are ranked, filtered and drawn. */
public record SiteMeasure(ToLongFunction<SiteStats> bytes) {
    public static final int MAX_SURVIVED = 16;

    public static final SiteMeasure ALLOCATED = new SiteMeasure(SiteStats::allocatedBytes);
    public static final SiteMeasure LIVE = new SiteMeasure(site -> site.liveBytes() == null ? 0 : site.liveBytes());

    /** The bytes that survived at least so many young collections, from 1. */
    public static SiteMeasure survived(int collections) {
        return new SiteMeasure(site -> collections <= site.survivedBytes().size()
                ? site.survivedBytes().get(collections - 1)
                : 0);
    }

    /** The sites that have such bytes, the most first. */
    public List<SiteStats> rank(List<SiteStats> sites) {
        return sites.stream()
                .filter(site -> bytes.applyAsLong(site) > 0)
                .sorted((one, other) -> Long.compare(bytes.applyAsLong(other), bytes.applyAsLong(one)))
                .toList();
    }

    /** The input of flame-graph tools: a line for each stack, outermost frame first and the class last, with its bytes. */
    public String collapsedStacks(List<SiteStats> sites) {
        Map<String, Long> bytesByStack = new TreeMap<>();
        for (SiteStats site : rank(sites)) {
            var frames =
                    new ArrayList<>(site.stack().stream().map(StackFrame::label).toList());
            Collections.reverse(frames);
            frames.add(site.className());
            frames.replaceAll(frame -> frame.replaceAll("[;\\p{Cc}\\p{Z}]", "_"));
            bytesByStack.merge(String.join(";", frames), bytes.applyAsLong(site), Long::sum);
        }
        return bytesByStack.entrySet().stream()
                .map(line -> line.getKey() + " " + line.getValue() + "\n")
                .collect(Collectors.joining());
    }
}
