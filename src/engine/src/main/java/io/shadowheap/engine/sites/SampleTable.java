package io.shadowheap.engine.sites;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.predict.YoungOutcome;
import io.shadowheap.events.BadEventException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;

/**
 * Follows sampled allocations through the observed JVM's generations. Each stands for its weight in bytes, and laid end to
 * end in the order of birth they make up that JVM's eden. They are no part of the graph, and never count as live.
 */
public final class SampleTable {
    /** A JVM without young collections, or a source that reports none, must not fill our memory. */
    private static final int MAX_EDEN_SAMPLES = 1 << 18;

    private static final long MAX_WEIGHT = 1L << 39;

    private static final byte YOUNG = 0;
    private static final byte DYING = 1;
    private static final byte LOST = 2;
    private static final byte OLD = 3;

    private final SiteLedger ledger;
    private final FoundSites foundSites = new FoundSites();
    private final Long2IntOpenHashMap slotById = new Long2IntOpenHashMap();
    private final IntArrayList freeSlots = new IntArrayList();
    private final IntArrayList eden = new IntArrayList();
    private IntArrayList survivors = new IntArrayList();

    private int slotLimit;
    private long[] weights = {};
    private int[] accounts = {};
    private byte[] ages = {};
    private byte[] states = {};

    public SampleTable(SiteLedger ledger) {
        this.ledger = ledger;
        slotById.defaultReturnValue(-1);
    }

    public FoundSites foundSites() {
        return foundSites;
    }

    public static long checkedWeight(long weightBytes) {
        if (weightBytes < 0 || weightBytes > MAX_WEIGHT) {
            throw new BadEventException("a sample cannot stand for " + weightBytes + " bytes");
        }
        return weightBytes;
    }

    public boolean knows(long sampleId) {
        return slotById.containsKey(sampleId);
    }

    /** @param humongous whether the JVM put it straight into the old generation */
    public void born(long sampleId, int classId, int siteId, long weightBytes, boolean humongous) {
        if (knows(sampleId)) {
            throw new BadEventException("sample " + sampleId + " is born twice");
        }
        if (eden.size() == MAX_EDEN_SAMPLES) {
            promoteAll();
        }
        int account = ledger.allocated(siteId, classId, checkedWeight(weightBytes));
        int slot = freeSlots.isEmpty() ? newSlot() : freeSlots.popInt();
        weights[slot] = weightBytes;
        accounts[slot] = account;
        ages[slot] = 0;
        states[slot] = humongous ? OLD : YOUNG;
        slotById.put(sampleId, slot);
        if (humongous) {
            ledger.bornHumongous(account, weightBytes);
        } else {
            eden.add(slot);
        }
    }

    public void died(long sampleId) {
        int slot = slotOf(sampleId);
        ledger.died(accounts[slot], weights[slot]);
        end(sampleId, slot, DYING);
    }

    /** Its bytes stay on its site's account, since nobody saw them die. */
    public void lost(long sampleId) {
        end(sampleId, slotOf(sampleId), LOST);
    }

    public void found(long sampleId, long objectId) {
        int slot = slotOf(sampleId);
        foundSites.put(objectId, accounts[slot], weights[slot]);
    }

    /** After a gap nobody knows which samples live, so all leave their sites' accounts. */
    public void dropAll() {
        slotById.values().forEach(slot -> ledger.died(accounts[slot], weights[slot]));
        slotById.clear();
        freeSlots.clear();
        eden.clear();
        survivors.clear();
        slotLimit = 0;
    }

    public boolean hasEden() {
        return !eden.isEmpty();
    }

    /** Follows a young collection of the JVM. */
    public YoungOutcome collect(long regionBytes, int tenuringThreshold) {
        PooledRates ofEden = rates(eden, regionBytes);
        PooledRates ofSurvivors = rates(survivors, regionBytes);
        long[] bytesByAge = new long[Header.MAX_AGE];
        long promoted = age(tenuringThreshold, bytesByAge);
        return new YoungOutcome(
                YoungOutcome.Basis.SAMPLES,
                ofEden.bytes(),
                ofEden.survivingBytes(),
                ofEden.survivingBytes() + ofSurvivors.survivingBytes(),
                promoted,
                bytesByAge,
                ofEden.rates(),
                ofSurvivors.rates());
    }

    /** Follows a collection of the whole heap, which says nothing about young ones. */
    public void promoteAll() {
        age(0, new long[0]);
    }

    public void transfer(Archive archive) {
        foundSites.transfer(archive);
        archive.map(slotById);
        archive.ints(freeSlots);
        archive.ints(eden);
        archive.ints(survivors);
        slotLimit = archive.value(slotLimit);
        weights = archive.longs(weights);
        accounts = archive.ints(accounts);
        ages = archive.bytes(ages);
        states = archive.bytes(states);
    }

    private PooledRates rates(IntArrayList slots, long regionBytes) {
        var rates = new PooledRates(regionBytes);
        for (int i = slots.size() - 1; i >= 0; i--) {
            int slot = slots.getInt(i);
            if (states[slot] != LOST) {
                rates.add(weights[slot], accounts[slot], states[slot] == YOUNG);
            }
        }
        return rates;
    }

    /** Ages the young samples, and returns the bytes promoted. */
    private long age(int tenuringThreshold, long[] bytesByAge) {
        IntArrayList young = survivors;
        young.addAll(eden);
        eden.clear();
        survivors = new IntArrayList();
        long promotedBytes = 0;
        for (int i = 0; i < young.size(); i++) {
            int slot = young.getInt(i);
            if (states[slot] != YOUNG) {
                freeSlots.add(slot);
                continue;
            }
            boolean promoted = ages[slot] >= Math.min(tenuringThreshold, Header.MAX_AGE);
            ledger.survived(accounts[slot], ages[slot], weights[slot], promoted);
            if (promoted) {
                states[slot] = OLD;
                promotedBytes += weights[slot];
            } else {
                bytesByAge[ages[slot]++] += weights[slot];
                survivors.add(slot);
            }
        }
        return promotedBytes;
    }

    /** A young sample keeps its slot until the collection that counts it. */
    private void end(long sampleId, int slot, byte state) {
        slotById.remove(sampleId);
        if (states[slot] == OLD) {
            freeSlots.add(slot);
        }
        states[slot] = state;
    }

    private int slotOf(long sampleId) {
        int slot = slotById.get(sampleId);
        if (slot < 0) {
            throw new BadEventException("sample " + sampleId + " was never born, or has ended");
        }
        return slot;
    }

    private int newSlot() {
        if (slotLimit == weights.length) {
            int capacity = Math.max(64, 2 * slotLimit);
            weights = Arrays.copyOf(weights, capacity);
            accounts = Arrays.copyOf(accounts, capacity);
            ages = Arrays.copyOf(ages, capacity);
            states = Arrays.copyOf(states, capacity);
        }
        return slotLimit++;
    }
}
