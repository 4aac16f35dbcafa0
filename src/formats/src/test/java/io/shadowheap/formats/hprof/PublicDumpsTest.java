package io.shadowheap.formats.hprof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowheap.engine.report.RunSummary;
import io.shadowheap.events.Notice;
import io.shadowheap.formats.Analysis;
import io.shadowheap.formats.Heard;
import io.shadowheap.formats.InputFile;
import io.shadowheap.formats.PublicData;
import io.shadowheap.formats.hprof.Shape.Form;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublicDumpsTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "jdk6-hprof-agent.hprof,         361,   1293,  423,   849,  862,   765",
        "jdk6-jmap.hprof,                352,   1088,  484,   576,  400,   394",
        "openjdk_jdk11_04_x64.hprof.gz, 1912, 129433, 8566, 48038, 1710, 46312",
        "example-java.hprof.bz2,         504,  14484, 1500,  7977,  482,  7193"
    })
    void countsAreThePublishedOnes(
            String name, long classes, long instances, long objectArrays, long primitiveArrays, int roots, long strings)
            throws IOException {
        Path file = unpacked(name);
        try (var input = InputFile.open(file);
                var in = new DumpInput(input, share -> {})) {
            var census = new Census(in, Long.MAX_VALUE);
            census.take();
            assertThat(Stream.of(Form.MIRROR, Form.INSTANCE, Form.OBJECT_ARRAY, Form.PRIMITIVE_ARRAY)
                            .map(form -> count(census, form)))
                    .containsExactly(classes, instances, objectArrays, primitiveArrays);
            assertThat(census.roots.count()).isEqualTo(roots);
        }
        assertThat(Heard.from(file).objectsByClass).containsEntry("java.lang.String", strings);

        RunSummary summary = Analysis.of(file).summary();
        assertThat(summary.partial()).isFalse();
        assertThat(summary.heap().objects()).isEqualTo(classes + instances + objectArrays + primitiveArrays);
        assertThat(summary.heap().liveObjects())
                .isBetween(summary.heap().objects() / 2, summary.heap().objects());
    }

    @Test
    void carsAreAllThere() throws IOException {
        Analysis cars = Analysis.of(unpacked("example-java.hprof.bz2"));

        assertThat(cars.instances("com.example.Cars")).isEqualTo(1);
        assertThat(cars.instances("com.example.cars.Vehicle")).isZero();
        assertThat(cars.instances("com.example.cars.Car")).isEqualTo(2);
        assertThat(cars.summary().classes().stream()
                        .filter(row -> row.name().startsWith("com.example.cars.")
                                && !row.name().endsWith("[]"))
                        .mapToLong(RunSummary.ClassRow::instances)
                        .sum())
                .isEqualTo(5);
    }

    @Test
    void serialNumbersAreNotTakenForAddresses() {
        assertThat(Heard.from(PublicData.file("hprof/jdk6-hprof-agent.hprof")).notices(Notice.Kind.ASSUMED))
                .anyMatch(notice -> notice.contains("are not addresses"));
    }

    @Test
    void profileWithoutAHeapIsRefused() {
        Path file = PublicData.file("hprof/jdk6-no-heap.hprof");
        assertThatThrownBy(() -> Heard.from(file)).hasMessage("jdk6-no-heap.hprof: this HPROF file holds no heap dump");
    }

    private static long count(Census census, Form form) {
        return census.shapes.stream()
                .filter(shape -> shape.form == form)
                .mapToLong(shape -> shape.count)
                .sum();
    }

    private Path unpacked(String name) throws IOException {
        Path file = PublicData.file("hprof/" + name);
        if (!name.endsWith(".bz2")) {
            return file;
        }
        try (InputStream in = new BZip2CompressorInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            return Files.write(directory.resolve("unpacked.hprof"), in.readAllBytes());
        }
    }
}
