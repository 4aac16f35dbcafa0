package io.shadowheap.service.imports;

import io.shadowheap.formats.ReadOptions;
import io.shadowheap.service.http.Problem;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The query parameters of an upload. */
public class ImportParameters {
    @RestQuery
    @Nullable
    String name;

    @RestQuery
    @Nullable
    String regionBytes;

    @RestQuery("label")
    List<String> labels = List.of();

    ReadOptions options() {
        Map<String, String> valueByKey = new TreeMap<>();
        for (String label : labels) {
            String[] keyAndValue = label.split("=", 2);
            if (keyAndValue.length < 2 || keyAndValue[0].isEmpty()) {
                throw Problem.badRequest("a label is KEY=VALUE, not \"" + label + "\"");
            }
            valueByKey.put(keyAndValue[0], keyAndValue[1]);
        }
        return ReadOptions.DEFAULTS
                .withName(name)
                .withLabels(valueByKey)
                .withRegionBytes(
                        regionBytes == null ? null : Problem.number("regionBytes", regionBytes, 1, Long.MAX_VALUE));
    }
}
