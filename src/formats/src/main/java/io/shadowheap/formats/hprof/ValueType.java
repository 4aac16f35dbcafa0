package io.shadowheap.formats.hprof;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The type of a field or of an array's elements. */
enum ValueType {
    REFERENCE(2, 0),
    BOOLEAN(4, 1),
    CHAR(5, 2),
    FLOAT(6, 4),
    DOUBLE(7, 8),
    BYTE(8, 1),
    SHORT(9, 2),
    INT(10, 4),
    LONG(11, 8);

    private static final @Nullable ValueType[] BY_CODE = new ValueType[256];

    static {
        for (ValueType type : values()) {
            BY_CODE[type.code] = type;
        }
    }

    private final int code;
    private final int bytes;

    ValueType(int code, int bytes) {
        this.code = code;
        this.bytes = bytes;
    }

    static ValueType read(DumpInput in) throws DamagedDumpException {
        int code = in.u1();
        ValueType type = BY_CODE[code];
        if (type == null) {
            throw in.damage("there is no type " + code);
        }
        return type;
    }

    int bytes(int referenceBytes) {
        return this == REFERENCE ? referenceBytes : bytes;
    }

    String arrayName() {
        return name().toLowerCase(Locale.ROOT) + "[]";
    }
}
