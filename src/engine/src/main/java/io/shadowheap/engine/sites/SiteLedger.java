package io.shadowheap.engine.sites;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.ClassTable;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.events.BadEventException;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.events.StackFrame;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps an account, numbered from 1, for each pair of a site and a class. */
public final class SiteLedger {
    private static final List<String> JDK_PACKAGES = List.of("java.", "javax.", "jdk.", "sun.", "com.sun.");

    // An account's row: its key, its bytes allocated, dead and humongous, and its survivors by age.
    private static final int KEY = 0;
    private static final int ALLOCATED = 1;
    private static final int DEAD = 2;
    private static final int HUMONGOUS = 3;
    private static final int PROMOTED_AT = 4;
    private static final int SURVIVED_AT = PROMOTED_AT + Header.MAX_AGE + 1;
    private static final int ROW = SURVIVED_AT + Header.MAX_AGE + 1;

    private final ClassTable classes;
    private final Int2ObjectOpenHashMap<List<StackFrame>> stackBySite = new Int2ObjectOpenHashMap<>();
    private final Long2IntOpenHashMap accountByKey = new Long2IntOpenHashMap();
    private long[] rows = new long[ROW];

    public SiteLedger(ClassTable classes) {
        this.classes = classes;
        stackBySite.defaultReturnValue(List.of());
    }

    public void define(SiteDefined site) {
        if (site.id() < 1) {
            throw new BadEventException("site id " + site.id() + " is not positive");
        }
        stackBySite.put(site.id(), site.stack());
    }

    public boolean knows(int siteId, int classId) {
        return (siteId == 0 || stackBySite.containsKey(siteId)) && (classId == 0 || classes.isDefined(classId));
    }

    /** Books an allocation, and returns its account. */
    public int allocated(int siteId, int classId, long bytes) {
        long key = (long) siteId << 32 | Integer.toUnsignedLong(classId);
        int account = accountByKey.get(key);
        if (account == 0) {
            account = open(key, siteId, classId);
        }
        rows[account * ROW + ALLOCATED] += bytes;
        return account;
    }

    private int open(long key, int siteId, int classId) {
        if (!knows(siteId, classId)) {
            throw new BadEventException((knows(siteId, 0) ? "class " + classId : "site " + siteId) + " is not defined");
        }
        int account = accountByKey.size() + 1;
        if ((account + 1) * ROW > rows.length) {
            rows = Arrays.copyOf(rows, 2 * rows.length);
        }
        rows[account * ROW + KEY] = key;
        accountByKey.put(key, account);
        return account;
    }

    public void bornHumongous(int account, long bytes) {
        rows[account * ROW + HUMONGOUS] += bytes;
    }

    public void died(int account, long bytes) {
        rows[account * ROW + DEAD] += bytes;
    }

    /**
     * Books a survival of a young collection. Nobody sees when an old object dies, so one that is promoted counts as
     * outliving all later ones too.
     *
     * @param age how many it had survived before
     */
    public void survived(int account, int age, long bytes, boolean promoted) {
        rows[account * ROW + (promoted ? PROMOTED_AT : SURVIVED_AT) + age] += bytes;
    }

    /** Of a class, or of anything whose name begins with its class's. */
    public static boolean isOfJdk(String name) {
        return JDK_PACKAGES.stream().anyMatch(name::startsWith);
    }

    public boolean hasSite(int account) {
        return !stack(account).isEmpty();
    }

    public String className(int account) {
        return classes.get((int) rows[account * ROW + KEY]).name();
    }

    /** The innermost frame outside the JDK, or failing that the innermost. */
    public String label(int account) {
        List<StackFrame> stack = stack(account);
        return stack.stream()
                .filter(frame -> !isOfJdk(frame.className()))
                .findFirst()
                .or(() -> stack.stream().findFirst())
                .map(StackFrame::label)
                .orElse("(unknown)");
    }

    /** @param deathsKnown whether the source reports them */
    public List<SiteStats> stats(boolean estimated, boolean deathsKnown) {
        return IntStream.rangeClosed(1, accountByKey.size())
                .mapToObj(account -> new SiteStats(
                        label(account),
                        stack(account),
                        className(account),
                        estimated,
                        rows[account * ROW + ALLOCATED],
                        deathsKnown ? rows[account * ROW + ALLOCATED] - rows[account * ROW + DEAD] : null,
                        deathsKnown ? survivedBytes(account) : List.of(),
                        rows[account * ROW + HUMONGOUS]))
                .toList();
    }

    private List<StackFrame> stack(int account) {
        return stackBySite.get((int) (rows[account * ROW + KEY] >>> 32));
    }

    private List<Long> survivedBytes(int account) {
        Long[] bytes = new Long[Header.MAX_AGE + 1];
        long promoted = 0;
        for (int age = 0; age < bytes.length; age++) {
            promoted += rows[account * ROW + PROMOTED_AT + age];
            bytes[age] = promoted + rows[account * ROW + SURVIVED_AT + age];
        }
        return List.of(bytes);
    }

    public void transfer(Archive archive) {
        var sites = new ArrayList<SiteDefined>();
        stackBySite.forEach((id, stack) -> sites.add(new SiteDefined(id, stack)));
        archive.records(sites, SiteDefined.class);
        sites.forEach(this::define);
        archive.map(accountByKey);
        rows = archive.longs(rows, (accountByKey.size() + 1) * ROW);
    }
}
