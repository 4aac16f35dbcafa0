package io.shadowheap.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.service.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Runs the service and a sample shop under the agent, and prints each cycle.")
final class DemoCommand implements Callable<Integer> {
    private static final String RUN_NAME = "demo";
    private static final long POLL_MILLIS = 500;
    private static final long STOP_SECONDS = 5;

    @Mixin
    private ServiceHost host = new ServiceHost();

    /** For Maven, which does not pass on a signal that only it was sent. */
    @Option(names = "--stop-with-parent", hidden = true)
    private boolean stopWithParent;

    /** A label that tells this shop's run from those of earlier demos. */
    private final String launch = UUID.randomUUID().toString();

    private @Nullable String runId;
    private long cycleNo;
    private List<String> lastNamed = List.of();

    @Override
    public Integer call() throws IOException, SQLException {
        if (stopWithParent) {
            ProcessHandle.current().parent().ifPresent(parent -> parent.onExit().thenRun(() -> System.exit(0)));
        }
        host.serve(this::startShop);
        return 0;
    }

    private AutoCloseable startShop(URI url, String kafka) throws IOException {
        ServeCommand.announce(url, kafka);
        System.out.println("A shop with a leak is starting under the agent. Watch it on the dashboard: " + url
                + "/\nCtrl-C stops everything.");
        Process shop = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseG1GC",
                        "-Xmx512m",
                        "-Xmn24m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-javaagent:" + Installation.agentJar() + "=kafka=" + kafka + ",name=" + RUN_NAME
                                + ",walk=3s,label.launch=" + launch,
                        "-jar",
                        Installation.demoJar().toString())
                .inheritIO()
                .start();
        var service = new ServiceClient(url);
        ScheduledExecutorService printer = Executors.newSingleThreadScheduledExecutor();
        printer.scheduleWithFixedDelay(() -> printNewCycles(service), POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
        return () -> {
            printer.shutdownNow();
            shop.destroy();
            if (!shop.waitFor(STOP_SECONDS, TimeUnit.SECONDS)) {
                shop.destroyForcibly();
            }
        };
    }

    private void printNewCycles(ServiceClient service) {
        try {
            if (runId == null) {
                JsonNode latest = service.get("runs?name=" + RUN_NAME).path(0);
                runId = latest.path("labels").path("launch").asText().equals(launch)
                        ? latest.path("id").asText()
                        : null;
                return;
            }
            for (JsonNode cycle : service.get("runs/" + runId + "/cycles?after=" + cycleNo)) {
                cycleNo = cycle.path("cycleNo").asLong();
                System.out.printf(
                        Locale.ROOT,
                        "%7.1f s  cycle %-4d %-5s %7.1f ms  %s%n",
                        cycle.path("endMicros").asDouble() / 1e6,
                        cycleNo,
                        cycle.path("kind").asText(),
                        cycle.path("millis").asDouble(),
                        outcome(cycle));
            }
            printNewSuspects(service);
        } catch (CommandFailure ignored) {
            // The service logs its own troubles, and the next poll goes on from the same cycle.
        }
    }

    /** Prints the suspects when they change. The shop's cache is one too, until it is full. */
    private void printNewSuspects(ServiceClient service) {
        List<Suspect> suspects =
                List.of(Json.MAPPER.convertValue(service.get("runs/" + runId + "/suspects"), Suspect[].class));
        List<String> named = suspects.stream()
                .map(suspect -> suspect.holder() + suspect.sites().isEmpty())
                .toList();
        if (!named.equals(lastNamed)) {
            lastNamed = named;
            PrintWriter out = Terminal.standardOutput();
            LeakText.printSuspects(out, suspects);
            out.println(suspects.isEmpty() ? "No suspect is left." : "");
            out.flush();
        }
    }

    private static String outcome(JsonNode cycle) {
        if (cycle.has("liveBytes")) {
            return String.format(
                    Locale.ROOT,
                    "%s live in %,d objects",
                    size(cycle, "liveBytes"),
                    cycle.path("liveObjects").asLong());
        }
        return "about " + size(cycle, "survivingBytes") + " of eden survived"
                + (cycle.has("predictedSurvivingBytes") ? "; predicted " + size(cycle, "predictedSurvivingBytes") : "");
    }

    private static String size(JsonNode cycle, String figure) {
        return ByteSize.text(cycle.path(figure).asLong());
    }
}
