package io.shadowheap.service.ingest;

import io.shadowheap.service.storage.Row;
import io.shadowheap.service.storage.Sql;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;

/**
 * The right to write what comes of one partition. It lasts until any instance claims the partition again.
 *
 * @param startOffset where the consumer was to go on, at the claim
 * @param claimedNanos on this process's clock
 */
record Lease(int partition, long epoch, long startOffset, long claimedNanos) {
    /*
     * A writer holds the partition's advisory lock, shared, from its look at the epoch to its commit. A claim takes that
     * lock alone, so each write lies wholly before the claim or sees the new epoch. A frozen writer would hold its locks
     * for ever, so the claim first ends the sessions that hold this one.
     */
    private static final int LOCK_SPACE = 0x5348_4650;

    /** Needs a transaction, which is to be tried again if it fails. */
    static Lease claim(int partition) {
        Sql.update("set local lock_timeout = '2s'");
        Sql.query("""
                select pg_terminate_backend(pid) from pg_locks
                where locktype = 'advisory' and classid::bigint = ? and objid::bigint = ? and granted
                    and database = (select oid from pg_database where datname = current_database())""", LOCK_SPACE, partition);
        Sql.query("select from pg_advisory_xact_lock(?, ?)", LOCK_SPACE, partition);
        Row row = Sql.query("""
                insert into ingest.positions as known (partition) values (?)
                on conflict (partition) do update set epoch = known.epoch + 1
                returning epoch, next_offset""", partition).get(0);
        return new Lease(
                partition, row.get("epoch", Long.class), row.get("next_offset", Long.class), System.nanoTime());
    }

    /** Whether the lease still holds. If so, it does until the end of the transaction, which this must begin. */
    boolean hold() {
        Sql.query("select from pg_advisory_xact_lock_shared(?, ?)", LOCK_SPACE, partition);
        return !Sql.query("select from ingest.positions where partition = ? and epoch = ?", partition, epoch)
                .isEmpty();
    }

    /** @throws CancellationException unless the lease {@linkplain #hold holds} */
    void require() {
        if (!hold()) {
            throw new CancellationException("partition " + partition + " has a new owner");
        }
    }

    /** Runs a transaction under the lease. */
    <T> T write(Callable<T> work) {
        return Sql.inTransaction(() -> {
            require();
            return work.call();
        });
    }

    /** Moves the consumer's position, and returns what it was. Needs the lease held. */
    long advance(long nextOffset) {
        return Sql.query("""
                update ingest.positions fresh set next_offset = ? from ingest.positions former
                where fresh.partition = ? and former.partition = fresh.partition
                returning former.next_offset""", nextOffset, partition).get(0).get("next_offset", Long.class);
    }
}
