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

    private static final byte[] BYTES_BY_CODE = new byte[256];

    static {
        for (ValueType type : values()) {
            BY_CODE[type.code] = type;
            BYTES_BY_CODE[type.code] = (byte) type.bytes;
        }
    }

    private final int code;
    private final int bytes;

    ValueType(int code, int bytes) {
        this.code = code;
        this.bytes = bytes;
    }

    static ValueType read(DumpInput in) throws DamagedDumpException {
        return of(in.u1(), in);
    }

    /** 0 for a code that is no primitive type's. */
    static int primitiveBytes(int code) {
        return BYTES_BY_CODE[code];
    }

    static ValueType of(int code, DumpInput in) throws DamagedDumpException {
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
