package io.shadowheap.bench.analysis;

import java.io.File;
import java.util.HashMap;
import org.eclipse.mat.SnapshotException;
import org.eclipse.mat.parser.internal.SnapshotFactory;
import org.eclipse.mat.snapshot.ISnapshot;
import org.eclipse.mat.util.VoidProgressListener;

/** Has HAHA open a dump, which builds its dominator tree, and prints what the top of that retains. */
public final class HahaDominators {
    private HahaDominators() {}

    public static void main(String[] args) throws SnapshotException {
        ISnapshot snapshot =
                new SnapshotFactory().openSnapshot(new File(args[0]), new HashMap<>(), new VoidProgressListener());
        long bytes = 0;
        for (int object : snapshot.getImmediateDominatedIds(-1)) {
            bytes += snapshot.getRetainedHeapSize(object);
        }
        System.out.println(bytes);
    }
}
