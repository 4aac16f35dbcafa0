package io.shadowheap.formats.hprof;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What a dump says of one class.
 *
 * @param statics the static fields, and the references that only the JVM has, whose names are in angle brackets
 * @param fields the instance fields that this class itself declares, in the dump's order
 */
record ClassRecord(long address, long superAddress, long loaderAddress, List<Static> statics, List<Field> fields) {
    private static final String CONSTANT = "<constant>";

    record Field(String name, ValueType type) {}

    /** @param value an address, or an {@code int} or {@code long} that may tell the layout; otherwise 0 */
    record Static(String name, ValueType type, long value) {
        /** The old JVMs that list a class's constants also kept them in the heap. */
        boolean takesRoom() {
            return !name.startsWith("<") || name.equals(CONSTANT);
        }
    }

    static ClassRecord read(DumpInput in, Symbols symbols) throws IOException {
        int idBytes = in.idBytes();
        in.require(7L * idBytes + 8);
        long address = in.id();
        in.take(4);
        long superAddress = in.id();
        long loaderAddress = in.id();
        List<Static> hidden = new ArrayList<>(List.of(
                new Static("<super>", ValueType.REFERENCE, superAddress),
                new Static("<loader>", ValueType.REFERENCE, loaderAddress),
                new Static("<signers>", ValueType.REFERENCE, in.id()),
                new Static("<protectionDomain>", ValueType.REFERENCE, in.id())));
        in.take(2 * idBytes + 4);

        for (int left = count(in); left > 0; left--) {
            in.skip(2);
            hidden.add(value(CONSTANT, in));
        }
        List<Static> statics = new ArrayList<>();
        for (int left = count(in); left > 0; left--) {
            in.require(idBytes);
            statics.add(value(symbols.text(in.id()), in));
        }
        for (Static reference : hidden) {
            if (reference.type == ValueType.REFERENCE && reference.value != 0) {
                statics.add(reference);
            }
        }
        List<Field> fields = new ArrayList<>();
        for (int left = count(in); left > 0; left--) {
            in.require(idBytes + 1L);
            fields.add(new Field(symbols.text(in.id()), ValueType.read(in)));
        }
        return new ClassRecord(address, superAddress, loaderAddress, statics, fields);
    }

    static void skip(DumpInput in) throws IOException {
        in.skip(7L * in.idBytes() + 8);
        for (int keyBytes : new int[] {2, in.idBytes()}) {
            for (int left = count(in); left > 0; left--) {
                in.skip(keyBytes);
                value("", in);
            }
        }
        in.skip(count(in) * (in.idBytes() + 1L));
    }

    private static int count(DumpInput in) throws IOException {
        in.require(2);
        return in.u2();
    }

    private static Static value(String name, DumpInput in) throws IOException {
        in.require(1);
        ValueType type = ValueType.read(in);
        int bytes = type.bytes(in.idBytes());
        in.require(bytes);
        int at = in.take(bytes);
        long value = switch (type) {
            case REFERENCE -> in.idAt(at);
            case INT -> in.u4At(at);
            case LONG -> in.u8At(at);
            default -> 0;
        };
        return new Static(name, type, value);
    }

    boolean declares(String fieldName) {
        for (Field field : fields) {
            if (field.name.equals(fieldName)) {
                return true;
            }
        }
        return false;
    }
}
