package io.shadowheap.engine.analysis.leaks;

import io.shadowheap.engine.analysis.paths.Path;
import io.shadowheap.engine.analysis.paths.Tally;
import io.shadowheap.engine.heap.ClassTable;
import io.shadowheap.engine.report.ClassShare;
import io.shadowheap.engine.report.Growth;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.engine.sites.SiteLedger;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one accused holder holds. */
final class Pile {
    private static final int MAX_CLASSES = 5;
    private static final int MAX_SITES = 5;

    final Path holder;
    final Int2LongOpenHashMap bytesByAccount = new Int2LongOpenHashMap();
    long retainedBytes;
    int coveredUntil;

    private final ClassTable classes;
    private final Path items;
    private final ClassShare piling;
    private final List<Pile> sharers = new ArrayList<>();
    private final @Nullable Growth growth;

    Pile(Accusation accusation, ClassTable classes) {
        this.holder = accusation.holder();
        this.growth = accusation.growth();
        this.classes = classes;
        this.items = items(holder);
        this.piling = shares(items.tallies().stream()).get(0);
    }

    /** The next step that has about a member for each entry, and the most bytes; or else the holder itself. */
    private static Path items(Path holder) {
        if (holder.entries() <= holder.members()) {
            return holder;
        }
        return holder.children().stream()
                .flatMap(child ->
                        Stream.concat(Stream.of(child), child.isShown() ? Stream.of() : child.children().stream()))
                .filter(path -> 4 * path.members() >= holder.entries())
                .max(Comparator.comparing(Path::isShown).thenComparingLong(Path::heldBytes))
                .orElse(holder);
    }

    /** Takes in another if both pile up the same objects, as two indexes of one set of things do. */
    boolean absorb(Pile other) {
        boolean same = piling.className().equals(other.piling.className()) && isShared() && other.isShared();
        if (same) {
            sharers.add(other);
        }
        return same;
    }

    private boolean isShared() {
        return items != holder && retainedBytes < holder.heldBytes() - items.heldBytes() / 2;
    }

    Suspect describe(SiteLedger ledger, @Nullable Long freeHeapBytes) {
        List<Pile> all = Stream.concat(Stream.of(this), sharers.stream()).toList();
        Growth total = growth == null
                ? null
                : new Growth(
                        all.stream()
                                .mapToDouble(pile -> pile.growth == null ? 0 : pile.growth.perMinute())
                                .sum(),
                        growth.sinceMicros(),
                        growth.windowSeconds(),
                        null);
        return new Suspect(
                piling.className(),
                holder.steps(),
                items != holder && items.isShown() ? items.label() : null,
                ownField(),
                sites(ledger),
                all.stream().mapToLong(pile -> pile.piling.instances()).sum(),
                retainedBytes,
                all.stream().mapToLong(pile -> pile.holder.heldBytes()).sum(),
                shares(all.stream().flatMap(pile -> talliesFrom(pile.holder))).stream()
                        .limit(MAX_CLASSES)
                        .toList(),
                sharers.stream().map(Pile::ownField).toList(),
                total == null ? null : total.towards(freeHeapBytes));
    }

    private String ownField() {
        for (Path at = holder; at != null; at = at.above()) {
            if (at.isField() && !SiteLedger.isOfJdk(at.label())) {
                return at.label();
            }
        }
        return holder.label();
    }

    private List<String> sites(SiteLedger ledger) {
        return bytesByAccount
                .keySet()
                .intStream()
                .boxed()
                .sorted(Comparator.comparing((Integer account) -> SiteLedger.isOfJdk(ledger.label(account)))
                        .thenComparing(account -> !ledger.className(account).equals(piling.className()))
                        .thenComparingLong(account -> -bytesByAccount.get(account.intValue()))
                        .thenComparingInt(account -> account))
                .filter(ledger::hasSite)
                .map(ledger::label)
                .distinct()
                .limit(MAX_SITES)
                .toList();
    }

    private static Stream<Tally> talliesFrom(Path path) {
        return Stream.concat(path.tallies().stream(), path.children().stream().flatMap(Pile::talliesFrom));
    }

    private List<ClassShare> shares(Stream<Tally> tallies) {
        Map<String, ClassShare> byName = new HashMap<>();
        tallies.forEach(tally -> {
            String name = classes.get(tally.classId()).name();
            byName.merge(name, new ClassShare(name, tally.objects(), tally.bytes()), ClassShare::plus);
        });
        return byName.values().stream().sorted(ClassShare.LARGEST_FIRST).toList();
    }
}
