package hosted;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Makes garbage, and keeps a share of it for a while. The property {@code keep} is one in how many. */
public final class Churn {
    public record Entry(byte[] payload) {}

    public record Leaked() {}

    private static final Object[] CACHE = new Object[Integer.getInteger("entries", 100_000)];
    private static final List<Leaked> LEAK = new ArrayList<>();
    private static volatile Object garbage;

    private Churn() {}

    public static void main(String[] args) throws Exception {
        var worker = new Thread(Churn::work);
        worker.setDaemon(true);
        worker.start();
        Commands.obey(command -> "done");
    }

    private static void work() {
        int keep = Integer.getInteger("keep", 20);
        for (long i = 0; ; i++) {
            var entry = new Entry(new byte[100]);
            garbage = new long[8];
            if (i % keep == 0) {
                CACHE[(int) (i / keep % CACHE.length)] = entry;
            }
            if (i % 5_000 == 0) {
                LEAK.add(new Leaked());
                LockSupport.parkNanos(3_000_000);
            }
        }
    }
}
