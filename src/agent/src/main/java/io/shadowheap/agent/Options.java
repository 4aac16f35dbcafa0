package io.shadowheap.agent;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What follows {@code -javaagent:shadowheap-agent.jar=}.
 *
 * @param kafka the producer's settings, {@code bootstrap.servers} among them
 * @param file where frames go in place of Kafka
 * @param walkInterval a fixed pause between walks, in place of the CPU budget
 * @param cpuShare of one core
 * @param memoryBytes the cap on memory outside the heap
 */
record Options(
        Properties kafka,
        @Nullable Path file,
        @Nullable String name,
        Map<String, String> labels,
        boolean graph,
        boolean hooks,
        @Nullable Duration walkInterval,
        Duration baselineInterval,
        double cpuShare,
        @Nullable Long memoryBytes,
        boolean redactThreads) {
    private static final List<String> NAMES = List.of(
            "kafka",
            "kafka-config",
            "file",
            "name",
            "label.KEY",
            "mode",
            "hooks",
            "walk",
            "baseline",
            "cpu",
            "memory",
            "threads");
    private static final String SERVERS = "bootstrap.servers";
    private static final Pattern ADDRESS = Pattern.compile("[^=\\s]+:\\d{1,5}");
    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,12}(?:\\.\\d+)?) ?([a-z%]*)");
    private static final Map<String, Double> MILLIS = Map.of("ms", 1.0, "s", 1e3, "m", 6e4, "h", 3.6e6, "d", 8.64e7);
    private static final Map<String, Double> BYTES =
            Map.of("m", 0x1p20, "mb", 0x1p20, "mib", 0x1p20, "g", 0x1p30, "gb", 0x1p30, "gib", 0x1p30);
    private static final Map<String, Double> SHARE = Map.of("", 0.01, "%", 0.01);

    /** Of two values for one option, the later counts. */
    static Options parse(String text) {
        Map<String, String> values = new LinkedHashMap<>();
        Map<String, String> labels = new LinkedHashMap<>();
        String lastKey = "";
        for (String part : text.split(",", -1)) {
            String item = part.strip();
            if (lastKey.equals("kafka") && ADDRESS.matcher(item).matches()) {
                values.put("kafka", values.get("kafka") + "," + item);
            } else if (!item.isEmpty()) {
                lastKey = add(item, values, labels);
            }
        }
        String walk = values.get("walk");
        String memory = values.get("memory");
        String file = values.get("file");
        double cpuShare = amount("cpu", values.getOrDefault("cpu", "5"), SHARE, "a percentage of one core, such as 5");
        if (cpuShare > 1) {
            throw new BadOptionException("cpu is a percentage of one core, so at most 100");
        }
        return new Options(
                kafka(values.get("kafka"), values.get("kafka-config")),
                file == null ? null : Path.of(file),
                values.get("name"),
                labels,
                choice(values, "mode", "graph", "watch"),
                choice(values, "hooks", "on", "off"),
                walk == null ? null : duration("walk", walk),
                duration("baseline", values.getOrDefault("baseline", "1h")),
                cpuShare,
                memory == null ? null : (long) amount("memory", memory, BYTES, "a size such as 512m or 2g"),
                !choice(values, "threads", "named", "redacted"));
    }

    private static String add(String item, Map<String, String> values, Map<String, String> labels) {
        int equals = item.indexOf('=');
        String key = (equals < 0 ? item : item.substring(0, equals)).strip();
        String value = equals < 0 ? "" : item.substring(equals + 1).strip();
        boolean isLabel = key.startsWith("label.") && !key.equals("label.");
        if (!isLabel && !NAMES.contains(key)) {
            throw new BadOptionException("unknown option '" + key + "'; the options are " + String.join(", ", NAMES));
        }
        if (value.isEmpty()) {
            throw new BadOptionException(key + " needs a value, as in " + key + "=VALUE");
        }
        if (isLabel) {
            labels.put(key.substring("label.".length()), value);
        } else {
            values.put(key, value);
        }
        return key;
    }

    private static Properties kafka(@Nullable String servers, @Nullable String configFile) {
        var settings = new Properties();
        if (configFile != null) {
            try {
                // A byte-order mark would hide the first setting, which may be the one that turns on TLS.
                settings.load(
                        new StringReader(Files.readString(Path.of(configFile)).replace("\uFEFF", "")));
            } catch (IOException | IllegalArgumentException e) {
                throw new BadOptionException("kafka-config cannot be read: " + e);
            }
        }
        if (servers != null) {
            if (!ADDRESS.matcher(servers).matches()) {
                throw new BadOptionException("kafka=" + servers + " is not HOST:PORT");
            }
            settings.setProperty(SERVERS, servers);
        }
        settings.putIfAbsent(SERVERS, "localhost:9092");
        return settings;
    }

    /** Whether the option has its default value. */
    private static boolean choice(Map<String, String> values, String key, String usual, String other) {
        String value = values.getOrDefault(key, usual);
        if (!value.equalsIgnoreCase(usual) && !value.equalsIgnoreCase(other)) {
            throw new BadOptionException(key + "=" + value + " is neither " + usual + " nor " + other);
        }
        return value.equalsIgnoreCase(usual);
    }

    private static Duration duration(String key, String value) {
        double millis = amount(key, value, MILLIS, "a time such as 500ms, 2s, 5m or 1h");
        return Duration.ofMillis((long) Math.min(millis, Duration.ofDays(3650).toMillis()));
    }

    private static double amount(String key, String value, Map<String, Double> units, String expected) {
        Matcher matcher = AMOUNT.matcher(value.toLowerCase(Locale.ROOT));
        Double unit = matcher.matches() ? units.get(matcher.group(2)) : null;
        if (unit == null || Double.parseDouble(matcher.group(1)) == 0) {
            throw new BadOptionException(key + "=" + value + " is not " + expected);
        }
        return Double.parseDouble(matcher.group(1)) * unit;
    }
}
