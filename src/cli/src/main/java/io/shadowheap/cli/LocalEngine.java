package io.shadowheap.cli;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.analysis.Analyst;
import io.shadowheap.engine.heap.Footprint;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.formats.ReadOptions;
import io.shadowheap.formats.RunFiles;
import java.nio.file.Path;
import java.util.List;

/** Runs files through an engine in this process, within the memory that it has. */
final class LocalEngine {
    /** The young generation, buffers and class names. */
    private static final long FIXED_BYTES = 128 << 20;

    private LocalEngine() {}

    static void run(List<Path> files, ReadOptions options, ReportSink reports) {
        EngineSettings settings = EngineSettings.defaults();
        try (var engine = new Engine(settings, reports)) {
            RunFiles.read(files, options.withAdmission(size -> admit(size, settings.memoryLimitBytes())), engine);
        }
    }

    private static void admit(ReadOptions.DumpSize size, long limitBytes) {
        long neededBytes = Footprint.bytesFor(size.objects(), size.slots()) + Analyst.bytesFor(size.objects());
        if (neededBytes > limitBytes) {
            // The engine keeps a tenth of the heap free.
            long heapBytes = neededBytes * 6 / 5 + FIXED_BYTES;
            throw CommandFailure.badInput(size.fileName() + ": its " + Figures.count(size.objects(), "object")
                    + " need a heap of about " + ByteSize.text(heapBytes) + "; " + remedy(heapBytes));
        }
    }

    static String remedy(long heapBytes) {
        return "this JVM has " + ByteSize.text(Runtime.getRuntime().maxMemory())
                + ", so use a larger machine or set SHADOWHEAP_JAVA_OPTS=-Xmx" + ((heapBytes >> 20) + 1) + "m";
    }
}
