package io.shadowheap.cli;

import io.shadowheap.engine.analysis.growth.Series;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.engine.report.Verdict;
import io.shadowheap.engine.report.Wording;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what {@code check} lets pass. */
final class Gate {
    @Option(
            names = "--max-live",
            paramLabel = "SIZE",
            converter = ByteSize.class,
            description = "Fail if more is live at any marking after the warm-up.")
    private @Nullable Long maxLiveBytes;

    @Option(
            names = "--max-growth",
            paramLabel = "SIZE",
            converter = ByteSize.class,
            description = "Fail if the live bytes grow by more a minute.")
    private @Nullable Long maxGrowthBytes;

    @Option(
            names = "--accept",
            paramLabel = "HOLDER",
            description =
                    "A suspect that is known: its holder, such as Sessions.byId, or what grows outside the heap, such as metaspace.")
    private List<String> accepted = new ArrayList<>();

    @Option(
            names = "--accept-file",
            paramLabel = "FILE",
            description = "More of those, one to a line. # starts a comment.")
    private List<Path> acceptFiles = new ArrayList<>();

    /**
     * @param result {@code passed}, {@code failed} or {@code undecided}
     * @param liveBytes the most at any marking
     */
    record Outcome(
            String result,
            List<String> failures,
            int markings,
            long liveBytes,
            double growthBytesPerMinute,
            List<Suspect> suspects,
            List<Suspect> accepted,
            List<Verdict.Outside> outside) {}

    /** Call before the program starts, so that a missing file costs no run. */
    void readAcceptFiles() throws IOException {
        for (Path file : acceptFiles) {
            if (Files.isDirectory(file)) {
                throw CommandFailure.badInput(file + " is a directory");
            }
            String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
            if (text.indexOf('\0') >= 0) {
                throw CommandFailure.badInput(file + " is not UTF-8 text");
            }
            text.replace("\uFEFF", "").lines().forEach(line -> accepted.add(line.replaceFirst("(^|\\h)#.*", "")));
        }
        accepted.replaceAll(entry -> entry.replaceAll("\\h+", " ").strip().replace("->", "→"));
    }

    Outcome judge(Evidence evidence) {
        boolean enough = evidence.markings().size() >= Series.MIN_READINGS
                && evidence.verdict().markings() >= Series.MIN_READINGS;
        Map<Boolean, List<Suspect>> byAcceptance = evidence.suspects().stream()
                .filter(suspect -> enough && suspect.growth() != null)
                .collect(Collectors.partitioningBy(this::accepts));
        List<Suspect> suspects = byAcceptance.getOrDefault(false, List.of());
        List<Verdict.Outside> outside = evidence.verdict().outside().stream()
                .filter(growth -> !accepted.contains(growth.kind()))
                .toList();
        long liveBytes = evidence.markings().stream()
                .mapToLong(Evidence.Marking::liveBytes)
                .max()
                .orElse(0);
        double growth = evidence.growthPerMinute();

        var failures = new ArrayList<String>();
        suspects.forEach(suspect -> failures.add(Wording.withoutPackages(suspect.holder()) + " keeps growing."));
        outside.forEach(each -> failures.add(each.sentence()));
        if (maxLiveBytes != null && liveBytes > maxLiveBytes) {
            failures.add(
                    ByteSize.text(liveBytes) + " were live, and the budget is " + ByteSize.text(maxLiveBytes) + ".");
        }
        if (enough && maxGrowthBytes != null && growth > maxGrowthBytes) {
            failures.add("The live bytes grow by " + Wording.bytes(growth) + " a minute, and the budget is "
                    + ByteSize.text(maxGrowthBytes) + ".");
        }
        return new Outcome(
                !failures.isEmpty() ? "failed" : enough ? "passed" : "undecided",
                failures,
                evidence.markings().size(),
                liveBytes,
                growth,
                suspects,
                byAcceptance.getOrDefault(true, List.of()),
                outside);
    }

    private boolean accepts(Suspect suspect) {
        return Stream.of(suspect.holder(), String.join(" → ", suspect.path()), suspect.describePath())
                .flatMap(name -> Stream.of(name, Wording.withoutPackages(name)))
                .anyMatch(accepted::contains);
    }
}
