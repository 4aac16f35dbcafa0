package io.shadowheap.engine.analysis.leaks;

import io.shadowheap.engine.analysis.paths.Path;
import io.shadowheap.engine.report.Growth;
import org.jspecify.annotations.Nullable;

/** A holder that is to be described as a suspect. */
public record Accusation(Path holder, @Nullable Growth growth) {}
