package io.shadowheap.formats.hprof;

import io.shadowheap.events.BadEventException;
import io.shadowheap.events.DumpEnded;
import io.shadowheap.events.DumpStarted;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.Notice;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.formats.InputFile;
import io.shadowheap.formats.ReadOptions;
import io.shadowheap.formats.Reading;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads one dump as events; {@link #read} reads a JVM's dumps in the order in which they were written. */
public final class DumpReader {
    /** Ids are ints. */
    static final long MAX_OBJECTS = 2_000_000_000;

    // Roughly how the time divides among the census, placing, and the references.
    private static final double CENSUS_DONE = 0.35;
    private static final double PLACING_DONE = 0.5;

    private final Reading reading;
    private final InputFile file;
    private final EventSink sink;
    private final Census census;
    private final ClassEvents classEvents;

    private DumpReader(Reading reading, InputFile file, Census census) {
        this.reading = reading;
        this.file = file;
        this.census = census;
        sink = reading.sink();
        classEvents = new ClassEvents(census);
    }

    public static void read(Reading reading) {
        long firstMillis = reading.sortFiles(DumpReader::writtenMillis);
        reading.forEachFile(file -> {
            var reader = new DumpReader(reading, file, takeCensus(reading, file));
            // Most dumps that are refused have been by now, before the run has begun.
            reader.admit();
            if (file == reading.firstFile()) {
                reading.start(RunStarted.Source.DUMP, firstMillis);
            }
            try {
                reading.sink().clock((writtenMillis(file) - firstMillis) * 1000);
                reader.send();
            } catch (BadEventException e) {
                throw file.refusal("the dump cannot be analysed: " + e.getMessage());
            }
        });
        reading.sink().event(new RunEnded());
    }

    private static long writtenMillis(InputFile file) throws IOException {
        try (var in = new DumpInput(file, share -> {})) {
            return in.epochMillis();
        }
    }

    private static Census takeCensus(Reading reading, InputFile file) throws IOException {
        try (var in = new DumpInput(file, share -> reading.progress(file, CENSUS_DONE * share))) {
            var census = new Census(in, reading.options().memoryBytes());
            census.take();
            return census;
        }
    }

    private void admit() {
        long objects = census.objects();
        if (objects == 0) {
            throw file.refusal(
                    census.fault() == null && !file.isGzipBroken()
                            ? "this HPROF file holds no heap dump"
                            : "the dump " + (census.fault() == null ? "is cut short" : census.fault())
                                    + ", before its first object");
        }
        if (objects > MAX_OBJECTS) {
            throw file.refusal(
                    String.format(Locale.ROOT, "the dump has %,d objects, and the limit is %,d", objects, MAX_OBJECTS));
        }
        long slots = 0;
        for (Shape shape : census.shapes) {
            shape.slotCount = classEvents.slotCount(shape);
            slots += shape.count * shape.slotCount;
        }
        reading.options().admission().accept(new ReadOptions.DumpSize(file.name(), objects, slots));
        if (census.isOutOfRoom()) {
            long neededBytes = Math.max(AddressIndex.bytesFor(objects), census.index.bytesUsed());
            throw file.refusal(String.format(
                    Locale.ROOT,
                    "reading its %,d objects needs about %,d MB of memory, and there is room for %,d MB",
                    objects,
                    neededBytes >> 20,
                    reading.options().memoryBytes() >> 20));
        }
    }

    private void send() throws IOException {
        census.index.seal();
        String fault = census.fault() == null ? contradiction() : census.fault();
        if (fault != null) {
            start();
            reading.notice(
                    Notice.Kind.PARTIAL,
                    file.name() + " " + fault + ". Its counts are of the objects that could be read."
                            + " There is no liveness, because a missing root or reference would make live objects look dead.");
        } else {
            try (var slots = new SlotPass(file, census)) {
                start();
                classEvents.storeStatics(sink);
                slots.sendTo(sink, share -> reading.progress(file, PLACING_DONE + (1 - PLACING_DONE) * share));
            }
            census.roots.send(census, sink);
        }
        if (fault == null && (census.metUnfinishedSegment() || file.isGzipBroken())) {
            reading.notice(
                    Notice.Kind.PARTIAL,
                    file.name()
                            + (file.isGzipBroken()
                                    ? " fails its gzip check"
                                    : " has a segment whose length was never written")
                            + ", so it may be incomplete; it was read up to its end mark.");
        }
        if (fault == null && census.lacksVirtualStacks()) {
            reading.notice(
                    Notice.Kind.PARTIAL,
                    file.name()
                            + " lacks the stacks of parked virtual threads, which this JDK does not dump; objects that only those hold are counted as unreachable.");
        }
        if (census.hasSecondHeap()) {
            reading.notice(
                    Notice.Kind.PARTIAL, file.name() + " holds several heaps, of which only the first was read.");
        }
        sink.event(new DumpEnded(fault == null));
    }

    /** Why a dump that was read to its end still cannot be traced. */
    private @Nullable String contradiction() {
        long strays = 0;
        for (Shape shape : census.shapes) {
            // Some JDKs dump the dormant objects of a shared archive, with no class; nothing leads to them.
            if (shape.form == Shape.Form.INSTANCE
                    && shape.length != shape.type.recordBytes
                    && shape.type.address != 0) {
                strays += shape.count;
            }
        }
        if (strays > 0) {
            return "is damaged: the classes of " + strays + " of its objects are missing or do not match them";
        }
        if (census.index.repeats() > 0) {
            return "is damaged: " + census.index.repeats() + " of its objects have the id of another";
        }
        return census.roots.count() == 0 ? "has no roots" : null;
    }

    /** Sends all up to the last object. */
    private void start() {
        LayoutInference.Fit fit = LayoutInference.of(census);
        census.shapes.forEach(shape -> shape.bytes = fit.layout().bytes(shape));
        Long given = reading.options().regionBytes();
        long regionBytes = given != null
                ? given
                : fit.idsAreAddresses() ? RegionSize.infer(census.index.pages(), census.shapes) : RegionSize.SMALLEST;
        sink.event(new DumpStarted(regionBytes, given == null));
        if (!fit.idsAreAddresses()) {
            reading.notice(
                    Notice.Kind.ASSUMED,
                    "The ids in " + file.name()
                            + " are not addresses, so sizes assume HotSpot's default layout, and addresses and regions are made up.");
        } else if (given == null) {
            reading.notice(
                    Notice.Kind.ASSUMED,
                    "A dump does not record its regions: their size, " + (regionBytes >> 20)
                            + " MB, is inferred from the addresses, and their types are unknown.");
        }
        classEvents.define(sink);
        place(fit.idsAreAddresses());
    }

    private void place(boolean idsAreAddresses) {
        var placing = new Placing(census.shapes, idsAreAddresses, sink);
        List<Page> pages = census.index.pages();
        for (int i = 0; i < pages.size(); i++) {
            placing.place(pages.get(i), i + 1 < pages.size() ? pages.get(i + 1).address(0) : Long.MAX_VALUE);
            reading.progress(file, CENSUS_DONE + (PLACING_DONE - CENSUS_DONE) * i / pages.size());
        }
    }
}
