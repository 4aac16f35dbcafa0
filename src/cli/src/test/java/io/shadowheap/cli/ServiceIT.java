package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.shadowheap.events.generate.ExactStreamGenerator;
import io.shadowheap.formats.jsonl.JsonLinesWriter;
import io.shadowheap.service.json.Json;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The packaged commands, against one running service. */
class ServiceIT {
    @TempDir
    static Path directory;

    private static Service service;

    @BeforeAll
    static void serve() throws IOException {
        service = new Service("serve", directory);
    }

    @AfterAll
    static void stop() throws InterruptedException {
        service.close();
    }

    @Test
    void aLiveJvmsObjectsAreCountedBeforeAndAfterItDropsAThird() throws Exception {
        Path classes = Path.of(Hoarder.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Process jvm = Packaged.command(
                        "run",
                        "--name",
                        "hoarder",
                        "--agent",
                        "walk=1s,kafka=" + service.kafka,
                        "--",
                        Packaged.JAVA,
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseG1GC",
                        "-Xmx256m",
                        "-Xmn16m",
                        "-cp",
                        classes,
                        Hoarder.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("hoarder.log").toFile())
                .start();
        try {
            awaitLiveItems(Hoarder.OBJECTS);
            nudge(jvm);
            awaitLiveItems(Hoarder.OBJECTS / 3 * 2);
            await().atMost(Service.PATIENCE).until(() -> latestCycleHasDirtyCards("hoarder"));
            nudge(jvm);
            assertThat(jvm.waitFor()).isEqualTo(Hoarder.EXIT_CODE);
        } finally {
            jvm.destroyForcibly();
        }

        await().atMost(Service.PATIENCE)
                .until(() -> service.get("runs/hoarder").path("state").equals("ended"));
        assertThat(service.get("runs/hoarder").<String>path("error")).isNull();
        assertThat(service.get("runs/hoarder/regions").jsonPath().getList("")).isNotEmpty();
        assertThat(service.get("runs/hoarder/summary").jsonPath().getList("phases"))
                .isNotEmpty();
        assertThat(service.get("runs/hoarder/predictor").jsonPath().getList("")).isNotEmpty();
        for (String view :
                List.of("region_liveness", "cycle_phases", "card_stats", "survivor_predictions", "jvm_collections")) {
            assertThat(service.sql(
                            "select from " + view + " join runs using (run_id) where runs.name = 'hoarder' limit 1"))
                    .as(view)
                    .hasSize(1);
        }
    }

    @Test
    void anAttachedJvmSendsNoValueToAnyFrameOrTable() throws Exception {
        String marker = "Zq7MarkerXw";
        var command = new ProcessBuilder(
                Packaged.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-Xmn16m",
                "-Dsecret=" + marker,
                "-cp",
                "target/test-classes",
                Hoarder.class.getName(),
                marker);
        command.environment().put("SECRET", marker);
        Process jvm = command.start();
        try {
            await().atMost(Service.PATIENCE)
                    .until(() -> Packaged.run("attach").succeeded().contains(jvm.pid() + " "));
            Packaged.run("attach", jvm.pid(), "--agent", "wakl=1s").failedInOneLine(2, "wakl", "walk");
            String runId = Packaged.run(
                            "attach", jvm.pid(), "--name", "attached", "--agent", "walk=1s,kafka=" + service.kafka)
                    .succeeded();
            await().atMost(Service.PATIENCE)
                    .until(() -> service.get("runs/attached/classes").asString().contains("Hoarder$Item"));
            assertThat(Packaged.run("detach", jvm.pid()).succeeded()).isEqualTo(runId);
            assertThat(jvm.isAlive()).isTrue();
        } finally {
            jvm.destroyForcibly();
        }
        await().atMost(Service.PATIENCE)
                .until(() -> "ended".equals(service.get("runs/attached").path("state")));

        String frames =
                Packaged.run("frames", "attached", "--kafka", service.kafka).succeeded();
        assertThat(frames.contains("Hoarder$Item") && frames.contains("SECRET"))
                .as("names are sent")
                .isTrue();
        assertThat(frames.contains(marker)).as("a value is sent").isFalse();
        String tablesWith =
                "select table_name from information_schema.tables where table_schema not in ('pg_catalog', 'information_schema')"
                        + " and strpos(query_to_xml(format('select * from %%I.%%I', table_schema, table_name), false, false, '')::text, '%s') > 0";
        assertThat(service.sql(tablesWith.formatted("Hoarder$Item"))).isNotEmpty();
        assertThat(service.sql(tablesWith.formatted(marker))).isEmpty();
    }

    @Test
    void snapshotImportsTheHeapAndLeavesNoDump() throws Exception {
        Path temp = Files.createDirectory(directory.resolve("with space"));
        Path log = directory.resolve("gc.log");
        Process jvm = new ProcessBuilder(
                        Packaged.JAVA,
                        "-Xmn8m",
                        "-Xlog:gc:file=" + log,
                        "-cp",
                        "target/test-classes",
                        Hoarder.class.getName())
                .start();
        try {
            await().atMost(Service.PATIENCE)
                    .until(() -> Files.exists(log) && Files.readString(log).contains("GC(3)"));

            Packaged.run("snapshot", jvm.pid(), "--url", service.url + "/nowhere")
                    .failedInOneLine(3, "nowhere");
            assertThat(log).as("no pause without a service").content().doesNotContain("Heap Dump");

            Packaged.Outcome outcome =
                    Packaged.run("snapshot", jvm.pid(), "--name", "now", "--temp", temp, "--url", service.url);
            assertThat(outcome.succeeded()).startsWith("Imported now");
            assertThat(outcome.err()).startsWith("Dumping").contains("pauses");
            assertThat(temp).isEmptyDirectory();
            assertThat(service.get("runs/now/summary")
                            .<Integer>path("classes.find { it.name == '%s' }.instances", Hoarder.Item.class.getName()))
                    .isEqualTo(Hoarder.OBJECTS);
        } finally {
            jvm.destroyForcibly();
        }
    }

    @Test
    void attachAndSnapshotLeaveAProcessThatIsNoJvmAlone() throws Exception {
        Process cat = new ProcessBuilder("cat").start();
        try {
            Packaged.run("attach", cat.pid()).failedInOneLine(2, "not a JVM");
            Packaged.run("snapshot", cat.pid()).failedInOneLine(2, "not a JVM");
            assertThat(cat.isAlive()).isTrue();
        } finally {
            cat.destroy();
        }
    }

    @Test
    void anImportHasTheSummaryThatAnalyzePrints() throws IOException {
        Path stream = stream("whole.jsonl");

        assertThat(Packaged.run("import", stream, "--url", service.url).succeeded())
                .startsWith("Imported whole.jsonl as run ");

        assertThat(withoutTimings(service.get("runs/whole.jsonl/summary").asString()))
                .isEqualTo(
                        withoutTimings(Packaged.run("analyze", stream, "--json").succeeded()));
    }

    @Test
    void aBadLastLineLeavesNoRun() throws IOException {
        Path stream = stream("broken.jsonl");
        List<String> lines = Files.readAllLines(stream);
        Files.write(stream, lines.subList(0, lines.size() - 1));
        Files.writeString(stream, "{\"event\": \"no such\"}\n", StandardOpenOption.APPEND);

        Packaged.run("import", stream, "--url", service.url)
                .failedInOneLine(2, "broken.jsonl", Integer.toString(lines.size()));

        assertThat(service.sql("select from runs where name = 'broken.jsonl' or state = 'importing'"))
                .isEmpty();
    }

    @Test
    void sqlCannotWriteEvenOutsideItsTransaction() {
        Packaged.run("sql", "commit; delete from runs returning name", "--data", service.data)
                .failedInOneLine(2, "read-only");
        Packaged.run("sql", "commit; begin read write; delete from runs; commit", "--data", service.data)
                .failedInOneLine(2, "permission denied");
    }

    @Test
    void pipedSqlIsCsvInWhichTextStaysText() {
        assertThat(Packaged.run(
                                "sql",
                                "select -1 as n, '=1+1' as formula, 'é,\"' as text, null as nothing",
                                "--data",
                                service.data)
                        .succeeded())
                .isEqualTo("n,formula,text,nothing\n-1,'=1+1,\"é,\"\"\",\n");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void outputThatIsCutShortAndAnUnknownRunAreFailures() throws Exception {
        for (ProcessBuilder command : List.of(
                Packaged.command("sql", "select 1", "--data", service.data),
                Packaged.command("runs", "--json", "--url", service.url))) {
            assertThat(command.redirectOutput(new File("/dev/full")).start().waitFor())
                    .isEqualTo(3);
        }
        Packaged.run("check", "chekout", "--url", service.url).failedInOneLine(2, "chekout");
    }

    @Test
    void theDatabaseIsDurableAndItsPasswordsPrivate() throws IOException {
        assertThat(service.sql("show fsync").get(0).get("fsync").asText()).isEqualTo("on");
        assertThat(PosixFilePermissions.toString(
                        Files.getPosixFilePermissions(service.data.resolve("database.properties"))))
                .isEqualTo("rw-------");
    }

    @Test
    void aSecondInstanceOrABusyPortGetsOneLine() {
        int busy = URI.create(service.url).getPort();
        Path other = directory.resolve("other");

        Packaged.run("serve", "--data", service.data, "--port", 0).failedInOneLine(3, "already using");
        Packaged.run("serve", "--data", other, "--port", busy).failedInOneLine(3, "port " + busy);
        Packaged.run("serve", "--data", other, "--port", 0, "--kafka-port", busy)
                .failedInOneLine(3, "port " + busy, "Kafka");
    }

    private static void awaitLiveItems(int expected) throws IOException {
        String name = Hoarder.Item.class.getName();
        await().atMost(Service.PATIENCE)
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(service.get("runs/hoarder/summary")
                                .jsonPath()
                                .param("wanted", name)
                                .getLong("classes.find { it.name == wanted }.instances"))
                        .isCloseTo(expected, withinPercentage(1)));
        JsonNode rows = service.sql("select live_objects from class_liveness join runs using (run_id)"
                + " where name = 'hoarder' and cycle_no = last_marking_no and class_name = '" + name + "'");
        assertThat(rows.get(0).get("live_objects").asLong()).isCloseTo(expected, withinPercentage(1));
    }

    private static boolean latestCycleHasDirtyCards(String run) {
        int latest = service.get("runs/" + run).path("cycles");
        return service.get("runs/" + run + "/cycles/" + latest).path("cards.any { it.dirtyCards > 0 }");
    }

    private static void nudge(Process jvm) throws IOException {
        jvm.getOutputStream().write('\n');
        jvm.getOutputStream().flush();
    }

    private static Path stream(String name) throws IOException {
        Path file = directory.resolve(name);
        try (var writer = new JsonLinesWriter(Files.newOutputStream(file))) {
            new ExactStreamGenerator(5, 3_000).emit(name, 300_000, writer);
        }
        return file;
    }

    private static JsonNode withoutTimings(String summary) throws IOException {
        JsonNode tree = Json.MAPPER.readTree(summary);
        assertThat(tree.path("classes")).isNotEmpty();
        tree.path("phases").forEach(phase -> ((ObjectNode) phase).remove("millis"));
        return tree;
    }
}
