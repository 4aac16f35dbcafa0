package io.shadowheap.service.history;

import io.shadowheap.events.Labels;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Converter;
import java.util.Locale;

public enum RunState {
    RUNNING,
    /** No frame has come for a while, and no end either. The next frame makes it running again. */
    SILENT,
    IMPORTING,
    ENDED,
    FAILED;

    public boolean isOver() {
        return this == ENDED || this == FAILED;
    }

    @Converter(autoApply = true)
    public static final class Column implements AttributeConverter<RunState, String> {
        @Override
        public String convertToDatabaseColumn(RunState state) {
            return Labels.of(state);
        }

        @Override
        public RunState convertToEntityAttribute(String label) {
            return valueOf(label.toUpperCase(Locale.ROOT));
        }
    }
}
