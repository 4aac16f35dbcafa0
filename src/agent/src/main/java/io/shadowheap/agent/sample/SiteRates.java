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
    private static final double SAMPLES_PER_SECOND = 200;

    /** On top, for the hot sites that may prove innocent, since their hooks cost more than these samples do. */
    private static final double TRIAL_SAMPLES_PER_SECOND = 1000;

    private static final long PERIOD_MICROS = 1_000_000;
    private static final long IDLE_MICROS = 60_000_000;
    private static final double SMOOTHING = 0.4;
    private static final double MEMORY_SECONDS = 20;
    private static final int SAMPLES_PER_COLLECTION = 3000;
    private static final int MAX_SITES = 8192;
    private static final int RARITY_FOR_SWITCH = 4;

    /** A hook that runs less often than this costs too little to be worth a recompilation. */
    private static final double HOT_OBJECTS_PER_SECOND = 50_000;

    // How often needless hooks must have run to pay for a wave. The first comes while the JIT is at work anyway.
    private static final double FIRST_WAVE_HOOK_RUNS = 3e7;
    private static final double LATER_WAVE_HOOK_RUNS = 1e9;

    private static final int DEATHS_TO_UNHOOK = 60;
    private static final int LONGEST_TRIAL = 1600;
    private static final double NEGLIGIBLE_SHARE = 0.004;
    private static final long FIRST_REST_MICROS = 10_000_000;
    private static final long EXPLAINED_REST_MICROS = 300_000_000;
    private static final long LONGEST_REST_MICROS = 1_800_000_000;

    private static final class Site {
        final Set<String> classNames = new HashSet<>(2);
        final StackFrame method;
        double newObjects;
        double objectsPerSecond;
        double meanBytes;
        double meanUnits;
        long sampledMicros;
        int deathsInARow;

        // These fade, so that what survived at start-up does not count for ever.
        double verdicts;
        double judgedBytes;
        double survivingBytes;
        boolean hooked = true;
        long restUntilMicros;
        long restMicros = FIRST_REST_MICROS;

        Site(StackFrame method) {
            this.method = method;
        }

        boolean isHot() {
            return hooked && objectsPerSecond >= HOT_OBJECTS_PER_SECOND;
        }

        double survivalShare() {
            return objectsPerSecond * meanBytes * Math.sqrt(survivingBytes / (judgedBytes + 1) + 0.2 / (verdicts + 1));
        }
    }

    private final Hooks hooks;
    private final short[] allowances = new short[Hooks.SITES];
    private final Map<Integer, Site> sites = new HashMap<>();
    private final Set<StackFrame> hookedMethods = new HashSet<>();
    private double judgedBytes;
    private double survivingBytes;
    private long adjustedMicros;
    private double needlessHookRuns;
    private boolean hadWave;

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
        judgedBytes += sample.weightBytes;
        survivingBytes += survivedBytes;
        if (site != null) {
            site.verdicts++;
            site.deathsInARow = survived ? 0 : site.deathsInARow + 1;
            site.judgedBytes += sample.weightBytes;
            site.survivingBytes += survivedBytes;
        }
    }

    /** Whether hooks sample what this frame's method allocates. */
    boolean covers(StackFrame frame) {
        return hookedMethods.contains(methodOf(frame));
    }

    /** A class that grows may come from an unhooked site, above all if none of the hooked ones has survivors of it. */
    void rehookFor(Set<String> growingClasses, long nowMicros) {
        Set<String> unexplained = new HashSet<>(growingClasses);
        sites.values().stream()
                .filter(site -> site.hooked && site.deathsInARow < site.verdicts)
                .forEach(site -> unexplained.removeAll(site.classNames));
        rehook(unexplained::contains, nowMicros);
        rehook(growingClasses::contains, nowMicros - EXPLAINED_REST_MICROS);
    }

    void rehookAll(long nowMicros) {
        rehook(anyClass -> true, nowMicros);
    }

    /** Passes over the sites that were still resting at the given time. */
    private void rehook(Predicate<String> suspectClass, long byMicros) {
        sites.forEach((hookSite, site) -> {
            if (!site.hooked
                    && byMicros >= site.restUntilMicros
                    && site.classNames.stream().anyMatch(suspectClass)) {
                site.hooked = true;
                site.deathsInARow = 0;
                site.sampledMicros = adjustedMicros;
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
        double fade = Math.exp(-seconds / MEMORY_SECONDS);
        for (Site site : sites.values()) {
            if (site.hooked) {
                double pull = site.objectsPerSecond == 0 ? 1 : SMOOTHING;
                site.objectsPerSecond += pull * (site.newObjects / seconds - site.objectsPerSecond);
                hookedMethods.add(site.method);
            }
            site.newObjects = 0;
            site.verdicts *= fade;
            site.judgedBytes *= fade;
            site.survivingBytes *= fade;
        }
        judgedBytes *= fade;
        survivingBytes *= fade;
        unhookInnocent(nowMicros, seconds);
        share(Math.min(1, SAMPLES_PER_COLLECTION / (bornSinceCollection + 1.0)));
    }

    /**
     * A switch makes the JIT start over on all that inlines the site. So sites go together, and only once their hooks have
     * cost about as much as that will.
     */
    private void unhookInnocent(long nowMicros, double seconds) {
        double innocentRate = 0;
        double undecidedRate = 0;
        for (Site site : sites.values()) {
            innocentRate += isInnocent(site) ? site.objectsPerSecond : 0;
            undecidedRate += isOnTrial(site) ? site.objectsPerSecond : 0;
        }
        needlessHookRuns += innocentRate * seconds;
        boolean mostAreDecided = undecidedRate < innocentRate / 4;
        if (needlessHookRuns < (mostAreDecided && !hadWave ? FIRST_WAVE_HOOK_RUNS : LATER_WAVE_HOOK_RUNS)) {
            return;
        }
        hadWave = true;
        needlessHookRuns = 0;
        sites.forEach((hookSite, site) -> {
            if (isInnocent(site)) {
                site.hooked = false;
                site.restUntilMicros = nowMicros + site.restMicros;
                hooks.setHooked(hookSite, false);
            }
        });
    }

    /** Either one more survivor would not matter, or a site of ordinary survival would have had many by now. */
    private boolean isInnocent(Site site) {
        if (!site.isHot() || site.deathsInARow < DEATHS_TO_UNHOOK) {
            return false;
        }
        return site.survivingBytes + site.judgedBytes / site.verdicts <= NEGLIGIBLE_SHARE * survivingBytes
                || site.deathsInARow >= trialLength();
    }

    private boolean isOnTrial(Site site) {
        return site.isHot()
                && !isInnocent(site)
                && (site.survivingBytes <= NEGLIGIBLE_SHARE * survivingBytes || site.deathsInARow >= trialLength() / 4);
    }

    private double trialLength() {
        return Math.min(LONGEST_TRIAL, 10 * judgedBytes / (survivingBytes + 1));
    }

    /** @param thrift below 1 when collections are so rare that samples would pile up */
    private void share(double thrift) {
        double survivalShares = Double.MIN_NORMAL;
        double countShares = Double.MIN_NORMAL;
        double trialShares = Double.MIN_NORMAL;
        for (Site site : sites.values()) {
            survivalShares += site.hooked ? site.survivalShare() : 0;
            countShares += site.hooked ? Math.sqrt(site.objectsPerSecond) : 0;
            trialShares += isOnTrial(site) ? site.objectsPerSecond : 0;
        }
        // A sample costs as much as some thousands of hooks.
        double trialRate = Math.min(TRIAL_SAMPLES_PER_SECOND / trialShares, 1 / 4000.0);
        for (var entry : sites.entrySet()) {
            Site site = entry.getValue();
            if (site.hooked && site.objectsPerSecond > 0) {
                double shares = site.survivalShare() / survivalShares + Math.sqrt(site.objectsPerSecond) / countShares;
                double wanted = thrift
                        * (SAMPLES_PER_SECOND * shares / 2 + (isOnTrial(site) ? site.objectsPerSecond * trialRate : 0));
                double intervals = site.objectsPerSecond * site.meanUnits / wanted / Hooks.FIRST_INTERVAL_UNITS;
                hooks.setRarity(entry.getKey(), (int) Math.round(Math.log(intervals) / Math.log(2)));
                allowances[entry.getKey()] = (short) (2 * wanted + 2);
            }
        }
    }

    private static StackFrame methodOf(StackFrame frame) {
        return new StackFrame(frame.className(), frame.method(), 0);
    }
}
