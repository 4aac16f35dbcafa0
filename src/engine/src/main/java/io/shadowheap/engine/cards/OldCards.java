package io.shadowheap.engine.cards;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.RegionType;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.report.CardSource;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The old generation's two card tables and its start records. The mutator dirties one table; a scan reads the other. */
public final class OldCards {
    private static final int MAX_SOURCES = 10;

    private final ShadowHeap heap;
    private final int cardsPerRegion;
    private CardTable write = new CardTable();
    private CardTable read = new CardTable();
    private @Nullable ObjectStarts[] startsByRegion = {};

    /** The cards that a store has hit since the last scan. The write table also has those that the scan left dirty. */
    private final CardTable blamed = new CardTable();

    /** Keyed by the class in the high half and the slot in the low half. */
    private final Long2LongOpenHashMap dirtiedByField = new Long2LongOpenHashMap();

    public OldCards(ShadowHeap heap) {
        this.heap = heap;
        this.cardsPerRegion = Cards.at(heap.regionBytes());
    }

    public CardTable write() {
        return write;
    }

    public CardTable read() {
        return read;
    }

    public int cardsPerRegion() {
        return cardsPerRegion;
    }

    public ObjectStarts starts(Region region) {
        return Objects.requireNonNull(startsByRegion[region.index()]);
    }

    /** Makes the tables cover all regions that exist. */
    public void cover() {
        int regions = heap.indexLimit();
        write.cover(Math.multiplyExact(regions, cardsPerRegion));
        read.cover(regions * cardsPerRegion);
        blamed.cover(regions * cardsPerRegion);
        if (regions > startsByRegion.length) {
            startsByRegion = Arrays.copyOf(startsByRegion, 2 * regions);
        }
    }

    /** Takes note of what was added to an old or humongous region. */
    public void register(Region region) {
        cover();
        if (startsByRegion[region.index()] == null) {
            int cards = region.type() == RegionType.OLD ? cardsPerRegion : 1;
            startsByRegion[region.index()] = new ObjectStarts(region, cards);
        }
        starts(region).catchUp();
    }

    /** Drops all that is known of a region that is being freed. */
    public void forget(Region region) {
        if (!region.type().isYoung()) {
            int first = Cards.at(region.start());
            write.set(first, first + cardsPerRegion, false);
            read.set(first, first + cardsPerRegion, false);
            startsByRegion[region.index()] = null;
        }
    }

    /** The card barrier, for a store into an old object. */
    public void stored(Region region, int ordinal, int slot) {
        int card = Cards.ofSlot(region, ordinal, slot);
        write.dirty(card);
        if (blamed.dirty(card)) {
            long header = region.header(ordinal);
            dirtiedByField.addTo((long) Header.classId(header) << 32 | (Header.isArray(header) ? 0 : slot), 1);
        }
    }

    /** Hands the dirty cards to a scan, whose table is clean. */
    public void swapTables() {
        CardTable clean = read;
        read = write;
        write = clean;
    }

    /** Hands the dirty cards to a scan, whose table already holds others. */
    public void mergeTables() {
        read.takeFrom(write);
    }

    /** Cleans the cards of a region that no remaining object covers, and returns how many. */
    public long dropDeadCards(Region region, CardTable covered) {
        int first = Cards.at(region.start());
        return write.retain(covered, first, first + cardsPerRegion);
    }

    /** The fields that dirtied the most cards since this was last asked. */
    public List<CardSource> takeSources() {
        List<CardSource> sources = dirtiedByField.long2LongEntrySet().stream()
                .map(entry -> source(entry.getLongKey(), entry.getLongValue()))
                .sorted(Comparator.comparingLong(CardSource::cards)
                        .reversed()
                        .thenComparing(CardSource::className)
                        .thenComparing(CardSource::field))
                .limit(MAX_SOURCES)
                .toList();
        dirtiedByField.clear();
        blamed.clear();
        return sources;
    }

    public void transfer(Archive archive) {
        write.transfer(archive);
        read.transfer(archive);
        blamed.transfer(archive);
        archive.map(dirtiedByField);
        if (archive.isRestoring()) {
            heap.regions().stream()
                    .filter(region -> !region.type().isYoung() && region.count() > 0)
                    .forEach(this::register);
        }
    }

    private CardSource source(long field, long cards) {
        int classId = (int) (field >>> 32);
        var type = heap.classes().get(classId);
        return new CardSource(
                Objects.requireNonNullElse(type.staticsOf(), type.name()),
                heap.classes().slotName(classId, (int) field),
                cards);
    }
}
