package io.shadowheap.engine.sites;

import io.shadowheap.engine.predict.Policy;
import io.shadowheap.engine.predict.SurvivalRates;
import java.util.Arrays;

/**
 * Turns samples into survival rates by region age. A region holds only a few samples, so ages are pooled (0, 1, 2 to 3, 4
 * to 7 and so on; survival changes fastest among the newest), and each rate comes with its sampling variance.
 */
final class PooledRates {
    private static final int POOLS = Integer.SIZE - Integer.numberOfLeadingZeros(Policy.MAX_AGES - 1) + 1;

    private final long regionBytes;
    private final double[] bytes = new double[POOLS];
    private final double[] survivingBytes = new double[POOLS];
    private final double[] survivingSquares = new double[POOLS];
    private long totalBytes;
    private long totalSurviving;
    private int drawAccount;
    private double drawBytes;

    PooledRates(long regionBytes) {
        this.regionBytes = regionBytes;
    }

    /**
     * Takes the samples from the newest to the oldest. One that lies in several pools is shared among them. The agent sends
     * a heavy sample in pieces, so neighbours of one account that survive together are one draw for the variance.
     */
    void add(long weight, int account, boolean survived) {
        if (!survived || account != drawAccount) {
            drawBytes = 0;
            drawAccount = account;
        }
        for (long from = totalBytes, end = from + weight; from < end; ) {
            int pool = poolOf((int) Math.min(Policy.MAX_AGES - 1, from / regionBytes));
            long to = pool == POOLS - 1 ? end : Math.min(end, regionBytes << pool);
            double share = (double) (to - from);
            bytes[pool] += share;
            if (survived) {
                survivingBytes[pool] += share;
                drawBytes = bytes[pool] == share ? 0 : drawBytes;
                survivingSquares[pool] += share * (share + 2 * drawBytes);
                drawBytes += share;
            }
            from = to;
        }
        totalBytes += weight;
        totalSurviving += survived ? weight : 0;
    }

    long bytes() {
        return totalBytes;
    }

    long survivingBytes() {
        return totalSurviving;
    }

    SurvivalRates rates() {
        int ages = (int) Math.min(Policy.MAX_AGES, (totalBytes + regionBytes - 1) / regionBytes);
        double[] rates = new double[ages];
        double[] variances = new double[ages];
        for (int from = 0; from < ages; from = Math.max(1, 2 * from)) {
            int pool = poolOf(from);
            int to = Math.min(ages, Math.max(1, 2 * from));
            double rate = survivingBytes[pool] / bytes[pool];
            Arrays.fill(rates, from, to, rate);
            Arrays.fill(variances, from, to, (1 - rate) * survivingSquares[pool] / (bytes[pool] * bytes[pool]));
        }
        return new SurvivalRates(rates, variances);
    }

    private static int poolOf(int age) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(age);
    }
}
