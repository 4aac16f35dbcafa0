package io.shadowheap.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reads the other modules' compiled classes, since the agent and the demo are not on this class path. */
class ModuleBoundariesTest {
    private static final Map<String, List<String>> MAY_USE = Map.of(
            "events", List.of(),
            "jfr", List.of("events"),
            "formats", List.of("events", "jfr"),
            "agent", List.of("events", "jfr"),
            "engine", List.of("events"),
            "embedded", List.of(),
            "demo", List.of(),
            "service", List.of("events", "engine", "formats"),
            "cli", List.of("events", "engine", "formats", "service", "embedded"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(MAY_USE.keySet().stream()
                    .map(module -> Path.of("..", module, "target", "classes")
                            .toAbsolutePath()
                            .normalize())
                    .toList());

    @Test
    void eachModuleUsesOnlyThoseBelowIt() {
        MAY_USE.forEach((module, allowed) -> noClasses()
                .that()
                .resideInAPackage(packagesOf(module))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(MAY_USE.keySet().stream()
                        .filter(other -> !other.equals(module) && !allowed.contains(other))
                        .map(ModuleBoundariesTest::packagesOf)
                        .toArray(String[]::new))
                .check(CLASSES));
    }

    @Test
    void theEngineHasNoFrameworkAndNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAPackage(packagesOf("engine"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.io..",
                        "java.nio.file..",
                        "java.nio.channels..",
                        "java.net..",
                        "java.sql..",
                        "jakarta..",
                        "io.quarkus..",
                        "org.apache.kafka..")
                .check(CLASSES);
    }

    @Test
    void theServicesFeaturesDependOnEachOtherInOneDirection() {
        slices().matching("io.shadowheap.service.(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void everyPackageIsNullMarked() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(".."))) {
            assertThat(files.filter(file -> file.toString().matches("\\.\\./[^/]+/src/main/java/.*\\.java"))
                            .map(Path::getParent)
                            .distinct())
                    .isNotEmpty()
                    .allSatisfy(directory -> assertThat(directory.resolve("package-info.java"))
                            .content()
                            .contains("@NullMarked"));
        }
    }

    private static String packagesOf(String module) {
        return "io.shadowheap." + module + "..";
    }
}
