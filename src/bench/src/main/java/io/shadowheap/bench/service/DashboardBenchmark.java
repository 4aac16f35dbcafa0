package io.shadowheap.bench.service;

import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Workbench;
import io.shadowheap.events.frame.FrameWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Each request that the dashboard makes, at the 95th percentile, with a million cycles in one run. The history gets there
 * as any other does: through Kafka and the engine.
 */
public final class DashboardBenchmark implements Benchmark {
    private static final int SECONDS = 1_000_000;
    private static final int SMALL_RUNS = 60;
    private static final int WARM_UP_ROUNDS = 20;
    private static final int ROUNDS = 60;
    private static final double GOAL_MILLIS = 100;
    private static final String WHAT_IF = "whatif";
    private static final double WHAT_IF_GOAL_MILLIS = 1000;

    @Override
    public String name() {
        return "dashboard";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        try (var service = new PackagedService(bench)) {
            for (SimulatedJvm jvm : fleet()) {
                var runId = UUID.randomUUID();
                IngestBenchmark.send(service, runId, frames(runId, jvm));
                IngestBenchmark.awaitEnd(service, runId);
            }
            measure(service.api(), WARM_UP_ROUNDS);
            measure(service.api(), ROUNDS)
                    .forEach((request, millis) -> bench.lowerIsBetter(
                            "Dashboard, " + request + ", p95; the goal",
                            millis,
                            request.equals(WHAT_IF) ? WHAT_IF_GOAL_MILLIS : GOAL_MILLIS,
                            "ms"));
        }
    }

    static List<SimulatedJvm> fleet() {
        return Stream.concat(
                        IntStream.range(0, SMALL_RUNS)
                                .mapToObj(run -> new SimulatedJvm("small", 120, 24 + run % 3, 20, 1)),
                        Stream.of(
                                new SimulatedJvm("wide", 240, 24, 2_000, 8_192),
                                new SimulatedJvm("long", SECONDS, 1_000, 2_000, 100)))
                .toList();
    }

    static List<byte[]> frames(UUID runId, SimulatedJvm jvm) {
        List<byte[]> frames = new ArrayList<>();
        var writer = new FrameWriter(runId, frames::add);
        jvm.emit(writer);
        writer.flush();
        return frames;
    }

    /** One client, which goes through all requests in each round. */
    static Map<String, Double> measure(URI api, int rounds) throws IOException {
        var random = new Random(rounds);
        Map<String, Function<Random, String>> requests = requests(firstMarking(api));
        Map<String, double[]> millisByRequest = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (var request : requests.entrySet()) {
                long startNanos = System.nanoTime();
                // Any status but success throws.
                try (InputStream in =
                        api.resolve(request.getValue().apply(random)).toURL().openStream()) {
                    in.transferTo(OutputStream.nullOutputStream());
                }
                millisByRequest.computeIfAbsent(request.getKey(), name -> new double[rounds])[round] =
                        (System.nanoTime() - startNanos) / 1e6;
            }
        }
        Map<String, Double> percentiles = new LinkedHashMap<>();
        millisByRequest.forEach((request, millis) -> {
            Arrays.sort(millis);
            percentiles.put(request, millis[(int) Math.ceil(rounds * 0.95) - 1]);
        });
        return percentiles;
    }

    private static long firstMarking(URI api) throws IOException {
        try (InputStream in = api.resolve("runs/long/markings").toURL().openStream()) {
            return Long.parseLong(new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\\D+")[1]);
        }
    }

    private static Map<String, Function<Random, String>> requests(long firstMarking) {
        Map<String, Function<Random, String>> requests = new LinkedHashMap<>();
        Stream.of(
                        "verdict",
                        "timeline",
                        "markings",
                        "suspects",
                        "holders/history?path=shop.Shop.leak",
                        "dominators",
                        "dominators/3",
                        "dominators?parent=3",
                        "classes",
                        "packages",
                        "loaders",
                        "threads",
                        "sites",
                        "regions",
                        "predictor",
                        "diff?base=wide")
                .forEach(path -> requests.put(path, random -> "runs/long/" + path));
        Stream.of("jvm-descriptions", "notices", "gaps")
                .forEach(list -> requests.put(list, random -> "runs/long/" + list + "?order=desc&limit=50"));
        requests.put("diff from the start", random -> "runs/long/diff?baseCycle=" + firstMarking);
        requests.put("fleet", random -> "fleet?limit=50");
        requests.put("fleet by label", random -> "fleet?limit=50&label=version=1.1000");
        requests.put("runs", random -> "runs?limit=200");
        requests.put("run", random -> "runs/long");
        requests.put("timeline, zoomed", random -> {
            int span = (int) Math.pow(SECONDS / 2.0, random.nextDouble());
            int from = random.nextInt(SECONDS - span);
            return "runs/long/timeline?from=" + from + "&to=" + (from + span);
        });
        requests.put("latest cycles", random -> {
            String kind = List.of("", "&kind=mark", "&kind=full", "&kind=mixed", "&kind=young&kind=mixed")
                    .get(random.nextInt(5));
            return "runs/long/cycles?order=desc&limit=160" + kind;
        });
        requests.put(
                "one cycle",
                random -> "runs/long/cycles/" + (1 + random.nextInt(SECONDS)) + "?omit=regions&omit=classes");
        requests.put(WHAT_IF, random -> "runs/long/whatif?pauseGoal=" + (5 + random.nextInt(50)));
        requests.put("8,192 regions", random -> "runs/wide/regions");
        return requests;
    }
}
