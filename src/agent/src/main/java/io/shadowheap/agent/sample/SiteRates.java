package io.shadowheap.agent.sample;

import io.shadowheap.agent.hooks.Hooks;
import io.shadowheap.events.StackFrame;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Decides how often each site is sampled, and which are not hooked at all. A sample's weight follows from the rate that
 * was in force, so no choice of rate biases an estimate. Unhooking does, which is why it waits for evidence.
 */
final class SiteRates {
    /*
     * Half of the samples go where they cut the variance of surviving bytes most: by bytes times the root of survival.
     * The other half go by the root of the number of objects, which gives a slow leak its samples amid heavy garbage.
     */
    private static final double SAMPLES_PER_SECOND = 250;

    /** More at first, so that hot sites are judged while the application warms up. */
    private static final double EARLY_SAMPLES_PER_SECOND = 1200;

    private static final long EARLY_MICROS = 10_000_000;
    private static final long PERIOD_MICROS = 1_000_000;
    private static final long IDLE_MICROS = 60_000_000;
    private static final double SMOOTHING = 0.4;
    private static final int SAMPLES_PER_COLLECTION = 2000;
    private static final int MAX_SITES = 8192;
    private static final int RARITY_FOR_SWITCH = 4;

    /** A hook that runs less often than this costs too little to be worth a recompilation. */
    private static final double HOT_OBJECTS_PER_SECOND = 100_000;

    private static final int VERDICTS_TO_UNHOOK = 60;
    private static final int VERDICTS_TO_UNHOOK_ANYWAY = 400;
    private static final double NEGLIGIBLE_SHARE = 0.005;
    private static final long FIRST_REST_MICROS = 20_000_000;
    private static final long LONGEST_REST_MICROS = 1_800_000_000;

    private static final class Site {
        final Set<String> classNames = new HashSet<>(2);
        final StackFrame method;
        double newObjects;
        double objectsPerSecond;
        double meanBytes;
        double meanUnits;
        long sampledMicros;
        int verdicts;
        int survivors;
        double judgedBytes;
        double survivingBytes;
        boolean hooked = true;
        long restUntilMicros;
        long restMicros = FIRST_REST_MICROS;

        Site(StackFrame method) {
            this.method = method;
        }

        double survivalShare() {
            return objectsPerSecond * meanBytes * Math.sqrt((survivors + 0.2) / (verdicts + 1));
        }
    }

    private final Hooks hooks;
    private final short[] allowances = new short[Hooks.SITES];
    private final Map<Integer, Site> sites = new HashMap<>();
    private final Set<StackFrame> hookedMethods = new HashSet<>();
    private double survivingBytes;
    private long adjustedMicros;

    SiteRates(Hooks hooks) {
        this.hooks = hooks;
    }

    /** Slows a site that bursts between two adjustments. The one method that the application's threads call. */
    void taken(int site) {
        if (--allowances[site] < 0) {
            int rarity = hooks.rarity(site) + 1;
            hooks.setRarity(site, rarity);
            // The heavier a site's samples, the more of them it takes before they double again.
            allowances[site] = (short) ((1 << Math.max(0, Math.min(rarity - 6, 6))) - 1);
            if (rarity >= RARITY_FOR_SWITCH) {
                hooks.prepareSwitch(site);
            }
        }
    }

    void born(Sample sample, String className, StackFrame frame, long nowMicros) {
        if (sites.size() >= MAX_SITES && !sites.containsKey(sample.hookSite)) {
            return;
        }
        Site site = sites.computeIfAbsent(sample.hookSite, unseen -> new Site(methodOf(frame)));
        double pull =
                site.meanBytes == 0 ? 1 : Math.min(1, sample.count / (site.objectsPerSecond + site.newObjects + 1));
        site.meanBytes += pull * (sample.bytes - site.meanBytes);
        site.meanUnits += pull * (sample.length + (double) Hooks.HEADER_UNITS - site.meanUnits);
        site.newObjects += sample.count;
        site.sampledMicros = nowMicros;
        if (site.classNames.size() < 16) {
            site.classNames.add(className);
        }
    }

    /** The sample has met its first collection. */
    void judged(Sample sample, boolean survived) {
        Site site = sites.get(sample.hookSite);
        long survivedBytes = survived ? sample.weightBytes : 0;
        survivingBytes += survivedBytes;
        if (site != null) {
            site.verdicts++;
            site.survivors += survived ? 1 : 0;
            site.judgedBytes += sample.weightBytes;
            site.survivingBytes += survivedBytes;
        }
    }

    /** Whether hooks sample what this frame's method allocates. */
    boolean covers(StackFrame frame) {
        return hookedMethods.contains(methodOf(frame));
    }

    /** Hooks again the sites that make such classes, unless they were only just found innocent. */
    void rehook(Predicate<String> suspectClass, long nowMicros) {
        sites.forEach((hookSite, site) -> {
            if (!site.hooked
                    && nowMicros >= site.restUntilMicros
                    && site.classNames.stream().anyMatch(suspectClass)) {
                site.hooked = true;
                site.verdicts = 0;
                site.survivors = 0;
                site.judgedBytes = 0;
                site.survivingBytes = 0;
                site.sampledMicros = nowMicros;
                site.restMicros = Math.min(site.restMicros * 4, LONGEST_REST_MICROS);
                hooks.setHooked(hookSite, true);
            }
        });
    }

    void adjust(long nowMicros, int bornSinceCollection) {
        if (nowMicros - adjustedMicros < PERIOD_MICROS) {
            return;
        }
        double seconds = (nowMicros - adjustedMicros) / 1e6;
        adjustedMicros = nowMicros;
        sites.values().removeIf(site -> site.hooked && nowMicros - site.sampledMicros > IDLE_MICROS);
        hookedMethods.clear();
        sites.forEach((hookSite, site) -> {
            if (site.hooked) {
                double pull = site.objectsPerSecond == 0 ? 1 : SMOOTHING;
                site.objectsPerSecond += pull * (site.newObjects / seconds - site.objectsPerSecond);
                if (isInnocent(site)) {
                    site.hooked = false;
                    site.restUntilMicros = nowMicros + site.restMicros;
                    hooks.setHooked(hookSite, false);
                } else {
                    hookedMethods.add(site.method);
                }
            }
            site.newObjects = 0;
        });
        double budget = nowMicros < EARLY_MICROS ? EARLY_SAMPLES_PER_SECOND : SAMPLES_PER_SECOND;
        share(budget * Math.min(1, SAMPLES_PER_COLLECTION / (bornSinceCollection + 1.0)));
    }

    /** Hot, and with so few survivors that one more would still be a negligible share of all. */
    private boolean isInnocent(Site site) {
        if (site.objectsPerSecond < HOT_OBJECTS_PER_SECOND || site.verdicts < VERDICTS_TO_UNHOOK) {
            return false;
        }
        return site.survivingBytes + site.judgedBytes / site.verdicts <= NEGLIGIBLE_SHARE * survivingBytes
                || (site.survivors == 0 && site.verdicts >= VERDICTS_TO_UNHOOK_ANYWAY);
    }

    private void share(double samplesPerSecond) {
        double survivalShares = Double.MIN_NORMAL;
        double countShares = Double.MIN_NORMAL;
        for (Site site : sites.values()) {
            survivalShares += site.hooked ? site.survivalShare() : 0;
            countShares += site.hooked ? Math.sqrt(site.objectsPerSecond) : 0;
        }
        for (var entry : sites.entrySet()) {
            Site site = entry.getValue();
            if (site.hooked && site.objectsPerSecond > 0) {
                double wanted = samplesPerSecond
                        * (site.survivalShare() / survivalShares + Math.sqrt(site.objectsPerSecond) / countShares)
                        / 2;
                double intervals = site.objectsPerSecond * site.meanUnits / wanted / Hooks.FIRST_INTERVAL_UNITS;
                int rarity = (int) Math.round(Math.log(intervals) / Math.log(2));
                hooks.setRarity(entry.getKey(), rarity);
                allowances[entry.getKey()] = (short) (2 * wanted + 2);
            }
        }
    }

    private static StackFrame methodOf(StackFrame frame) {
        return new StackFrame(frame.className(), frame.method(), 0);
    }
}
