package io.shadowheap.engine.analysis;

import io.shadowheap.engine.analysis.paths.Path;
import io.shadowheap.engine.analysis.paths.PathTree;
import io.shadowheap.engine.analysis.paths.Tally;
import io.shadowheap.engine.heap.ClassTable;
import io.shadowheap.engine.report.ClassShare;
import io.shadowheap.engine.report.HeapAnalysis.ClassPath;
import io.shadowheap.engine.report.HeapAnalysis.Retained;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** For the classes that retain the most, the paths that most of their instances are on. */
final class ClassPaths {
    private static final int PATHS_PER_CLASS = 5;

    private ClassPaths() {}

    static List<ClassPath> of(PathTree tree, ClassTable classes, List<Retained> largestFirst, int classLimit) {
        Map<String, Map<Path, ClassShare>> byClass = new LinkedHashMap<>();
        largestFirst.stream().limit(classLimit).forEach(row -> byClass.put(row.name(), new LinkedHashMap<>()));
        for (Path path : tree.all()) {
            for (Tally tally : path.tallies()) {
                String name = classes.get(tally.classId()).name();
                Map<Path, ClassShare> byPath = byClass.get(name);
                if (byPath != null) {
                    byPath.merge(path, new ClassShare(name, tally.objects(), tally.bytes()), ClassShare::plus);
                }
            }
        }
        return byClass.values().stream()
                .flatMap(byPath -> byPath.entrySet().stream()
                        .sorted(Map.Entry.comparingByValue(ClassShare.LARGEST_FIRST))
                        .limit(PATHS_PER_CLASS)
                        .map(entry -> row(entry.getKey(), entry.getValue()))
                        .sorted(Comparator.comparing(row -> !row.strong())))
                .toList();
    }

    private static ClassPath row(Path path, ClassShare share) {
        return new ClassPath(share.className(), path.steps(), path.isStrong(), share.instances(), share.bytes());
    }
}
